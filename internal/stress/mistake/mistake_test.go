package mistake

import (
	"reflect"
	"strings"
	"testing"

	"github.com/overland/overland/internal/judge"
)

func TestEveryMistakeHasAnAnswerToTheSamples(t *testing.T) {
	for _, name := range judge.Names() {
		p, _ := judge.Lookup(name)
		for c, err := range p.Cases("sample", strings.NewReader(p.Samples[0].Input)) {
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range All(p) {
				if answer, err := NewTheory(p, m).answer(t.Context(), c, 0); err != nil {
					t.Errorf("%s: %s: %q, %v", name, m.Hint, answer, err)
				}
			}
		}
		if fresh, _ := judge.Lookup(name); !reflect.DeepEqual(p.Rules, fresh.Rules) {
			t.Errorf("%s: a mistake has changed the problem's own rules", name)
		}
	}
}
