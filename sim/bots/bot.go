// Package bots is the computer's rivals for the rescue game. A bot sees a
// sim.View and answers with a sim.Command, just as a person does, and like the
// simulation it gives the same answers on every processor. Every bot plays
// every mode, with any number of boats.
//
// A few times a second it picks a goal (goal.go), finds the way there
// (route.go), rehearses the next second to keep off the reefs (helm.go), and
// decides about the fifth key (action.go).
package bots

import (
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Bot rows one boat for one round. It is a round.Pilot.
type Bot struct {
	skill  skill
	player sim.Player
	chance *rand.Rand

	order        order
	nextDecision sim.Tick
	errand       errand
	target       sim.PassengerID
	goingHome    bool
	progress     progress
	whims        whims
}

// order is what a bot holds to between decisions.
type order struct {
	heading sim.Heading
	oars    sim.Oars
}

// New returns a bot for a seat. The seed varies its reaction times, its whims and its form.
func New(level Level, player sim.Player, seed uint64) *Bot {
	// The two sides of the sea share a stream, so that they play mirror images of each other.
	pair := uint64(player / 2)
	chance := rand.New(rand.NewSource(seed + pair<<32))
	return &Bot{skill: level.character().onTheDay(seed), player: player, chance: chance}
}

// Command returns the order for the next tick. Ask at least ten times a second.
// If its boat is sunk, or the view has none for its seat, the order is to do nothing.
func (b *Bot) Command(view *sim.View) sim.Command {
	if b.player < 0 || int(b.player) >= len(view.Boats) || view.Boats[b.player].State == sim.Sunk {
		return sim.Command{}
	}
	boat := &view.Boats[b.player]
	action := false
	if view.Tick >= b.nextDecision {
		s := situation{view, b.player, boat, nearestBoat(view, b.player), &b.skill}
		wish, indulging := b.whims.indulge(s, b.decide(s), b.chance)
		b.order = s.avoidReefs(b.progress.unstick(s, wish, indulging, b.chance))
		b.nextDecision = view.Tick + sim.Ticks(b.skill.reactionSeconds*(0.75+float64(0.5*b.chance.Float64())))
		action = boat.Charge == 1 && !indulging && b.wantsAction(s)
	}
	turn := turnToward(boat.Heading, b.order.heading, favouriteTurn(b.player))
	return sim.Command{Oars: b.order.oars, Turn: turn, Action: action}
}

// favouriteTurn breaks ties. The west and the east break them in opposite
// senses, so that each plays the mirror image of the other's game.
func favouriteTurn(player sim.Player) sim.Turn {
	if player%2 == 0 {
		return sim.Starboard
	}
	return sim.Port
}

// situation is what one decision is made from.
type situation struct {
	*sim.View
	player      sim.Player
	boat, rival *sim.Boat // the rival is the nearest other boat
	skill       *skill
}

// nearestBoat returns, for one who rows alone, a sunken boat far away.
func nearestBoat(view *sim.View, player sim.Player) *sim.Boat {
	var nearest *sim.Boat
	from := view.Boats[player].Position
	for i := range view.Boats {
		other := &view.Boats[i]
		if sim.Player(i) == player || other.Out {
			continue
		}
		if nearest == nil || other.Position.Sub(from).Len() < nearest.Position.Sub(from).Len() {
			nearest = other
		}
	}
	if nearest == nil {
		return &sim.Boat{State: sim.Sunk, Position: physics.Vec{X: -1e6}}
	}
	return nearest
}
