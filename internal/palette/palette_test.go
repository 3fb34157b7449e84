package palette

import (
	"slices"
	"testing"

	"github.com/overland/overland"
)

func TestEveryPresetLooksTheSame(t *testing.T) {
	want := Terrains(overland.Walk().Terrains)
	if !want[0].Ground || want[1].Ground || want[0].Color == want[1].Color {
		t.Fatalf("walk looks like %v", want)
	}
	for _, preset := range overland.Presets() {
		if got := Terrains(preset.Rules(1).Terrains); !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s looks like %v, want %v", preset.Name, got, want)
		}
	}
}

func TestBasicColoursKeepTheirHue(t *testing.T) {
	for rgb, want := range map[uint32]int{0x1f2933: 0, 0xe0452b: 1, 0x1c6fe0: 4, 0x55606e: 8, 0xf4f1ea: 7, 0x9bdba0: 10, 0xfdeea0: 11, 0xffffff: 15} {
		if got := Basic(RGB(rgb)); got != want {
			t.Errorf("%06x is colour %d, want %d", rgb, got, want)
		}
	}
}

func TestMovesDifferWithoutColour(t *testing.T) {
	for i := range 12 {
		for j := range i {
			if slices.Equal(Move(i).Dash, Move(j).Dash) {
				t.Errorf("moves %d and %d have the same dashes", j, i)
			}
		}
	}
}

func TestHeatKeepsItsOrderInGrey(t *testing.T) {
	lighter := 1 << 30
	for step := range 33 {
		c := Heat(float64(step) / 32)
		grey := 299*int(c.R) + 587*int(c.G) + 114*int(c.B)
		if grey >= lighter {
			t.Errorf("step %d is no darker than the one before", step)
		}
		lighter = grey
	}
}
