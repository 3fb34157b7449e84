package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/safefile"
	"github.com/overland/overland/internal/stress/gen"
)

type genFlags struct {
	seed        uint64
	count, only int
	out         string
	json        bool
}

func newGenCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen NAME",
		Short: "Write test inputs, with answers, for a contest problem",
		Long: `Gen writes the inputs that stress would try: edge cases, maps on which a tempting
mistake shows, and maps of every shape and size up to the problem's limits.` + problemHelp,
		Example: `  overland gen uva1600 --out tests
  overland gen sicily1135 --count 10
  overland gen sicily1135 --only 6 | ./a.out`,
		Args:              needArgs("NAME"),
		ValidArgsFunction: completeProblems,
		RunE: func(cmd *cobra.Command, args []string) error {
			problem, err := openProblem(cmd, args[0])
			if err != nil {
				return err
			}
			return f.generate(cmd, problem)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addSeedFlag(cmd, &f.seed)
	flags.IntVar(&f.count, "count", 50, "write the first `N` inputs")
	flags.IntVar(&f.only, "only", 0, "write only input number `N`; on standard output it is bare, ready for a pipe")
	flags.StringVar(&f.out, "out", "", "write 001.in, 001.out and so on into `FOLDER`")
	flags.BoolVar(&f.json, "json", false, `print a line of {"input":…,"want":…} for each`)
	cmd.MarkFlagsMutuallyExclusive("count", "only")
	cmd.MarkFlagsMutuallyExclusive("out", "json")
	_ = cmd.MarkFlagDirname("out")
	return cmd
}

func addSeedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "the same `N` gives the same inputs")
}

func (f *genFlags) generate(cmd *cobra.Command, problem *judge.Problem) error {
	flag, last := "count", f.count
	if cmd.Flags().Changed("only") {
		flag, last = "only", f.only
	}
	if last < 1 {
		return flagError(flag, strconv.Itoa(last), errors.New("expected 1 or more"))
	}
	var bar *progress
	if f.out != "" {
		if err := os.MkdirAll(f.out, 0o777); err != nil {
			return err
		}
		bar = newProgress(cmd, int64(last))
		defer bar.clear()
	}
	inputs := gen.New(problem, f.seed)
	for number := 1; number <= last; number++ {
		in, err := inputs.Next(cmd.Context(), inputs.LargeIsDue())
		if err != nil {
			return err
		}
		if cases, costs := in.Cases(); number >= f.only {
			if err := f.write(resultWriter(cmd), number, last, problem.Input(cases...), problem.Output(costs)); err != nil {
				return err
			}
		}
		bar.show(int64(number), "")
	}
	return nil
}

func (f *genFlags) write(w io.Writer, number, last int, input, answer []byte) (err error) {
	switch {
	case f.out != "":
		name := filepath.Join(f.out, fmt.Sprintf("%0*d", max(3, len(strconv.Itoa(last))), number))
		if !isFreeFor(name+".in", input) || !isFreeFor(name+".out", answer) {
			return fmt.Errorf("%[1]s.in or %[1]s.out is already there, and gen replaces no file: give --out another folder", name)
		}
		err = cmp.Or(saveText(name+".in", input), saveText(name+".out", answer))
	case f.json:
		err = json.NewEncoder(w).Encode(map[string]string{"input": string(input), "want": strings.TrimSpace(string(answer))})
	case f.only > 0:
		_, err = w.Write(input)
	default:
		_, err = fmt.Fprintf(w, "# input %d\n%s# answer %[1]d\n%[3]s\n", number, input, answer)
	}
	return err
}

// isFreeFor reports whether saving text at path would lose nothing.
func isFreeFor(path string, text []byte) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return err != nil // any cause but its absence stops the saving too
	}
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, text)
}

func saveText(path string, text []byte) error {
	return safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}
