package judge

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// longestWord is the most that is read of a word that should be a number or a single cell.
const longestWord = 40

type reader struct {
	*scanner
	problem *Problem
	name    string
	cellOf  [256]byte // the problem's symbol for each way to write it, 0 for other bytes
	number  int       // of the case being read, from 1; 0 outside the cases
	title   string    // what was skipped above the first number
}

// Cases reads an input, yielding each case as it arrives, and ends at the first error.
// It takes maps and budgets beyond the stated limits, up to those of the library.
// A case's Cells are reused for the next. name is what errors call the input.
func (p *Problem) Cases(name string, in io.Reader) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		r := &reader{scanner: newScanner(textfile.NewReader(in)), problem: p, name: name}
		for _, spelling := range []string{strings.ToLower(p.Symbols), strings.ToUpper(p.Symbols), p.Symbols} {
			for i := range len(spelling) {
				r.cellOf[spelling[i]] = p.Symbols[i]
			}
		}
		if err := r.readAll(func(c Case) bool { return yield(c, nil) }); err != nil {
			yield(Case{}, err)
		}
	}
}

func (r *reader) readAll(yield func(Case) bool) (err error) {
	r.title = r.skipLabel()
	if r.problem.Layout.IsJSON() {
		r.skipLabel() // "Input: grid =" may be below a title
	}
	count := 1
	if r.problem.MaxCases > 0 {
		if count, err = r.readNumber("the number of cases", Range{0, math.MaxInt32 - 1}); err != nil {
			return err
		}
	}
	var c Case
	for r.number = 1; r.number <= count; r.number++ {
		c = Case{Cells: c.Cells[:0], Amounts: make([]int, len(r.problem.Amounts))}
		if err := r.readCase(&c); err != nil {
			return err
		}
		if !yield(c) {
			return nil
		}
	}
	r.number = 0
	if word := r.next(longestWord); len(word) > 0 || !errors.Is(r.err, io.EOF) {
		return r.unexpected(word, fmt.Sprintf("the end of the input after case %d", count))
	}
	return nil
}

