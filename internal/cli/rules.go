package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/suggest"
	"github.com/overland/overland/rulefile"
)

// sampleBudget is the capacity in a preset that is printed without --budget.
const sampleBudget = 3

func newRulesCommand() *cobra.Command {
	var budget []string
	cmd := &cobra.Command{
		Use:   "rules [NAME]",
		Short: "List the presets, or print one as a file to edit",
		Example: `  overland rules
  overland rules fly --budget 7 > mine.toml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return needArgs("NAME")(cmd, args)
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return completePresets(typed), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listPresets(cmd.OutOrStdout())
			}
			return printPreset(cmd.OutOrStdout(), args[0], budget)
		},
	}
	cmd.Flags().StringArrayVar(&budget, "budget", nil, fmt.Sprintf("capacity `N` to write in the file (default %d)", sampleBudget))
	_ = cmd.RegisterFlagCompletionFunc("budget", cobra.NoFileCompletions)
	return cmd
}

func listPresets(w io.Writer) error {
	var list strings.Builder
	for _, preset := range overland.Presets() {
		fmt.Fprintf(&list, "%-11s%s\n", preset.Name, preset.Summary)
	}
	_, err := io.WriteString(w, list.String())
	return err
}

func printPreset(w io.Writer, name string, budget []string) error {
	preset, ok := presetNamed(name)
	if !ok {
		return fmt.Errorf("unknown preset %q; %s", name, presetHint(name))
	}
	rules, err := withBudget(preset.Rules(sampleBudget), budget)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "# %s: %s\n# Use this file with --rules FILE.\n\n", preset.Name, preset.Summary); err != nil {
		return err
	}
	return rulefile.Write(w, rules)
}

// loadRules returns the preset or the file that --rules names, with the capacities of --budget.
func loadRules(cmd *cobra.Command, name string, budget []string) (overland.Rules, error) {
	if preset, ok := presetNamed(name); ok {
		rules := preset.Rules(0)
		if len(rules.Resources) > 0 && len(budget) == 0 {
			return rules, fmt.Errorf("the %s preset needs --budget N, its amount of %s", preset.Name, rules.Resources[0].Name)
		}
		return withBudget(rules, budget)
	}
	rules, err := readInput(cmd, name, rulefile.Read)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = flagError("rules", name, errors.New("no such preset or file; "+presetHint(name)))
	}
	if err != nil {
		return rules, err
	}
	return withBudget(rules, budget)
}

func withBudget(rules overland.Rules, budget []string) (overland.Rules, error) {
	amounts, err := parseAmounts("budget", budget, rules)
	for i, resource := range rules.Resources {
		if capacity, ok := amounts[resource.Name]; ok {
			rules.Resources[i].Capacity = capacity
		}
	}
	return rules, err
}

func presetNamed(name string) (overland.Preset, bool) {
	presets := overland.Presets()
	if i := slices.IndexFunc(presets, func(p overland.Preset) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return presets[i], true
	}
	return overland.Preset{}, false
}

func presetHint(name string) string {
	var names []string
	for _, preset := range overland.Presets() {
		names = append(names, preset.Name)
	}
	return suggest.Hint(name, names)
}

func completePresets(typed string) (completions []cobra.Completion) {
	for _, preset := range overland.Presets() {
		if strings.HasPrefix(preset.Name, typed) {
			completions = append(completions, cobra.CompletionWithDesc(preset.Name, preset.Summary))
		}
	}
	return completions
}
