package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// strikeReef grounds, holes or sinks a boat, by the speed of its impact.
func (w *World) strikeReef(b *boat, speed float64) {
	hazards := &w.rules.Hazards
	crash := speed >= hazards.CrashSpeed
	switch {
	case w.tick < b.crashesAgain, !crash && w.tick < b.groundsAgain:
	case !crash:
		w.announce(Grounded, b, 0, 0)
		w.runAground(b)
	default:
		if w.crash(b); b.state != Sunk {
			w.runAground(b)
		}
	}
}

// crash costs a hull point, or the boat. In survival it always costs the boat.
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
	telling := c.Speed > hazards.RamSpeed && byBow && (inSide || w.isSprinting(striker))
	if !telling || !exposed || w.setup.Friendly() {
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
