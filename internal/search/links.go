package search

import (
	"slices"

	"github.com/overland/overland/internal/model"
)

// A link joins each cell of a group with every other, so its moves go through a hub. The first label
// to depart makes them all. One that it outdoes can gain only by the move to the first one's own cell.
type hub struct {
	action, group int32
	model.Made
	// Departures are compared only if these are equal: the height and, for a search backwards, what the link lands on.
	height, price float64
	terrain       int
}

// departureBytes allows for a hub of its own.
const departureBytes = 160

// followLinks offers the successors of a label by links.
func (s *Search) followLinks(from *label, made model.Made) {
	for _, action := range s.graph.Links {
		a, cell := &s.p.Rules.Actions[action], int(from.cell)
		if !s.graph.Begins(a, s.p.Cells[cell]) {
			continue
		}
		peers := s.p.Peers(a.Move, cell)
		if len(peers) < 2 {
			continue
		}
		key := s.hubOf(action, peers[0], cell, made)
		if earlier := s.outdoing(s.hubs[key], from); earlier != nil {
			first, _ := slices.BinarySearch(peers, earlier.cell)
			peers = peers[first:][:1]
		} else {
			if s.hubs == nil {
				s.hubs = map[hub][]label{}
			}
			s.hubs[key], s.departures = append(s.hubs[key], *from), s.departures+1
		}
		for _, peer := range peers {
			if s.graph.Joins(a, cell, int(peer)) {
				s.store.follow(from, action, peer)
			}
		}
		s.p.Work += int64(len(peers))
	}
}

func (s *Search) outdoing(departed []label, later *label) *label {
	for i := range departed {
		if s.store.outdoes(&departed[i], later) {
			return &departed[i]
		}
	}
	return nil
}

func (s *Search) hubOf(action, group int32, cell int, made model.Made) hub {
	p, a, key := s.p, &s.p.Rules.Actions[action], hub{action: action, group: group, Made: made}
	if a.MindsClimb() {
		key.height = p.Layers.At(p.Rules.Height, cell)
	}
	if s.graph.Backward {
		landing := p.Land(a.Move, 1, cell, p.Cells[cell], 0, "")
		key.price, key.terrain = landing.Price(), int(p.Cells[cell])
		if landing.Onto.SpendLayers != nil {
			key.terrain = ^cell
		}
	}
	return key
}
