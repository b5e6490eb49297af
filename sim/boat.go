package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// BoatState is what a boat is busy with.
type BoatState uint8

// The states of a boat.
const (
	Afloat    BoatState = iota
	Unloading           // afloat, and handing people to the Asimov
	Aground             // held by a reef; it may turn
	Sunk                // off the sea, and waiting for a new boat
)

var boatStateNames = []string{"afloat", "unloading", "aground", "sunk"}

// BoatStates lists the states.
func BoatStates() []BoatState { return upTo[BoatState](len(boatStateNames)) }

func (s BoatState) String() string { return nameOf(s, boatStateNames...) }

// SwingTicks is how long a hull is seen to take over one step of its heading.
const SwingTicks = 8

// Boat is a player's boat and score.
type Boat struct {
	Position, Velocity physics.Vec // a sunk boat stays where it went down
	Heading            Heading
	Swing              float64 // headings by which the hull is seen to lag just after a turn; no rule reads it
	Oars               Oars
	State              BoatState
	CanTurn            bool // a turn in the next command will be obeyed
	Safe               bool // from rams: it is new, or was just rammed
	Hull               int
	Aboard             int
	Delivered          int
	Score              int

	Charge    float64 // of the fifth key, which works at 1; 0 in a mode without one
	Sprinting bool    // it rams from any side, and cannot be rammed
	Anchored  bool    // it can unload, but neither row nor pick up
	Captain   bool    // the liner's captain is aboard
	Lives     int     // counting this boat; 0 in a mode without lives
	Out       bool    // it is sunk, and no life is left
}

// stillSpeed, in units/s, is where drag ends, instead of fading for ever.
const stillSpeed = 1e-6

// boat is a player's boat, and all the boats that replace it.
type boat struct {
	player  Player
	body    physics.ID  // means nothing while it is sunk
	wreck   physics.Vec // where it sank
	state   BoatState
	heading Heading
	oars    Oars
	hull    int
	mass    float64     // kept by reweigh
	aboard  []passenger // the last leaves first

	lastTurn      Turn
	anchored      bool
	broughtFull   bool // since it was last empty
	lives         int
	nextLifeScore int

	delivered, score int
	unloadingTicks   Tick // spent on the next person

	// The first tick at which...
	turnsAgain   Tick
	swingEnds    Tick
	actsAgain    Tick
	sprintEnds   Tick // it no longer sprints
	recovers     Tick // it is no longer aground, or sunk
	groundsAgain Tick
	crashesAgain Tick
	rammedAgain  Tick
}

// steer applies a command, the oars' push and the water's drag.
func (w *World) steer(b *boat, command Command) {
	if b.state == Sunk {
		return
	}
	b.oars = min(max(command.Oars, Astern), Ahead)
	if command.Turn != Straight && w.tick >= b.turnsAgain {
		b.lastTurn, b.swingEnds = min(max(command.Turn, Port), Starboard), w.tick+SwingTicks
		b.heading = b.heading.Turned(b.lastTurn)
		b.turnsAgain = w.tick + Ticks(w.rules.Boat.TurnSeconds)
	}
	if command.Action {
		w.act(b)
	}
	if b.state != Aground {
		w.space.SetVelocity(b.body, w.nextVelocity(b))
	}
}

func (w *World) nextVelocity(b *boat) physics.Vec {
	_, velocity := w.space.Motion(b.body)
	water := w.current
	if b.state == Unloading {
		water = w.shipVelocity() // so that it keeps up with a ship that sails
	}
	switch {
	case w.isSprinting(b):
		return b.heading.Vec().Scale(w.rules.Gale.SprintSpeed)
	case b.anchored && velocity.Len() < stillSpeed:
		return physics.Vec{}
	case b.anchored:
		return velocity.Scale(1 - w.rules.Survival.AnchorDragPerSecond/TicksPerSecond)
	case water == physics.Vec{}:
		return w.rules.Boat.rowed(velocity, b.heading, b.oars, b.mass)
	}
	return w.rules.Boat.rowed(velocity.Sub(water), b.heading, b.oars, b.mass).Add(water)
}

