package render

import (
	"bytes"
	"image/color"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/muesli/termenv"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/overland/overland/internal/palette"
	"github.com/overland/overland/internal/textfile"
)

// A Terminal describes where text goes. The zero value suits a file or a pipe.
type Terminal struct {
	// Color allows escape codes for 256 colours.
	Color bool
	// Basic keeps those codes to the 16 colours that every colour terminal has.
	Basic bool
	// Width and Height are the screen's, in characters. Zero means 120 by 40.
	// A map may take the whole width and twice the height before it is cropped or scaled down.
	Width, Height int
}

// TerminalOf describes w. It has colour if it is a terminal that is not dumb, or CLICOLOR_FORCE is set, and NO_COLOR is not.
// It has more than 16 colours if TERM or COLORTERM says so.
func TerminalOf(w io.Writer) Terminal {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return colorsFor(false)
	}
	// A Windows console must be asked to obey escape codes.
	_, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(w))
	terminal := colorsFor(err == nil)
	if width, height, err := term.GetSize(int(file.Fd())); err == nil {
		terminal.Width, terminal.Height = width, height
	}
	return terminal
}

// colorsFor reads the environment. It leaves only the number of colours to termenv, which
// takes a terminal that it does not know, such as screen, or any value of CI to mean none.
func colorsFor(obeysCodes bool) Terminal {
	output := termenv.NewOutput(io.Discard, termenv.WithTTY(true))
	profile, name, force := output.ColorProfile(), os.Getenv("TERM"), os.Getenv("CLICOLOR_FORCE")
	capable := obeysCodes && name != "dumb" && (name != "" || profile != termenv.Ascii)
	if output.EnvNoColor() || !capable && (force == "" || force == "0") {
		return Terminal{}
	}
	return Terminal{Color: true, Basic: profile == termenv.ANSI || profile == termenv.Ascii}
}

// A screen gathers lines of text for a terminal.
type screen struct {
	Terminal
	out   bytes.Buffer
	codes map[style]string
}

func newScreen(terminal Terminal) *screen {
	if terminal.Width <= 0 {
		terminal.Width = 120
	}
	if terminal.Height <= 0 {
		terminal.Height = 40
	}
	return &screen{Terminal: terminal, codes: map[style]string{}}
}

// A style leaves the terminal's own colour where its colour is zero.
type style struct {
	ink, paper  color.RGBA
	bold, faint bool
}

func on(paper color.RGBA) style { return style{ink: palette.InkOn(paper), paper: paper} }

func (s *screen) paint(text string, st style) string {
	if !s.Color || st == (style{}) {
		return text
	}
	code, ok := s.codes[st]
	if !ok {
		code = st.escapeCode(s.Basic)
		s.codes[st] = code
	}
	return code + text + termenv.CSI + termenv.ResetSeq + "m"
}

func (st style) escapeCode(basic bool) string {
	var parts []string
	if st.bold {
		parts = append(parts, termenv.BoldSeq)
	}
	if st.faint {
		parts = append(parts, termenv.FaintSeq)
	}
	nearest := func(c color.RGBA) termenv.Color { return termenv.ANSI256.Color(palette.Hex(c)) }
	if basic {
		nearest = func(c color.RGBA) termenv.Color { return termenv.ANSIColor(palette.Basic(c)) }
	}
	if st.ink.A != 0 {
		parts = append(parts, nearest(st.ink).Sequence(false))
	}
	if st.paper.A != 0 {
		parts = append(parts, nearest(st.paper).Sequence(true))
	}
	return termenv.CSI + strings.Join(parts, ";") + "m"
}

func (s *screen) line(text string) {
	s.out.WriteString(strings.TrimRight(text, " "))
	s.out.WriteByte('\n')
}

// A tile is a piece of text in one style.
type tile struct {
	text string
	style
}

// A key explains a tile in a legend.
type key struct {
	sample  tile
	meaning string
}

// legend writes the keys side by side, on as many lines as they need.
func (s *screen) legend(keys []key) {
	const gap = "   "
	line, used := "", 0
	for _, k := range keys {
		meaning := " " + textfile.Printable(k.meaning)
		width := uniseg.StringWidth(k.sample.text + meaning)
		if used > 0 && used+width > s.Width {
			s.line(line)
			line, used = "", 0
		}
		line += s.paint(k.sample.text, k.sample.style) + meaning + gap
		used += width + len(gap)
	}
	s.line(line)
}

const columnGap = "  "

func columnWidths(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(textfile.Printable(row[i])))
		}
	}
	return widths
}

func tableWidth(rows [][]string) int {
	total := -len(columnGap)
	for _, width := range columnWidths(rows) {
		total += width + len(columnGap)
	}
	return total
}

// table writes rows in columns, the first as a heading. Columns are aligned right, but for those of words.
func (s *screen) table(rows [][]string, words ...int) {
	widths := columnWidths(rows)
	for n, row := range rows {
		for i := range row {
			if slices.Contains(words, i) {
				row[i] = padRight(textfile.Printable(row[i]), widths[i])
			} else {
				row[i] = padLeft(textfile.Printable(row[i]), widths[i])
			}
		}
		s.line(s.paint(strings.Join(row, columnGap), style{faint: n == 0}))
	}
}

// abridge keeps the two ends of a long table, and puts what gap returns for the number left out between them.
func abridge(count int, row func(i int) []string, gap func(skipped int) []string) [][]string {
	const head, tail = 20, 10
	var rows [][]string
	for i := 0; i < count; i++ {
		if i == head && count > head+tail+1 {
			rows = append(rows, gap(count-head-tail))
			i = count - tail
		}
		rows = append(rows, row(i))
	}
	return rows
}

func padding(text string, width int) string {
	return strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0))
}

func padLeft(text string, width int) string  { return padding(text, width) + text }
func padRight(text string, width int) string { return text + padding(text, width) }
