package commands

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/stats"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/sim"
)

// seaToMeasure is the flags that choose a sea without boats, and how long to watch it.
type seaToMeasure struct {
	*config.Flags
	command  *cobra.Command
	duration time.Duration
}

func addSeaFlags(command *cobra.Command) *seaToMeasure {
	s := &seaToMeasure{config.ForHeadless(command), command, 5 * time.Minute}
	cli.DurationFlag(command, &s.duration, "duration", time.Second, 24*time.Hour,
		"game time to measure, in whole seconds")
	return s
}

func (s *seaToMeasure) seconds() int { return int(s.duration / time.Second) }

func (s *seaToMeasure) measure() (*stats.Measurement, error) {
	settings, err := s.Load()
	if err != nil {
		return nil, err
	}
	sea, err := startSea(settings)
	if err != nil {
		return nil, err
	}
	progress := cli.NewProgress(s.command.ErrOrStderr(), "seconds", s.seconds())
	defer progress.Close()
	return stats.Measure(sea, s.seconds(), func() { progress.Add(1) }), nil
}

func startSea(settings config.Settings) (*sim.World, error) {
	sea, err := sim.Start(settings.Plan(0))
	return sea, settings.Explain(err)
}

func statsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "stats",
		Short: "Measure the passengers' speeds, on one sea or over a sweep of many",
		Example: `  castaways-harness stats --seed 7 --speed 5
  castaways-harness stats --duration 1h --format csv > speeds.csv
  castaways-harness stats --sweep passengers.speed=1,2,4 --seeds 10 --report sweep.html`,
		Args: cobra.NoArgs,
	}
	sea, out := addSeaFlags(command), addOutputFlags(command, cli.Text, cli.JSON, cli.CSV)
	sweeping := addSweepFlags(command)

	command.RunE = out.run(func() error {
		if given := command.Flags().Changed; given("sweep") || given("seeds") {
			return sweeping.run(sea, out)
		}
		measured, err := sea.measure()
		if err != nil {
			return err
		}
		if out.format == cli.CSV {
			err = measured.WriteCSV(command.OutOrStdout())
		}
		return errors.Join(err, out.write(measured.Seed, measured, func() report.Report {
			return report.Report{Sections: []report.Section{measured.Section()}}
		}))
	})
	return command
}
