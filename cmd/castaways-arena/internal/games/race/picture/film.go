// Package picture draws a recorded race for the viewer: the track, each car's
// trail, and the nine cells that the next car to move can choose from.
package picture

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

// Frame is one line of a replay: the race at the start, or after a turn.
// The replay's setup is a track.Layout.
type Frame struct {
	Cars   [rules.Seats]rules.Car `json:"cars"`
	Reason string                 `json:"reason,omitempty"` // why a player forfeited in this turn
}

// ReplayLimits implements film.Limited.
func (Frame) ReplayLimits() film.Limits {
	return film.Limits{Frames: 1 + rules.Seats*(track.MaxLimit+1), Bytes: 16 << 20, FrameBytes: 64 << 10}
}

// Oversized implements film.Bounded. Only the frame of a forfeit has a reason.
func (f Frame) Oversized() bool {
	forfeited := func(car rules.Car) bool { return car.Status == rules.Forfeited }
	return f.Reason != "" && !slices.ContainsFunc(f.Cars[:], forfeited)
}

// Film is a recorded race.
type Film struct {
	track  *track.Track
	names  []string
	frames []Frame
	drawn  projection // in the last picture
}

// NewFilm checks that a replay can be drawn, whatever has been done to it.
func NewFilm(r film.Replay[Frame]) (*Film, error) {
	var layout track.Layout
	if err := json.Unmarshal(r.Setup, &layout); err != nil {
		return nil, fmt.Errorf("its track is damaged: %w", err)
	}
	t, err := track.New(layout)
	if err != nil {
		return nil, fmt.Errorf("its track is damaged: %w", err)
	}
	if len(r.Players) != rules.Seats {
		return nil, fmt.Errorf("it names %d players, but a race has %d", len(r.Players), rules.Seats)
	}
	if turns := rules.Seats * (t.Limit + 1); len(r.Frames) > 1+turns {
		return nil, fmt.Errorf("it has %d frames, but its track allows only %d turns", len(r.Frames), turns)
	}
	for i, frame := range r.Frames {
		for seat, car := range frame.Cars {
			if !plausible(car, t) {
				return nil, fmt.Errorf("frame %d is damaged: no race leaves car %d as it is there", i+1, seat+1)
			}
		}
	}
	return &Film{track: t, names: r.Players, frames: r.Frames}, nil
}

func plausible(car rules.Car, t *track.Track) bool {
	inPits := []rules.Status{rules.Waiting, rules.Crashed, rules.Collided, rules.Forfeited}
	placed := car.OnTrack() && t.Surface(car.Position) == track.Road ||
		slices.Contains(inPits, car.Status) && car.Position == track.Vec{}
	return placed && car.Velocity.Within(track.TopSpeed(2*track.MaxReach)) && car.Acceleration.Within(1)
}

// Span implements film.Film.
func (f *Film) Span() film.Span { return film.Span{End: len(f.frames)} }

// Draw implements film.Film: a headline, the track, and a row for each car.
func (f *Film) Draw(g *grid.Grid, shot film.Shot) {
	width, height := g.Size()
	past := f.frames[:shot.Frame+1]
	race := rules.Race{Track: f.track, Cars: past[shot.Frame].Cars}

	can := shot.Abilities
	f.drawn = fit(f.track.Bounds(), 1, width, height-1-rules.Seats)
	onTrack := painter{f.drawn, can, g}
	onTrack.ground(f.track)
	if seat, ok := race.Turn(); ok {
		onTrack.options(race.View(seat), f.track)
	}
	for seat := range rules.Seats {
		onTrack.trail(seat, legs(past, seat))
	}
	for seat := range rules.Seats {
		onTrack.car(seat, race.Cars[seat])
	}

	p := panel{g, can, race, f.names}
	p.headline(past)
	for seat := range rules.Seats {
		p.carRow(height-rules.Seats+seat, seat)
	}
}

// Board implements film.Scored. A race counts moves, each of which is a turn of both cars.
func (f *Film) Board(frame int) film.Board {
	race := rules.Race{Track: f.track, Cars: f.frames[frame].Cars}
	board := film.Board{Clock: clock(race)}
	for seat, car := range race.Cars {
		text := fmt.Sprintf("%d%%", int(100*lapShare(car)))
		switch car.Status {
		case rules.Finished:
			text = "finished"
		case rules.Crashed, rules.Collided, rules.Forfeited:
			text = "out"
		}
		board.Scores = append(board.Scores, film.Score{Name: f.names[seat], Color: carColors[seat], Text: text})
	}
	return board
}

// Locate returns where a cell fell in the last picture.
func (f *Film) Locate(x, y float64) (column, row int) {
	at := f.drawn.spot(track.Vec{X: int(math.Round(x)), Y: int(math.Round(y))})
	return at.X, at.Y
}

// projection lays a track over part of the screen. It counts in pixels, which
// are square: one column wide and half a row high.
type projection struct {
	area    image.Rectangle // in columns and rows
	corner  image.Point     // the pixel at which topLeft begins
	topLeft track.Vec
	zoom    int // pixels a cell: 1, or even so that a cell fills whole rows
	shrink  int // cells a pixel; above 1 only if zoom is 1
}

// fit returns the largest projection that shows all of bounds, in the middle
// of an area that starts at the given row.
func fit(bounds track.Box, top, columns, rows int) projection {
	p := projection{area: grid.Rect(0, top, columns, rows), topLeft: track.Vec{X: bounds.Min.X, Y: bounds.Max.Y}}
	width, height := bounds.Width(), bounds.Height()
	p.zoom = max(1, min(columns/width, 2*rows/height)/2*2)
	p.shrink = max((width-1)/columns, (height-1)/(2*rows)) + 1
	p.corner.X = (columns - width*p.zoom/p.shrink) / 2
	p.corner.Y = 2 * (top + (2*rows-height*p.zoom/p.shrink)/4)
	return p
}

// pixel returns the top left pixel of a cell.
func (p projection) pixel(cell track.Vec) image.Point {
	return p.corner.Add(image.Pt(cell.X-p.topLeft.X, p.topLeft.Y-cell.Y).Mul(p.zoom).Div(p.shrink))
}

// square returns all the pixels of a cell.
func (p projection) square(cell track.Vec) image.Rectangle {
	corner := p.pixel(cell)
	return grid.Rect(corner.X, corner.Y, p.zoom, p.zoom)
}

// spot returns the column and row at, or just before, the middle of a cell.
func (p projection) spot(cell track.Vec) image.Point {
	middle := p.pixel(cell).Add(image.Pt(p.zoom-1, p.zoom-1).Div(2))
	return image.Pt(middle.X, middle.Y/2)
}

// nearestShown brings a column and row into the area.
func (p projection) nearestShown(at image.Point) image.Point {
	return image.Pt(max(p.area.Min.X, min(at.X, p.area.Max.X-1)), max(p.area.Min.Y, min(at.Y, p.area.Max.Y-1)))
}

// dot returns the Braille dot just before the middle of a cell. A pixel is two dots each way.
func (p projection) dot(cell track.Vec) image.Point {
	return p.pixel(cell).Mul(2).Add(image.Pt(p.zoom-1, p.zoom-1))
}
