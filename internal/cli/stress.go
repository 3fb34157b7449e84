package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress"
	"github.com/overland/overland/internal/stress/language"
	"github.com/overland/overland/internal/stress/sandbox"
)

// outputLimit is far above any right output, which is a few bytes a case.
const outputLimit = 1 << 20

type stressFlags struct {
	seed                           uint64
	count                          int
	time, runTime, runMemory, save string
	json                           bool
}

func newStressCommand() *cobra.Command {
	var f stressFlags
	cmd := &cobra.Command{
		Use:   "stress NAME {FILE | -- PROGRAM [ARGS...]}",
		Short: "Find the smallest input on which a solution is wrong, and say why",
		Long: `Stress runs a solution to a contest problem on inputs made to find faults. For each
kind of fault it shows the smallest input, the right answer and the mistake, if it is sure.
FILE is a source in C, C++, Python, Java, Go, JavaScript or Rust, or a LeetCode class.
PROGRAM, in any language, reads standard input and writes standard output.

Exit status: 0 no fault found, 1 a fault found, 2 an error or too few cases to tell.` + problemHelp,
		Example: `  overland stress uva1600 solution.cpp
  overland stress boj2206 --time 30s --save failing.txt -- pypy3 main.py`,
		DisableFlagsInUseLine: true,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 && dash != 1 {
				return needArgs("NAME")(cmd, args[:dash])
			}
			return needArgs("NAME", "FILE or PROGRAM")(cmd, args[:min(2, len(args))])
		},
		ValidArgsFunction: completeProblems,
		RunE: func(cmd *cobra.Command, args []string) error {
			problem, err := openProblem(cmd, args[0])
			if err != nil {
				return err
			}
			return f.run(cmd, problem, args[1:])
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addSeedFlag(cmd, &f.seed)
	flags.StringVar(&f.time, "time", "10s", "`TIME` for the whole hunt, shrinking included")
	flags.IntVar(&f.count, "count", 0, "try the first `N` inputs of gen, however long they take")
	flags.StringVar(&f.runTime, "run-time", "", "`TIME` limit of one run (default: by problem and language)")
	flags.StringVar(&f.runMemory, "run-memory", "", "memory limit of one run: a `SIZE` (default: by problem and language)")
	flags.StringVar(&f.save, "save", "", "save the first fault's input to `FILE`, and the others' beside it under new names")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("time", "count")
	return cmd
}

func (f *stressFlags) run(cmd *cobra.Command, problem *judge.Problem, command []string) error {
	lang := cmp.Or(language.OfFile(command[0]), language.OfCommand(command[0]))
	options, err := f.options(cmd, problem, lang)
	if err := cmp.Or(err, f.checkSave(problem)); err != nil {
		return err
	}
	report, huntErr := hunt(cmd, problem, command, options)
	if refused, ok := errors.AsType[*language.BuildError](huntErr); ok {
		fmt.Fprint(cmd.ErrOrStderr(), stress.Excerpt(refused.Output))
	} else if stopped, ok := errors.AsType[*stress.StartError](huntErr); ok && stopped.Stderr != "" {
		fmt.Fprint(cmd.ErrOrStderr(), stress.Excerpt(stopped.Stderr))
	}
	if huntErr != nil && len(report.Failures) == 0 {
		return huntErr
	}
	// Ctrl-C does not lose the faults found so far, and nor does a file that cannot be written.
	if f.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		err = report.Text(context.WithoutCancel(cmd.Context()), cmd.OutOrStdout(), problem, cmp.Or(lang, &language.Language{}).Name)
	}
	if err == nil {
		err = f.saveInputs(cmd, report.Failures)
	}
	if report.Inconclusive {
		huntErr = errors.New("too few cases were tried; give the hunt more --time or a higher --count")
	}
	return answered(len(report.Failures) == 0, cmp.Or(huntErr, err))
}

func (f *stressFlags) options(cmd *cobra.Command, problem *judge.Problem, lang *language.Language) (options stress.Options, err error) {
	options.Seed, options.Count, options.Limits.Output = f.seed, f.count, outputLimit
	options.Limits.Time, options.Limits.Memory = lang.Limits(problem)
	if options.Time, err = parseTime(f.time); err != nil {
		return options, flagError("time", f.time, err)
	}
	if cmd.Flags().Changed("count") {
		options.Time = 365 * 24 * time.Hour
		if f.count < 1 {
			return options, flagError("count", strconv.Itoa(f.count), errors.New("expected 1 or more"))
		}
	}
	if f.runTime != "" {
		if options.Limits.Time, err = parseTime(f.runTime); err != nil {
			return options, flagError("run-time", f.runTime, err)
		}
	}
	if f.runMemory != "" {
		options.Limits.Memory, err = parseMemorySize(f.runMemory)
		if err == nil && options.Limits.Memory < 1<<20 {
			err = errors.New("no program runs in so little; add a unit, as in 256MiB")
		}
		if err != nil {
			return options, flagError("run-memory", f.runMemory, err)
		}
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

func hunt(cmd *cobra.Command, problem *judge.Problem, command []string, options stress.Options) (report stress.Report, err error) {
	// The program is in a group of its own, where a closing terminal's signals do not reach it.
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	dir := ""
	if lang := sourceLanguage(cmd, command); lang != nil {
		if dir, err = os.MkdirTemp("", "overland-solution-"); err != nil {
			return report, err
		}
		defer os.RemoveAll(dir)
		if command, err = lang.Build(ctx, problem, command[0], dir); err != nil {
			return report, err
		}
	}
	program, err := sandbox.New(command, dir)
	if err != nil {
		return report, err
	}
	defer program.Close()

	total := options.Time.Milliseconds() + 1
	if options.Count > 0 {
		total = -1
	}
	bar := newProgress(cmd, total)
	defer bar.clear()
	options.Progress = func(elapsed time.Duration, passed, faults int) {
		bar.show(min(elapsed, options.Time).Milliseconds(), fmt.Sprintf("%d passed, faults: %d", passed, faults))
	}
	return stress.Hunt(ctx, problem, program, options)
}

// sourceLanguage returns the language of a command that is one source file, or nil. After --, a script that names its own interpreter is a program.
func sourceLanguage(cmd *cobra.Command, command []string) *language.Language {
	lang := language.OfFile(command[0])
	if len(command) > 1 || lang == nil {
		return nil
	}
	if _, err := exec.LookPath(command[0]); err == nil && cmd.ArgsLenAtDash() >= 0 {
		if text, _ := os.ReadFile(command[0]); strings.HasPrefix(string(text), "#!") {
			return nil
		}
	}
	return lang
}
