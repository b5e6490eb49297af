package stats

import (
	"encoding/json"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/sim"
)

// DefaultDuration is how long a sea is measured, unless the user says otherwise.
const DefaultDuration = 5 * time.Minute

// Command returns `castaways-harness stats`.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "stats",
		Short: "Measure the passengers' speeds",
		Example: `  castaways-harness stats --seed 7 --speed 5
  castaways-harness stats --duration 1h --format csv > speeds.csv`,
		Args: cobra.NoArgs,
	}
	flags := seaflags.ForHeadless(command)
	duration, format := DefaultDuration, cli.Text
	cli.DurationFlag(command, &duration, "duration", time.Second, 24*time.Hour, "game time to measure, in whole seconds")
	cli.FormatFlag(command, &format, cli.Text, cli.JSON, cli.CSV)

	command.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		return settings.Explain(Print(command, settings.Rules, settings.Seed, duration, format))
	}
	return command
}

// Print measures a sea and writes the report to the command's output.
func Print(command *cobra.Command, rules sim.Rules, seed uint64, duration time.Duration, format cli.Format) error {
	sea, err := sim.NewSea(rules, seed)
	if err != nil {
		return err
	}
	seconds := int(duration / time.Second)
	progress := cli.NewProgress(command.ErrOrStderr(), "seconds", seconds)
	report := Measure(sea, seconds, func() { progress.Add(1) })
	progress.Close()

	switch out := command.OutOrStdout(); format {
	case cli.JSON:
		return json.NewEncoder(out).Encode(report)
	case cli.CSV:
		return report.writeCSV(out)
	default:
		_, err := io.WriteString(out, report.text())
		return err
	}
}
