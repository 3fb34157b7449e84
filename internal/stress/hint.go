package stress

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/mistake"
	"github.com/overland/overland/internal/stress/sandbox"
)

// symptoms is what all the answers together show, whatever the theory.
type symptoms struct {
	spoke, unsteady bool
	// listened means that some run read its input, or at least answered otherwise than the first.
	listened  bool
	firstSaid *string
	// For 8 and 16 bits: the right answers past them that came out wrapped, and whether one did not.
	wrapped   [2]map[int]bool
	unwrapped [2]bool
}

func (s *symptoms) noteRun(t *trial) {
	s.firstSaid = cmp.Or(s.firstSaid, new(t.said()))
	s.spoke, s.listened = s.spoke || len(t.words) > 0, s.listened || !t.Unread || t.said() != *s.firstSaid
}

func (s *symptoms) note(a answer) {
	right, _ := strconv.Atoi(a.right)
	said, err := strconv.Atoi(a.said)
	for i, modulus := range [...]int{1 << 8, 1 << 16} {
		switch {
		case err == nil && right >= modulus/2 && said != right && (right-said)%modulus == 0:
			if s.wrapped[i] == nil {
				s.wrapped[i] = map[int]bool{}
			}
			s.wrapped[i][right] = true
		case right > modulus || a.said != a.right:
			s.unwrapped[i] = true
		}
	}
}

// infinities are the values that programs start a distance at: 0x3f3f3f3f, 0x7f7f7f7f, the largest
// integers, powers of ten and runs of nines, each perhaps plus a few moves.
var infinities = regexp.MustCompile(`^(?i:inf|infinity|1e\+?\d+|1(0{8,}\d)(\.0)?|9{7,}|98765432\d|106110956\d|213906214\d|214748364\d|107374182\d|429496729\d|922337203685477580\d|455743088879883039\d)$`)

func isInfinity(said string) bool { return infinities.MatchString(said) }

// hint puts the cause of t into words, with its evidence. It is empty if there is no evidence.
func (h *hunt) hint(ctx context.Context, k kind, t *trial) (hint string, cell *[2]int) {
	if k.mistake != nil {
		hint, cell = h.mistakeHint(ctx, k.mistake, t)
	} else {
		hint = h.symptomHint(k, t)
	}
	if t.Verdict == sandbox.Finished && isInfinity(t.said()) {
		hint += fmt.Sprintf(` %s is a usual "infinity": a distance that the search never set is printed as an answer.`, t.said())
	}
	return strings.TrimSpace(hint), cell
}

func (h *hunt) mistakeHint(ctx context.Context, m *mistake.Mistake, t *trial) (hint string, cell *[2]int) {
	hint = m.Hint + "."
	for _, other := range h.support[m].lookalikes {
		hint += " Or, with the same answers: " + strings.ToLower(other.Hint[:1]) + other.Hint[1:] + "."
	}
	route, _ := h.solver.Route(ctx, t.cases[0])
	if kept, dropped, ok := h.theory.Revisit(ctx, t.cases[0], h.heard(t.said()), route); ok {
		cell = &[2]int{kept.At.X, kept.At.Y}
		hint += fmt.Sprintf(" Such a search marks row %d, column %d with %d left, and turns away the right route, which has %d left there.",
			kept.At.Y+1, kept.At.X+1, kept.Left[0], dropped.Left[0])
	}
	return hint + fmt.Sprintf(" That predicted the program's answers on %d new maps made to test it.", h.support[m].experiments), cell
}

func (h *hunt) symptomHint(k kind, t *trial) string {
	finished := t.Verdict == sandbox.Finished
	switch {
	case isLimit(t.Verdict):
		return ""
	case h.symptoms.unsteady:
		return "The program does not always do the same on the same input. Look for a variable that is read before it is set, or an index out of range."
	case !h.symptoms.listened && h.report.Runs > 1:
		return "The program never read its standard input. It must read that and write standard output: take out any freopen or file name."
	case finished && !h.symptoms.spoke:
		return "The program printed nothing on any input. It must write to standard output: take out any freopen or file name, and see that the output is flushed."
	case k.symptom == together:
		return h.togetherHint(t)
	case k.symptom == oneCell && h.managesTinyMaps():
		return "The 1 x 1 map is not handled: the start is already the goal. The next smallest maps work."
	case finished && len(t.words) > 1 && t.words[len(t.words)-1] == h.problem.Answer(t.want[0]):
		return "The right answer is there, but after other output. Send prompts and debugging to standard error."
	}
	for i, wrapped := range h.symptoms.wrapped {
		if finished && len(wrapped) >= 4 && !h.symptoms.unwrapped[i] {
			return fmt.Sprintf("The count overflows: each wrong answer is the right one as it would come out of %d bits.", 8<<i)
		}
	}
	return h.limitHint(t)
}

// managesTinyMaps reports whether maps of up to four cells have been answered, and none has a failure that is unexplained.
func (h *hunt) managesTinyMaps() bool {
	const tiny = 4
	return slices.ContainsFunc(h.evidence, func(a answer) bool { return len(a.Cells) <= tiny }) &&
		!slices.ContainsFunc(h.kinds(), func(k kind) bool {
			return k.mistake == nil && k.symptom != oneCell && k.symptom != together && h.smallest[k].cells() <= tiny
		})
}

func (h *hunt) togetherHint(t *trial) string {
	want := strings.Fields(string(h.problem.Output(t.want)))
	switch finished := t.Verdict == sandbox.Finished; {
	case finished && t.said() == strings.Join(want, ""):
		return "The answers are right, but run together: print each on a line of its own."
	case finished && len(t.words) < len(want) && slices.Equal(t.words, want[:len(t.words)]):
		return fmt.Sprintf("The program stops after %d of the %d cases, though each is answered right by itself.", len(t.words), len(want))
	case finished && len(t.words) == len(want):
		return fmt.Sprintf("Something is kept between cases: case %d is answered right by itself, and wrong here. Reset everything for each case.", h.focus(t)+1)
	}
	return "Each of these cases is answered right by itself, so look at what happens between cases."
}

// limitHint is for a failure that shrinking has left at the most that the problem allows.
func (h *hunt) limitHint(t *trial) string {
	var atLimit []string
	check := func(value int, limits judge.Range, what string) {
		const leastTelling = 10 // a small limit is often just what a fault needs
		if t.minimal && value == limits.Max && value > limits.Min && value >= leastTelling {
			atLimit = append(atLimit, fmt.Sprintf("%s = %d", what, value))
		}
	}
	check(t.cases[0].Rows, h.problem.Rows, judge.Rows)
	check(t.cases[0].Cols, h.problem.Cols, judge.Cols)
	for i, a := range h.problem.Amounts {
		check(t.cases[0].Amounts[i], a.Range, a.Name)
	}
	if len(atLimit) == 0 {
		return ""
	}
	return fmt.Sprintf("This input has %s, the most allowed, and with one less the failure goes away. Check the sizes of arrays.", strings.Join(atLimit, " and "))
}
