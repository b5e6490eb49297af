package scores

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
)

// Command returns `castaways scores`.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "scores",
		Short: "Print the best rounds",
		Long: fmt.Sprintf(`Print the best %d rounds that people have played under the standard rules.
Rounds under other rules, or between two bots, follow without a place.`, keptRounds),
		Example: `  castaways scores
  castaways scores --format json`,
		Args: cobra.NoArgs,
	}
	format := cli.Text
	cli.FormatFlag(command, &format, cli.Text, cli.JSON)
	command.RunE = func(*cobra.Command, []string) error {
		table, err := Load(Path())
		if errors.Is(err, errDamaged) {
			return fmt.Errorf("%w; the next round will keep it aside and start a new table", err)
		} else if err != nil {
			return err
		}
		content := table.text()
		if format == cli.JSON {
			if content, err = table.json(); err != nil {
				return err
			}
		}
		_, err = command.OutOrStdout().Write(content)
		return err
	}
	return command
}

func (t Table) text() []byte {
	if len(t) == 0 {
		return []byte("No scores yet: play a round to its end.\n")
	}
	heading, rows := t.Lines()
	return []byte(heading + "\n" + strings.Join(rows, "\n") + "\n")
}
