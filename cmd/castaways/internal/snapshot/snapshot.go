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
)

const maxFrames = 1_000_000_000

type options struct {
	sea        *seaflags.Flags
	frames     int
	every      func() sim.Tick
	format     cli.Format
	recordPath string
}

// Command returns `castaways snapshot`.
func Command() *cobra.Command {
	o := options{frames: 30, format: cli.Text}
	command := &cobra.Command{
		Use:   "snapshot",
		Short: "Print the drifting sea, as text or as JSON",
		Long: `Print frames of the sea at once, the first at t=0. The same flags and seed
print the same bytes on every machine.

In a text frame . is water, @ & # are passengers, ^ is reef and = is the Asimov.`,
		Example: `  castaways snapshot --seed 7 --frames 3
  castaways snapshot --rate 2 --speed 5 --every 500ms --format json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return o.run(command) },
	}
	o.sea, o.every = seaflags.ForHeadless(command), frames.EveryFlag(command)
	cli.IntFlag(command, &o.frames, "frames", 1, maxFrames, "frames to print")
	cli.FormatFlag(command, &o.format, cli.Text, cli.JSON)
	command.Flags().StringVar(&o.recordPath, "record", "", "also write a `FILE` for 'castaways replay'")
	return command
}

func (o *options) run(command *cobra.Command) error {
	settings, err := o.sea.Load()
	if err != nil {
		return err
	}
	var v voyage
	if v.world, err = sim.NewSea(settings.Rules, settings.Seed); err != nil {
		return settings.Explain(err)
	}
	v.world.View(&v.view)
	if o.recordPath != "" {
		if v.recorder, err = replay.Create(o.recordPath, [2]string{}, &v.view); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
	}
	err = v.print(frames.NewWriter(command.OutOrStdout(), o.format), o.frames, o.every())
	return errors.Join(err, v.recorder.Close())
}

// voyage is a world, and whoever follows it tick by tick.
type voyage struct {
	world    *sim.World
	view     sim.View
	recorder *replay.Recorder // may be nil
}

func (v *voyage) print(out *frames.Writer, count int, every sim.Tick) error {
	for printed := 1; ; printed++ {
		if err := out.Write(&v.view); err != nil || printed == count || v.view.Over() {
			return err
		}
		v.advance(every)
	}
}

func (v *voyage) advance(ticks sim.Tick) {
	for left := ticks; left > 0 && !v.view.Over(); left-- {
		var commands sim.Commands
		v.world.Step(commands)
		// A view costs as much as a step, so take one only if somebody looks.
		if left == 1 || v.recorder != nil {
			v.world.View(&v.view)
			v.recorder.Record(commands, &v.view)
		}
	}
}
