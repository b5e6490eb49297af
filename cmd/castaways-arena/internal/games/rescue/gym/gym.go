// Package gym lets a learning program row many seas at once. It holds both
// ends of the pipe: Serve, and the Python kit that talks to it.
package gym

import (
	_ "embed"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// Limits on a Config.
const (
	MaxSeas         = 4096
	MaxTicksPerStep = sim.TicksPerSecond
	MaxPassengers   = 1_000_000 // on all seas together
)

// Config is what all the seas share.
type Config struct {
	Setup        sim.Setup  // but for the seed; the learner has the first boat
	Rival        bots.Level // of the second boat, if there is one
	Seas         int
	TicksPerStep int
}

// names returns who rows each boat.
func (c *Config) names() []string { return []string{"learner", string(c.Rival)}[:c.Setup.Boats] }

// An action is a number from 0: oars + 3*turn + 9*fifthKey, where the oars are
// astern, rest or ahead, and the turn is to port, none or to starboard.
const (
	notches    = 3
	keyActions = notches * notches
)

type action int8

func (c *Config) actions() int {
	if c.Setup.Mode.Traits().FifthKey == sim.NoFifthKey {
		return keyActions
	}
	return 2 * keyActions
}

func (a action) command() sim.Command {
	return sim.Command{
		Oars:   sim.Astern + sim.Oars(a%notches),
		Turn:   sim.Port + sim.Turn(a/notches%notches),
		Action: a >= keyActions,
	}
}

var (
	//go:embed kit/castaways_env.py
	environment string
	//go:embed kit/train.py
	trainer string
	//go:embed kit/player_template.py
	playerTemplate string
)

// Kit returns the Gymnasium environments, and a program that learns in them.
func Kit() game.Kit {
	return game.Kit{
		Language: "gym", File: "train.py", Source: trainer, Play: "python3 %s",
		Others: []game.File{
			{Name: "castaways_env.py", Source: environment},
			{Name: "player_template.py", Source: playerTemplate},
		},
	}
}
