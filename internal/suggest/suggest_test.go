package suggest

import "testing"

func TestHint(t *testing.T) {
	known := []string{"fuel", "capacity", "P", "."}
	const list = `expected one of "fuel", "capacity", "P", "."`
	for word, want := range map[string]string{
		"feul":    `did you mean "fuel"?`,
		"FUEL":    `did you mean "fuel"?`,
		"capcity": `did you mean "capacity"?`,
		"p":       `did you mean "P"?`,
		"?":       list,
		"":        list,
		"battery": list,
	} {
		if got := Hint(word, known); got != want {
			t.Errorf("Hint(%q) = %s, want %s", word, got, want)
		}
	}
}
