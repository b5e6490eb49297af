package commands

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim"
)

const allModes sim.Mode = "all"

func scoresCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "scores",
		Short: "Print the best rounds",
		Long: fmt.Sprintf(`Print the best %d rounds that people have played with two boats on a calm sea,
under the standard rules. Rounds under other rules, or between bots, follow
without a place.

Every other mode and number of boats has a table of %d, which --mode prints.`, scores.KeptClassic, scores.KeptOthers),
		Example: `  castaways scores
  castaways scores --mode gale
  castaways scores --mode all --format json`,
		Args: cobra.NoArgs,
	}
	format := cli.Text
	cli.FormatFlag(command, &format, cli.Text, cli.JSON)
	var mode sim.Mode
	cli.ChoiceFlag(command, &mode, "mode", append(sim.Modes(), allModes),
		"print this mode's tables, for any number of boats")

	command.RunE = func(*cobra.Command, []string) error {
		var err error
		if book := a.newSession().Scores; mode == "" {
			err = printClassicScores(command, book, format)
		} else {
			err = printScoresOf(command, book, mode, format)
		}
		if errors.Is(err, files.ErrDamaged) {
			return fmt.Errorf("%w; the next round will keep it aside and start a new table", err)
		}
		return err
	}
	return command
}

func printClassicScores(command *cobra.Command, book *scores.Book, format cli.Format) error {
	table, err := book.Classic()
	if err != nil {
		return err
	}
	if format == cli.JSON {
		return printScoresJSON(command, scores.File{Version: scores.ClassicVersion, Rounds: table})
	}
	if len(table) == 0 {
		return printScoresOf(command, book, allModes, format)
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), strings.Join(table.Lines(), "\n"))
	if tables, _ := book.Tables(); len(tables) > 1 {
		command.PrintErrln("These are two boats on a calm sea. --mode all prints your other rounds too.")
	}
	return err
}

func printScoresOf(command *cobra.Command, book *scores.Book, mode sim.Mode, format cli.Format) error {
	tables, err := book.Tables()
	if err != nil {
		return err
	}
	tables = slices.DeleteFunc(tables, func(t scores.Table) bool { return mode != allModes && t.Kind().Mode != mode })
	if format == cli.JSON {
		rounds := []scores.Round{}
		for _, round := range slices.Concat(tables...) {
			round.Mode = round.Kind().Mode
			rounds = append(rounds, round)
		}
		return printScoresJSON(command, scores.File{Version: scores.ModesVersion, Rounds: rounds})
	}
	var sections []string
	for _, table := range tables {
		title := fmt.Sprintf("%s, %d boats", table.Kind().Mode, table.Kind().Boats)
		if table.Kind().Boats == 1 {
			title = fmt.Sprintf("%s, alone", table.Kind().Mode)
		}
		sections = append(sections, title+"\n"+strings.Join(table.Lines(), "\n"))
	}
	if len(sections) == 0 {
		sections = []string{"No scores yet: play a round to its end."}
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), strings.Join(sections, "\n\n"))
	return err
}

func printScoresJSON(command *cobra.Command, file scores.File) error {
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(file)
}
