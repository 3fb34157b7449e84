package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/overland/overland/internal/playground"
	"github.com/overland/overland/internal/scenefile"
	"github.com/overland/overland/mapfile"
)

// defaultPort is fixed, so that a link made in one run opens in the next.
const defaultPort = 7147

type playFlags struct {
	rules, tiles, level string
	budget              []string
	port                int
	noOpen              bool
}

func newPlayCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "play [MAP | SCENE]",
		Short: "Open the playground in a browser",
		Long: `Serve a page on which to paint a map, edit its rules and watch the route, the reach
and the trade-off follow. Print its address, and run until Ctrl-C.
Only this computer can connect, and no file is changed.`,
		Example: `  overland play
  overland play examples/drone.txt --rules examples/drone.toml
  overland play scene.overland
  overland play --rules fly --budget 7 --port 0 --no-open`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return needArgs("MAP")(cmd, args)
		},
		RunE: flags.play,
	}
	cmd.Flags().SortFlags = false
	addRulesFlag(cmd, &flags.rules)
	cmd.Flags().StringArrayVar(&flags.budget, "budget", nil, "capacity of a resource: `N`, or NAME=N if there are several")
	cmd.Flags().StringVar(&flags.tiles, "tiles", "", "`NAME` of the Tiled or LDtk layer")
	cmd.Flags().StringVar(&flags.level, "level", "", "`NAME` of the LDtk level")
	cmd.Flags().IntVar(&flags.port, "port", defaultPort, "listen on port `N`; 0 takes any free one")
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "do not open a browser")
	return cmd
}

func (f *playFlags) play(cmd *cobra.Command, args []string) error {
	if f.port < 0 || f.port > math.MaxUint16 {
		return flagError("port", fmt.Sprint(f.port), errors.New("expected a number from 0 to 65535"))
	}
	scene, err := f.scene(cmd, args)
	if err != nil {
		return err
	}
	server, err := playground.Listen(f.port, scene)
	if err != nil {
		return fmt.Errorf("%w; --port 0 takes any free port", err)
	}
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), server.URL()); err != nil {
		return err
	}
	if !f.noOpen {
		// Some launchers do not return until the browser closes.
		go func() {
			browser.Stdout, browser.Stderr = nil, nil
			if err := browser.OpenURL(server.URL()); err != nil {
				tell(cmd, "note: no browser could be started, so open the address yourself")
			}
		}()
	}
	return server.Serve(cmd.Context())
}

// scene returns the map or else open ground, under the rules. Given neither, it returns nil, and the page chooses.
func (f *playFlags) scene(cmd *cobra.Command, args []string) (*playground.Scene, error) {
	if len(args) == 0 && !cmd.Flags().Changed("rules") && len(f.budget) == 0 {
		return nil, nil
	}
	if len(args) > 0 && scenefile.Named(args[0]) {
		if cmd.Flags().Changed("rules") || len(f.budget) > 0 {
			return nil, errors.New("a scene has its own rules and budgets: change them on the page")
		}
		scene, err := readInput(cmd, args[0], scenefile.Read)
		return &scene, err
	}
	rules, err := f.loadRules(cmd)
	if err != nil {
		return nil, err
	}
	budget, err := parseAmounts("budget", f.budget, rules.Rules)
	if err != nil {
		return nil, err
	}
	scene := playground.BlankScene(rules)
	if len(args) > 0 {
		scene, err = f.mapScene(cmd, args[0], rules)
	}
	if err != nil {
		return nil, err
	}
	scene.Budget = budget
	return &scene, nil
}

// mapScene gives a level with no --rules a terrain for each kind of tile.
func (f *playFlags) mapScene(cmd *cobra.Command, path string, rules playground.Rules) (playground.Scene, error) {
	file, err := readMap(cmd, path, mapfile.Options{Rules: rules.Rules, Tiles: f.tiles, Level: f.level})
	if err != nil {
		return playground.Scene{}, err
	}
	if playground.IsLevel(path) && !cmd.Flags().Changed("rules") {
		rules, err = playground.RulesFor(path, file)
	} else {
		_, err = file.Finder(rules.Rules)
	}
	if err != nil {
		return playground.Scene{}, err
	}
	return playground.NewScene(file, rules)
}

// loadRules keeps a file's own text for the editor. A preset, or a name that is neither, is left to the other commands' loader.
func (f *playFlags) loadRules(cmd *cobra.Command) (playground.Rules, error) {
	if _, isPreset := presetNamed(f.rules); !isPreset {
		if rules, err := readInput(cmd, f.rules, playground.ReadRules); !errors.Is(err, fs.ErrNotExist) {
			return rules, err
		}
	}
	rules, err := loadRules(cmd, f.rules, f.budget)
	if err != nil {
		return playground.Rules{}, err
	}
	return playground.WriteRules(rules)
}
