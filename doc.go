// Package overland finds exact shortest routes on grids for movers whose abilities run out:
// fuel to fly, walls to break, obstacles in a row, battery, keys.
//
// For such a mover, marking a cell as visited gives wrong answers: a later arrival with more left
// may be the only one that gets through. Overland searches over (cell, what is left), under any [Rules].
//
// Make a [Grid], give it rules with [New], and put a [Query] to the [Finder].
package overland
