package judge

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/rulefile"
)

//go:embed problems/*.toml
var builtIn embed.FS

// Names lists the problems that are built in.
func Names() (names []string) {
	files, _ := builtIn.ReadDir("problems")
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".toml"))
	}
	return names
}

// Lookup returns the built-in problem of that name, in any letter case.
func Lookup(name string) (*Problem, error) {
	file := strings.ToLower(name) + ".toml"
	text, err := builtIn.ReadFile("problems/" + file)
	if err != nil {
		return nil, fmt.Errorf("unknown problem %q; %s", name, suggest.Hint(name, Names()))
	}
	return parse(file, text)
}

// Read returns the problem in a file, if its samples agree with its rules.
func Read(ctx context.Context, name string, r io.Reader) (*Problem, error) {
	var text []byte
	begun := false
	for lines := textfile.NewLines(name, r); ; {
		line, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			p, err := parse(name, text)
			if err != nil {
				return nil, err
			}
			return p, p.checkSamples(ctx, name)
		case err != nil:
			return nil, err
		case len(text) > rulefile.MaxSize:
			return nil, textfile.Errorf(name, 0, 0, "the problem is larger than the limit of 1 MiB")
		case textfile.IsFence(line):
		case !begun && !bytes.ContainsAny(line, "=[#"): // a title, or an empty line above one
			begun = len(bytes.TrimSpace(line)) > 0
		default:
			begun = true
			text = append(text, line...)
		}
		text = append(text, '\n')
	}
}

func parse(name string, text []byte) (*Problem, error) {
	own, rules := split(text)
	var file description
	if err := toml.NewDecoder(bytes.NewReader(own)).DisallowUnknownFields().Decode(&file); err != nil {
		return nil, tomlError(name, err)
	}
	p := &Problem{Name: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), Text: text}
	var err error
	if p.Rules, err = rulefile.Read(name, bytes.NewReader(rules)); err != nil {
		return nil, err
	}
	if err := file.fill(p); err != nil {
		return nil, textfile.Errorf(name, 0, 0, "%v", err)
	}
	return p, nil
}

// ownTables are those of a problem file that are not its rules.
var ownTables = []string{"problem", "input", "limits", "counts", "output", "samples"}

// split parts a file into the problem's own tables and its rules. Each keeps its line numbers.
// A mistake in the syntax stays in the part that it is in, whose reader will report it.
func split(text []byte) (own, rules []byte) {
	from, isOwn := 0, false
	cut := func(to int) {
		part := text[from:to]
		gap := bytes.Repeat([]byte("\n"), bytes.Count(part, []byte("\n")))
		if !isOwn {
			part, gap = gap, part
		}
		own, rules, from = append(own, part...), append(rules, gap...), to
	}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if e := parser.Expression(); e.Kind == unstable.Table || e.Kind == unstable.ArrayTable {
			keys := e.Key()
			keys.Next()
			cut(bytes.LastIndexByte(text[:keys.Node().Raw.Offset], '\n') + 1)
			isOwn = slices.Contains(ownTables, strings.ToLower(string(keys.Node().Data)))
		}
	}
	cut(len(text))
	return own, rules
}

func tomlError(name string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		return textfile.Errorf(name, line, column, "unknown key %q", strings.Join(unknown.Errors[0].Key(), "."))
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := wrong.Position()
		problem := strings.TrimPrefix(wrong.Error(), "toml: ")
		if strings.HasPrefix(problem, "cannot decode") { // it goes on to name Go's types
			problem = "this key takes another kind of value"
		}
		return textfile.Errorf(name, line, column, "%s", problem)
	}
	return textfile.Errorf(name, 0, 0, "%v", err)
}

func (p *Problem) checkSamples(ctx context.Context, name string) error {
	if len(p.Samples) == 0 {
		return textfile.Errorf(name, 0, 0, "a problem needs [[samples]], each with an input and an output")
	}
	for i, sample := range p.Samples {
		var out strings.Builder
		if err := NewSolver(p).Judge(ctx, fmt.Sprintf("sample %d", i+1), strings.NewReader(sample.Input), &out); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		got, want := strings.Join(strings.Fields(out.String()), " "), strings.Join(strings.Fields(sample.Output), " ")
		if got != want {
			return textfile.Errorf(name, 0, 0, "sample %d has the output %s, but the rules give %s", i+1, textfile.Quote(want), textfile.Quote(got))
		}
	}
	return nil
}
