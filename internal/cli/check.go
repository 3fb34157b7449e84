package cli

import (
	"fmt"
	"image"
	"math"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/internal/wire"
)

func newCheckCommand() *cobra.Command {
	var flags queryFlags
	cmd := &cobra.Command{
		Use:   "check MAP ROUTE.json",
		Short: "Check that a route is legal and the cheapest",
		Long: `Replay a route, in the form that "route --json" prints, and name its first illegal
step or say how far it is from the cheapest. The start and goal are the file's,
unless flags give others. Exit with status 1 if it is illegal or dearer.`,
		Example: `  overland route examples/lake.txt --rules fly --budget 7 --json > route.json
  overland check examples/lake.txt route.json --rules fly --budget 5`,
		Args: needArgs("MAP", "ROUTE.json"),
		RunE: flags.asking(func(cmd *cobra.Command, args []string, q *question) error {
			claim, err := readInput(cmd, args[1], wire.ReadRoute)
			if err != nil {
				return err
			}
			if err := q.takeEnds(cmd, claim); err != nil {
				return err
			}
			// Flags were checked as they were read, so a point outside is the file's.
			if bounds := q.file.Grid.Bounds(); !q.query.From.In(bounds) || len(q.query.To) > 0 && !q.query.To[0].In(bounds) {
				return fmt.Errorf(`%s: "from" or "to" is outside the map, which is %d x %d`, args[1], bounds.Dx(), bounds.Dy())
			}
			verdict, err := q.finder.Check(cmd.Context(), q.query, claim.Steps)
			if err != nil {
				return err
			}
			if cost := verdict.Route.Cost; verdict.Legal && claim.Cost != nil && math.Abs(*claim.Cost-cost) > 1e-6*max(cost, 1) {
				tell(cmd, fmt.Sprintf("note: the file gives a cost of %s, but its steps cost %s", overland.FormatCost(*claim.Cost), overland.FormatCost(cost)))
			}
			if flags.json {
				err = wire.WriteVerdict(resultWriter(cmd), verdict, len(claim.Steps))
			} else {
				_, err = fmt.Fprintln(resultWriter(cmd), textfile.Printable(describeVerdict(verdict, claim.Steps)))
			}
			return answered(verdict.Legal && verdict.Cheapest, err)
		}),
	}
	flags.register(cmd, "from", "to", "within", "stops", "keep", "search")
	return cmd
}

// takeEnds sets the start and the goal: from the flags, or else the route file, or else the map.
func (q *question) takeEnds(cmd *cobra.Command, claim wire.Claim) error {
	if claim.From != nil && !cmd.Flags().Changed("from") {
		q.query.From = *claim.From
	} else if err := q.defaultStart(cmd); err != nil {
		return err
	}
	// The file says where the route ends. With stops or --within, that need not be a goal.
	if claim.To != nil && len(q.query.To) == 0 && !q.hasStops() && q.query.Within == 0 {
		q.query.To = []image.Point{*claim.To}
	}
	return q.defaultGoal()
}

func describeVerdict(v overland.Verdict, steps []overland.Step) string {
	cost := overland.FormatCost(v.Route.Cost)
	switch {
	case !v.Legal && v.Step < len(steps):
		step := steps[v.Step]
		return fmt.Sprintf("Illegal at step %d (%s to %d,%d): %s", v.Step+1, step.Move, step.To.X, step.To.Y, v.Problem)
	case !v.Legal:
		return "Illegal: " + v.Problem
	case v.Cheapest:
		return "Legal and the cheapest: cost " + cost
	}
	return fmt.Sprintf("Legal, but not the cheapest: cost %s, which is %s more than the best, %s",
		cost, overland.FormatCost(v.Route.Cost-v.Best), overland.FormatCost(v.Best))
}
