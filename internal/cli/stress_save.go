package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress"
)

// checkSave lets --save replace only an input of the problem, as an earlier hunt leaves. A slip would otherwise cost the solution itself.
func (f *stressFlags) checkSave(problem *judge.Problem) error {
	if info, err := os.Stat(f.save); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // there is nothing to lose
	}
	file, err := os.Open(f.save)
	if err != nil {
		return err
	}
	defer file.Close()
	for _, err := range problem.Cases(f.save, file) {
		if err != nil {
			return flagError("save", f.save, errors.New("that file is there, and is no input of this problem; name another"))
		}
	}
	return nil
}

// saveInputs puts the first fault's input in the file that was named, and each other under the next name that is free.
func (f *stressFlags) saveInputs(cmd *cobra.Command, failures []stress.Failure) error {
	if f.save == "" {
		return nil
	}
	path, extension, number := f.save, filepath.Ext(f.save), 1
	for i, failure := range failures {
		for taken := i > 0; taken; taken = !isFreeFor(path, []byte(failure.Input)) {
			number++
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(f.save, extension), number, extension)
		}
		if err := saveText(path, []byte(failure.Input)); err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if f.json {
			out = cmd.ErrOrStderr()
		}
		fmt.Fprintf(out, "The input of fault %d is in %s\n", i+1, path)
	}
	return nil
}
