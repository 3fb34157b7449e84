package stress

import (
	"bytes"
	"context"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/judge/judgetest"
	"github.com/overland/overland/internal/stress/sandbox"
)

type (
	state    = judgetest.State
	solution = judgetest.Solution
)

// A student is a plain solution with mistakes, which runs inside the test and takes no time.
type student struct {
	solution
	problem *judge.Problem
	misread func(judge.Case) judge.Case
	// says changes the answer to case i of an input.
	says func(i int, c judge.Case, answer string) string
	ends func(c judge.Case, answer string) sandbox.Verdict
}

func (s *student) Run(_ context.Context, input []byte, _ sandbox.Limits) (result sandbox.Result, err error) {
	i := 0
	for c, err := range s.problem.Cases("input", bytes.NewReader(input)) {
		if err != nil {
			return result, err
		}
		if s.misread != nil {
			c = s.misread(c.Clone())
		}
		answer := s.Answer(s.problem.Name, c)
		if s.ends != nil && s.ends(c, answer) != sandbox.Finished {
			return sandbox.Result{Verdict: s.ends(c, answer)}, nil
		}
		if s.says != nil {
			answer = s.says(i, c, answer)
		}
		result.Stdout, i = append(result.Stdout, answer+"\n"...), i+1
	}
	return result, nil
}

// smallProblem has limits within which a plain solution is quick.
func smallProblem(t *testing.T, name string) *judge.Problem {
	t.Helper()
	p, err := judge.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	side := 16
	if name == "leetcode3568" {
		p.Counts['L'], side = judge.Range{Max: 4}, 10
	}
	p.Rows.Max, p.Cols.Max, p.MaxCases = side, side, min(p.MaxCases, 4)
	for i := range p.Amounts {
		if p.Amounts[i].Name != judge.MaxCost {
			p.Amounts[i].Max = min(p.Amounts[i].Max, 12)
		}
	}
	return p
}

var roomy = sandbox.Limits{Time: time.Minute, Memory: 256 << 20, Output: 1 << 20}

// huntFor gives a student some inputs, however long they take.
func huntFor(t *testing.T, name string, s student, count int) (Report, string) {
	t.Helper()
	s.problem = smallProblem(t, name)
	report, err := Hunt(t.Context(), s.problem, &s, Options{Seed: *seed, Time: time.Hour, Count: count, Limits: roomy})
	var text strings.Builder
	if err == nil {
		err = report.Text(t.Context(), &text, s.problem, "")
	}
	if err != nil {
		t.Fatal(err)
	}
	return report, text.String()
}

func oneMark(s state) state { return state{Point: s.Point} }

func forbidding(forbids func(c judge.Case, from, to state) bool) student {
	return student{solution: solution{Forbids: forbids}}
}

func never(direction image.Point) student {
	return forbidding(func(_ judge.Case, from, to state) bool { return to.Sub(from.Point) == direction })
}

func budgetPlus(n int) student {
	return student{misread: func(c judge.Case) judge.Case { return c.WithAmount(0, max(0, c.Amounts[0]+n)) }}
}

func replacing(old, replacement string) func(int, judge.Case, string) string {
	return func(_ int, _ judge.Case, answer string) string {
		if answer == old {
			return replacement
		}
		return answer
	}
}

func endsIf(verdict sandbox.Verdict, when func(c judge.Case, answer string) bool) student {
	return student{ends: func(c judge.Case, answer string) sandbox.Verdict {
		if when(c, answer) {
			return verdict
		}
		return sandbox.Finished
	}}
}
