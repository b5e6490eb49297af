// Package bots is the computer's rivals for the rescue game. A bot sees a
// sim.View and answers with a sim.Command, just as a person does, and like the
// simulation it gives the same answers on every processor. Every bot plays
// every mode, with any number of boats.
//
// A few times a second it picks a goal (goal.go, target.go), finds the way
// there and rehearses the next second to keep off the reefs (helm.go), and
// decides about the fifth key (action.go). The table in level.go sets the bots apart.
package bots

import (
	"math"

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
	dashing      bool // home, with a first load that would else never get there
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
		b.dashing = boat.Delivered == 0 && boat.Aboard > 0 && (b.dashing || s.hasDawdled())
		if b.dashing {
			s.skill = &dashing
		}
		wish, indulging := b.whims.indulge(s, b.decide(s), b.chance)
		b.order = s.avoidReefs(b.progress.unstick(s, wish, indulging, b.chance))
		b.nextDecision = view.Tick + sim.Ticks(s.skill.reactionSeconds*(0.75+float64(0.5*b.chance.Float64())))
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
	player   sim.Player
	boat     *sim.Boat
	opponent *sim.Boat // the nearest other boat
	skill    *skill
}

// nearestBoat returns the nearest other boat. If there is none, it makes up a sunken one far away.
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

// A boat is stuck when it has had work to do for a while, yet is still close to
// where it was. It then rows toward open water until it is well away, which
// ends any shoving match.
const (
	stuckRange  = 5.5 // units
	stuckTicks  = 3 * sim.TicksPerSecond
	escapeDraws = 6 // headings from which it picks
)

// progress watches for a boat that is getting nowhere.
type progress struct {
	place    physics.Vec
	since    sim.Tick
	escaping bool
	escape   sim.Heading
}

// unstick returns the wish, unless the boat is stuck.
func (p *progress) unstick(s situation, wish order, indulging bool, chance *rand.Rand) order {
	idle := len(s.Passengers)+s.boat.Aboard == 0
	excused := indulging || idle || s.boat.State == sim.Unloading || s.isResting() || s.isBoarding()
	if excused || s.boat.Position.Sub(p.place).Len() > stuckRange {
		*p = progress{place: s.boat.Position, since: s.Tick}
	}
	if s.Tick-p.since > stuckTicks {
		*p = progress{place: s.boat.Position, since: s.Tick, escaping: true, escape: s.wayOut(chance)}
	}
	if p.escaping {
		return order{p.escape, sim.Ahead}
	}
	return wish
}

// isBoarding reports whether people are climbing in from a raft.
func (s situation) isBoarding() bool {
	return len(s.Rafts) > 0 && s.pickedUpWithin(1)
}

// wayOut returns the most open of a few random headings. The best of all would
// be the same every time, and so would its failure.
func (s situation) wayOut(chance *rand.Rand) sim.Heading {
	best, widest := s.boat.Heading, math.Inf(-1)
	for range escapeDraws {
		heading := s.boat.Heading
		for range chance.Intn(sim.Headings) {
			heading = heading.Turned(favouriteTurn(s.player))
		}
		if room := s.roomAt(s.boat.Position.Add(heading.Vec().Scale(stuckRange))); room > widest {
			best, widest = heading, room
		}
	}
	return best
}

// roomAt returns the distance from a point to the nearest thing that stops a boat.
func (s situation) roomAt(point physics.Vec) float64 {
	size := s.Rules.Sea.Size()
	gap := func(c sim.Circle) float64 { return point.Sub(c.Centre).Len() - c.Radius }
	room := min(point.X, point.Y, size.X-point.X, size.Y-point.Y,
		gap(s.Ship), gap(sim.Circle{Centre: s.opponent.Position, Radius: s.Rules.Boat.Radius}))
	for _, reef := range s.Reefs {
		room = min(room, gap(reef))
	}
	return room
}

// meanWakingSeconds is how long a sleepy bot stays awake between two naps.
const meanWakingSeconds = 10

// whims are the habits that take a bot off its work for a while.
type whims struct {
	napStarts, napEnds sim.Tick
	lapEnds            sim.Tick
	wasUnloading       bool
}

// indulge returns the wish, unless a whim has the upper hand.
func (w *whims) indulge(s situation, wish order, chance *rand.Rand) (_ order, indulging bool) {
	if s.skill.napSeconds > 0 && s.Tick >= w.napEnds {
		w.napStarts = s.Tick + sim.Ticks(meanWakingSeconds*2*chance.Float64())
		w.napEnds = w.napStarts + sim.Ticks(s.skill.napSeconds*2*chance.Float64())
	}
	if s.skill.showsOff && w.wasUnloading && s.boat.Aboard == 0 {
		w.lapEnds = s.Tick + sim.Ticks(s.Rules.Boat.TurnSeconds)*sim.Headings
	}
	w.wasUnloading = s.boat.State == sim.Unloading
	switch {
	case w.napStarts <= s.Tick && s.Tick < w.napEnds:
		return order{s.boat.Heading, sim.Rest}, true
	case s.Tick < w.lapEnds:
		return order{(s.boat.Heading + halfCircle) % sim.Headings, sim.Rest}, true
	}
	return wish, false
}
