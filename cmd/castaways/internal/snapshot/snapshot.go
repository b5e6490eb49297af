// Package snapshot prints a round, or a drifting sea, without a terminal.
package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// Series is the frames to print of a round: the first at once, and the last at its end at the latest.
type Series struct {
	Round  *round.Round
	Frames int
	Every  sim.Tick
	Format cli.Format
}

// Print writes the frames one by one.
func (s Series) Print(out io.Writer) error {
	return s.run(context.Background(), frames.NewWriter(out, s.Format).Write)
}

// Record is Print with a replay, which is finished even if nobody reads the frames any more.
func (s Series) Record(ctx context.Context, out io.Writer, path string, names []string) error {
	// Writing to a closed pipe must fail, and not end the program.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)
	ctx, stop := interrupt.Context(ctx)
	defer stop()

	recorder, err := replays.Create(path, s.Round, names)
	if err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	recorder.EvenUnplayed = s.Frames == 1

	writer := frames.NewWriter(out, s.Format)
	var unprinted error
	err = s.run(ctx, func(view *sim.View) error {
		if unprinted == nil {
			unprinted = writer.Write(view)
		}
		if unprinted != nil {
			return recorder.Err() // once that stops too, nothing is left to do
		}
		return nil
	})
	if errors.Is(unprinted, syscall.EPIPE) {
		unprinted = nil // its reader had seen enough
	}
	if unsaved := recorder.Close(); unsaved != nil {
		return errors.Join(unprinted, fmt.Errorf("--record: %w", unsaved))
	}
	if err != nil {
		return fmt.Errorf("interrupted: the replay is cut at t=%.4gs", s.Round.View().Tick.Seconds())
	}
	return unprinted
}

func (s Series) run(ctx context.Context, show func(*sim.View) error) error {
	for shown := 1; ; shown++ {
		if err := show(s.Round.View()); err != nil || shown == s.Frames || s.Round.Over() {
			return err
		}
		for left := s.Every; left > 0 && !s.Round.Over(); left-- {
			if err := ctx.Err(); err != nil {
				return err
			}
			s.Round.Step()
		}
	}
}
