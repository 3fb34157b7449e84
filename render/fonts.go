package render

import (
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Glyphs are loaded at this size and scaled.
const emSize = 1024

var (
	regularFont = sync.OnceValue(func() *sfnt.Font { return builtInFont(goregular.TTF) })
	boldFont    = sync.OnceValue(func() *sfnt.Font { return builtInFont(gobold.TTF) })
)

func builtInFont(data []byte) *sfnt.Font {
	f, err := sfnt.Parse(data)
	if err != nil {
		panic(err) // The data is a constant.
	}
	return f
}

// systemFonts are the installed fonts that are tried for what the Go fonts lack, Chinese above all.
// Their files stay open, and are read a glyph at a time.
var systemFonts = sync.OnceValue(func() (fonts []*sfnt.Font) {
	windows := filepath.Join(os.Getenv("SystemRoot"), "Fonts")
	for _, pattern := range []string{
		"/usr/share/fonts/*/NotoSansCJK*-Regular.ttc",
		"/usr/share/fonts/*/*/NotoSansCJK*-Regular.ttc",
		"/usr/share/fonts/*/*/wqy-*.ttc",
		"/usr/share/fonts/*/*/DroidSansFallback*.ttf",
		"/usr/share/fonts/*/*/DejaVuSans.ttf",
		"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
		"/System/Library/Fonts/Hiragino Sans GB.ttc",
		filepath.Join(windows, "msyh.ttc"),
		filepath.Join(windows, "malgun.ttf"),
		filepath.Join(windows, "seguisym.ttf"),
	} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if f := openFont(path); f != nil && filepath.IsAbs(path) {
				fonts = append(fonts, f)
			}
		}
	}
	return fonts
})

// openFont returns the first font in a file, or nil: a picture can do without it.
func openFont(path string) *sfnt.Font {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
		if f, err := collection.Font(0); err == nil {
			return f
		}
	}
	file.Close()
	return nil
}

func (l label) font() *sfnt.Font {
	if l.bold {
		return boldFont()
	}
	return regularFont()
}

// advance returns the width of a character in ems. One that the font lacks gets a whole em,
// so that a layout does not depend on what is installed.
func advance(f *sfnt.Font, buf *sfnt.Buffer, r rune) float64 {
	if index, err := f.GlyphIndex(buf, r); err == nil && index != 0 {
		if width, err := f.GlyphAdvance(buf, index, fixed.I(emSize), font.HintingNone); err == nil {
			return ems(width)
		}
	}
	return 1
}

func ems(n fixed.Int26_6) float64 { return float64(n) / (64 * emSize) }

func (l label) width() float64 {
	var buf sfnt.Buffer
	width := 0.0
	for _, r := range l.text {
		width += advance(l.font(), &buf, r)
	}
	return width * l.size
}

// outline returns a character's outline, valid until buf is used again. If no font has it, that is an empty box.
func outline(f *sfnt.Font, buf *sfnt.Buffer, r rune) sfnt.Segments {
	load := func(f *sfnt.Font) (sfnt.Segments, bool) {
		index, _ := f.GlyphIndex(buf, r) // 0, the box, on any error
		segments, err := f.LoadGlyph(buf, index, fixed.I(emSize), nil)
		return segments, err == nil && index != 0
	}
	if segments, ok := load(f); ok {
		return segments
	}
	for _, other := range systemFonts() {
		if segments, ok := load(other); ok {
			return segments
		}
	}
	segments, _ := load(f)
	return segments
}
