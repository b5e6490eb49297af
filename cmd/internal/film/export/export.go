// Package export writes any game's film as an animated GIF, or for a browser.
package export

import (
	"cmp"
	"context"
	"image"
	"io"
	"iter"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

const (
	columns, rows = 120, 31 // the standard sea, cell for cell, and the status row

	gifEvery   = time.Second / 10
	pageEvery  = time.Second / 15
	endingTime = 3 * time.Second
)

// Clip is a film, or a stretch of one.
type Clip struct {
	Film    film.Film
	Options film.Options
	Title   string // of a page

	From, To time.Duration // at normal speed; see Whole
	Every    time.Duration // between pictures; zero for what suits the format
	Notes    bool          // show what programmed players said for their authors

	// Ending, if there is one, draws over the film's last frame, which then ends the clip.
	Ending   func(*grid.Grid, film.Shot)
	Progress io.Writer // may be nil
}

// Whole returns a clip of all of a film.
func Whole(shown film.Film, options film.Options) Clip {
	return Clip{Film: shown, Options: options, To: math.MaxInt64}
}

// Length returns how long the whole film is.
func (c Clip) Length() time.Duration { return c.duration(c.Film.Span().End - 1) }

// Check refuses the flags of an export whose path names no format, or that ends before it starts.
func Check(path string, from, to time.Duration) error {
	if !isGIF(path) && !strings.EqualFold(filepath.Ext(path), ".html") {
		return cli.Usagef("--export must name a file that ends in .gif or .html, not %q", path)
	}
	if to < from {
		return cli.Usagef("--to must not be earlier than --from, which is %v", from)
	}
	return nil
}

func isGIF(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") }

// Save writes a GIF or a page, as the path ends. It replaces only an older
// export, and that only once the new one is whole. A GIF renames the players whose names it cannot write.
func (c Clip) Save(ctx context.Context, path string) error {
	kind, write := PageKind(), c.writePage
	if isGIF(path) {
		kind, write = files.Kind{Name: "a GIF", Is: files.StartsWith("GIF8")}, c.writeGIF
	}
	file, err := files.Create(path, kind)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(ctx, file); err != nil {
		return err
	}
	return file.Commit()
}

func (c Clip) writeGIF(ctx context.Context, w io.Writer) error {
	replaceUnwritable(c.Options.Names)
	gif, step := gifWriter{out: w}, c.step(gifEvery)
	for picture, moment := range c.pictures(step, gif.camera.Cell()) {
		shown := c.duration(step)
		if moment.isEnding {
			shown = endingTime
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := gif.add(picture, shown); err != nil {
			return err
		}
	}
	return gif.close()
}

// step returns how many frames lie between pictures. No turn is left out unless the user asks.
func (c Clip) step(usual time.Duration) int {
	if c.Options.Turns && c.Every == 0 {
		return 1
	}
	return max(c.frameAt(cmp.Or(c.Every, usual)), 1)
}

func (c Clip) frameAt(t time.Duration) int {
	return int(min(math.Round(t.Seconds()*c.Options.FramesPerSecond), math.MaxInt32))
}

func (c Clip) duration(frames int) time.Duration {
	return time.Duration(float64(frames) * float64(time.Second) / c.Options.FramesPerSecond)
}

// stretch returns the clip's first and last frames.
func (c Clip) stretch() (first, last int) {
	last = min(c.frameAt(c.To), c.Film.Span().End-1)
	return min(c.frameAt(c.From), last), last
}

// moment says what a picture shows.
type moment struct {
	frame    int
	isEnding bool
}

// pictures yields one grid again and again, with images for cells of a size.
func (c Clip) pictures(step int, cell image.Point) iter.Seq2[*grid.Grid, moment] {
	return func(yield func(*grid.Grid, moment) bool) {
		picture := new(grid.Grid)
		shot := film.Shot{Abilities: tui.Abilities{Unicode: true, Colors: tui.TrueColors, Cell: cell}}
		if c.Notes {
			shot.Notes = film.BriefNotes
		}
		draw := func(frame int) *grid.Grid {
			shot.Frame = frame
			picture.Reset(columns, rows)
			c.Film.Draw(picture, shot)
			return picture
		}
		first, last := c.stretch()
		progress := cli.NewProgress(cmp.Or(c.Progress, io.Discard), "Frames", (last-first)/step+1)
		defer progress.Close()
		for frame := first; frame <= last; frame += step {
			if !yield(draw(frame), moment{frame, false}) {
				return
			}
			progress.Add(1)
		}
		if c.Ending != nil {
			draw(c.Film.Span().End - 1)
			c.Ending(picture, shot)
			yield(picture, moment{shot.Frame, true})
		}
	}
}

// AsItEnds is an Ending for a film whose last frame shows the result by itself.
func AsItEnds(*grid.Grid, film.Shot) {}
