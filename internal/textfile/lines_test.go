package textfile

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func allLines(r io.Reader) (all []string, err error) {
	lines := NewLines("f", r)
	lines.TooLong = func([]byte, int) string { return "" }
	for {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return all, err
		}
		if all = append(all, string(line)); lines.Number != len(all) {
			return all, errors.New("lost count")
		}
	}
}

// FuzzLines holds Lines against plain splitting, however the input is cut up.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{"", "a", "a\n", "a\r\n\r\nb\rc\n\rd", "\r", "\uFEFFa\n", "\xff\xfea\x00\n\x00", strings.Repeat("x", 3*BufferSize) + "\r\ny"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		decoded, _ := io.ReadAll(NewReader(strings.NewReader(file)))
		var want []string
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))) {
			want = append(want, strings.TrimSuffix(line, "\n"))
		}
		for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
			got, err := allLines(r)
			if binary := slices.Contains(decoded, 0); binary != (err != nil) || !binary && !slices.Equal(got, want) {
				t.Fatalf("got %q, %v; want %q", got, err, want)
			}
		}
	})
}

func TestAFailedReadIsNotTheEnd(t *testing.T) {
	for _, text := range []string{"row\n", "row\r", "row"} {
		broken := errors.New("broken")
		if _, err := allLines(io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken))); !errors.Is(err, broken) {
			t.Errorf("after %q: %v", text, err)
		}
	}
}

func TestQuoteShortensAndEscapes(t *testing.T) {
	if got, want := Quote("\x1b"+strings.Repeat("湖", 99)), `"\x1b`+strings.Repeat("湖", 39)+`…"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
