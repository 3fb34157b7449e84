package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/render"
)

func newRouteCommand() *cobra.Command {
	var flags queryFlags
	cmd := &cobra.Command{
		Use:   "route MAP",
		Short: "Find the cheapest route",
		Long: `Find the cheapest route and draw it on the map, with its moves and what is left.
If there is none, say why and exit with status 1. A MAP of - is standard input.`,
		Example: `  overland route examples/lake.txt --rules fly --budget 7
  overland route examples/drone.txt --rules examples/drone.toml --keep battery=4 --out drone.png
  printf 'S.#.\n..#G\n' | overland route - --rules breach --budget 1 --json`,
		Args: needArgs("MAP"),
		RunE: flags.asking(func(cmd *cobra.Command, _ []string, q *question) error {
			if err := q.defaultEnds(cmd); err != nil {
				return err
			}
			answer, err := wire.Ask(cmd.Context(), q.finder, q.query)
			if err != nil {
				return err
			}
			answer.World = q.world()
			picture := func() render.Picture {
				picture := render.Route(q.finder, q.query, answer.Route, answer.Found)
				if answer.Why.Reason != "" {
					return picture.WithReason(answer.Why.String())
				}
				return picture
			}
			return flags.present(cmd, answer.Found, picture, func(w io.Writer) error { return wire.WriteRoute(w, answer) })
		}),
	}
	flags.register(cmd, "from", "to", "within", "stops", "keep", "search", "closest", "out")
	return cmd
}
