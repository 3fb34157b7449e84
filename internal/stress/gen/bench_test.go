package gen

import (
	"testing"

	"github.com/overland/overland/internal/judge"
)

// BenchmarkFirstInputs makes as many inputs as a slow program gets through in a hunt.
func BenchmarkFirstInputs(b *testing.B) {
	for _, p := range judge.Problems() {
		b.Run(p.Name, func(b *testing.B) {
			for b.Loop() {
				g := New(p, 1)
				for range 100 {
					if _, err := g.Next(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
