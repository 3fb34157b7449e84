package overland_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/overland/overland"
)

func Example() {
	grid, err := overland.NewGrid(
		"S.#.",
		"..#G",
	)
	if err != nil {
		log.Fatal(err)
	}
	finder, err := overland.New(grid, overland.Breach(1))
	if err != nil {
		log.Fatal(err)
	}
	route, err := finder.Route(context.Background(), overland.Query{From: image.Pt(0, 0), To: []image.Point{{3, 1}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(route.Cost, len(route.Steps))
	// Output: 4 4
}

// A drone with a small battery goes out of its way for a charger.
func ExampleRules() {
	rules := overland.Rules{
		Resources: []overland.Resource{{Name: "battery", Capacity: 4, Start: new(2)}},
		Terrains: []overland.Terrain{
			{Name: "floor", Symbols: "."},
			{Name: "charger", Symbols: "+", Refill: []string{"battery"}},
		},
		Moves: []overland.Move{{Name: "hover", Directions: overland.Orthogonal(), Spend: overland.Amounts{"battery": 1}}},
	}
	grid, _ := overland.NewGrid(
		"....",
		"+...",
	)
	finder, _ := overland.New(grid, rules)
	route, _ := finder.Route(context.Background(), overland.Query{To: []image.Point{{3, 0}}})
	fmt.Println("cost", route.Cost, "first", route.Steps[0].To, "leaving", route.Steps[0].Left)
	// Output: cost 5 first (0,1) leaving [4]
}

func ExampleNewGridFunc() {
	walls := [][]bool{{false, true}, {false, false}}
	grid, _ := overland.NewGridFunc(2, 2, func(x, y int) rune {
		if walls[y][x] {
			return '#'
		}
		return '.'
	})
	fmt.Println(grid.Find('#'))
	// Output: [(1,0)]
}

func ExampleFinder_Route() {
	grid, _ := overland.NewGrid("S..#G")
	finder, _ := overland.New(grid, overland.Fly(2))
	route, _ := finder.Route(context.Background(), overland.Query{From: grid.Find('S')[0], To: grid.Find('G')})
	for _, step := range route.Steps {
		fmt.Println(step.Move, step.To, step.Left)
	}
	// Output:
	// walk (1,0) [2]
	// walk (2,0) [2]
	// fly (4,0) [0]
}

func ExampleFinder_Route_closest() {
	grid, _ := overland.NewGrid("S..#G")
	finder, _ := overland.New(grid, overland.Walk())
	route, err := finder.Route(context.Background(), overland.Query{To: grid.Find('G'), Closest: true})
	fmt.Println(errors.Is(err, overland.ErrNoRoute), route.To)
	// Output: true (2,0)
}

func ExampleFinder_Cost() {
	grid, _ := overland.NewGrid("S.....G")
	finder, _ := overland.New(grid, overland.Fly(0))
	for _, fuel := range []int{0, 3, 6} {
		fmt.Println(finder.Cost(context.Background(), overland.Query{To: grid.Find('G'), Budget: overland.Amounts{"fuel": fuel}}))
	}
	// Output:
	// 6 <nil>
	// 4 <nil>
	// 1 <nil>
}

func ExampleFinder_Explain() {
	grid, _ := overland.NewGrid("S###G")
	finder, _ := overland.New(grid, overland.Fly(2))
	why, _ := finder.Explain(context.Background(), overland.Query{To: grid.Find('G')})
	fmt.Printf("%s: %v\n", why.Reason, why)
	// Output: budget: needs 4 fuel, has 2
}

func ExampleFinder_Reach() {
	grid, _ := overland.NewGrid(".#.#..")
	finder, _ := overland.New(grid, overland.Breach(1))
	reach, _ := finder.Reach(context.Background(), overland.Query{MaxCost: new(4.0)})
	for cell, cost := range reach.Cells() {
		fmt.Println(cell, cost)
	}
	// Output:
	// (0,0) 0
	// (1,0) 1
	// (2,0) 2
}

func ExampleFinder_Tradeoff() {
	grid, _ := overland.NewGrid(
		"S##G",
		".#..",
		"....",
	)
	finder, _ := overland.New(grid, overland.Breach(1_000_000_000))
	tradeoff, _ := finder.Tradeoff(context.Background(), overland.Query{To: grid.Find('G')}, "breaks")
	for _, row := range tradeoff.Rows {
		fmt.Println(row.Budget, "breaks:", row.Route.Cost)
	}
	// Output:
	// 0 breaks: 7
	// 1 breaks: 5
	// 2 breaks: 3
}

func ExampleFinder_Check() {
	grid, _ := overland.NewGrid("S#G")
	finder, _ := overland.New(grid, overland.Walk())
	verdict, _ := finder.Check(context.Background(), overland.Query{To: grid.Find('G')}, []overland.Step{
		{Move: "walk", To: image.Pt(1, 0)},
		{Move: "walk", To: image.Pt(2, 0)},
	})
	fmt.Println(verdict.Legal, verdict.Step, verdict.Problem)
	// Output: false 0 "walk" cannot land on "obstacle" at 1,0
}

func ExampleFinder_Trace() {
	grid, _ := overland.NewGrid(
		"S#.#G",
		"...##",
	)
	finder, _ := overland.New(grid, overland.Breach(1))
	right, _ := finder.Trace(context.Background(), overland.Query{To: grid.Find('G')}, overland.PerState)
	wrong, _ := finder.Trace(context.Background(), overland.Query{To: grid.Find('G')}, overland.PerCell)
	fmt.Println(right.Found, wrong.Found)
	// Output: true false
}

func ExampleGrid_Set() {
	grid, _ := overland.NewGrid("S#G")
	finder, _ := overland.New(grid, overland.Walk())
	query := overland.Query{To: grid.Find('G')}
	fmt.Println(finder.Cost(context.Background(), query))

	if err := grid.Set(overland.Cell{At: image.Pt(1, 0), Symbol: '.'}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(finder.Cost(context.Background(), query))
	// Output:
	// 0 no route
	// 2 <nil>
}

// A unit's range is wanted on each frame, so it goes into the same memory.
func ExampleFinder_ReachInto() {
	grid, _ := overland.NewGrid("......")
	finder, _ := overland.New(grid, overland.Walk())
	var reach overland.Reach
	for x := range 3 {
		if err := finder.ReachInto(context.Background(), overland.Query{From: image.Pt(x, 0), MaxCost: new(2.0)}, &reach); err != nil {
			log.Fatal(err)
		}
		fmt.Println(reach.Len())
	}
	// Output:
	// 3
	// 4
	// 5
}

// One search leads any number of units.
func ExampleField_Next() {
	grid, _ := overland.NewGrid(
		"..#G",
		"....",
	)
	finder, _ := overland.New(grid, overland.Breach(1))
	field, _ := finder.Field(context.Background(), overland.Query{To: grid.Find('G')})
	for _, breaks := range []int{1, 0} {
		step, _, _ := field.Next(overland.Unit{At: image.Pt(1, 0), Left: []int{breaks}})
		fmt.Println(step.To)
	}
	// Output:
	// (2,0)
	// (1,1)
}

func ExampleGrid_SetLayer() {
	rules := overland.Walk()
	rules.Terrains[0].CostLayer = "danger"
	grid, _ := overland.NewGrid(
		"S.G",
		"...",
	)
	finder, _ := overland.New(grid, rules)
	for _, danger := range []float64{1, 9} {
		if err := grid.SetLayer("danger", []float64{1, danger, 1, 1, 1, 1}); err != nil {
			log.Fatal(err)
		}
		route, _ := finder.Route(context.Background(), overland.Query{To: grid.Find('G')})
		fmt.Println(route.Corners(rules.Layout))
	}
	// Output:
	// [(0,0) (2,0)]
	// [(0,0) (0,1) (2,1) (2,0)]
}

func ExampleFinder_Prepare() {
	grid, _ := overland.NewGrid(
		"S#G",
		"...",
	)
	finder, _ := overland.New(grid, overland.Octile())
	if err := finder.Prepare(context.Background(), 64<<20); err != nil {
		log.Fatal(err)
	}
	fmt.Println(finder.Cost(context.Background(), overland.Query{To: grid.Find('G')}))
	// Output: 4 <nil>
}
