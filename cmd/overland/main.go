// Overland finds exact shortest routes on grids for movers whose abilities run out.
// Run "overland help" for its commands.
package main

import (
	"os"

	"github.com/overland/overland/internal/cli"
)

// version is set in a release by -ldflags "-X main.version=v1.2.3".
var version string

func main() {
	os.Exit(cli.Main(version))
}
