package stress

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/textfile"
)

// hint puts the likely mistake behind t into words, with its evidence. It is empty if there is no evidence.
func (h *hunt) hint(ctx context.Context, k kind, t *trial) (hint string, cell *image.Point) {
	switch k.cause {
	case unsteady:
		return "The program does not always do the same on the same input. Look for a variable that is read before it is set, or an index out of range.", nil
	case "":
		return h.hintFromSymptom(t), nil
	case oneMarkCause:
		return h.oneMarkHint(ctx, h.answerAt(t, 0))
	case oneCell:
		return "The 1 x 1 map is not handled: the start is already the goal, so it takes no moves. The 1 x 2 and 2 x 1 maps work.", nil
	case together:
		return h.togetherHint(t), nil
	case wrongWord:
		return fmt.Sprintf("The wrong word for no route: the program prints %s, and the judge wants %q.", textfile.Quote(t.said()), h.problem.NoRoute), nil
	case miscounted:
		return h.countHint(), nil
	case overflow:
		return fmt.Sprintf("The count overflows: this is the right answer as it would come out of %d bits.", h.theory.wrapsAt(h.answerAt(t, 0))), nil
	}
	for _, s := range h.theory.shortcuts {
		if s.Mistake == k.cause {
			return fmt.Sprintf("%s. A solution with just that mistake gives the same wrong answer on %s.", s.Mistake, plural(h.timesFollowed(ctx, s), "map")), nil
		}
	}
	shapes := h.theory.shapes
	return fmt.Sprintf("%s somewhere. The program is right on all %d square maps, and fails on %d of %d others.", k.cause, shapes.squares, shapes.othersFailed, shapes.others), nil
}

func (h *hunt) oneMarkHint(ctx context.Context, a *answer) (string, *image.Point) {
	resource := h.solver.Resource()
	hint := fmt.Sprintf("The search seems to keep one mark per cell, but it needs one per cell and amount of %s left.", resource)
	got, _ := h.theory.read(a)
	r, found, err := h.shortcuts.Revisit(ctx, a.Case, got)
	if !h.ok(err) || !found {
		return hint, nil
	}
	when := "later, after " + plural(r.Needed.Moves, "move") + ","
	if r.Needed.Moves == r.Kept.Moves {
		when = "just as soon"
	}
	return hint + fmt.Sprintf(" Cell %d,%d (row %d, column %d) is first reached after %s with %d left. The best route gets there %s with %d left, and is turned away.",
		r.At.X, r.At.Y, r.At.Y+1, r.At.X+1, plural(r.Kept.Moves, "move"), r.Kept.Left, when, r.Needed.Left), &r.At
}

func (h *hunt) countHint() string {
	switch tooMany := h.theory.countsExtra > 0; {
	case tooMany && h.problem.CountsCells:
		return "Every answer is one too many. The judge counts the cells on the route, with the start once."
	case tooMany:
		return "Every answer is one too many: the cells on the route are counted, but the judge wants the moves."
	case h.problem.CountsCells:
		return "Every answer is one too few: the moves are counted, but the judge wants the cells on the route, start included."
	}
	return "Every answer is one too few. The judge counts every move, the last one too."
}

func (h *hunt) togetherHint(t *trial) string {
	want := strings.Fields(string(h.problem.Output(t.want)))
	switch {
	case t.Verdict != sandbox.Finished:
		return "State is probably kept between cases: each of these is answered right by itself. Reset everything for each case."
	case h.answersEach(t):
		return fmt.Sprintf("State is probably kept between cases: case %d is answered right by itself, and wrong here. Reset everything for each case.", h.focus(t)+1)
	case t.said() == strings.Join(want, ""):
		return "The answers are right, but run together: print each on a line of its own."
	case len(t.words) < len(want) && slices.Equal(t.words, want[:len(t.words)]):
		return fmt.Sprintf("The program stops after %d of the %d cases, though each is answered right by itself.", len(t.words), len(want))
	}
	return ""
}

func (h *hunt) hintFromSymptom(t *trial) string {
	if t.Verdict == sandbox.Finished && len(t.words) > 1 && t.words[len(t.words)-1] == h.problem.Answer(t.want[0]) {
		return "The right answer is there, but after other output. Send prompts and debugging to standard error."
	}
	if t.minimal && isLimit(t.Verdict) && len(t.cases) == 2 && t.cells() <= smallCells {
		return "State is probably kept between cases: each of these two runs within the limits by itself. Reset everything for each case."
	}
	if !t.minimal || isLimit(t.Verdict) || len(t.cases) > 1 {
		return ""
	}
	var atLimit []string
	for _, size := range []struct {
		value  int
		limits judge.Range
		words  string
	}{
		{t.cases[0].Rows, h.problem.Rows, "%d rows"},
		{t.cases[0].Cols, h.problem.Cols, "%d columns"},
		{t.cases[0].Budget, h.problem.Budget, "a budget of %d"},
	} {
		if size.value == size.limits.Max && size.value > size.limits.Min {
			atLimit = append(atLimit, fmt.Sprintf(size.words, size.value))
		}
	}
	if len(atLimit) == 0 {
		return ""
	}
	return fmt.Sprintf("It takes %s, the most allowed; with one less this failure goes away. An array may be one too short.", strings.Join(atLimit, " and "))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
