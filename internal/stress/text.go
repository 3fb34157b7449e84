package stress

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
	"github.com/overland/overland/internal/textfile"
	"github.com/overland/overland/render"
)

const (
	indent    = "    "
	textWidth = 88
	// largestAside is the most cells of a map whose route is drawn when no answer was given to set beside it.
	largestAside = 100
)

// Text writes the report for a person to read.
func (r *Report) Text(ctx context.Context, w io.Writer, p *judge.Problem, terminal render.Terminal) error {
	var page strings.Builder
	for i, f := range r.Failures {
		fmt.Fprintf(&page, "Fault %d of %d: ", i+1, len(r.Failures))
		if err := f.describe(ctx, &page, p, terminal); err != nil {
			return err
		}
	}
	page.WriteString(wrap(r.summary(), ""))
	_, err := io.WriteString(w, page.String())
	return err
}

func (r *Report) summary() string {
	totals := fmt.Sprintf("%s passed in %s (seed %d).", plural(r.Passed, "case"), plural(r.Runs, "run"), r.Seed)
	if r.CutShort > 0 {
		totals += fmt.Sprintf(" %d slow ones were cut short, and not judged.", r.CutShort)
	}
	if len(r.Failures) > 0 {
		return fmt.Sprintf("%s found. %s", plural(len(r.Failures), "fault"), totals)
	}
	c := r.Covered
	return fmt.Sprintf("No fault found. %s They had up to %s, %s, a budget of %d and routes of %s; %d had no route. "+
		"They cover %d pairs of values of %s. This does not prove the program right: more --time or another --seed tries other cases.",
		totals, plural(c.Rows, "row"), plural(c.Cols, "column"), c.Budget, plural(c.Moves, "move"), c.NoRoute, c.Pairs, strings.Join(gen.Factors(), ", "))
}

func (f *Failure) describe(ctx context.Context, page *strings.Builder, p *judge.Problem, terminal render.Terminal) error {
	c := f.cases[f.focus]
	subject := fmt.Sprintf("a %d x %d map", c.Rows, c.Cols)
	if len(f.cases) > 1 {
		subject = plural(len(f.cases), "case")
	}
	fmt.Fprintf(page, "%s on %s", f.Verdict, subject)
	if !f.Minimal {
		page.WriteString(" (more --time may shrink it further)")
	}
	page.WriteString("\n\n  Input:\n" + excerpt(f.Input))
	page.WriteString(labelled("Right answer", f.Want))
	if f.Got != "" || f.Verdict == WrongAnswer {
		page.WriteString(labelled("Its answer", f.Got))
	}
	if f.Exit != "" {
		page.WriteString(labelled("It ended with", f.Exit))
	}
	if f.Stderr != "" {
		page.WriteString("  Standard error:\n" + excerpt(f.Stderr))
	}
	if f.Hint != "" {
		page.WriteString("\n" + wrap("Hint: "+f.Hint, "  "))
	}

	if f.Verdict != WrongAnswer && len(c.Cells) > largestAside {
		page.WriteString("\n")
		return nil
	}
	picture, err := drawRoute(ctx, p, c, terminal)
	if picture != "" {
		heading := "The right route"
		if len(f.cases) > 1 {
			heading += fmt.Sprintf(" in case %d", f.focus+1)
		}
		page.WriteString("\n  " + heading + ":\n")
		for line := range strings.Lines(picture) {
			page.WriteString(strings.TrimRight(indent+line, " \n") + "\n")
		}
	}
	page.WriteString("\n")
	return err
}

// drawRoute returns nothing if there is no route, or it has no moves.
func drawRoute(ctx context.Context, p *judge.Problem, c judge.Case, terminal render.Terminal) (string, error) {
	c = c.Clone()
	for i, cell := range c.Cells {
		c.Cells[i] = p.Symbol(cell)
	}
	solver := judge.NewSolver(p.Rules())
	route, moves, err := solver.Route(ctx, c)
	if err != nil || moves <= 0 {
		return "", err
	}
	finder, query, err := solver.Ask(c)
	if err != nil {
		return "", err
	}
	var picture strings.Builder
	terminal.Width = max(0, terminal.Width-len(indent))
	err = render.Route(finder, query, route, true).Text(&picture, terminal)
	return picture.String(), err
}

func labelled(label, text string) string {
	switch {
	case text == "":
		text = "(nothing)"
	case strings.Contains(text, "\n"):
		return "  " + label + ":\n" + excerpt(text)
	}
	return fmt.Sprintf("  %-14s %s", label+":", strings.TrimPrefix(excerpt(text), indent))
}

// excerpt indents a text, leaves out the middle of a long one, and escapes its control characters.
func excerpt(text string) string {
	const head, tail, longestLine = 18, 6, 200
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	var out strings.Builder
	for i, line := range lines {
		if skipped := len(lines) - head - tail; skipped > 1 && head <= i && i < head+skipped {
			if i == head {
				fmt.Fprintf(&out, "%s… %d more lines\n", indent, skipped)
			}
			continue
		}
		if runes := []rune(line); len(runes) > longestLine {
			line = string(runes[:longestLine]) + "…"
		}
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", indent) // as in a stack trace
		out.WriteString(indent + textfile.Printable(line) + "\n")
	}
	return out.String()
}

func wrap(text, margin string) string {
	var out strings.Builder
	line := margin
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) > textWidth && line != margin {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = margin
		}
		line += word + " "
	}
	return out.String() + strings.TrimRight(line, " ") + "\n"
}
