package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/render"
)

// outputLimit is far above any right output, which is a few bytes a case.
const outputLimit = 1 << 20

type stressFlags struct {
	seed                           uint64
	time, runTime, runMemory, save string
	json                           bool
}

func newStressCommand() *cobra.Command {
	var f stressFlags
	cmd := &cobra.Command{
		Use:   "stress NAME -- PROGRAM [ARGS...]",
		Short: "Find the smallest input on which a solution is wrong, and say why",
		Long: `Stress runs a solution to a contest problem on inputs made to find faults. For each
kind of fault it shows the smallest input, the right answer and the likely mistake.
The program, in any language, reads standard input and writes standard output.

Exit status: 0 no fault found, 1 a fault found, 2 an error.` + problemList(),
		Example: `  overland stress uva1600 -- ./a.out
  overland stress boj2206 --time 30s --save failing.txt -- python3 main.py`,
		DisableFlagsInUseLine: true,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 && dash != 1 {
				return needArgs("NAME")(cmd, args[:dash])
			}
			return needArgs("NAME", "PROGRAM")(cmd, args[:min(2, len(args))])
		},
		ValidArgsFunction: completeProblems,
		RunE: func(cmd *cobra.Command, args []string) error {
			problem, err := judge.Lookup(args[0])
			if err != nil {
				return err
			}
			report, huntErr := f.hunt(cmd, problem, args[1:])
			if huntErr != nil && len(report.Failures) == 0 {
				return huntErr
			}
			// Ctrl-C does not lose the faults found so far, and nor does a file that cannot be written.
			if f.json {
				err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			} else {
				err = report.Text(context.WithoutCancel(cmd.Context()), cmd.OutOrStdout(), problem, render.TerminalOf(cmd.OutOrStdout()))
			}
			if err == nil {
				err = f.saveInputs(cmd, report.Failures)
			}
			return answered(len(report.Failures) == 0, cmp.Or(huntErr, err))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addSeedFlag(cmd, &f.seed)
	flags.StringVar(&f.time, "time", "10s", "`TIME` for the whole hunt, shrinking included")
	flags.StringVar(&f.runTime, "run-time", "2s", "`TIME` limit of one run")
	flags.StringVar(&f.runMemory, "run-memory", "256MiB", "memory limit of one run: a `SIZE`")
	flags.StringVar(&f.save, "save", "", "save the first fault's input to `FILE`, and the others' beside it as FILE-2 and so on")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	return cmd
}

func (f *stressFlags) options() (options stress.Options, err error) {
	options.Seed, options.Limits.Output = f.seed, outputLimit
	if options.Time, err = parseTime(f.time); err != nil {
		return options, flagError("time", f.time, err)
	}
	if options.Limits.Time, err = parseTime(f.runTime); err != nil {
		return options, flagError("run-time", f.runTime, err)
	}
	if options.Limits.Memory, err = parseMemorySize(f.runMemory); err == nil && options.Limits.Memory < 1<<20 {
		err = errors.New("no program runs in so little; add a unit, as in 256MiB")
	}
	if err != nil {
		return options, flagError("run-memory", f.runMemory, err)
	}
	return options, nil
}

// parseTime takes a bare number for seconds.
func parseTime(value string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	d, err := time.ParseDuration(strings.ToLower(value))
	if err != nil || d <= 0 {
		return 0, errors.New("expected a time above 0, such as 500ms, 10s or 2m")
	}
	return d, nil
}

func (f *stressFlags) hunt(cmd *cobra.Command, problem *judge.Problem, command []string) (stress.Report, error) {
	options, err := f.options()
	if err != nil {
		return stress.Report{}, err
	}
	program, err := sandbox.New(command)
	if err != nil {
		return stress.Report{}, err
	}
	defer program.Close()

	// The program is in a group of its own, where a closing terminal's signals do not reach it.
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	bar := newProgress(cmd, options.Time.Milliseconds()+1)
	defer bar.clear()
	options.Progress = func(elapsed time.Duration, passed, faults int) {
		bar.show(min(elapsed, options.Time).Milliseconds(), fmt.Sprintf("%d passed, faults: %d", passed, faults))
	}
	return stress.Hunt(ctx, problem, program, options)
}

func (f *stressFlags) saveInputs(cmd *cobra.Command, failures []stress.Failure) error {
	if f.save == "" {
		return nil
	}
	for i, failure := range failures {
		path := f.save
		if extension := filepath.Ext(path); i > 0 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), i+1, extension)
		}
		if err := saveText(path, []byte(failure.Input)); err != nil {
			return err
		}
		if !f.json {
			fmt.Fprintf(cmd.OutOrStdout(), "The input of fault %d is in %s\n", i+1, path)
		}
	}
	return nil
}
