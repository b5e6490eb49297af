// Package race joins the vector race to the arena. The game itself is in the
// packages below it: track, rules, bots, adapter and picture.
package race

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/adapter"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/overlay"
	"github.com/castaways/castaways/cmd/internal/film"
)

const name = "race"

// turnsPerSecond is the pace of a replay: each car moves every other turn.
const turnsPerSecond = 4

// The built-in players.
const (
	easy = "easy"
	hard = "hard"
)

//go:embed kit/player.py
var pythonKit string

//go:embed kit/player.go
var goKit string

//go:embed kit/player.pl
var prologKit string

//go:embed kit/player.lisp
var lispKit string

// Game returns the vector race. A move is a cell of the line at first, and
// then an acceleration.
func Game() game.Refereed[rules.View, track.Vec] { return vectorRace{} }

type vectorRace struct{}

func (vectorRace) Info() game.Info {
	options := film.Options{FramesPerSecond: turnsPerSecond, Turns: true}
	return game.Info{
		Game: game.Game{
			Name: name,
			Unit: "moves",
			Kits: []game.Kit{
				{Language: "python", File: "player.py", Source: pythonKit},
				{Language: "go", File: "player.go", Source: goKit},
				{Language: "prolog", File: "player.pl", Source: prologKit},
				{Language: "lisp", File: "player.lisp", Source: lispKit},
			},
			Load: overlay.Over(game.LoadFrames(name, options, picture.NewFilm), 1),
		},
		Summary:       "two cars, one lap, and speed that changes by one a move",
		MaxSeats:      rules.Seats,
		Maps:          track.Names(),
		Bots:          []string{easy, hard},
		NewAdapter:    func(dir string) game.Adapter { return courseAdapter{dir} },
		SlowFirstMove: true,
	}
}

func (vectorRace) Canonical(move track.Vec) track.Vec { return move }

func (vectorRace) Load(ctx context.Context, setup game.Setup) (game.Map[rules.View, track.Vec], error) {
	motions, err := loadTrack(ctx, setup)
	if err != nil {
		return nil, err
	}
	c := &circuit{
		track:     motions.Track,
		guide:     bots.NewGuide(motions),
		slowGuide: bots.NewSlowGuide(motions),
	}
	oddities, err := unlessCancelled(ctx, func() ([]string, error) { return c.oddities(), nil })
	for _, oddity := range oddities {
		setup.Warn(fmt.Sprintf("track %s: %s", setup.Map, oddity))
	}
	return c, err
}

func loadTrack(ctx context.Context, setup game.Setup) (*track.Motions, error) {
	var layout track.Layout
	var err error
	switch {
	case setup.Recorded != nil && setup.Seats != rules.Seats:
		err = fmt.Errorf("a race has %d players, not %d", rules.Seats, setup.Seats)
	case setup.Recorded != nil:
		err = json.Unmarshal(setup.Recorded.Setup, &layout)
	case adapter.Knows(setup.Map):
		layout, err = adapter.Track(ctx, setup)
	default:
		return unlessCancelled(ctx, func() (*track.Motions, error) { return track.Load(setup.Map) })
	}
	var motions *track.Motions
	if err == nil {
		motions, err = unlessCancelled(ctx, func() (*track.Motions, error) { return track.Explore(layout) })
	}
	if err != nil {
		return nil, fmt.Errorf("track %s: %w", setup.Map, err)
	}
	return motions, nil
}

// unlessCancelled lets Ctrl-C cut short the wait for a search, which takes many
// seconds on a large track. The search holds only memory, and ends by itself.
func unlessCancelled[T any](ctx context.Context, search func() (T, error)) (T, error) {
	var found, none T
	done := make(chan error, 1)
	go func() {
		var err error
		found, err = search()
		done <- err
	}()
	select {
	case err := <-done:
		return found, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// circuit is a track, with what all the races on it share.
type circuit struct {
	track            *track.Track
	guide, slowGuide *bots.Guide
}

// oddities lists what is legal in the track, but unlikely to be meant.
func (c *circuit) oddities() []string {
	var oddities []string
	if !c.track.LineOnAxis() {
		oddities = append(oddities, "the line does not lie on one half-axis, so a lap ends not there "+
			"but where a car comes back into the quadrant that it started in")
	}
	if lap := c.guide.ShortestLap(); !lap.Possible() {
		oddities = append(oddities, "no car can finish: the road does not go round the origin")
	} else if int(lap.Moves) > c.track.Limit {
		const tooShort = "no car can finish: the shortest lap takes %d moves, and the limit is %d"
		oddities = append(oddities, fmt.Sprintf(tooShort, lap.Moves, c.track.Limit))
	}
	return oddities
}

func (c *circuit) Briefing() any { return c.track.Layout }

func (c *circuit) NewMatch(uint64) (game.Match[rules.View, track.Vec], error) {
	return &match{Race: rules.New(c.track)}, nil
}

func (c *circuit) NewBot(name string, _ game.Seat, seed uint64) game.Bot[rules.View, track.Vec] {
	if name == hard {
		return bots.NewHard(c.guide, seed)
	}
	return bots.NewEasy(c.slowGuide, seed)
}

// courseAdapter runs Prolog and Lisp players that were written for the courses' own referees.
type courseAdapter struct{ dir string }

func (c courseAdapter) Adapt(source string) (*game.Adapted, error) {
	if !adapter.Knows(source) {
		return nil, nil
	}
	return adapter.Player(c.dir, source)
}
