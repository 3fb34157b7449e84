package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
)

func newJudgeCommand() *cobra.Command {
	var engine, maxMemory string
	cmd := &cobra.Command{
		Use:   "judge NAME [FILE]",
		Short: "Solve a contest problem, in the judge's own format",
		Long: `Judge reads a contest problem's input from FILE or standard input, and prints
exactly what the judge expects. "No route" is an answer like any other.` + problemList(),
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
			problem, err := judge.Lookup(args[0])
			if err != nil {
				return err
			}
			solver := judge.NewSolver(problem.Rules())
			if solver.Engine, err = parseEngine(engine); err != nil {
				return flagError("engine", engine, err)
			}
			if maxMemory != "" {
				if solver.MaxMemory, err = parseMemorySize(maxMemory); err != nil {
					return flagError("max-memory", maxMemory, err)
				}
			}
			_, err = readInput(cmd, append(args, "-")[1], func(name string, r io.Reader) (struct{}, error) {
				return struct{}{}, problem.Judge(cmd.Context(), solver, name, r, cmd.OutOrStdout())
			})
			return err
		},
	}
	cmd.Flags().StringVar(&engine, "engine", "auto", "`NAME` of the search: auto, or the textbook bfs, dfs or dijkstra")
	cmd.Flags().StringVar(&maxMemory, "max-memory", "", "most memory for searching: a `SIZE` such as 256MiB (default 2GiB)")
	_ = cmd.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engineNames, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func problemList() string {
	list := "\n\nProblems:"
	for _, p := range judge.Problems() {
		list += fmt.Sprintf("\n  %-14s%s", p.Name, p.Title)
	}
	return list
}

// completeProblems completes the first argument. Those after it are files.
func completeProblems(_ *cobra.Command, args []string, typed string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	for _, p := range judge.Problems() {
		if strings.HasPrefix(p.Name, typed) {
			completions = append(completions, cobra.CompletionWithDesc(p.Name, p.Title))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}
