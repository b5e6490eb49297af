package commands

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/snapshot"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

const maxSnapshotFrames = 1_000_000_000

type snapshotJob struct {
	*cobra.Command
	series     snapshot.Series
	sea        *config.Flags
	seats      func() []config.Seat
	every      func() sim.Tick
	recordPath string
}

func snapshotCommand() *cobra.Command {
	j := snapshotJob{series: snapshot.Series{Frames: 30, Format: cli.Text}}
	j.Command = &cobra.Command{
		Use:   "snapshot",
		Short: "Print the drifting sea, as text or as JSON",
		Long: `Print frames of the sea at once, the first at t=0. The same flags and seed
print the same bytes on every machine. Boats appear if rivals are named for them,
and then the last frame is at the end of the round, at the latest.

In a text frame . is water, @ & # are passengers, ^ is reef and = is the Asimov.`,
		Example: `  castaways snapshot --seed 7 --frames 3
  castaways snapshot --rate 2 --speed 5 --every 500ms --format json
  castaways snapshot --p1 hard --p2 easy --every 1m --record round.replay
  castaways snapshot --mode gale --p1 rival8 --p2 rival9 --p3 rival10 --every 15s`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return cli.Usagef("snapshot takes only flags, not %.40q; for so many frames, use --frames N",
					args[0])
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error { return j.run() },
	}
	j.sea, j.every = config.ForHeadless(j.Command), config.EveryFlag(j.Command)
	j.seats = config.Seats(j.Command, nil)
	j.sea.AddDuration()
	cli.IntFlag(j.Command, &j.series.Frames, "frames", 1, maxSnapshotFrames, "frames to print")
	cli.FormatFlag(j.Command, &j.series.Format, cli.Text, cli.JSON)
	j.Flags().StringVar(&j.recordPath, "record", "", "also write a `FILE` for 'castaways replay'")
	return j.Command
}

func (j *snapshotJob) run() error {
	settings, err := j.sea.Load()
	if err != nil {
		return err
	}
	seats, given := j.seats(), j.Flags().Changed
	switch {
	case len(seats) == 1 && given("p1") != given("p2") && !slices.ContainsFunc([]string{"mode", "chart"}, given):
		return cli.Usagef("give both --p1 and --p2 for a round, or neither for a sea without boats; " +
			"for one boat alone, name the other none")
	case len(seats) == 0 && given("duration"):
		return cli.Usagef("--duration is the length of a round, which needs --p1 and --p2; " +
			"otherwise use --frames and --every")
	}
	var pilots []round.Pilot
	var names []string
	for player, seat := range seats {
		pilots = append(pilots, bots.New(seat.Level, sim.Player(player), settings.Seed))
		names = append(names, string(seat.Level))
	}
	if j.series.Round, err = round.New(settings.Plan(len(seats)), pilots...); err != nil {
		return settings.Explain(err)
	}
	config.WarnOfBorrowedReefs(j.ErrOrStderr(), settings.Plan(len(seats)), 1)
	j.series.Every = j.every()
	if j.recordPath == "" {
		return j.series.Print(j.OutOrStdout())
	}
	if err := j.series.Record(j.Context(), j.OutOrStdout(), j.recordPath, names); err != nil {
		return err
	}
	if view := j.series.Round.View(); len(seats) > 0 && !view.Over() {
		enough := 1 + (view.Tick+view.TicksLeft()+j.series.Every-1)/j.series.Every
		j.PrintErrf("The round is unfinished: the replay stops at t=%.4gs. --frames %d records all of it.\n",
			view.Tick.Seconds(), enough)
	}
	return nil
}
