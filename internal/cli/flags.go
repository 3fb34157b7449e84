package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
)

// queryFlags are the flags that describe a question about a map, as typed.
type queryFlags struct {
	rules, layout, radius           string
	tiles, level                    string
	open, walls                     []string
	layers                          []string
	from, within, facing            string
	to, via, visit, avoid, block    []string
	budget, have, keep              []string
	maxCost, maxMemory, engine, out string
	closest, json                   bool
}

var (
	engineNames = []string{"auto", "bfs", "dfs", "dijkstra"}
	facingNames = []string{"north", "east", "south", "west"}
)

// register adds the flags that every question has, and those of the others that are named.
func (f *queryFlags) register(cmd *cobra.Command, optional ...string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	has := func(name string) bool { return slices.Contains(optional, name) }

	addRulesFlag(cmd, &f.rules)
	flags.StringArrayVar(&f.budget, "budget", nil, "capacity of a resource: `N`, or NAME=N if there are several")
	flags.StringArrayVar(&f.open, "open", nil, "with a preset, only `V` is open: a symbol, a number, a range 20..35 or a name; repeats")
	flags.StringArrayVar(&f.walls, "walls", nil, "with a preset, only `V` is an obstacle; repeats")
	flags.StringVar(&f.tiles, "tiles", "", "`NAME` of the Tiled or LDtk layer that is the map")
	flags.StringVar(&f.level, "level", "", "`NAME` of the LDtk level")
	flags.StringArrayVar(&f.layers, "layer", nil, "a number for each cell: `NAME=FILE`, a table or an image; repeats")
	flags.StringVar(&f.layout, "layout", "", "`NAME` of the grid: square, or hexes as odd-r, even-r, odd-q or even-q")
	flags.StringVar(&f.radius, "radius", "", "the mover is a disc of radius `R`")
	if has("from") {
		flags.StringVar(&f.from, "from", "", "start: a `POINT` x,y or a map symbol (default S, or the top left)")
	}
	if has("to") {
		flags.StringArrayVar(&f.to, "to", nil, "goal: a `POINT` or every cell of a symbol; repeats (default G, or the bottom right)")
	}
	if has("within") {
		flags.StringVar(&f.within, "within", "", "any cell within distance `R` of a goal will do")
	}
	if has("stops") {
		flags.StringArrayVar(&f.via, "via", nil, "stop at this `POINT`, or any one cell of a symbol; repeats, in order")
		flags.StringArrayVar(&f.visit, "visit", nil, "stop at this `POINT`, or every cell of a symbol; repeats, in any order")
	}
	flags.StringArrayVar(&f.have, "have", nil, "held at the start: `NAME=N`")
	if has("keep") {
		flags.StringArrayVar(&f.keep, "keep", nil, "least to arrive with: `NAME=N`")
	}
	flags.StringArrayVar(&f.avoid, "avoid", nil, "never land on this `POINT` or symbol; repeats")
	flags.StringArrayVar(&f.block, "block", nil, "never land on or pass over this `POINT` or symbol; repeats")
	flags.StringVar(&f.maxCost, "max-cost", "", "routes that cost more than `C` do not count")
	if has("closest") {
		flags.BoolVar(&f.closest, "closest", false, "with no route, go to the reachable cell nearest a goal")
	}
	flags.StringVar(&f.maxMemory, "max-memory", "", "most memory for searching: a `SIZE` such as 256MiB (default 2GiB)")
	if has("search") { // from a start, as all but a field do
		flags.StringVar(&f.facing, "facing", "", "heading at the start: `DX,DY`, north, east, south or west")
		flags.StringVar(&f.engine, "engine", "auto", "`NAME` of the search: auto, or the textbook bfs, dfs or dijkstra")
	}
	flags.BoolVar(&f.json, "json", false, "print JSON")
	if has("out") {
		flags.StringVar(&f.out, "out", "", "also save a picture to `FILE`: .png, .svg or .gif")
		_ = cmd.MarkFlagFilename("out", "png", "svg", "gif")
	}

	// Registering fails only for a flag that this command does not have.
	_ = cmd.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engineNames, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("facing", cobra.FixedCompletions(facingNames, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("layout", cobra.FixedCompletions(overland.LayoutNames(), cobra.ShellCompDirectiveNoFileComp))
	for _, name := range []string{"budget", "open", "walls", "tiles", "level", "radius", "from", "to", "within", "via", "visit", "block", "have", "keep", "avoid", "max-cost", "max-memory"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions)
	}
}

func addRulesFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "rules", "walk", "a `PRESET` (see \"overland rules\") or a TOML file")
	_ = cmd.RegisterFlagCompletionFunc("rules", func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return completePresets(typed), cobra.ShellCompDirectiveDefault // files, if no preset matches
	})
}
