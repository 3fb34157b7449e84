package astar

import (
	"image"
	"math/bits"

	"github.com/overland/overland/internal/model"
)

// A surveyor draws charts, by A* backwards from the goals to the start.
type surveyor struct {
	*model.Problem
	chart
	fares
	// terrains has the layout of the chart, and is filled in for the blocks that it has opened.
	terrains []uint8
	leads    queue[lead]
	// passed has a bit for each cell and lane: a cheaper move has come by, so the next need not go on.
	passed []uint64
	// columnBits is enough for any x on the map.
	columnBits uint8
	tried      int
	// otherBytes is the memory that the rest of the survey holds.
	otherBytes int64
}

// A lead is a cell from which a goal can be reached for some amount spent. Its key is the toll plus the approach.
type lead struct {
	// where packs y, x and a lane. Unless that is 0, an endless move may go on backwards from the cell.
	where uint32
	spent float32
}

const (
	laneBits = 5
	// At a high price, most leads are beaten long before their turn. They are sifted out while they are in the cache.
	mostUnsifted = 1 << 15
	// A chart goes on this many paces past the start's toll. Otherwise all near the start would look as good as the best route.
	marginPaces = 4
	// A lead or a hop takes about as long as this many moves of a search over labels.
	leadMoves = 2
)

func (s *surveyor) push(x, y int, toll uint64, spent float32, lane uint8) {
	s.leads.push(toll+s.approach(x, y), lead{uint32(y<<(s.columnBits&31)|x)<<laneBits | uint32(lane), spent})
}

func (s *surveyor) unpack(l lead) (x, y int, lane uint8) {
	cell := int(l.where >> laneBits)
	return cell & (1<<(s.columnBits&31) - 1), cell >> (s.columnBits & 31), uint8(l.where % (1 << laneBits))
}

// draw fills in the chart, and returns about what its route from the start spends, if it has one.
func (s *surveyor) draw() (spent float64, reached bool, err error) {
	if err := s.wipe(s.Problem); err != nil {
		return 0, false, err
	}
	s.begin()
	slack := min(len(s.Cells)/256, mostUnsifted)
	for crowd := slack; s.leads.size > 0; {
		l := s.leads.pop()
		if s.leads.last >= s.horizon {
			break
		}
		x, y, lane := s.unpack(l)
		toll, place := s.leads.last-s.approach(x, y), s.place(x, y)
		if known := s.toll(place); toll < known || toll == known && lane == 0 {
			s.tolls[place] = ^toll
			if x == s.start.X && y == s.start.Y {
				spent, reached, s.horizon = float64(l.spent), true, toll+marginPaces*s.pace
			}
			s.followLandings(x, y, place, toll, l.spent)
		}
		if lane > 0 && s.goesOn(x, y, place, toll, lane) {
			s.followHops(s.lanes[lane], x, y, toll, l.spent)
		}
		if s.tried++; s.tried >= chargeEvery {
			if s.leads.size > crowd {
				s.leads.sift(s.matters)
				crowd = 2*s.leads.size + slack
			}
			if err := s.charge(); err != nil {
				return 0, false, err
			}
		}
	}
	return spent, reached, s.charge()
}

func (s *surveyor) matters(key uint64, l lead) bool {
	x, y, lane := s.unpack(l)
	toll, place := key-s.approach(x, y), s.place(x, y)
	if lane > 0 {
		return !s.takenOver(s.fare(s.lanes[lane], place), x, y, place, toll)
	}
	return toll == s.toll(place)
}

func (s *surveyor) begin() {
	if len(s.terrains) < len(s.tolls) {
		s.terrains = make([]uint8, len(s.tolls))
	}
	s.start, s.horizon, s.columnBits = s.Start.At, mostToll, uint8(bits.Len(uint(s.Width-1)))
	s.leads.reset()
	_, places := newLayout(s.Width, s.Height)
	s.passed = append(s.passed[:0], make([]uint64, int(places/64)*(len(s.lanes)-1))...)
	for _, goal := range s.Goals {
		at := s.Point(int(goal))
		place := s.place(at.X, at.Y)
		s.look(at.X, at.Y, place)
		s.offer(at.X, at.Y, place, 0, 0)
	}
}

func (s *surveyor) charge() error {
	tried := s.tried
	s.tried = 0
	bytes := s.otherBytes + s.tollBytes()*9/8 + s.leads.bytes() + int64(len(s.passed))*8
	if bytes > model.AttemptBytes {
		return errOutgrown
	}
	return s.Charge(leadMoves*tried, bytes)
}

// look makes sure that the block of a point is open.
func (s *surveyor) look(x, y, place int) {
	if s.tolls[place] == 0 {
		s.open(x&^(blockWidth-1), y&^(blockHeight-1))
	}
}

