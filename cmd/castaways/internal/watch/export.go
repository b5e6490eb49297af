package watch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/movie"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	gifColumns, gifRows = 120, 31 // the standard sea, cell for cell, and the status row
	gifEvery            = 100 * time.Millisecond
	trueColors          = 1 << 24
)

func (o *options) checkExport() error {
	// Insisting on the ending keeps a slip from overwriting a recording.
	if !strings.EqualFold(filepath.Ext(o.gifPath), ".gif") {
		return cli.Usagef("--export must name a file that ends in .gif, not %q", o.gifPath)
	}
	if o.to < o.from {
		return cli.Usagef("--to must not be earlier than --from, which is %v", o.from)
	}
	return nil
}

func (o *options) export(round *replay.Replay) error {
	if end := round.End(); sim.Ticks(o.from.Seconds()) > end {
		return cli.Usagef("--from must be at most %.4gs, where the recording ends", end.Seconds())
	}
	o.notify(round)
	file, err := os.Create(o.gifPath)
	if err != nil {
		return fmt.Errorf("--export: %w", err)
	}
	film, _ := round.Film(o.look)
	return errors.Join(o.writeGIF(file, film), file.Close())
}

func (o *options) writeGIF(w io.Writer, film viewer.Film) error {
	every := gifEvery.Seconds()
	if o.Flags().Changed("every") {
		every = o.every().Seconds()
	}
	step, last := max(frameAt(every), 1), min(frameAt(o.to.Seconds()), film.Span().End-1)
	first := min(frameAt(o.from.Seconds()), last)
	progress := cli.NewProgress(o.ErrOrStderr(), "Frames", (last-first)/step+1)
	defer progress.Close()

	gif, picture := movie.NewWriter(w, gifColumns, gifRows), grid.New(gifColumns, gifRows)
	for frame := first; frame <= last; frame += step {
		film.Draw(picture, viewer.Shot{Frame: frame, Abilities: terminal.Abilities{Unicode: true, Colors: trueColors}})
		if err := gif.Add(picture, time.Duration(step)*time.Second/replay.FramesPerSecond); err != nil {
			return err
		}
		progress.Add(1)
	}
	return gif.Close()
}

func frameAt(seconds float64) int { return int(seconds*replay.FramesPerSecond + 0.5) }
