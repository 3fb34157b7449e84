// This solution to ../bomb.toml passes its sample, and is wrong on purpose. docs/judges.md finds its fault.
package main

import (
	"bufio"
	"fmt"
	"image"
	"os"
)

const wall, start, exit, reset = 0, 2, 3, 4

type state struct {
	at           image.Point
	timer, moves int
}

func main() {
	in := bufio.NewReader(os.Stdin)
	next := func() (n int) {
		_, _ = fmt.Fscan(in, &n)
		return n
	}
	for range next() {
		rows, cols := next(), next()
		cells := map[image.Point]int{}
		var from image.Point
		for i := range rows * cols {
			at := image.Pt(i%cols, i/cols)
			cells[at] = next()
			if cells[at] == start {
				from = at
			}
		}
		fmt.Println(escape(cells, from))
	}
}

func escape(cells map[image.Point]int, from image.Point) int {
	seen := map[image.Point]bool{from: true}
	for queue := []state{{from, 6, 0}}; len(queue) > 0; queue = queue[1:] {
		for _, way := range []image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			to := state{queue[0].at.Add(way), queue[0].timer - 1, queue[0].moves + 1}
			switch {
			case cells[to.at] == wall || to.timer == 0 || seen[to.at]:
				continue
			case cells[to.at] == exit:
				return to.moves
			case cells[to.at] == reset:
				to.timer = 6
			}
			seen[to.at] = true
			queue = append(queue, to)
		}
	}
	return -1
}
