package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
)

const problemHelp = `

NAME is one of those that "overland problems" lists, or a problem file of your own.`

func newProblemsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "problems [NAME]",
		Short: "List the contest problems, or print one as a file to edit",
		Example: `  overland problems
  overland problems uva1600 > mine.toml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return needArgs("NAME")(cmd, args)
		},
		ValidArgsFunction: completeProblems,
		RunE: func(cmd *cobra.Command, args []string) error {
			var text []byte
			if len(args) == 1 {
				p, err := openProblem(cmd, args[0])
				if err != nil {
					return err
				}
				text = p.Text
			} else {
				for _, name := range judge.Names() {
					p, err := judge.Lookup(name)
					if err != nil {
						return err
					}
					text = fmt.Appendf(text, "%-14s%s\n", name, p.Title)
				}
			}
			_, err := cmd.OutOrStdout().Write(text)
			return err
		},
	}
}

// openProblem takes a name with a dot or a folder in it for a file.
func openProblem(cmd *cobra.Command, name string) (*judge.Problem, error) {
	if filepath.Ext(name) == "" && filepath.Base(name) == name {
		return judge.Lookup(name)
	}
	return readInput(cmd, name, func(name string, r io.Reader) (*judge.Problem, error) { return judge.Read(cmd.Context(), name, r) })
}

// completeProblems completes the first argument with the built-in names. Where none matches, and after it, there are files.
func completeProblems(_ *cobra.Command, args []string, typed string) (completions []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, name := range judge.Names() {
		if len(args) == 0 && strings.HasPrefix(name, typed) {
			completions = append(completions, name)
		}
	}
	return completions, cobra.ShellCompDirectiveDefault
}
