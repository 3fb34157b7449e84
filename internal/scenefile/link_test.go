package scenefile

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/overland/overland"
)

// firstLink is in the first release's format. It must open for ever: never replace it.
const firstLink = "v1.eJw1jEsOgkAQBa9CnttJB4luSFx5A7fAYhwaIYEZMp-oIVzDu3ghz2ET465eJfUWeHcPKCvQ5_0iKBARGgWfRhaPXSa-tpXn4JI3HKhLPDa1NXrWZojP7JQVtZWw826So1ztJY9OsFC54DW1N44oF2wlynxVmPTj7ILIAx0VzOgCbyv6xAr90PKFten_IkSe58Hefnv9Aj76PFE"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func linkedScene() Scene {
	return Scene{
		Map:       Map{Rows: []string{".湖.", "..."}},
		Rules:     "# 湖\n[resources.fuel]\ncapacity = 2\n",
		Settings:  Settings{From: Cell{0, 1}, To: Cell{2, 0}, Budget: overland.Amounts{"fuel": 0}, MaxCost: new(4.5), Closest: true},
		HideReach: true,
		Stepping:  true,
	}
}

func TestLinksOpen(t *testing.T) {
	for _, link := range []string{firstLink, must(linkedScene().Link())} {
		if got, err := FollowLink(link); err != nil || !reflect.DeepEqual(got, linkedScene()) {
			t.Errorf("%s opens as %+v, %v", link, got, err)
		}
	}
}

func TestBadLinksSayWhy(t *testing.T) {
	outside := linkedScene()
	outside.To = Cell{3, 0}
	links := map[string]error{
		"v3." + firstLink[3:]: errTooNew,
		"section.one":         errLinkDamaged,
		must(outside.Link()):  errLinkDamaged,
	}
	for length := range len(firstLink) {
		links[firstLink[:length]] = errLinkDamaged
	}
	for link, want := range links {
		if _, err := FollowLink(link); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", link, err, want)
		}
	}
}

func TestALinkIsNeverTooLongToOpen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var noise strings.Builder
	for range 2 * maxLink {
		noise.WriteByte(byte('a' + random.IntN(26)))
	}
	if _, err := (Scene{Rules: noise.String()}).Link(); !errors.Is(err, errLinkTooLong) {
		t.Errorf("got %v", err)
	}
}
