// Save writes every picture of the gallery in every format, to be looked at after a change to the look.
//
//	go run ./render/internal/gallery/save FOLDER [PART-OF-NAME]
package main

import (
	"bytes"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/overland/overland/render/internal/gallery"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 {
		log.Fatal("usage: save FOLDER [PART-OF-NAME]")
	}
	if err := save(os.Args[1], strings.Join(os.Args[2:], "")); err != nil {
		log.Fatal(err)
	}
}

func save(folder, partOfName string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, picture := range gallery.All() {
		for ending, write := range gallery.Formats {
			file := name + "." + ending
			if !strings.Contains(file, partOfName) {
				continue
			}
			var out bytes.Buffer
			if err := write(picture, &out); err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(folder, file), out.Bytes(), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
