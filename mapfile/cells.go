package mapfile

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

const (
	pageSize   = 1 << 16
	maxSymbols = 1<<16 - 1
)

var (
	errTooManyCells = fmt.Errorf("the map has more than the limit of %d cells (8192 x 8192)", overland.MaxCells)
	errNotUTF8      = errors.New("this is not UTF-8 text; save the file as UTF-8")
)

// cells collects a map whose size is not known yet, a byte for each symbol.
// They are kept in pages, so that growing copies nothing and any shape costs the same.
type cells struct {
	width, height int // of the finished rows
	count         int
	pages         []page
	palette       []rune // from the index 1
	hasNumbers    bool
	symbols       map[rune]*symbol
	familiar      [256]byte              // by ASCII symbol that has repeated: its index plus one
	ascii         [utf8.RuneSelf]*symbol // the same, but quicker
}

// A page holds indexes into the palette. Few maps have so many symbols that they need the high bytes.
// The index 0 is for a number other than a digit, which is then in numbers.
type page struct {
	low, high *[pageSize]byte
	numbers   *[pageSize]float64
}

// A symbol is a character of the map, and where it first is in the map and in the file.
type symbol struct {
	index        uint16
	repeats      bool
	at           image.Point
	line, column int
}

// add appends a cell to the current row.
func (c *cells) add(r rune, line, column int) error {
	var s *symbol
	if r < utf8.RuneSelf {
		s = c.ascii[r]
	} else {
		s = c.symbols[r]
	}
	if s != nil {
		s.repeats = true
		if r < utf8.RuneSelf && s.index < 0xFF {
			c.familiar[r] = byte(s.index + 1)
		}
	} else {
		if r == textfile.EmojiStyle {
			return nil
		}
		var err error
		s, err = c.learn(r, line, column)
		if err != nil {
			return err
		}
	}
	return c.put(s.index)
}

func (c *cells) addNumber(number float64, line, column int) error {
	if digit := overland.NumberTile(number, "").Symbol(); digit != overland.NoSymbol {
		return c.add(digit, line, column)
	}
	if err := c.put(0); err != nil {
		return err
	}
	p := &c.pages[len(c.pages)-1]
	if p.numbers == nil {
		p.numbers, c.hasNumbers = new([pageSize]float64), true
	}
	p.numbers[uint(c.count-1)%pageSize] = number
	return nil
}

func (c *cells) addCell(cell cell, line, column int) error {
	if cell.symbol == overland.NoSymbol {
		return c.addNumber(cell.number, line, column)
	}
	return c.add(cell.symbol, line, column)
}

func (c *cells) put(index uint16) error {
	if c.count%pageSize == 0 {
		if c.count == overland.MaxCells {
			return errTooManyCells
		}
		if c.height > 0 && c.inRow() > c.width+pageSize {
			return fmt.Errorf("this row is far longer than the first, which has length %d", c.width)
		}
		c.pages = append(c.pages, page{low: new([pageSize]byte)})
	}
	p, i := &c.pages[len(c.pages)-1], uint(c.count)%pageSize
	p.low[i] = byte(index)
	if index > 0xFF {
		if p.high == nil {
			p.high = new([pageSize]byte)
		}
		p.high[i] = byte(index >> 8)
	}
	c.count++
	return nil
}

// addFamiliar is the quick way to append cells. It stops before the first that is not
// an ASCII symbol which has repeated already, or that needs a new page, and returns how many it took.
func (c *cells) addFamiliar(text []byte) int {
	if c.count%pageSize == 0 {
		return 0
	}
	room := c.pages[len(c.pages)-1].low[c.count%pageSize:]
	text = text[:min(len(text), len(room))]
	for i, r := range text {
		index := c.familiar[r]
		if index == 0 {
			text = text[:i]
			break
		}
		room[i] = index - 1
	}
	c.count += len(text)
	return len(text)
}

func (c *cells) learn(r rune, line, column int) (*symbol, error) {
	switch {
	case r == utf8.RuneError:
		return nil, errNotUTF8
	case len(c.palette) == maxSymbols:
		return nil, fmt.Errorf("the map has more than the limit of %d different symbols", maxSymbols)
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return nil, fmt.Errorf("%U is invisible or joins the character before it; a symbol must be one character", r)
	}
	s := &symbol{index: uint16(len(c.palette) + 1), at: image.Pt(c.inRow(), c.height), line: line, column: column}
	c.palette = append(c.palette, r)
	if c.symbols == nil {
		c.symbols = map[rune]*symbol{}
	}
	c.symbols[r] = s
	if r < utf8.RuneSelf {
		c.ascii[r] = s
	}
	return s, nil
}

// inRow returns the number of cells in the current row.
func (c *cells) inRow() int { return c.count - c.width*c.height }

// endRow finishes the current row, which must be as wide as those before it.
func (c *cells) endRow() error {
	switch n := c.inRow(); {
	case n == 0:
		return errors.New("this row has no cells")
	case c.height == 0:
		c.width = n
	case n != c.width:
		return fmt.Errorf("rows must be equally long, but this one has length %d and the first has %d", n, c.width)
	}
	c.height++
	return nil
}

func (c *cells) at(x, y int) rune {
	i := uint(y*c.width + x)
	p := &c.pages[i/pageSize]
	index := int(p.low[i%pageSize])
	if p.high != nil {
		index |= int(p.high[i%pageSize]) << 8
	}
	if index == 0 {
		return overland.NoSymbol
	}
	return c.palette[index-1]
}

func (c *cells) tile(x, y int) overland.Tile {
	if symbol := c.at(x, y); symbol != overland.NoSymbol {
		return overland.SymbolTile(symbol)
	}
	i := uint(y*c.width + x)
	return overland.NumberTile(c.pages[i/pageSize].numbers[i%pageSize], "")
}

func (s *source) mapOf(c *cells) (*Map, error) {
	m, err := s.newMap(c.grid())
	if err == nil {
		m.symbols = c.symbols
	}
	return m, err
}

func (c *cells) grid() (*overland.Grid, error) {
	if c.height == 0 {
		return nil, errors.New("the map has no rows")
	}
	if c.hasNumbers {
		return overland.NewTileGridFunc(c.width, c.height, c.tile)
	}
	// Rows of text are the quicker way in, but a thin map has too many of them.
	if c.width < 16 || slices.Max(c.palette) >= utf8.RuneSelf {
		return overland.NewGridFunc(c.width, c.height, c.at)
	}
	var symbols [256]byte
	for index, r := range c.palette {
		symbols[index+1] = byte(r)
	}
	var text strings.Builder
	text.Grow(c.count)
	for _, p := range c.pages {
		page := p.low[:min(pageSize, c.count-text.Len())]
		for i, index := range page {
			page[i] = symbols[index]
		}
		text.Write(page)
	}
	c.pages = nil
	rows := make([]string, c.height)
	for y := range rows {
		rows[y] = text.String()[y*c.width:][:c.width]
	}
	return overland.NewGrid(rows...)
}
