// Package bots is the computer's rivals for the rescue game. A bot sees a
// sim.View and answers with a sim.Command, just as a person does, and like the
// simulation it gives the same answers on every processor.
//
// A few times a second it picks a goal (goal.go), finds the way there
// (route.go), and rehearses the next second to keep off the reefs (helm.go).
package bots

import (
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/sim"
)

// Bot rows one boat for one round.
type Bot struct {
	skill  skill
	player sim.Player
	chance *rand.Rand

	order        order
	nextDecision sim.Tick
	target       sim.PassengerID
	goingHome    bool
	progress     progress
}

// order is what a bot holds to between decisions.
type order struct {
	heading sim.Heading
	oars    sim.Oars
}

// New returns a bot for a seat. The seed varies its reaction time.
func New(level Level, player sim.Player, seed uint64) *Bot {
	return &Bot{skill: level.skill(), player: player, chance: rand.New(rand.NewSource(seed))}
}

// Command returns the order for the next tick. Ask at least ten times a second.
func (b *Bot) Command(view *sim.View) sim.Command {
	boat := &view.Boats[b.player]
	if boat.State == sim.Sunk {
		return sim.Command{}
	}
	if view.Tick >= b.nextDecision {
		s := situation{view, b.player, boat, &view.Boats[b.player.Rival()], &b.skill}
		b.order = s.avoidReefs(b.progress.unstick(s, b.decide(s), b.chance))
		b.nextDecision = view.Tick + sim.Ticks(b.skill.reactionSeconds*(0.75+float64(0.5*b.chance.Float64())))
	}
	return sim.Command{Oars: b.order.oars, Turn: turnToward(boat.Heading, b.order.heading, favouriteTurn(b.player))}
}

// favouriteTurn breaks ties. The seats break them in opposite senses, so that
// each plays the mirror image of the other's game.
func favouriteTurn(player sim.Player) sim.Turn {
	return [...]sim.Turn{sim.Player1: sim.Starboard, sim.Player2: sim.Port}[player]
}

// situation is what one decision is made from.
type situation struct {
	*sim.View
	player      sim.Player
	boat, rival *sim.Boat
	skill       *skill
}
