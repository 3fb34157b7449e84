// Package judgetest solves the built-in problems plainly, from their statements and without the library.
// Tests hold judge against it, and give it mistakes to play a student.
package judgetest

import (
	"bytes"
	"image"
	"slices"
	"strconv"

	"github.com/overland/overland/internal/judge"
)

// A State is a place with all that the mover holds there.
type State struct {
	image.Point
	// Left is the budget. Held has a bit for each key, sword or piece of litter.
	Left, Held int
	Night      bool
}

// A Solution is right unless one of its fields is set.
type Solution struct {
	// Forbids rules out a move.
	Forbids func(c judge.Case, from, to State) bool
	// Mark gives what is marked as seen, when a state is queued.
	Mark func(State) State
	// MarksLate marks a state only as it leaves the queue.
	MarksLate bool
	// Accepts rules out an arrival at the goal.
	Accepts func(State) bool
}

var (
	four   = []image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	knight = []image.Point{{-2, -1}, {-1, -2}, {1, -2}, {2, -1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}}
)

func square(radius int) (ways []image.Point) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			ways = append(ways, image.Pt(x, y))
		}
	}
	return ways
}

// moves offers each move from a state, with its cost. One that leaves less than nothing is dropped later.
func moves(name string, c judge.Case, from State, offer func(to State, cost int)) {
	each := func(ways []image.Point, hops int, do func(to State, cell byte)) {
		for _, way := range ways {
			to := from
			to.Point = from.Add(way.Mul(hops))
			if c.Has(to.Point) && to.Point != from.Point {
				do(to, c.Cells[c.Index(to.Point)])
			}
		}
	}
	avoiding := func(wall byte, spend, cost int) func(State, byte) {
		return func(to State, cell byte) {
			to.Left -= spend
			if cell != wall {
				offer(to, cost)
			}
		}
	}
	switch name {
	case "sicily1135":
		each(four, 1, avoiding('L', 0, 1))
		for length := 2; length <= from.Left; length++ {
			each(four, length, avoiding('L', length, 1))
		}
	case "boj1600":
		each(four, 1, avoiding('1', 0, 1))
		each(knight, 1, avoiding('1', 1, 1))
	case "leetcode1091":
		each(square(1), 1, avoiding('1', 0, 1))
	case "abc176d":
		each(four, 1, avoiding('#', 0, 0))
		each(square(2), 1, avoiding('#', 0, 1))
	case "leetcode2290", "boj1261":
		each(four, 1, func(to State, cell byte) { offer(to, int(cell-'0')) })
	default:
		each(four, 1, func(to State, cell byte) {
			if to, ok := step(name, c, to, cell); ok {
				offer(to, 1)
			}
		})
	}
	if name == "boj16933" {
		from.Night = !from.Night
		offer(from, 1)
	}
}

// step is for the problems whose only move is one cell at a cost of 1.
func step(name string, c judge.Case, to State, cell byte) (State, bool) {
	switch name {
	case "leetcode864", "boj1194":
		if 'a' <= cell && cell <= 'f' {
			to.Held |= 1 << (cell - 'a')
		}
		return to, cell != '#' && (cell < 'A' || cell > 'F' || to.Held>>(cell-'A')&1 == 1)
	case "leetcode3568":
		ok := cell != 'X' && to.Left > 0
		to.Left--
		if cell == 'R' {
			to.Left = c.Amounts[0]
		}
		if cell == 'L' {
			to.Held |= 1 << bytes.Count(c.Cells[:c.Index(to.Point)], []byte("L"))
		}
		return to, ok
	case "boj17836":
		if cell == '2' {
			to.Held = 1
		}
		return to, cell != '1' || to.Held == 1
	case "uva1600":
		if cell == '0' {
			to.Left = c.Amounts[0]
		}
	case "boj16933":
		if to.Night && cell == '1' {
			return to, false
		}
		to.Night = !to.Night
	}
	to.Left -= int(cell - '0')
	return to, true
}

// ends returns the first state, and the test for a last one.
func ends(name string, c judge.Case) (start State, done func(State) bool) {
	if len(c.Amounts) > 0 {
		start.Left = c.Amounts[0]
	}
	goal := image.Pt(c.Cols-1, c.Rows-1)
	switch name {
	case "boj2206":
		start.Left = 1
	case "leetcode1091":
		start.Left = -int(c.Cells[0] - '0')
	case "leetcode3286":
		start.Left -= 1 + int(c.Cells[0]-'0')
	case "abc176d":
		start.Point, goal = c.Start, c.Goal
	case "boj1194":
		start.Point = c.Find("0")[0]
		return start, func(s State) bool { return c.Cells[c.Index(s.Point)] == '1' }
	case "leetcode864", "leetcode3568":
		start.Point = c.Find("@S")[0]
		all := 1<<len(c.Find("abcdefL")) - 1
		return start, func(s State) bool { return s.Held == all }
	}
	return start, func(s State) bool { return s.Point == goal }
}

// Cost searches with one list of states for each cost, and returns the least, or [judge.None].
func (s Solution) Cost(name string, c judge.Case) int {
	start, done := ends(name, c)
	seen, left := map[State]int{}, map[State]bool{}
	var now, next []State
	cost := 0
	queue := func(to State, extra int) {
		mark := to
		if s.Mark != nil {
			mark = s.Mark(to)
		}
		if s.MarksLate && left[mark] {
			return
		} else if s.MarksLate {
			mark = to
		}
		if best, marked := seen[mark]; to.Left < 0 || marked && (best <= cost+extra || s.Mark != nil) {
			return
		}
		seen[mark] = cost + extra
		if extra == 0 {
			now = append(now, to)
		} else {
			next = append(next, to)
		}
	}
	for queue(start, 0); len(now) > 0; now, next, cost = next, nil, cost+1 {
		for ; len(now) > 0; now = now[1:] {
			from := now[0]
			if s.MarksLate {
				left[s.Mark(from)] = true
			}
			if done(from) && (s.Accepts == nil || s.Accepts(from)) {
				return cost
			}
			moves(name, c, from, func(to State, extra int) {
				if s.Forbids == nil || !s.Forbids(c, from, to) {
					queue(to, extra)
				}
			})
		}
	}
	return judge.None
}

// Answer returns what the solution prints.
func (s Solution) Answer(name string, c judge.Case) string {
	cost := s.Cost(name, c)
	switch {
	case name == "leetcode3286":
		return strconv.FormatBool(cost != judge.None)
	case name == "boj17836" && (cost == judge.None || cost > c.Amounts[0]):
		return "Fail"
	case name == "sicily1135" && cost == judge.None:
		return "impossible"
	case cost != judge.None && slices.Contains([]string{"boj2206", "boj14442", "boj16933", "leetcode1091"}, name):
		cost++
	}
	return strconv.Itoa(cost)
}
