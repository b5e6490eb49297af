// Package snapshot is the command that prints the drifting sea without a terminal.
package snapshot

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/frames"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const maxFrames = 1_000_000_000

type options struct {
	sea        *seaflags.Flags
	frames     int
	every      func() sim.Tick
	format     cli.Format
	levels     [2]bots.Level // empty for a sea without boats
	recordPath string
}

// Command returns `castaways snapshot`.
func Command() *cobra.Command {
	o := options{frames: 30, format: cli.Text}
	command := &cobra.Command{
		Use:   "snapshot",
		Short: "Print the drifting sea, as text or as JSON",
		Long: `Print frames of the sea at once, the first at t=0. The same flags and seed
print the same bytes on every machine. Boats appear if both bots are named, and
then the last frame is at the end of the round, at the latest.

In a text frame . is water, @ & # are passengers, ^ is reef and = is the Asimov.`,
		Example: `  castaways snapshot --seed 7 --frames 3
  castaways snapshot --rate 2 --speed 5 --every 500ms --format json
  castaways snapshot --p1 hard --p2 easy --every 1m --record round.rec`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return o.run(command) },
	}
	o.sea, o.every = seaflags.ForHeadless(command), frames.EveryFlag(command)
	cli.IntFlag(command, &o.frames, "frames", 1, maxFrames, "frames to print")
	cli.FormatFlag(command, &o.format, cli.Text, cli.JSON)
	cli.ChoiceFlag(command, &o.levels[sim.Player1], "p1", bots.Levels(), "bot in the western boat")
	cli.ChoiceFlag(command, &o.levels[sim.Player2], "p2", bots.Levels(), "bot in the eastern boat")
	o.sea.AddDuration()
	command.Flags().StringVar(&o.recordPath, "record", "", "also write a `FILE` for 'castaways replay'")
	return command
}

func (o *options) run(command *cobra.Command) error {
	settings, err := o.sea.Load()
	if err != nil {
		return err
	}
	switch given := command.Flags().Changed; {
	case given("p1") != given("p2"):
		return cli.Usagef("give both --p1 and --p2 for a round, or neither for a sea without boats")
	case given("duration") && !given("p1"):
		return cli.Usagef("--duration is the length of a round, which needs --p1 and --p2; otherwise use --frames and --every")
	}
	v, err := newVoyage(settings.Rules, settings.Seed, o.levels)
	if err != nil {
		return settings.Explain(err)
	}
	if o.recordPath != "" {
		names := [2]string{string(o.levels[sim.Player1]), string(o.levels[sim.Player2])}
		if v.recorder, err = replay.Create(o.recordPath, names, &v.view); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
	}
	err = v.print(frames.NewWriter(command.OutOrStdout(), o.format), o.frames, o.every())
	return errors.Join(err, v.recorder.Close())
}
