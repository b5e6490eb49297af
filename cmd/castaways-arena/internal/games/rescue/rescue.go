// Package rescue is the castaways game for programmed players. It runs the
// same simulation as the keyboard does, and gives a program the same four keys.
package rescue

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const (
	turnsPerSecond = 10
	ticksPerTurn   = sim.TicksPerSecond / turnsPerSecond

	// maxPassengers keeps a turn's message to a size that players can read in time.
	maxPassengers = 2000

	sprintSeconds = 30
)

// The built-in seas. Any other map is a rules file.
const (
	standard = "standard"
	sprint   = "sprint"  // a short round
	crowded  = "crowded" // as full as a standard sea can be
)

var (
	//go:embed kit/player.py
	pythonKit string
	//go:embed kit/player.go
	goKit string
)

// Game returns the rescue game.
func Game() game.Game[View, Move] { return rescue{} }

type rescue struct{}

func (rescue) Info() game.Info {
	info := game.Info{
		Title: game.Title{Name: replay.Game, Watch: watch, Kits: []game.Kit{
			{Language: "python", File: "player.py", Source: pythonKit},
			{Language: "go", File: "player.go", Source: goKit},
		}},
		Summary:  "two boats row castaways to the Asimov; a map may be a rules file",
		MaxSeats: 2,
		Maps:     []string{standard, sprint, crowded},
	}
	for _, level := range bots.Levels() {
		info.Bots = append(info.Bots, string(level))
	}
	return info
}

func (r rescue) Load(_ context.Context, setup game.Setup) (game.Board[View, Move], error) {
	s, err := seaflags.Settings{Rules: sim.DefaultRules()}, error(nil)
	switch setup.Map {
	case standard:
	case sprint:
		s.Rules.Rescue.RoundSeconds = sprintSeconds
	case crowded:
		s.Rules.Passengers.Initial = s.Rules.Passengers.Maximum
	default:
		s, err = seaflags.ReadFile(setup.Map)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("map %q is neither a rules file nor one of %s", setup.Map, strings.Join(r.Info().Maps, ", "))
	case err != nil:
		return nil, err
	case s.Rules.Passengers.Maximum > maxPassengers:
		return nil, s.Explain(&sim.RuleError{Key: "passengers.maximum", Problem: fmt.Sprintf("must be at most %d in the arena", maxPassengers)})
	}
	return sea{s}, nil
}

func watch(ctx context.Context, path string) error {
	round, err := replay.Load(path)
	if err != nil {
		return err
	}
	film, options := round.Film(render.Options{})
	return viewer.Watch(ctx, film, options)
}

// sea is the rules that a league's rounds share. Each seed lays out its own reefs.
type sea struct{ settings seaflags.Settings }

type briefing struct {
	TurnsPerSecond int                `json:"turns_per_second"`
	Rules          map[string]float64 `json:"rules"` // by their keys in a rules file
}

func (s sea) Briefing() any {
	b := briefing{turnsPerSecond, map[string]float64{}}
	for _, c := range s.settings.Rules.Constants() {
		b.Rules[c.Key] = c.Value
	}
	return b
}

func (s sea) NewMatch(seed uint64) (game.Match[View, Move], error) {
	world, err := sim.NewRound(s.settings.Rules, seed)
	if err != nil {
		return nil, s.settings.Explain(err)
	}
	return newRound(world), nil
}

func (sea) NewBot(name string, seat game.Seat, seed uint64) game.Bot[View, Move] {
	return bot{bots.New(bots.Level(name), sim.Player(seat), seed)}
}

type bot struct{ *bots.Bot }

func (b bot) Move(view View) Move { return moveOf(b.Command(view.sea)) }
