// Package rescue is the castaways game for programmed players. It runs the
// same simulation as the keyboard does, and gives a program the same keys.
package rescue

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue/gym"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/overlay"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
)

const (
	turnsPerSecond = 10
	ticksPerTurn   = sim.TicksPerSecond / turnsPerSecond
	framesPerTurn  = replays.FramesPerSecond / turnsPerSecond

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

var seas = []string{standard, sprint, crowded}

var (
	//go:embed kit/player.py
	pythonKit string
	//go:embed kit/player.go
	goKit string
	//go:embed kit/player.c
	cKit string
	//go:embed kit/Player.java
	javaKit string
	//go:embed kit/player.js
	javaScriptKit string
)

// Game returns the rescue game.
func Game() game.Refereed[View, Move] { return rescue{} }

type rescue struct{}

func (rescue) Info() game.Info {
	info := game.Info{
		Game: game.Game{Name: replay.Game, Load: overlay.Over(loadFilm, framesPerTurn), Kits: []game.Kit{
			{Language: "python", File: "player.py", Source: pythonKit},
			{Language: "go", File: "player.go", Source: goKit},
			{Language: "c", File: "player.c", Source: cKit},
			{Language: "java", File: "Player.java", Source: javaKit},
			{Language: "javascript", File: "player.js", Source: javaScriptKit},
			gym.Kit(),
		}},
		Summary:  "boats row castaways to the Asimov; a map may be a rules file",
		MaxSeats: sim.MaxBoats,
		Maps:     seas,
		Options:  options(),
	}
	for _, level := range append(bots.Levels(), bots.Ladder()...) {
		info.Bots = append(info.Bots, string(level))
	}
	return info
}

func (rescue) Load(_ context.Context, setup game.Setup) (game.Map[View, Move], error) {
	if setup.Recorded != nil {
		recorded, err := replay.SetupOf(*setup.Recorded)
		return sea{setup: recorded}, err
	}
	s, err := settingsOf(setup)
	if err != nil {
		return nil, err
	}
	if s.Rules.Passengers.Maximum > maxPassengers {
		problem := fmt.Sprintf("must be at most %d in the arena", maxPassengers)
		return nil, s.Explain(&sim.RuleError{Key: config.MaximumKey, Problem: problem})
	}
	return sea{s.Plan(setup.Seats), s}, nil
}

// settingsOf applies a rules file before the chart, so that the chart overrides it, and a built-in map after.
func settingsOf(setup game.Setup) (config.Settings, error) {
	s := config.Defaults()
	if !slices.Contains(seas, setup.Map) {
		if err := s.ApplyFile(setup.Map); errors.Is(err, fs.ErrNotExist) {
			return s, fmt.Errorf("map %q is neither a rules file nor one of %s", setup.Map, strings.Join(seas, ", "))
		} else if err != nil {
			return s, err
		}
	}
	if err := s.Choose(sim.Mode(setup.Options["mode"]), setup.Options["chart"]); err != nil {
		return s, err
	}
	switch setup.Map {
	case sprint:
		return s.With("map sprint:", config.Assignment{Key: s.Mode.DurationKey(), Value: sprintSeconds})
	case crowded:
		full := float64(s.Rules.Passengers.Maximum)
		return s.With("map crowded:", config.Assignment{Key: config.InitialKey, Value: full})
	}
	return s.With("")
}

func options() []game.Option {
	var modes []string
	for _, mode := range sim.Modes() {
		modes = append(modes, string(mode))
	}
	return []game.Option{
		{Name: "mode", Doc: "the kind of round", Choices: modes, SetBy: "chart", AllowsSolo: true},
		{Name: "chart", Doc: "a chart to play", Choices: chart.Names(), AllowsSolo: true, File: true},
	}
}

func loadFilm(ctx context.Context, path string, progress func(float64)) (*replays.Film, film.Options, error) {
	r, err := replays.Open(ctx, path, progress)
	if err != nil {
		return nil, film.Options{}, err
	}
	r.Forfeits = nil // the arena shows them from the notes, as in every game
	shown, options := replays.NewFilm(r, render.Options{}, lang.New(lang.English))
	return shown, options, nil
}

// sea is what a league's rounds share. Each seed lays out its own reefs, unless a chart does.
type sea struct {
	setup    sim.Setup
	settings config.Settings // to explain a refusal
}

type briefing struct {
	TurnsPerSecond int                `json:"turns_per_second"`
	Rules          map[string]float64 `json:"rules"` // by their keys in a rules file
	Mode           sim.Mode           `json:"mode"`
}

func (s sea) Briefing() any {
	b := briefing{TurnsPerSecond: turnsPerSecond, Rules: map[string]float64{}, Mode: s.setup.Mode}
	for _, c := range s.setup.Rules.Constants() {
		b.Rules[c.Key] = c.Value
	}
	return b
}

func (s sea) NewMatch(seed uint64) (game.Match[View, Move], error) {
	s.setup.Seed = seed
	m, err := newMatch(s.setup)
	if err != nil {
		return nil, s.settings.Explain(err)
	}
	return m, nil
}

func (sea) NewBot(name string, seat game.Seat, seed uint64) game.Bot[View, Move] {
	return bot{bots.New(bots.Level(name), sim.Player(seat), seed)}
}

type bot struct{ *bots.Bot }

func (b bot) Move(view View) Move { return moveOf(b.Command(view.sea)) }
