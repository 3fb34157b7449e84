// This solution to sicily1135 passes the problem's sample, and is wrong on purpose.
// docs/stress.md finds its two faults.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type state struct{ row, col, fuel, moves int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var rows, cols, fuel int
	_, _ = fmt.Fscan(in, &rows, &cols, &fuel)
	land := make([]string, rows)
	for i := range land {
		_, _ = fmt.Fscan(in, &land[i])
	}

	var seen [100][100]bool
	seen[0][0] = true
	for queue := []state{{0, 0, fuel, 0}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, way := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			for length := 1; length <= max(1, at.fuel); length++ {
				to := state{at.row + length*way[0], at.col + length*way[1], at.fuel, at.moves + 1}
				if length > 1 {
					to.fuel -= length
				}
				if to.row < 0 || to.row >= rows || to.col < 0 || to.col >= cols || land[to.row][to.col] == 'L' || seen[to.row][to.col] {
					continue
				}
				if to.row == rows-1 && to.col == cols-1 {
					fmt.Println(to.moves)
					return
				}
				seen[to.row][to.col] = true
				queue = append(queue, to)
			}
		}
	}
	fmt.Println("impossible")
}
