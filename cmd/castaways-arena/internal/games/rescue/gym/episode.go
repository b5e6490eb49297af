package gym

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// The seats.
const (
	learner = sim.Player1
	rival   = sim.Player2
)

// ticksPerTurn is how often the arena asks a player, and so how often the rival is asked here.
const ticksPerTurn = 6

// episode is one round. Its seed and actions are enough to play it again, so it
// is recorded only if somebody asks.
type episode struct {
	config  *Config
	seed    uint64
	actions []action

	round    *round.Round
	tick     int
	bot      *bots.Bot // nil without a rival
	commands [2]sim.Command
	points   int // rewarded so far
}

func newEpisode(config *Config, seed uint64) (*episode, error) {
	e := &episode{config: config, seed: seed}
	if config.Rival != "" {
		e.bot = bots.New(config.Rival, rival, game.Seat(rival).Seed(seed))
	}
	setup := config.Setup
	setup.Seed = seed
	var err error
	e.round, err = round.New(setup)
	return e, err
}

func (e *episode) step(a action) {
	if e.round.Over() {
		return
	}
	e.actions, e.commands[learner] = append(e.actions, a), a.command()
	for range e.config.TicksPerStep {
		e.hold(learner, e.config.TicksPerStep)
		if e.bot != nil {
			if e.tick%ticksPerTurn == 0 {
				e.commands[rival] = e.bot.Command(e.round.Visible())
			}
			e.hold(rival, ticksPerTurn)
		}
		e.round.Step()
		e.tick++
	}
}

// hold passes on, for one tick, a command that lasts for several. As with a move
// in the arena, its turn waits until the boat can obey and counts once, and its
// fifth key is one tap.
func (e *episode) hold(player sim.Player, ticks int) {
	command := &e.commands[player]
	e.round.Hold(player, *command)
	command.Action = false
	// Usually a command is too brief for a second turn, which saves a view at each tick.
	couldTurnTwice := sim.Tick(ticks) > sim.Ticks(e.config.Setup.Rules.Boat.TurnSeconds)
	if couldTurnTwice && e.round.View().Boats[player].CanTurn {
		command.Turn = sim.Straight
	}
}

// reward returns the points won since it was last called: the learner's, or those of its whole side.
func (e *episode) reward(view *sim.View) int {
	before := e.points
	e.points = view.Boats[learner].Score
	if view.Friendly {
		e.points, _ = view.Totals()
	}
	return e.points - before
}

// save writes the episode so far as a replay.
func (e *episode) save(path string) error {
	again, err := newEpisode(e.config, e.seed)
	if err != nil {
		return err
	}
	recorder, err := replays.Create(path, again.round, e.config.names())
	if err != nil {
		return err
	}
	for _, a := range e.actions {
		again.step(a)
	}
	return recorder.Close()
}
