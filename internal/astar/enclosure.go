package astar

import (
	"image"

	"github.com/overland/overland/internal/model"
)

// An enclosure is the cells from which a goal might be reached, whatever is spent on the way. It grows
// backwards from the goals, on a small share of the search's work. If it is complete without holding the
// start there is no route, so a goal in a locked room costs about that room and not the whole map.
type enclosure struct {
	// cells[:grown] have had their neighbours added. All are marked.
	cells []int32
	grown int
	// allowance is the number of moves that it may still try.
	allowance int
}

// enclosureShare is how many moves the search tries for each that the enclosure does.
const enclosureShare = 32

// lockedOut grows the enclosure for some moves that the search has tried, and reports whether it has shut out the start.
func (s *Searcher) lockedOut(tried int) bool {
	e := &s.enclosure
	if len(e.cells) == 0 {
		for _, goal := range s.Goals {
			s.enclose(int(goal))
		}
	}
	start := s.Index(s.Start.At)
	for e.allowance += tried / enclosureShare; e.allowance > 0 && !s.isMarked(start); e.grown++ {
		if e.grown == len(e.cells) {
			return true
		}
		if cell := int(e.cells[e.grown]); !s.Avoid.Has(cell) {
			for i := range s.Rules.Actions {
				s.encloseTakeOffs(&s.Rules.Actions[i], s.Point(cell))
			}
		}
	}
	return false
}

// encloseTakeOffs adds the cells from which an action lands on a point.
func (s *Searcher) encloseTakeOffs(a *model.Action, at image.Point) {
	if s.enclosure.allowance--; !a.Onto[s.TerrainAt(at)] {
		return
	}
	for hops, most := 1, a.MostHops(s.top[:s.resources]); hops <= most; hops++ {
		at = at.Sub(a.Direction)
		if !s.Contains(at) || a.ClearSides > 0 && !s.ClearsCorner(a, s.Index(at)) {
			return
		}
		terrain := s.TerrainAt(at)
		if hops >= a.MinHops && a.From[terrain] {
			s.enclose(s.Index(at))
		}
		if !a.Over[terrain] {
			return
		}
		s.enclosure.allowance -= min(most-hops, 1)
	}
}

func (s *Searcher) enclose(cell int) {
	if s.mark(cell) {
		s.enclosure.cells = append(s.enclosure.cells, int32(cell))
	}
}
