package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/render"
)

func newReachCommand() *cobra.Command {
	var flags queryFlags
	cmd := &cobra.Command{
		Use:   "reach MAP",
		Short: "Find the least cost to every cell",
		Long:  `Find the least cost to every cell. With --max-cost, that is a unit's movement range.`,
		Example: `  overland reach examples/tactics.txt --rules examples/tactics.toml --max-cost 4 --avoid E
  overland reach examples/lake.txt --rules fly --budget 4 --out reach.png`,
		Args: needArgs("MAP"),
		RunE: flags.asking(func(cmd *cobra.Command, _ []string, q *question) error {
			if err := q.defaultStart(cmd); err != nil {
				return err
			}
			reach, err := q.finder.Reach(cmd.Context(), q.query)
			if err != nil {
				return err
			}
			return flags.present(cmd, true,
				func() render.Picture { return render.Reach(q.finder, reach).WithQuery(q.query) },
				func(w io.Writer) error { return wire.WriteReach(w, reach, q.file.Grid.Bounds()) })
		}),
	}
	flags.register(cmd, "from", "search", "out")
	return cmd
}
