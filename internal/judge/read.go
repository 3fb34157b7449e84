package judge

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// longestWord is the most that is read of a word that should be a number or a single cell.
const longestWord = 40

type reader struct {
	*scanner
	problem *Problem
	name    string
	cellOf  [256]byte // Open or Obstacle for each of the problem's symbols, 0 for other bytes
	number  int       // of the case being read, from 1; 0 outside the cases
	title   string    // what was skipped above the first number
}

// Cases reads an input, yielding each case as it arrives, and ends at the first error.
// It takes maps and budgets beyond the stated limits, up to those of the library.
// A case's Cells are reused for the next. name is what errors call the input.
func (p *Problem) Cases(name string, in io.Reader) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		r := &reader{scanner: newScanner(textfile.NewReader(in)), problem: p, name: name}
		for _, cell := range []byte{Open, Obstacle} {
			r.cellOf[p.Symbol(cell)], r.cellOf[p.Symbol(cell)|0x20] = cell, cell // either letter case
		}
		if err := r.readAll(func(c Case) bool { return yield(c, nil) }); err != nil {
			yield(Case{}, err)
		}
	}
}

func (r *reader) readAll(yield func(Case) bool) (err error) {
	r.title = r.skipLabel()
	if r.problem.Layout == JSON {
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
		c = Case{Budget: r.problem.Budget.Min, Cells: c.Cells[:0]}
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
	if err := r.readFields(r.problem.Header, c); err != nil {
		return err
	}
	readMap := r.readRows
	if r.problem.Layout == JSON {
		readMap = r.readArrays
	}
	if err := readMap(c); err != nil {
		return err
	}
	if r.problem.Layout == JSON {
		r.skipLabel() // "k ="
	}
	return r.readFields(r.problem.Footer, c)
}

func (r *reader) readFields(lines [][]Field, c *Case) (err error) {
	for _, line := range lines {
		for _, f := range line {
			limits := Range{1, overland.MaxCells}
			if f == Budget {
				limits = Range{0, overland.MaxAmount}
			}
			if *c.field(f), err = r.readNumber(f.String(), limits); err != nil {
				return err
			}
			if int64(c.Rows)*int64(c.Cols) > overland.MaxCells {
				return r.errorf("%d rows of %d cells pass the limit of %d cells", c.Rows, c.Cols, overland.MaxCells)
			}
		}
	}
	return nil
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

// readArrays reads a JSON grid, which gives the map its size.
func (r *reader) readArrays(c *Case) error {
	if word := r.next(longestWord); string(word) != "[" {
		return r.unexpected(word, "a grid such as [[0,1],[0,0]]")
	}
	for {
		word := r.next(longestWord)
		if string(word) == "]" && c.Rows > 0 {
			return nil
		}
		c.Rows++
		if string(word) != "[" {
			return r.unexpected(word, fmt.Sprintf(`"[" to open row %d`, c.Rows))
		}
		start := len(c.Cells)
		for word = r.next(longestWord); string(word) != "]" || len(c.Cells) == start; word = r.next(longestWord) {
			if len(word) != 1 || word[0] == ']' {
				return r.unexpected(word, fmt.Sprintf("cell %d of row %d", len(c.Cells)-start+1, c.Rows))
			}
			if len(c.Cells) == overland.MaxCells {
				return r.errorf("the grid passes the limit of %d cells", overland.MaxCells)
			}
			if err := r.addCells(c, word); err != nil {
				return err
			}
		}
		if c.Rows == 1 {
			c.Cols = len(c.Cells)
		} else if width := len(c.Cells) - start; width != c.Cols {
			return r.errorf("row %d has %d cells, but row 1 has %d", c.Rows, width, c.Cols)
		}
	}
}

// addCells grows the map by the cells that have arrived, never by what a header claims.
func (r *reader) addCells(c *Case, word []byte) error {
	c.Cells = append(c.Cells, word...)
	added := c.Cells[len(c.Cells)-len(word):]
	for i, symbol := range word {
		if added[i] = r.cellOf[symbol]; added[i] == 0 {
			wrong := []rune(string(word[i:min(i+4, len(word))]))[0]
			return r.errorf("unknown symbol %q; a cell is %c or %c", string(wrong), r.problem.Symbols[0], r.problem.Symbols[1])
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
	if r.title != "" && r.number <= 1 && r.problem.Layout != JSON {
		problem += fmt.Sprintf(" (%s was taken for a title)", textfile.Quote(r.title))
	}
	return textfile.Errorf(r.name, r.wordLine, 0, "%s", problem)
}
