package sim

import (
	"math"
	"slices"

	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
)

// strikeReef grounds, holes or sinks a boat, by the speed of its impact.
func (w *World) strikeReef(b *boat, speed float64) {
	if w.tick < b.crashesAgain {
		return
	}
	switch {
	case speed >= w.rules.Hazards.CrashSpeed:
		w.crash(b)
		if b.state != Sunk {
			w.runAground(b)
		}
	case w.tick >= b.groundsAgain:
		w.announce(Grounded, b, 0, 0)
		w.runAground(b)
	}
}

// crash costs a hull point, or the boat. In a mode with lives it always costs the boat.
func (w *World) crash(b *boat) {
	if b.hull > 1 && !w.traits.Lives {
		b.hull--
		w.spill(Crashed, b, w.rules.Hazards.SpillShare)
		return
	}
	w.spill(Wrecked, b, 1)
	w.sink(b)
	w.loseLife(b)
}

func (w *World) runAground(b *boat) {
	b.state, b.unloadingTicks = Aground, 0
	b.recovers = w.tick + Ticks(w.rules.Hazards.AgroundSeconds)
	w.space.SetVelocity(b.body, physics.Vec{})
	w.reweigh(b)
}

func (w *World) sink(b *boat) {
	b.wreck = w.position(b)
	b.state, b.oars, b.hull, b.unloadingTicks = Sunk, Rest, 0, 0
	b.anchored, b.broughtFull = false, false
	b.recovers = w.tick + Ticks(w.rules.Hazards.SunkSeconds)
	w.space.Remove(b.body)
}

// refloat floats a boat off its reef, or replaces a sunken one, when it is time.
func (w *World) refloat(b *boat) {
	if w.tick < b.recovers || w.isOut(b) {
		return
	}
	switch b.state {
	case Aground:
		b.state = Afloat
		b.groundsAgain = w.after(w.rules.Hazards.RefloatSeconds)
		w.reweigh(b)
	case Sunk:
		w.relaunch(b)
	}
}

func (w *World) relaunch(b *boat) {
	start := w.setup.start(b.player)
	position, ok := w.nearestFreeWater(start.Position, w.rules.Boat.Radius, b.player.sense())
	if !ok {
		return // and look again next tick
	}
	b.heading, b.hull = start.Heading, start.Hull
	b.crashesAgain = w.after(w.rules.Hazards.NewBoatSafeSeconds)
	b.rammedAgain = b.crashesAgain
	w.lower(b, position, physics.Vec{})
	w.announce(Launched, b, 0, 0)
}

// ram spills the victim's people if the striker's bow has hit its side, or has
// hit it anywhere in a sprint. The bow, the stern and each side are a quarter of
// the way round a boat.
func (w *World) ram(striker, victim *boat, c physics.Contact) {
	const cos45 = math.Sqrt2 / 2
	hazards := &w.rules.Hazards
	byBow := striker.heading.Vec().Dot(c.Normal) > cos45
	inSide := math.Abs(victim.heading.Vec().Dot(c.Normal)) < cos45
	exposed := victim.state != Unloading && w.tick >= victim.rammedAgain && !w.isSprinting(victim)
	hardEnough := c.Speed > hazards.RamSpeed && byBow && (inSide || w.isSprinting(striker))
	if !hardEnough || !exposed || w.setup.Friendly() {
		return
	}
	immuneSeconds := hazards.RamImmuneSeconds
	if w.traits.FifthKey == Sprint {
		immuneSeconds = w.rules.Gale.RamImmuneSeconds
	}
	victim.rammedAgain = w.after(immuneSeconds)
	w.spill(Rammed, victim, hazards.SpillShare).By = striker.player
}

// after returns the first tick that follows this one and a wait.
func (w *World) after(seconds float64) Tick { return w.tick + Ticks(seconds) + 1 }

// spill is someone who has fallen out of a boat, and lands when the tick ends.
type spill struct {
	passenger
	from  physics.Vec
	sense Turn // of the search for free water
}

// spill throws a share of a boat's people overboard, rounded up.
func (w *World) spill(cause EventKind, b *boat, share float64) *Event {
	const roundingError = 1e-9 // 0.28 × 25 comes out just above 7
	people := int(math.Ceil(float64(share*float64(len(b.aboard))) - roundingError))
	staying := len(b.aboard) - people
	for _, p := range b.aboard[staying:] {
		w.overboard = append(w.overboard, spill{p, w.position(b), b.player.sense()})
	}
	b.aboard = b.aboard[:staying]
	w.reweigh(b)
	return w.announce(cause, b, people, -people*w.rules.Rescue.PickUpPoints)
}

// landSpills puts those overboard in the water, drifting away from the accident.
func (w *World) landSpills() {
	landed := 0
	for _, s := range w.overboard {
		position, ok := w.nearestFreeWater(s.from, w.rules.Passengers.Radius, s.sense)
		if !ok {
			break // and look again next tick
		}
		away := position.Sub(s.from)
		velocity := s.velocity(markov.Nearest(away.X, away.Y))
		w.addSwimmer(swimmer{s.passenger, w.after(w.rules.Hazards.SpillSeconds)}, position, velocity)
		landed++
	}
	w.overboard = slices.Delete(w.overboard, 0, landed)
}

// searchRings bounds one search for free water.
const searchRings = 256

// nearestFreeWater finds room for a disc on ever wider rings around a point.
func (w *World) nearestFreeWater(around physics.Vec, radius float64, sense Turn) (physics.Vec, bool) {
	for ring := range searchRings {
		bearing := North
		for range Headings {
			position := around.Add(bearing.Vec().Scale(float64(ring) * radius / 4))
			if w.rules.Sea.holds(Circle{position, radius}) && !w.space.Overlaps(position, radius+clearance) {
				return position, true
			}
			bearing = bearing.Turned(sense)
		}
	}
	return physics.Vec{}, false
}
