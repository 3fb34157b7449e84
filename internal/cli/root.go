// Package cli is the overland command. Each subcommand has a file, and is a thin caller of the library.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/textfile"
)

const (
	exitDone        = 0
	exitAnswerNo    = 1
	exitError       = 2
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// errAnswerNo ends a command that has printed its answer, and the answer is no.
var errAnswerNo = errors.New("the answer is no")

// cleanUpTime is how long an interrupted command has to stop what it started.
const cleanUpTime = 2 * time.Second

// Main runs the command on the process's arguments and returns its exit status.
// An empty version is taken from the build.
func Main(version string) int {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		cancel()
		time.Sleep(cleanUpTime)
		os.Exit(exitInterrupted)
	}()

	root := newRootCommand(version)
	root.SetIn(interruptible(ctx, os.Stdin))
	return execute(ctx, root)
}

// execute runs root and reports an error on one line.
func execute(ctx context.Context, root *cobra.Command) int {
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errAnswerNo):
		return exitAnswerNo
	case ctx.Err() != nil:
		tell(root, "interrupted")
		return exitInterrupted
	case errors.Is(err, overland.ErrMemory):
		err = fmt.Errorf("%w; --max-memory raises it", err)
	}
	tell(root, err.Error())
	return exitError
}

// tell prints one line on standard error.
func tell(cmd *cobra.Command, message string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "overland:", textfile.Printable(message))
}

func newRootCommand(version string) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "overland",
		Short: "Exact shortest routes on grids for movers whose abilities run out",
		Long: `Overland finds the exact shortest route on a grid for a mover whose abilities
run out: fuel to fly, walls it may break, breath, battery, keys.

Exit status: 0 done, 1 the answer is no, 2 an error.`,
		Example: `  overland route examples/lake.txt --rules fly --budget 7
  overland rules fly > mine.toml`,
		Version:       versionOf(version),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          rejectUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetVersionTemplate("overland {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		newRouteCommand(),
		newReachCommand(),
		newFieldCommand(),
		newTradeoffCommand(),
		newBatchCommand(),
		newCheckCommand(),
		newProblemsCommand(),
		newJudgeCommand(),
		newGenCommand(),
		newStressCommand(),
		newPlayCommand(),
		newRulesCommand(),
	)
	finishCompletionCommand(root)
	return root
}

// finishCompletionCommand gives cobra's own command an example, and makes an unknown shell an error:
// help text with status 0 would end up in the user's start-up file.
func finishCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(overland completion bash)"
	completion.Args, completion.RunE = root.Args, root.RunE
}

func versionOf(given string) string {
	if given != "" {
		return given
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func rejectUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	return fmt.Errorf("unknown command %q; %s", args[0], suggest.Hint(args[0], names))
}

func explainFlagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if !cmd.HasParent() && cmd.Flags().NArg() > 0 {
		return rejectUnknownCommand(cmd, cmd.Flags().Args()) // the flag may be right for the command that was meant
	}
	var names []string
	for _, other := range cmd.Root().Commands() {
		if other.Flags().Lookup(unknown.GetSpecifiedName()) != nil {
			names = append(names, other.Name())
		}
	}
	if len(names) > 0 {
		return fmt.Errorf("%w; it is for %s, not for %s", err, strings.Join(names, ", "), cmd.Name())
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%w; %s", err, suggest.Hint("--"+unknown.GetSpecifiedName(), names))
}

// needArgs accepts exactly the arguments that are named, and says which one is missing.
func needArgs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing; usage: %s", names[len(args)], cmd.UseLine())
		case len(args) > len(names):
			return fmt.Errorf("unexpected argument %q; usage: %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}
