package shrink

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/overland/overland/internal/judge"
)

func TestShrinkingKeepsThePromises(t *testing.T) {
	for _, c := range []struct {
		problem, input, want string
		fails                func(judge.Case) bool
	}{
		{"boj14442", "4 9 7\n010101010\n111111111\n000000000\n111111110\n", "3 7 2\n0000000\n0000000\n0000000\n",
			func(c judge.Case) bool { return c.Rows >= 3 && c.Cols >= 7 && c.Amounts[0] >= 2 }},
		{"leetcode864", `["@#a.B.A.b","..#......"]`, `["@aA"]` + "\n", func(judge.Case) bool { return true }},
		{"leetcode1091", "[[0,0,1],[0,1,0],[1,0,0]]", "[[0,0],[0,0]]\n", func(c judge.Case) bool { return c.Rows > 1 }},
		{"abc176d", "3 3\n3 3\n1 2\n#.#\n###\n##.\n", "1 2\n1 2\n1 1\n..\n", func(judge.Case) bool { return true }},
	} {
		p, _ := judge.Lookup(c.problem)
		for start, err := range p.Cases("in", bytes.NewReader([]byte(c.input))) {
			if err != nil {
				t.Fatal(err)
			}
			before := p.Input(start)
			end := Input(t.Context(), p, []judge.Case{start}, func(cases []judge.Case) bool { return c.fails(cases[0]) })
			if got := string(p.Input(end...)); got != c.want {
				t.Errorf("%s: got %q, want %q", c.problem, got, c.want)
			}
			rng, mutant := rand.New(rand.NewPCG(1, 1)), start
			for range 300 {
				mutant = Mutate(p, rng, mutant)
				if !p.Mend(mutant.Clone()) || !mutant.Has(mutant.Start) || !mutant.Has(mutant.Goal) {
					t.Fatalf("%s: mutated to %s", c.problem, p.Input(mutant))
				}
			}
			if !bytes.Equal(before, p.Input(start)) {
				t.Errorf("%s: the case that was given has changed", c.problem)
			}
		}
	}
}