// open reads the terrain of a block. Cells that no route visits get a toll of 0, so that no move to them looks better.
func (s *surveyor) open(left, top int) {
	s.opened = append(s.opened, image.Pt(left, top))
	first, terrainOf := s.place(left, top), s.TerrainOf
	tolls, terrains := (*[blockCells]uint64)(s.tolls[first:]), (*[blockCells]uint8)(s.terrains[first:])
	for y := range min(blockHeight, s.Height-top) {
		for x, code := range s.Cells[(top+y)*s.Width+left:][:min(blockWidth, s.Width-left)] {
			terrains[uint(x*blockHeight+y)%blockCells] = terrainOf[code]
		}
	}
	for i := range tolls {
		tolls[i] = ^s.firstToll[terrains[i]]
	}
	if i := s.place(s.start.X, s.start.Y) - first; 0 <= i && i < blockCells {
		tolls[i] = ^uint64(unseen)
	}
}

// fare returns that of an action for the terrain at a place.
func (s *surveyor) fare(action uint8, place int) *fare {
	return &s.table[int(s.terrains[place])*s.actions+int(action)]
}

// followLandings goes back along every move that lands on a point.
func (s *surveyor) followLandings(x, y, place int, toll uint64, spent float32) {
	if s.Avoid.Has(y*s.Width + x) {
		return
	}
	terrain, row := s.terrains[place], y&(blockHeight-1)
	into := &s.into[terrain]
	for better := betterSteps(into.steps, s.tolls, place, row, s.layout, toll); better != 0; better &= better - 1 {
		step := &into.steps[len(into.steps)-1-bits.TrailingZeros64(better)]
		x, y := x+step.dx, y+step.dy
		if !s.Contains(image.Pt(x, y)) {
			continue
		}
		place := s.place(x, y)
		s.look(x, y, place)
		if f := s.fare(step.action, place); f.from && (!f.corners || s.clearsCorner(step.action, x, y)) {
			s.offer(x, y, place, toll+step.toll, spent+step.spend)
		}
	}
	for i := range into.ranged {
		// Most are taken over at once, which is quick to see on like terrain.
		step := &into.ranged[i]
		f, from := s.fare(step.action, place), step.from(place, row, s.layout)
		if uint(from) >= uint(len(s.tolls)) || s.terrains[from] != terrain || ^s.tolls[from] > toll+step.toll-f.toll || len(s.Avoid) > 0 {
			s.followHops(step.action, x, y, toll+f.toll, spent+f.spend)
		}
	}
}

// betterSteps has a bit for each step back from a place, the last lowest, that may lower a toll. Few do, and
// which is hard to predict, so this takes no branch on them.
func betterSteps(steps []step, tolls []uint64, place, row int, l layout, toll uint64) (better uint64) {
	for i := range steps {
		step := &steps[i]
		var known uint64
		if from := step.from(place, row, l); uint(from) < uint(len(tolls)) {
			known = tolls[from]
		}
		_, lower := bits.Sub64(toll+step.toll, ^known, 0)
		better = better<<1 | lower
	}
	return better
}

func (s *surveyor) clearsCorner(action uint8, x, y int) bool {
	return s.ClearsCorner(&s.Rules.Actions[action], y*s.Width+x)
}

func (s *surveyor) offer(x, y, place int, toll uint64, spent float32) {
	if ^toll > s.tolls[place] {
		s.tolls[place] = ^toll
		s.push(x, y, toll, spent, 0)
	}
}

// followHops goes back along a ranged move. An endless one stops at the first cell
// that it could start from, and the rest waits for its turn, by when it is mostly beaten.
func (s *surveyor) followHops(action uint8, x, y int, toll uint64, spent float32) {
	hop := &s.hops[action]
	for left := hop.most; left > 0 && toll < mostToll; left-- {
		if x, y = x+hop.dx, y+hop.dy; !s.Contains(image.Pt(x, y)) {
			return
		}
		toll, spent = toll+hop.toll, spent+hop.spend
		place := s.place(x, y)
		s.look(x, y, place)
		f := s.fare(action, place)
		if f.corners && !s.clearsCorner(action, x, y) {
			return
		}
		goesOn := f.over && !s.takenOver(f, x, y, place, toll)
		if f.from && ^toll > s.tolls[place] || f.from && f.lands && goesOn {
			if goesOn && hop.lane > 0 {
				s.push(x, y, toll, spent, hop.lane)
				return
			}
			s.offer(x, y, place, toll, spent)
		}
		if s.tried++; !goesOn {
			return
		}
	}
}

// takenOver reports whether landing on a point is as cheap as passing over it for some toll.
func (s *surveyor) takenOver(f *fare, x, y, place int, toll uint64) bool {
	return f.lands && ^s.tolls[place]+f.toll <= toll && !s.Avoid.Has(y*s.Width+x)
}

// goesOn reports whether an endless move whose turn has come is still worth following.
func (s *surveyor) goesOn(x, y, place int, toll uint64, lane uint8) bool {
	if s.takenOver(s.fare(s.lanes[lane], place), x, y, place, toll) {
		return false
	}
	word := &s.passed[place/64*(len(s.lanes)-1)+int(lane-1)]
	was := *word
	*word |= 1 << (place & 63)
	return *word != was
}
