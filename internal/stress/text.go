package stress

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/gen"
	"github.com/overland/overland/internal/stress/sandbox"
	"github.com/overland/overland/internal/textfile"
)

const (
	indent    = "    "
	textWidth = 88
)

// Text writes the report for a person to read. language is the one that the limits are for, if that is known.
func (r *Report) Text(ctx context.Context, w io.Writer, p *judge.Problem, language string) error {
	var page strings.Builder
	for i, f := range r.Failures {
		fmt.Fprintf(&page, "Fault %d of %d: ", i+1, len(r.Failures))
		f.describe(ctx, &page, p)
	}
	page.WriteString(wrap(r.summary(p), ""))
	if language != "" {
		language = " in " + language
	}
	page.WriteString(wrap(fmt.Sprintf("A run%s may take %g s (--run-time) and %s (--run-memory).", language, r.RunSeconds, humanize.IBytes(uint64(r.RunBytes))), ""))
	_, err := io.WriteString(w, page.String())
	return err
}

func (r *Report) summary(p *judge.Problem) string {
	totals := fmt.Sprintf("%s passed in %s (seed %d).", plural(r.Passed, "case"), plural(r.Runs, "run"), r.Seed)
	if r.CutShort > 0 {
		totals += fmt.Sprintf(" %d slow ones were cut short, and not judged.", r.CutShort)
	}
	switch {
	case r.Inconclusive:
		return fmt.Sprintf("Inconclusive. %s It takes %d to say that no fault was found.", totals, LeastCases)
	case slices.ContainsFunc(r.Failures, func(f Failure) bool { return !f.isLimit() }):
		return fmt.Sprintf("%s found. %s", plural(len(r.Failures), "fault"), totals)
	case len(r.Failures) > 0:
		return "No wrong answer found, but the program went past a limit. " + totals
	}
	c, budget := r.Covered, ""
	if len(p.Amounts) > 0 {
		budget = fmt.Sprintf(", and a budget of %d", c.Budget)
	}
	return fmt.Sprintf("No fault found. %s They had up to %s and %s%s; %d had no route. "+
		"They cover %d pairs of values of %s. This does not prove the program right: more --time or another --seed tries other cases.",
		totals, plural(c.Rows, "row"), plural(c.Cols, "column"), budget, c.NoRoute, c.Pairs, gen.Factors)
}

func (f *Failure) isLimit() bool { return isLimit(sandbox.Verdict(f.Verdict)) }

func (f *Failure) describe(ctx context.Context, page *strings.Builder, p *judge.Problem) {
	c := f.cases[f.focus]
	subject := fmt.Sprintf("a %d x %d map", c.Rows, c.Cols)
	if len(f.cases) > 1 {
		subject = plural(len(f.cases), "case")
	}
	fmt.Fprintf(page, "%s on %s", f.Verdict, subject)
	if f.isLimit() && !isSmall(c) {
		page.WriteString(" (not a wrong answer; --save keeps the input)\n\n")
		return
	}
	if !f.Minimal {
		page.WriteString(" (more --time may shrink it further)")
	}
	page.WriteString("\n\n  Input:\n" + Excerpt(f.Input))
	page.WriteString(labelled("Right answer", f.Want))
	if f.Got != "" && !f.isLimit() || f.Verdict == WrongAnswer {
		page.WriteString(labelled("Its answer", f.Got))
	}
	if f.Exit != "" {
		page.WriteString(labelled("It ended with", f.Exit))
	}
	if f.Stderr != "" {
		page.WriteString("  Standard error:\n" + Excerpt(f.Stderr))
	}
	if f.Hint != "" {
		page.WriteString("\n" + wrap("Hint: "+f.Hint, "  "))
	}
	if route, err := judge.NewSolver(p).Route(ctx, c); err == nil && len(route.Steps) > 0 && isSmall(c) && !f.isLimit() {
		heading := "The right route"
		if len(f.cases) > 1 {
			heading += fmt.Sprintf(" in case %d", f.focus+1)
		}
		page.WriteString("\n  " + heading + drawRoute(p, c, route))
	}
	page.WriteString("\n")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func labelled(label, text string) string {
	switch {
	case text == "":
		text = "(nothing)"
	case strings.Contains(text, "\n"):
		return "  " + label + ":\n" + Excerpt(text)
	}
	return fmt.Sprintf("  %-14s %s", label+":", strings.TrimPrefix(Excerpt(text), indent))
}

// Excerpt indents a text, leaves out the middle of a long one, and escapes its control characters.
func Excerpt(text string) string {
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
