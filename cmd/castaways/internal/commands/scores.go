package commands

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const allModes sim.Mode = "all"

func scoresCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "scores",
		Short: "Print the best rounds",
		Long: fmt.Sprintf(`Print a table for each mode and number of boats: the best %d rounds that people
have played under the standard rules. Rounds under other rules, or between rivals,
follow without a place.`, scores.Kept),
		Example: `  castaways scores
  castaways scores --mode gale
  castaways scores --format json`,
		Args: cobra.NoArgs,
	}
	format := cli.Text
	cli.FormatFlag(command, &format, cli.Text, cli.JSON)
	mode := allModes
	cli.ChoiceFlag(command, &mode, "mode", append(sim.Modes(), allModes), "whose tables to print")

	command.RunE = func(*cobra.Command, []string) error {
		tables, err := a.newSession().Scores.Tables()
		if errors.Is(err, files.ErrDamaged) {
			return fmt.Errorf("%w; the next round will keep it aside and start a new table", err)
		} else if err != nil {
			return err
		}
		if mode != allModes {
			tables = slices.DeleteFunc(tables, func(t scores.Table) bool { return t.Kind().Mode != mode })
		}
		if format == cli.JSON {
			encoder := json.NewEncoder(command.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(scores.FileOf(tables))
		}
		var sections []string
		for _, table := range tables {
			sections = append(sections, scoresText(table))
		}
		const none = "No scores yet: finish a round that is neither a chart nor the daily sea.\n"
		text := cmp.Or(strings.Join(sections, "\n"), none)
		_, err = fmt.Fprint(command.OutOrStdout(), text)
		return err
	}
	return command
}

// scoresText returns a table under its title. A round's rival is the best of its other boats.
// Every table has the same columns, so long names are cut.
func scoresText(rounds scores.Table) string {
	const nameWidth = 12
	table := grid.Table{Columns: []grid.Column{
		{Heading: "#", Right: true, MinWidth: 3}, {Heading: "Score", Right: true},
		{Heading: "Player", MinWidth: nameWidth}, {Heading: "Rival", MinWidth: nameWidth},
		{Heading: "Score", Right: true, Gap: 1}, {Heading: "Date"}, {Heading: "Seed"},
	}}
	for i, round := range rounds {
		place, rival, rivalScore := "-", "-", "-"
		if round.Ranked() {
			place = fmt.Sprint(i + 1)
		}
		if order := round.Order(); len(order) > 1 {
			rival, rivalScore = order[1].Name, fmt.Sprint(order[1].Score)
		}
		table.Add(place, round.Score(), grid.Truncate(round.Best().Name, nameWidth), grid.Truncate(rival, nameWidth),
			rivalScore, round.Ended.Local().Format(time.DateOnly), round.Seed)
	}
	kind, boats := rounds.Kind(), "alone"
	if kind.Boats > 1 {
		boats = fmt.Sprintf("%d boats", kind.Boats)
	}
	return fmt.Sprintf("%s, %s\n%s", kind.Mode, boats, table.String())
}
