// Package picture draws a recorded race for the viewer: the track, each car's
// trail, and the nine cells that the next car to move can choose from.
package picture

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

// Frame is one line of a recording: the race at the start, or after a turn.
// The recording's setup is a track.Layout.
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

// NewFilm checks that a recording can be drawn, whatever has been done to it.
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

	pen := art.Pen(shot.Abilities)
	f.drawn = fit(f.track.Bounds(), 1, width, height-1-rules.Seats)
	c := canvas{f.drawn, pen, g}
	c.ground(f.track)
	if seat, ok := race.Turn(); ok {
		c.options(race.View(seat), f.track)
	}
	for seat := range game.Seat(rules.Seats) {
		c.trail(seat, legs(past, seat))
	}
	for seat := range game.Seat(rules.Seats) {
		c.car(seat, race.Cars[seat])
	}

	p := panel{g, pen, race, f.names}
	p.headline(past)
	for seat := range game.Seat(rules.Seats) {
		p.carRow(height-rules.Seats+int(seat), seat)
	}
}

// Locate returns where a cell fell in the last picture.
func (f *Film) Locate(x, y float64) (column, row int) {
	at := f.drawn.spot(track.Vec{X: int(math.Round(x)), Y: int(math.Round(y))})
	return at.X, at.Y
}
