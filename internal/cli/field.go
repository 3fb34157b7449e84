package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/wire"
	"github.com/overland/overland/render"
)

func newFieldCommand() *cobra.Command {
	var flags queryFlags
	cmd := &cobra.Command{
		Use:   "field MAP",
		Short: "Find the way to a goal from every cell",
		Long: `Find what the cheapest route to a goal costs from every cell, in one search,
and draw an arrow for its first step.`,
		Example: `  overland field examples/lake.txt --rules fly --budget 4 --out field.png`,
		Args:    needArgs("MAP"),
		RunE: flags.asking(func(cmd *cobra.Command, _ []string, q *question) error {
			if err := q.defaultGoal(); err != nil {
				return err
			}
			field, err := q.finder.Field(cmd.Context(), q.query)
			if err != nil {
				return err
			}
			return flags.present(cmd, true,
				func() render.Picture { return render.Field(q.finder, q.query, field) },
				func(w io.Writer) error { return wire.WriteField(w, field, q.file.Grid.Bounds()) })
		}),
	}
	flags.register(cmd, "to", "within", "keep", "out")
	return cmd
}
