package stress

import (
	"context"
	"slices"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/mistake"
	"github.com/overland/overland/internal/stress/sandbox"
)

// A theory is believed only while it predicts every answer to a small case, and only after experiments.
const (
	// Each mistake must predict the answers to at least so many new cases on which it shows, and to the most if that takes little time.
	leastExperiments, mostExperiments = 12, 40
	// trapTries is the effort for one of them, and rivalTries for a case that tells two mistakes apart.
	trapTries, rivalTries = 300, 1500
	// mostMistakes is the size of a theory. With more, one could be made to fit anything.
	mostMistakes = 3
)

// An answer is what the program said to one case.
type answer struct {
	judge.Case
	right, said string
}

// support is how a mistake came through its experiments. No input could tell it from its lookalikes.
type support struct {
	experiments int
	lookalikes  []*mistake.Mistake
}

// note takes an answer as evidence. That to a single cell is left out, since many programs fail there alone.
func (h *hunt) note(a answer) {
	h.symptoms.note(a)
	if !isSmall(a.Case) || len(a.Cells) == 1 {
		return
	}
	a.said = h.heard(a.said)
	refutes := len(h.theory.Mistakes) > 0 && h.theory.Weigh(context.WithoutCancel(h.whole), a.Case, a.said) == mistake.Contradicted
	const most = 1500
	if refutes || len(h.evidence) < most || len(h.evidence) < 2*most && a.said != a.right {
		h.evidence = append(h.evidence, a)
	}
	if refutes {
		h.believe(mistake.NewTheory(h.problem))
		h.reviewAt = 0
	}
}

// heard reads an infinity as no route. Printing it is a fault of its own, which should hide no other.
func (h *hunt) heard(said string) string {
	if isInfinity(said) {
		return h.problem.NoRoute
	}
	return said
}

// diagnose believes the first theory that fits the evidence and then passes its experiments.
func (h *hunt) diagnose(ctx context.Context) {
	ctx, stop := context.WithTimeout(ctx, share(h.clock.left(), 0.7)) // the rest is for shrinking
	defer stop()
	for len(h.theory.Mistakes) == 0 && ctx.Err() == nil {
		candidates := h.candidates()
		theory, known := h.fit(ctx, candidates), len(h.evidence)
		if theory == nil {
			return
		}
		theory = h.narrow(ctx, theory)
		if h.confirm(ctx, theory, candidates) {
			h.believe(theory)
		} else if len(h.evidence) == known || h.fits(ctx, theory) { // it could not be tested
			return
		}
	}
}

// candidates returns the catalogue, and the mistake of the word that the program last had for no route, if that is wrong.
func (h *hunt) candidates() []*mistake.Mistake {
	for _, a := range slices.Backward(h.evidence) {
		if a.right == h.problem.NoRoute && a.said != a.right && a.said != h.problem.Found {
			return append([]*mistake.Mistake{mistake.WrongWord(h.problem, a.said)}, h.catalogue...)
		}
	}
	return h.catalogue
}

// misfits returns the answers that contradict a theory, but stops when it has enough of them.
func misfits(ctx context.Context, theory *mistake.Theory, answers []answer, enough int) (found []answer) {
	for _, a := range answers {
		finding := theory.Weigh(ctx, a.Case, a.said)
		if finding == mistake.Contradicted || finding == mistake.NoPrediction && a.said != a.right {
			found = append(found, a)
		}
		if len(found) == enough {
			break
		}
	}
	return found
}

func (h *hunt) fits(ctx context.Context, theory *mistake.Theory) bool {
	return len(misfits(ctx, theory, h.evidence, 1)) == 0 && ctx.Err() == nil
}

// narrow returns the one form of a theory that predicts all the evidence, if it has forms and one does.
// That predicts more, so it is both easier to test and easier to refute.
func (h *hunt) narrow(ctx context.Context, theory *mistake.Theory) *mistake.Theory {
	if !theory.MarksCells() {
		return theory
	}
	for forms := mistake.Forms; len(forms) > 0 && ctx.Err() == nil; {
		one := theory.InForms(forms[0])
		against := misfits(ctx, one, h.evidence, 1)
		if len(against) == 0 {
			return one
		}
		forms = theory.FormsGiving(ctx, forms, against[0].Case, against[0].said)
	}
	return theory
}

