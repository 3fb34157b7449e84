package model

import "encoding/binary"

// Key is a state in a compact form, for a table of those seen.
type Key struct {
	cell int32
	Course
	rest string
	// first is the level that most rules have as their only one.
	first int32
}

// Key returns that of a state.
func (p *Problem) Key(s *State) Key {
	key := Key{int32(p.Index(s.At)), s.Course, string(s.Used), s.Left[0]}
	if count := len(p.Rules.Resources); count > 1 {
		var bytes [MaxResources * binary.MaxVarintLen32]byte
		rest := bytes[:0]
		for _, level := range s.Left[1:count] {
			rest = binary.AppendUvarint(rest, uint64(level))
		}
		key.rest = string(rest) + key.rest
	}
	return key
}
