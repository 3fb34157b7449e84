package textbook

import (
	"image"
	"slices"

	"github.com/overland/overland/internal/model"
)

// A Visit is a state that a traced search queued, or wrongly dropped.
type Visit struct {
	model.State
	// Parent is the index of the visit that it came from, or -1.
	Parent  int
	Dropped bool
}

// visitBytes is about what a visit takes here, and again in the form that the caller gives it.
const visitBytes = 1200

// Trace is [BFS] with a record of its visits. With perCell it makes the classic mistake of marking
// cells instead of states, and also records each arrival that it drops although no earlier one had as much left.
func Trace(p *model.Problem, tree *model.Tree, perCell bool) ([]Visit, error) {
	var visits []Visit
	visitOf := map[int32]int{model.None: -1}
	seen := map[model.State]bool{}
	held := map[image.Point][]model.Levels{}
	err := breadthFirst(p, tree, func(parent int32, s model.State) bool {
		covers := func(earlier model.Levels) bool { return model.Covers(earlier[:], s.Left[:]) }
		if seen[s] || perCell && slices.ContainsFunc(held[s.At], covers) {
			return false
		}
		dropped := perCell && len(held[s.At]) > 0
		seen[s], held[s.At] = true, append(held[s.At], s.Left)
		if !dropped {
			visitOf[int32(len(visitOf)-1)] = len(visits)
		}
		visits = append(visits, Visit{s, visitOf[parent], dropped})
		p.Held[model.ByResult] += visitBytes
		return !dropped
	})
	return visits, err
}