func (r *reader) readCase(c *Case) error {
	for _, line := range r.problem.Lines {
		for _, field := range line {
			if err := r.readField(field, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readField(field string, c *Case) error {
	if r.problem.Layout.IsJSON() {
		r.skipLabel() // "k ="
	}
	what, limits := field, Range{0, overland.MaxAmount}
	switch field {
	case Map:
		return r.readMap(c)
	case Rows, Cols:
		what, limits = "the number of "+field, Range{1, overland.MaxCells}
	case StartRow, StartCol, GoalRow, GoalCol:
		what, limits = "the "+strings.ReplaceAll(field, "_", "'s "), Range{1, overland.MaxCells}
	}
	n, err := r.readNumber(what, limits)
	value, offset := r.problem.number(c, field)
	*value = n - offset
	if field == Rows && r.problem.Square && c.Cols == 0 {
		c.Cols = c.Rows
	}
	if err == nil && int64(c.Rows)*int64(c.Cols) > overland.MaxCells {
		return r.errorf("%d rows of %d cells pass the limit of %d cells", c.Rows, c.Cols, overland.MaxCells)
	}
	return err
}

func (r *reader) readMap(c *Case) error {
	if r.problem.Layout.IsJSON() {
		return r.readJSON(c)
	}
	return r.readRows(c)
}

func (r *reader) readNumber(what string, limits Range) (int, error) {
	word := r.next(longestWord)
	n, err := strconv.Atoi(string(word))
	if err != nil || len(word) > longestWord || !limits.Has(n) {
		return 0, r.unexpected(word, fmt.Sprintf("%s (%d to %d)", what, limits.Min, limits.Max))
	}
	return n, nil
}

// readRows takes each row as one word or as a word a cell, whichever the problem uses. Nothing
// between the two is taken, or a map of another width could pass for the one in the header.
func (r *reader) readRows(c *Case) error {
	for y := range c.Rows {
		for x := 0; x < c.Cols; {
			word := r.next(max(c.Cols, longestWord))
			if len(word) == 0 {
				return r.unexpected(word, fmt.Sprintf("cell %d of row %d", x+1, y+1))
			}
			if err := r.addCells(c, word); err != nil {
				return err
			}
			if len(word) > 1 && len(word) != c.Cols || x+len(word) > c.Cols {
				return r.unexpected(word, fmt.Sprintf("row %d to have %d cells", y+1, c.Cols))
			}
			x += len(word)
		}
	}
	return nil
}

// readJSON reads an array of rows, which gives the map its size.
func (r *reader) readJSON(c *Case) error {
	example, readRow := "a grid such as [[0,1],[0,0]]", r.readArray
	if r.problem.Layout == Strings {
		example, readRow = `a grid such as ["..",".."]`, r.readString
	}
	if word := r.next(longestWord); string(word) != "[" {
		return r.unexpected(word, example)
	}
	for {
		word := r.next(overland.MaxCells - len(c.Cells))
		if string(word) == "]" && c.Rows > 0 {
			return nil
		}
		c.Rows++
		start := len(c.Cells)
		if err := readRow(c, word); err != nil {
			return err
		}
		if c.Rows == 1 {
			c.Cols = len(c.Cells)
		} else if width := len(c.Cells) - start; width != c.Cols {
			return r.errorf("row %d has %d cells, but row 1 has %d", c.Rows, width, c.Cols)
		}
	}
}

func (r *reader) readString(c *Case, word []byte) error {
	if len(word) == 0 || isBracket(rune(word[0])) {
		return r.unexpected(word, fmt.Sprintf("row %d", c.Rows))
	}
	return r.addCells(c, word)
}

func (r *reader) readArray(c *Case, opening []byte) error {
	if string(opening) != "[" {
		return r.unexpected(opening, fmt.Sprintf(`"[" to open row %d`, c.Rows))
	}
	for x := 0; ; x++ {
		word := r.next(longestWord)
		if string(word) == "]" && x > 0 {
			return nil
		}
		if len(word) != 1 || word[0] == ']' {
			return r.unexpected(word, fmt.Sprintf("cell %d of row %d", x+1, c.Rows))
		}
		if err := r.addCells(c, word); err != nil {
			return err
		}
	}
}

// addCells grows the map by the cells that have arrived, never by what a header claims.
func (r *reader) addCells(c *Case, word []byte) error {
	if len(c.Cells)+len(word) > overland.MaxCells {
		return r.errorf("the grid passes the limit of %d cells", overland.MaxCells)
	}
	c.Cells = append(c.Cells, word...)
	added := c.Cells[len(c.Cells)-len(word):]
	for i, symbol := range word {
		if added[i] = r.cellOf[symbol]; added[i] == 0 {
			wrong := []rune(string(word[i:min(i+4, len(word))]))[0]
			return r.errorf("unknown symbol %q; a cell is %s", string(wrong), strings.Join(strings.Split(r.problem.Symbols, ""), " or "))
		}
	}
	return nil
}

func (r *reader) unexpected(word []byte, expected string) error {
	switch {
	case len(word) > 0:
		return r.errorf("expected %s, found %s", expected, textfile.Quote(word))
	case errors.Is(r.err, io.EOF):
		return r.errorf("the input ends before %s", expected)
	}
	return r.err
}

func (r *reader) errorf(format string, args ...any) error {
	problem := fmt.Sprintf(format, args...)
	if r.number > 0 {
		problem = fmt.Sprintf("case %d: %s", r.number, problem)
	}
	if r.title != "" && r.number <= 1 && !r.problem.Layout.IsJSON() {
		problem += fmt.Sprintf(" (%s was taken for a title)", textfile.Quote(r.title))
	}
	return textfile.Errorf(r.name, r.wordLine, 0, "%s", problem)
}
