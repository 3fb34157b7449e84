package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/batch"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/mapfile"
)

// maxJobs is more cores than a machine has, and few enough that a slip of the finger costs no memory.
const maxJobs = 1024

func newBatchCommand() *cobra.Command {
	var flags queryFlags
	var jobs int
	cmd := &cobra.Command{
		Use:   "batch MAP QUERIES",
		Short: "Answer many queries on one map",
		Long: `Print one cost a line, in order, or "none" for no route; with --json, one route a line.
QUERIES is a Moving AI .scen or lines of "x1 y1 x2 y2". With - for standard input,
each answer is printed as soon as it is known.`,
		Example: `  overland batch examples/lake.txt examples/lake.queries --rules fly --budget 7
  overland batch arena.map arena.map.scen --rules octile --jobs 4`,
		Args: needArgs("MAP", "QUERIES"),
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("jobs") {
				jobs = runtime.GOMAXPROCS(0)
			} else if jobs < 1 {
				return flagError("jobs", strconv.Itoa(jobs), errors.New("expected 1 or more"))
			}
			return nil
		},
		RunE: flags.asking(func(cmd *cobra.Command, args []string, q *question) error {
			job := batch.Batch{Finder: q.finder, Query: q.query, Jobs: min(jobs, maxJobs), JSON: flags.json, World: q.world()}
			q.finder = nil
			_, err := readInput(cmd, args[1], func(name string, r io.Reader) (struct{}, error) {
				queries := mapfile.NewQueryReader(name, r, q.file.Grid.Bounds())
				queries.Resources, queries.Frame = resourceNames(q.rules), q.file.Frame
				return struct{}{}, runBatch(cmd, &job, name, queries)
			})
			return err
		}),
	}
	flags.register(cmd, "within", "stops", "keep", "search", "closest")
	cmd.Flags().IntVar(&jobs, "jobs", 0, "run `N` queries at once (default all cores)")
	_ = cmd.RegisterFlagCompletionFunc("jobs", cobra.NoFileCompletions)
	return cmd
}

func runBatch(cmd *cobra.Command, job *batch.Batch, name string, queries batch.Source) error {
	// Answers that scroll by on the terminal show the progress themselves, and would break up the bar.
	if isTerminal(cmd.ErrOrStderr()) && !isTerminal(cmd.OutOrStdout()) {
		bar := newProgress(cmd, countLines(name))
		defer bar.clear()
		job.Progress = func(answered, line int) { bar.show(int64(line), fmt.Sprintf("%d answered", answered)) }
	}
	err := job.Run(cmd.Context(), queries, resultWriter(cmd))
	if failed, ok := errors.AsType[*batch.QueryError](err); ok {
		return fmt.Errorf("%s:%d: %w", name, failed.Line, failed.Err)
	}
	return err
}

// countLines returns the length of a file that can be read twice, and else -1.
func countLines(path string) int64 {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return -1
	}
	file, err := os.Open(path)
	if err != nil {
		return -1
	}
	defer file.Close()
	for lines := textfile.NewLines(path, file); ; {
		if _, err := lines.Next(); err != nil {
			return int64(max(lines.Number, 1))
		}
	}
}
