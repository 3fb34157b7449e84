package sweep

import (
	"math/bits"
	"slices"
)

// A history lets the sweep go back to a layer at which its trail started afresh, without sweeping all before it again.
// At such a layer it saves the rows that have changed since it last did, and a tile gets them back when it is next needed.
type history struct {
	versions ledger
	// latest has, for each tile's index, the place of its latest version.
	latest      []uint64
	checkpoints []checkpoint
	// unsaved counts the words of trail dropped since rows were last saved.
	unsaved int64
	// restoring, unless 0, is the layer as of which new tiles are filled in.
	restoring int
}

// A checkpoint is a layer at which the trail started afresh. Unless the rows were too many to be worth it, they were saved.
type checkpoint struct {
	layer int
	saved bool
}

// A version holds some rows of one tile. It is these words, and then for each row its two notes and its planes.
const (
	versionRows     = iota // a bit for each row
	versionPrevious        // the place of the tile's version before it
	versionLayer
	versionPlanes // a pair: the lowest, and how many there are
	versionAwake
	versionHeader
	rowNotes = 2
)

// Rows are saved if the trail since the last ones is this many times as long, up to an eighth of the memory limit.
const savingShare = 12

func (h *history) reset() {
	h.versions.reset()
	h.latest, h.checkpoints, h.unsaved, h.restoring = h.latest[:0], append(h.checkpoints[:0], checkpoint{0, true}), 0, 0
}

// openLayer starts the trail afresh if it is full, and long enough that walking back will not need it all at once.
func (s *Sweeper) openLayer() {
	l, h := &s.trail, &s.history
	// Under a tight memory limit little can be saved. Then fewer, longer parts are quicker to sweep again.
	full := max(l.limit, min(l.limit+int(min(h.unsaved, int64(l.limit))), int(s.limits.TrailWords)))
	if !l.again && l.words > full && s.sweeping-l.first > 2*s.span() {
		h.unsaved += int64(l.words)
		h.checkpoints = append(h.checkpoints, checkpoint{s.sweeping, s.save()})
		l.restart(s.sweeping)
		for _, t := range s.tiles.pool[:s.tiles.live] {
			t.newest = nowhere
		}
	}
	l.on = l.wanted && s.sweeping >= l.first
}

func (t *tile) versionWords() int {
	return versionHeader + bits.OnesCount64(t.used)*(rowNotes+len(t.planes)-t.lowest)
}

// save makes a version of each tile used since the last time, and reports whether it has.
func (s *Sweeper) save() bool {
	h, live, words := &s.history, s.tiles.pool[:s.tiles.live], 0
	for _, t := range live {
		if t.used != 0 {
			words += t.versionWords()
		}
	}
	if int64(words) > h.unsaved/savingShare || 8*int64(h.versions.words+words) > s.problem.MaxMemory/8 {
		return false
	}
	for len(h.latest) < s.columns.slots()*s.rows.slots() {
		h.latest = append(h.latest, nowhere)
	}
	for _, t := range live {
		if t.used == 0 {
			continue
		}
		place, v := h.versions.allocate(t.versionWords())
		v[versionRows], v[versionPrevious], v[versionLayer] = t.used, h.latest[t.index], uint64(s.sweeping)
		v[versionPlanes], v[versionAwake], h.latest[t.index] = pair(t.lowest, len(t.planes)), t.awake, place
		v = v[:versionHeader]
		for rows := t.used; rows != 0; rows &= rows - 1 {
			y := bits.TrailingZeros64(rows)
			v = append(v, t.inReach[y], uint64(t.firstChange[y]))
			for n := t.lowest; n < len(t.planes); n++ {
				v = append(v, t.planes[n][y])
			}
		}
		t.used, t.saved = 0, t.saved|t.used
	}
	h.unsaved = 0
	return true
}

// version returns a tile's latest as of the layer being restored, or nil. Later ones will not be needed again.
func (h *history) version(index int) []uint64 {
	for h.latest[index] != nowhere {
		v := h.versions.from(h.latest[index])
		if int(v[versionLayer]) <= h.restoring {
			return v
		}
		h.latest[index] = v[versionPrevious]
	}
	return nil
}

// restore gives a new tile each row from the latest version that has it.
func (h *history) restore(t *tile) {
	for v := h.version(t.index); v != nil; v = h.versions.from(v[versionPrevious]) {
		lowest, planes := unpair(v[versionPlanes])
		t.lowest = min(t.lowest, lowest)
		for rows, words := v[versionRows], v[versionHeader:]; rows != 0; rows, words = rows&(rows-1), words[rowNotes+planes-lowest:] {
			if y := bits.TrailingZeros64(rows); t.saved>>y&1 == 0 {
				t.inReach[y], t.firstChange[y] = words[0], int32(words[1])
				for n := lowest; n < len(t.planes); n++ {
					t.planes[n][y] = words[rowNotes+n-lowest]
				}
			}
		}
		if t.saved |= v[versionRows]; v[versionPrevious] == nowhere {
			return
		}
	}
}

// goBack takes the search back to a layer at which rows were saved, or to its beginning.
func (s *Sweeper) goBack(layer int) error {
	h := &s.history
	if h.restoring = layer; layer == 0 {
		return s.begin()
	}
	s.sweeping = layer
	s.tiles.reset(s.columns.slots(), s.rows.slots(), s.planes)
	for index := range h.latest {
		if v := h.version(index); v != nil && int(v[versionLayer]) == layer && v[versionAwake] != 0 {
			s.tiles.wakeNext(s.tileAt(index%s.tiles.across, index/s.tiles.across), v[versionAwake])
		}
	}
	return s.charge(0)
}

// sweepAgain refills the trail with the layers from a checkpoint, at oldest or before, up to that of an arrival.
func (s *Sweeper) sweepAgain(oldest int, newest arrival) error {
	// The way to the arrival spends no more than it has, unless some comes back.
	switch s.paused = false; s.kind {
	case breaching:
		s.planes = newest.plane + 1
	case flying:
		s.planes = (newest.plane/planesPerFuel + 1) * planesPerFuel
	case patrolling:
	}
	h := &s.history
	h.checkpoints = slices.DeleteFunc(h.checkpoints, func(c checkpoint) bool { return c.layer > oldest })
	last := len(h.checkpoints) - 1
	s.trail.restart(h.checkpoints[last].layer)
	for !h.checkpoints[last].saved {
		last--
	}
	err := s.goBack(h.checkpoints[last].layer)
	for ; err == nil && s.sweeping <= newest.layer; s.sweeping++ {
		err = s.sweepLayer()
	}
	return err
}
