package gen

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/overland/overland/internal/judge"
)

func TestInputsKeepThePromisesAndRepeatWithTheSeed(t *testing.T) {
	for _, name := range judge.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, _ := judge.Lookup(name)
			p.Rows.Max, p.Cols.Max = min(p.Rows.Max, 30), min(p.Cols.Max, 30)
			g, twin, mostRows := New(p, 7), New(p, 7), 0
			for n := range 16 {
				in, err := g.Next(t.Context(), n >= 10)
				again, _ := twin.Next(t.Context(), n >= 10)
				cases, _ := in.Cases()
				if err != nil || !reflect.DeepEqual(in, again) || len(cases) > max(1, p.MaxCases) {
					t.Fatalf("input %d: %v, or it differs from its twin", n, err)
				}
				for _, c := range cases {
					if mended := c.Clone(); !p.Mend(mended) || !bytes.Equal(p.Input(mended), p.Input(c)) {
						t.Errorf("breaks a promise:\n%s", p.Input(c))
					}
					mostRows = max(mostRows, c.Rows)
				}
			}
			if mostRows != p.Rows.Max {
				t.Errorf("the most rows were %d", mostRows)
			}
		})
	}
}

func TestPromisesThatNoMapKeepsAreAnError(t *testing.T) {
	p, _ := judge.Lookup("boj1194")
	p.Rows.Max, p.Cols.Max = 1, 1
	if _, err := New(p, 1).Next(t.Context(), true); err == nil {
		t.Error("a start and a goal fitted on one cell")
	}
}
