// Package suggest words what a mistyped name probably meant.
package suggest

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	mostListed = 12
	// Longer words are no typing slips, and comparing them would take quadratic time.
	longestWord = 64
)

// Hint names the known word nearest to word or, if none is near, lists the known ones.
func Hint(word string, known []string) string {
	if len(known) == 0 {
		return "there are none"
	}
	typed := []rune(strings.ToLower(word))
	nearest, least := "", min(len(typed)/3+2, len(typed)+1)
	for _, candidate := range known {
		meant := []rune(strings.ToLower(candidate))
		if max(len(typed), len(meant)) > longestWord {
			continue
		}
		if d := slips(typed, meant); d < least && d < max(len(typed), len(meant)) {
			nearest, least = candidate, d
		}
	}
	if nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	var listed []string
	for _, candidate := range known[:min(len(known), mostListed)] {
		listed = append(listed, strconv.Quote(candidate))
	}
	if len(known) > mostListed {
		listed = append(listed, "…")
	}
	return "expected one of " + strings.Join(listed, ", ")
}

// slips counts the letters to add, drop, change or swap to turn a into b.
func slips(a, b []rune) int {
	var d [longestWord + 1][longestWord + 1]int
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
