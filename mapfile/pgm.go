package mapfile

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
)

// decodePGM reads the plain form, P2, or the raw one, P5. Greys are scaled so that the file's white is 255.
func (s *source) decodePGM(r *bufio.Reader) (image.RGBA64Image, error) {
	head, _ := r.Peek(headSize) // a failure comes again below
	magic := pgmMagic.FindSubmatch(head)
	if magic == nil {
		return nil, s.errorf("the image must be a PNG or a PGM")
	}
	plain := magic[1][0] == '2'
	_, _ = r.Discard(len(magic[0])) // cannot fail on buffered bytes
	var header [3]int
	for i, what := range []string{"width", "height", "greatest grey"} {
		n, err := pgmNumber(r)
		if err != nil {
			return nil, s.errorf("the PGM's %s: %v", what, err)
		}
		header[i] = n
	}
	width, height, white := header[0], header[1], header[2]
	if err := s.checkSize(width, height); err != nil {
		return nil, err
	}
	if white < 1 || white > math.MaxUint16 {
		return nil, s.errorf("the PGM's greatest grey must be from 1 to 65535, not %d", white)
	}
	scaled := make([]uint8, white+1)
	for grey := range scaled {
		scaled[grey] = uint8((grey*255 + white/2) / white)
	}
	var pixels []uint8 // it grows with what the file has, not with what it claims
	for len(pixels) < width*height {
		var grey int
		var err error
		if plain {
			grey, err = pgmNumber(r)
		} else {
			grey, err = pgmSample(r, white > math.MaxUint8)
		}
		if err == nil && grey > white {
			err = fmt.Errorf("%d is more than the greatest grey, %d", grey, white)
		}
		if err != nil {
			return nil, s.errorf("pixel %d,%d of %d x %d: %v", len(pixels)%width, len(pixels)/width, width, height, err)
		}
		pixels = append(pixels, scaled[grey])
	}
	if _, err := pgmNumber(r); plain && err == nil {
		return nil, s.errorf("it has more pixels than its size of %d x %d", width, height)
	}
	return &image.Gray{Pix: pixels, Stride: width, Rect: image.Rect(0, 0, width, height)}, nil
}

var errCutShort = errors.New("the file is cut short")

func orCutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}

func pgmSample(r *bufio.Reader, wide bool) (int, error) {
	var high byte
	if wide {
		high, _ = r.ReadByte() // the next read fails too
	}
	low, err := r.ReadByte()
	if err != nil {
		return 0, orCutShort(err)
	}
	return int(high)<<8 | int(low), nil
}

// pgmNumber reads a decimal number with the space and comments before it, and the one space after it.
func pgmNumber(r *bufio.Reader) (int, error) {
	n, started, inComment := 0, false, false
	for range maxBlankLines {
		c, err := r.ReadByte()
		switch {
		case err != nil && started && errors.Is(err, io.EOF):
			return n, nil
		case err != nil:
			return 0, orCutShort(err)
		case c == '#' || inComment && c != '\n' && c != '\r':
			inComment = true
		case '0' <= c && c <= '9':
			if n > math.MaxInt32/10-1 {
				return 0, errors.New("the number is past the limit")
			}
			n, started = 10*n+int(c-'0'), true
		case c != ' ' && (c < '\t' || c > '\r'):
			return 0, fmt.Errorf("expected a whole number, found %q", c)
		case started:
			return n, nil
		default:
			inComment = false
		}
	}
	return 0, errors.New("expected a whole number, and found only space")
}