// rowed returns a boat's velocity one tick later. Push and drag are forces
// that do not depend on the load, so a heavy boat reaches the same speed as an
// empty one, but takes longer to start and to stop.
func (r *BoatRules) rowed(velocity physics.Vec, heading Heading, oars Oars, mass float64) physics.Vec {
	keel, side := heading.Vec(), heading.Vec().Right()
	goal := keel.Scale(r.CruiseSpeed * float64(oars))
	if oars == Astern {
		goal = goal.Scale(r.AsternShare)
	}
	lag := goal.Sub(velocity)
	if lag.Dot(lag) < stillSpeed*stillSpeed {
		return goal
	}
	along := keel.Scale(lag.Dot(keel) * r.KeelDragPerSecond)
	across := side.Scale(lag.Dot(side) * r.SideDragPerSecond)
	return velocity.Add(along.Add(across).Scale(r.Mass / mass / TicksPerSecond))
}

// mass is infinite while a reef holds the boat.
func (w *World) mass(b *boat) float64 {
	if b.state == Aground {
		return math.Inf(1)
	}
	mass := w.rules.Boat.Mass
	for _, p := range b.aboard {
		mass += w.rules.Passengers.Mass(p.build)
	}
	return mass
}

// reweigh must follow every change of load, and running or coming off aground.
func (w *World) reweigh(b *boat) {
	b.mass = w.mass(b)
	w.space.SetMass(b.body, b.mass)
}

// lower puts a boat on the water.
func (w *World) lower(b *boat, position, velocity physics.Vec) {
	b.state = Afloat
	b.mass = w.mass(b)
	b.body = w.addBody(physics.Body{Position: position, Velocity: velocity, Radius: w.rules.Boat.Radius, Mass: b.mass})
}

// boatOf returns the boat that a body is, or nil.
func (w *World) boatOf(body physics.ID) *boat {
	for i := range w.boats {
		if b := &w.boats[i]; b.body == body && b.state != Sunk {
			return b
		}
	}
	return nil
}

func (w *World) position(b *boat) physics.Vec {
	position, _ := w.motion(b)
	return position
}

func (w *World) motion(b *boat) (position, velocity physics.Vec) {
	if b.state == Sunk {
		return b.wreck, physics.Vec{}
	}
	return w.space.Motion(b.body)
}

func (w *World) viewBoat(b *boat) Boat {
	position, velocity := w.motion(b)
	nextTick := w.tick + 1
	return Boat{
		Position:  position,
		Velocity:  velocity,
		Heading:   b.heading,
		Swing:     float64(-Tick(b.lastTurn)*max(b.swingEnds-nextTick, 0)) / SwingTicks,
		Oars:      b.oars,
		State:     b.state,
		CanTurn:   b.state != Sunk && nextTick >= b.turnsAgain,
		Safe:      b.state != Sunk && nextTick < b.rammedAgain,
		Hull:      b.hull,
		Aboard:    len(b.aboard),
		Delivered: b.delivered,
		Score:     b.score,
		Charge:    w.charge(b),
		Sprinting: w.isSprinting(b),
		Anchored:  b.anchored,
		Captain:   len(b.aboard) > 0 && b.aboard[len(b.aboard)-1].captain,
		Lives:     b.lives,
		Out:       w.isOut(b),
	}
}

// anchorTicks is the least time between dropping the anchor and weighing it, so
// that a key which repeats or bounces does not undo itself at once.
const anchorTicks = TicksPerSecond / 4

// act obeys the fifth key, if the mode has one and it is ready.
func (w *World) act(b *boat) {
	if w.tick < b.actsAgain {
		return
	}
	switch gale := &w.rules.Gale; {
	case w.traits.FifthKey == Anchor:
		b.anchored = !b.anchored
		b.actsAgain = w.tick + anchorTicks
	case w.traits.FifthKey == Sprint && b.state != Aground:
		b.sprintEnds = w.tick + Ticks(gale.SprintSeconds)
		b.actsAgain = w.tick + Ticks(gale.RechargeSeconds)
		w.announce(Sprinted, b, 0, 0)
	}
}

func (w *World) isSprinting(b *boat) bool { return w.tick < b.sprintEnds }

// endSprint follows any hard contact, or the boat would drive on into what it hit.
func (w *World) endSprint(b *boat) { b.sprintEnds = 0 }

// charge returns how far the fifth key is toward working in the next tick, from 0 to 1.
func (w *World) charge(b *boat) float64 {
	var wait Tick
	switch w.traits.FifthKey {
	case NoFifthKey:
		return 0
	case Sprint:
		wait = Ticks(w.rules.Gale.RechargeSeconds)
	case Anchor:
		wait = anchorTicks
	}
	return 1 - float64(max(b.actsAgain-w.tick-1, 0))/float64(wait)
}
