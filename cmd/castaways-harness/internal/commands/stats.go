package commands

import (
	"errors"
	"io"
	"slices"
	"strings"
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
	config.WarnOfBorrowedReefs(s.command.ErrOrStderr(), sea.Setup(), 1)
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

// sweepFlags turn stats from one run into many.
type sweepFlags struct {
	axes  []string
	seeds int
}

func addSweepFlags(command *cobra.Command) *sweepFlags {
	f := &sweepFlags{seeds: 1}
	command.Flags().StringArrayVar(&f.axes, "sweep", nil,
		"`KEY=V1,V2,...` tries each value of a key of the rules file; repeat it for every combination")
	cli.IntFlag(command, &f.seeds, "seeds", 1, stats.MaxSeeds,
		"runs of each combination, with seeds counted up from --seed")
	return f
}

func (f *sweepFlags) run(sea *seaToMeasure, out *output) error {
	plan, err := f.plan(sea)
	if err != nil {
		return err
	}
	if err := plan.Prepare(); err != nil {
		return err
	}

	stdout, stderr := out.command.OutOrStdout(), out.command.ErrOrStderr()
	if out.format != cli.Text && cli.IsTerminal(stdout) {
		stderr = io.Discard // the rows show the progress, and a bar would break them up
	}
	progress := cli.NewProgress(stderr, "runs", plan.Conditions()*plan.Seeds)
	done := func() { progress.Add(1) }
	var results *stats.SweepResults
	switch out.format {
	case cli.CSV:
		results, err = plan.WriteCSV(stdout, done)
	case cli.JSON:
		results, err = plan.WriteJSON(stdout, done)
	default:
		results, err = plan.Measure(func(stats.Run) error { return nil }, done)
	}
	progress.Close()
	if err != nil {
		return err
	}
	if notice := results.Borrowing(); notice != "" && out.format != cli.Text { // the text has it
		out.command.PrintErrln(notice)
	}
	return out.show(plan.Seed, func() report.Report {
		return report.Report{Sections: []report.Section{results.Section()}}
	})
}

func (f *sweepFlags) plan(sea *seaToMeasure) (*stats.Sweep, error) {
	// Only a draft, as a swept value may settle what the other flags leave in conflict.
	draft, err := sea.Draft()
	if err != nil {
		return nil, err
	}
	plan := &stats.Sweep{Seed: draft.Seed, Seeds: f.seeds, Seconds: sea.seconds()}
	for _, text := range f.axes {
		axis, err := parseAxis(text)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(plan.Axes, func(other stats.Axis) bool { return other.Key == axis.Key }) {
			return nil, cli.Usagef("--sweep names %s twice; give its values in one list", axis.Key)
		}
		plan.Axes = append(plan.Axes, axis)
	}

	plan.Start = func(values []float64, seed uint64) (*sim.World, error) {
		var assignments []config.Assignment
		for i, value := range values {
			assignments = append(assignments, config.Assignment{Key: plan.Axes[i].Key, Value: value})
		}
		settings, err := draft.With("sweep", assignments...)
		if err != nil {
			return nil, err
		}
		settings.Seed = seed
		return startSea(settings)
	}
	return plan, nil
}

// parseAxis reads KEY=V1,V2,... and checks each value as --set does.
func parseAxis(text string) (axis stats.Axis, _ error) {
	key, values, found := strings.Cut(text, "=")
	if !found {
		return axis, cli.Usagef("--sweep must be KEY=V1,V2,..., such as passengers.speed=1,2,4, not %.60q", text)
	}
	for value := range strings.SplitSeq(values, ",") {
		assignment, err := config.ParseAssignment(key + "=" + value)
		if err != nil {
			return axis, cli.Usagef("--sweep: %w", err)
		}
		axis.Key, axis.Values = assignment.Key, append(axis.Values, assignment.Value)
	}
	return axis, nil
}
