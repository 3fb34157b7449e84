package main

import (
	"flag"
	"math"
	"math/rand/v2"
)

var mapSeed = flag.Uint64("seed", 1, "picks the generated maps, and the terrain that is painted for the everyday jobs")

// noise returns a function that varies smoothly between 0 and 1, with a knot at every so many cells.
func noise(random *rand.Rand, width, height, spacing int) func(x, y int) float64 {
	across := width/spacing + 2
	knots := make([]float64, across*(height/spacing+2))
	for i := range knots {
		knots[i] = random.Float64()
	}
	between := func(a, b float64, place int) float64 { return a + (b-a)*float64(place%spacing)/float64(spacing) }
	return func(x, y int) float64 {
		corner := knots[y/spacing*across+x/spacing:]
		return between(between(corner[0], corner[1], x), between(corner[across], corner[across+1], x), y)
	}
}

// paint covers open ground with patches of grass (2), forest (4) and swamp (8), and winding roads (1). One open
// cell in 300 is a charger (+), one in 2,500 a key (a to d), and every 96th column a line of doors (A to D).
func paint(rows []string) []string {
	random, width, height := rand.New(rand.NewPCG(*mapSeed, 96)), len(rows[0]), len(rows)
	broad, fine, roads := noise(random, width, height, 24), noise(random, width, height, 5), noise(random, width, height, 48)
	painted := make([]string, height)
	for y, row := range rows {
		cells := []byte(row)
		for x := range cells {
			switch luck, wet := random.Float64(), 0.7*broad(x, y)+0.3*fine(x, y); {
			case cells[x] != '.':
				cells[x] = '#'
			case x%96 == 48:
				cells[x] = "ABCD"[x/96%4]
			case luck < 1.0/2500:
				cells[x] = "abcd"[random.IntN(4)]
			case luck > 1-1.0/300:
				cells[x] = '+'
			case math.Abs(roads(x, y)-0.5) < 0.02:
				cells[x] = '1'
			case wet > 0.68:
				cells[x] = '8'
			case wet > 0.52:
				cells[x] = '4'
			default:
				cells[x] = '2'
			}
		}
		painted[y] = string(cells)
	}
	return painted
}
