package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
)

func newJudgeCommand() *cobra.Command {
	var engine, maxMemory string
	cmd := &cobra.Command{
		Use:   "judge NAME [FILE]",
		Short: "Solve a contest problem, in the judge's own format",
		Long: `Judge reads a contest problem's input from FILE or standard input, and prints
exactly what the judge expects. "No route" is an answer like any other.` + problemHelp,
		Example: `  overland judge uva1600 < input.txt
  printf '1 6 2\nPPPPLP\n' | overland judge sicily1135`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return needArgs("NAME")(cmd, args)
			}
			return needArgs("NAME", "FILE")(cmd, args)
		},
		ValidArgsFunction: completeProblems,
		RunE: func(cmd *cobra.Command, args []string) error {
			problem, err := openProblem(cmd, args[0])
			if err != nil {
				return err
			}
			solver := judge.NewSolver(problem)
			if solver.Engine, err = parseEngine(engine); err != nil {
				return flagError("engine", engine, err)
			}
			if maxMemory != "" {
				if solver.MaxMemory, err = parseMemorySize(maxMemory); err != nil {
					return flagError("max-memory", maxMemory, err)
				}
			}
			_, err = readInput(cmd, append(args, "-")[1], func(name string, r io.Reader) (struct{}, error) {
				return struct{}{}, solver.Judge(cmd.Context(), name, r, cmd.OutOrStdout())
			})
			return err
		},
	}
	cmd.Flags().StringVar(&engine, "engine", "auto", "`NAME` of the search: auto, or the textbook bfs, dfs or dijkstra")
	cmd.Flags().StringVar(&maxMemory, "max-memory", "", "most memory for searching: a `SIZE` such as 256MiB (default 2GiB)")
	_ = cmd.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engineNames, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}
