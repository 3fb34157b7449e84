package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/overland/overland/render"
)

func newTradeoffCommand() *cobra.Command {
	var flags queryFlags
	var resource string
	cmd := &cobra.Command{
		Use:   "tradeoff MAP",
		Short: "Show what more budget buys",
		Long: `List each capacity, from 0 to the one in force, at which the cost of the cheapest
route drops. If none of them gives a route, exit with status 1.`,
		Example: `  overland tradeoff examples/lake.txt --rules fly --budget 30`,
		Args:    needArgs("MAP"),
		RunE: flags.asking(func(cmd *cobra.Command, _ []string, q *question) error {
			if err := q.defaultEnds(cmd); err != nil {
				return err
			}
			resource, err := resourceNamed(resource, q.rules, "choose one with --resource NAME")
			if err != nil {
				return fmt.Errorf("tradeoff varies a resource: %w", err)
			}
			ask := q.finder.TradeoffCosts
			if flags.json || flags.out != "" {
				ask = q.finder.Tradeoff
			}
			tradeoff, err := ask(cmd.Context(), q.query, resource)
			if err != nil {
				return err
			}
			return flags.present(cmd, len(tradeoff.Rows) > 0,
				func() render.Picture { return render.Tradeoff(q.finder, tradeoff).WithQuery(q.query) },
				func(w io.Writer) error { return q.world().WriteTradeoff(w, tradeoff) })
		}),
	}
	flags.register(cmd, "from", "to", "within", "stops", "keep", "search", "out")
	cmd.Flags().StringVar(&resource, "resource", "", "`NAME` of the resource to vary, if there are several")
	_ = cmd.RegisterFlagCompletionFunc("resource", cobra.NoFileCompletions)
	return cmd
}
