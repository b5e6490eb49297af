// Package tanks brings a game after TankSoar to the arena: two to seven tanks
// hunt each other among trees, each knowing only what its sensors tell it.
//
// The rules are in package rules, the built-in players in bots, and what a
// spectator sees in picture.
package tanks

import (
	"context"
	"embed"
	"fmt"
	"path/filepath"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/overlay"
	"github.com/castaways/castaways/cmd/internal/film"
)

const gameName = "tanks"

var (
	//go:embed maps
	builtInMaps embed.FS
	//go:embed kit/player.py
	pythonKit string
	//go:embed kit/player.go
	goKit string
)

// Game returns tanks, for the referee.
func Game() game.Refereed[rules.Sensors, rules.Command] { return tanks{} }

type tanks struct{}

func (tanks) Info() game.Info {
	options := film.Options{FramesPerSecond: turnsPerSecond, Turns: true, Focus: "tank"}
	return game.Info{
		Game: game.Game{
			Name: gameName,
			Load: overlay.Over(game.LoadFrames(gameName, options, newFilm), 1),
			Kits: []game.Kit{
				{Language: "python", File: "player.py", Source: pythonKit},
				{Language: "go", File: "player.go", Source: goKit},
			},
		},
		Summary:  "hunt other tanks by radar, sound and smell; the first to 50 points wins",
		MaxSeats: rules.MaxTanks,
		Maps:     []string{"orchard", "fort", "warren", "meadow"},
		Bots:     []string{"easy", "hard"},
		Options: []game.Option{{
			Name:    "rules",
			Doc:     "play as TankSoar is described, or as its program behaves",
			Choices: []string{"standard", "soar"},
		}},
	}
}

func (tanks) Canonical(c rules.Command) rules.Command { return c.Canonical() }

func (tanks) Load(_ context.Context, setup game.Setup) (game.Map[rules.Sensors, rules.Command], error) {
	if setup.Recorded != nil {
		field, _, err := recordedField(*setup.Recorded)
		return field, err
	}
	drawing, err := board.Load(builtInMaps, setup.Map)
	if err != nil {
		return nil, err
	}
	ground, err := rules.ParseMap(drawing)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setup.Map, err)
	}
	return &battlefield{filepath.Base(setup.Map), ground, setup.Options["rules"], setup.Seats}, nil
}

// battlefield is a map with its rules.
type battlefield struct {
	mapName string
	ground  *rules.Map
	rules   string
	seats   int
}

// briefing leaves out the map, which a tank must discover.
type briefing struct {
	Rules     string `json:"rules"`
	TurnLimit int    `json:"turn_limit"`
}

func (b *battlefield) Briefing() any { return briefing{Rules: b.rules, TurnLimit: rules.TurnLimit} }

func (b *battlefield) variant() rules.Variant {
	if b.rules == "soar" {
		return rules.Soar()
	}
	return rules.Standard()
}

func (b *battlefield) NewMatch(seed uint64) (game.Match[rules.Sensors, rules.Command], error) {
	m := &match{field: b, commands: make([]rules.Command, b.seats)}
	m.world = rules.New(b.ground, b.variant(), b.seats, seed)
	for seat := range game.Seat(b.seats) {
		m.playing = append(m.playing, seat)
	}
	return m, nil
}

func (*battlefield) NewBot(name string, _ game.Seat, _ uint64) game.Bot[rules.Sensors, rules.Command] {
	if name == "hard" {
		return new(bots.Hard)
	}
	return bots.Easy{}
}