// fit returns a theory that predicts all the evidence, or nil. It adds the mistake that leaves
// the fewest misfits in a sample of the evidence, until there are none.
func (h *hunt) fit(ctx context.Context, candidates []*mistake.Mistake) *mistake.Theory {
	const wrongSample, otherSample, quickForms = 8, 12, 4 * mistake.Markings
	if !slices.ContainsFunc(h.evidence, func(a answer) bool { return a.said != h.evidence[0].said }) {
		return nil // many theories say the same of everything
	}
	slices.SortStableFunc(h.evidence, func(a, b answer) int { return len(a.Cells) - len(b.Cells) }) // the cheapest first
	others := h.evidence[len(h.evidence)/4:]
	theory := mistake.NewTheory(h.problem)
	for {
		unexplained := misfits(ctx, theory, h.evidence, wrongSample)
		if len(unexplained) == 0 && len(theory.Mistakes) > 0 {
			return theory
		}
		if len(unexplained) == 0 || len(theory.Mistakes) == mostMistakes {
			return nil
		}
		sample, quick := slices.Concat(unexplained, others[:min(len(others), otherSample)]), theory.InForms(mistake.Forms[:quickForms]...)
		var best *mistake.Mistake
		fewest := len(misfits(ctx, quick, sample, len(sample)))
		for _, m := range candidates {
			if slices.Contains(theory.Mistakes, m) {
				continue
			}
			left := len(misfits(ctx, quick.With(m), sample, fewest))
			if left == 0 && h.fits(ctx, theory.With(m)) {
				return theory.With(m)
			}
			if left < fewest {
				best, fewest = m, max(1, left)
			}
		}
		if best == nil {
			return nil
		}
		theory = theory.With(best)
	}
}

// confirm puts each mistake of a theory to the test: against not making it, and against each other that would fit as well.
func (h *hunt) confirm(ctx context.Context, theory *mistake.Theory, candidates []*mistake.Mistake) bool {
	for _, m := range theory.Mistakes {
		rest := theory.Without(m)
		var known []judge.Case
		for _, a := range misfits(ctx, rest, h.evidence, leastExperiments) {
			known = append(known, a.Case)
		}
		passed, enoughAt := 0, h.clock.elapsed()+h.clock.left()/5
		for tries := 0; tries < 2*mostExperiments && passed < mostExperiments && (passed < leastExperiments || h.clock.elapsed() < enoughAt); tries++ {
			c, made, held := h.experiment(ctx, theory, rest, trapTries, known)
			if made && !held {
				return false
			}
			if made {
				known, passed = append(known, c), passed+1
			}
		}
		if passed < leastExperiments {
			return false
		}
		found := support{experiments: passed}
		for _, other := range candidates {
			rival := rest.With(other)
			if slices.Contains(theory.Mistakes, other) || !h.fits(ctx, rival) {
				continue
			}
			if _, made, held := h.experiment(ctx, theory, rival, rivalTries, known); !made {
				found.lookalikes = append(found.lookalikes, other)
			} else if !held {
				return false
			}
		}
		h.support[m] = found
	}
	return h.fits(ctx, theory)
}

// experiment runs the program on a new case that tells a theory from its rival, if one can be made, and reports whether the theory held.
func (h *hunt) experiment(ctx context.Context, theory, rival *mistake.Theory, tries int, known []judge.Case) (c judge.Case, made, held bool) {
	tells := func(c judge.Case) bool {
		_, old := h.tried[h.hash(c)]
		return !old && len(c.Cells) > 1 && isSmall(c) && mistake.Differs(ctx, theory, rival, c)
	}
	c, made = h.trapper.Find(ctx, tries, known, tells)
	if !made {
		return c, false, false
	}
	c = h.trapper.Vary(ctx, c, tells)
	t := h.try(ctx, []judge.Case{c}, nil)
	if t == nil || t.Verdict != sandbox.Finished { // a crash says nothing of the theory
		return c, false, false
	}
	return c, true, theory.Weigh(ctx, c, h.heard(t.said())) == mistake.Predicted
}
