package judge_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/judge/judgetest"
	"github.com/overland/overland/internal/stress/gen"
)

func TestEachProblemAgreesWithAPlainSolver(t *testing.T) {
	for _, name := range judge.Names() {
		p, _ := judge.Lookup(name)
		solver, answers := judge.NewSolver(p), map[string]bool{}
		gen.NewTrapper(p, 1).Find(t.Context(), 400, nil, func(c judge.Case) bool {
			var got bytes.Buffer
			want := judgetest.Solution{}.Answer(name, c)
			if err := solver.Judge(t.Context(), "in", bytes.NewReader(p.Input(c)), &got); err != nil || got.String() != want+"\n" {
				t.Fatalf("%s: got %q, %v; want %s for\n%s", name, &got, err, want, p.Input(c))
			}
			answers[want] = true
			return false
		})
		if len(answers) < 2 {
			t.Errorf("%s: the only answers were %v", name, answers)
		}
	}
}

// largest returns a map of the most cells, with the most of each amount and counted symbol, and that share of obstacles.
func largest(p *judge.Problem, rng *rand.Rand, share float64, walled bool) judge.Case {
	rows, cols := p.Rows.Max, p.Cols.Max
	if !p.Fits(rows, cols) {
		rows, cols = 250, p.Cells.Max/250
	}
	for {
		c := p.NewCase(rows, cols, p.Ground())
		for i := range c.Cells {
			if rng.Float64() < share || walled && rows-i/cols+cols-i%cols < 15 {
				c.Cells[i] = p.Obstacle()
			}
		}
		for _, symbol := range []byte(p.Symbols) {
			for range max(1, min(p.Counts[symbol].Max, 10)) {
				c.Cells[rng.IntN(len(c.Cells))] = symbol
			}
		}
		for i, a := range p.Amounts {
			c.Amounts[i] = a.Max
		}
		if p.Mend(c) {
			return c
		}
	}
}

// BenchmarkJudge loads each problem, and reads and solves the largest input that it allows.
func BenchmarkJudge(b *testing.B) {
	for _, name := range judge.Names() {
		for _, density := range []struct {
			name  string
			share float64
			// walled puts the bottom right corner out of reach, so that all the rest may be searched in vain.
			walled bool
		}{{"sparse", 0.1, false}, {"third", 0.33, false}, {"dense", 0.45, false}, {"walled", 0.2, true}} {
			b.Run(name+"/"+density.name, func(b *testing.B) {
				p, _ := judge.Lookup(name)
				rng := rand.New(rand.NewPCG(1, 1))
				var cases []judge.Case
				for range max(1, p.MaxCases) {
					cases = append(cases, largest(p, rng, density.share, density.walled))
				}
				input := p.Input(cases...)
				for b.Loop() {
					p, _ := judge.Lookup(name)
					if err := judge.NewSolver(p).Judge(b.Context(), "in", bytes.NewReader(input), io.Discard); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
