package cli

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/safefile"
	"github.com/overland/overland/render"
)

// present saves the picture if --out asks for it, and then prints the answer as JSON or for a person.
// If the answer is no, it returns errAnswerNo.
func (f *queryFlags) present(cmd *cobra.Command, yes bool, picture func() render.Picture, writeJSON func(io.Writer) error) error {
	if f.out != "" {
		draw, err := pictureFormat(f.out)
		if err != nil {
			return err
		}
		err = safefile.Write(f.out, func(w io.Writer) error { return draw(picture(), interruptibleWriter{cmd.Context(), w}) })
		if err != nil {
			return err
		}
	}
	if f.json {
		return answered(yes, writeJSON(resultWriter(cmd)))
	}
	return answered(yes, picture().Text(resultWriter(cmd), render.TerminalOf(cmd.OutOrStdout())))
}

// answered is how a command ends once it has tried to print its answer.
func answered(yes bool, printErr error) error {
	if printErr == nil && !yes {
		return errAnswerNo
	}
	return printErr
}

func resultWriter(cmd *cobra.Command) io.Writer {
	return interruptibleWriter{cmd.Context(), cmd.OutOrStdout()}
}

func pictureFormat(path string) (func(render.Picture, io.Writer) error, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return render.Picture.PNG, nil
	case ".svg":
		return render.Picture.SVG, nil
	case ".gif":
		return render.Picture.GIF, nil
	}
	return nil, flagError("out", path, errors.New("the name must end in .png, .svg or .gif"))
}
