package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/castaways/castaways/physics"
)

// HappeningKind says what befalls the whole sea.
type HappeningKind uint8

// The kinds of happening.
const (
	IcebergsDrift  HappeningKind = iota // one from Position with Velocity, and its mirror image
	CurrentRuns                         // the water moves with Velocity
	RaftAppears                         // at Position, with people who board only a slow boat
	CaptainAppears                      // at Position; he is worth much, and stays until he is delivered
	FogFalls                            // see View.Hidden
	ShipSails                           // the Asimov makes for Position, and stays there
	Finale                              // points count more
)

// HappeningKinds lists the kinds.
func HappeningKinds() []HappeningKind {
	return []HappeningKind{IcebergsDrift, CurrentRuns, RaftAppears, CaptainAppears, FogFalls, ShipSails, Finale}
}

func (k HappeningKind) String() string {
	return nameOf(k, "icebergs", "current", "raft", "captain", "fog", "ship", "finale")
}

// Happening is something that befalls the sea from Start until just before End.
// It is in the View from a few seconds earlier, as a warning.
//
// A Chart needs only Kind and Start: where End, Position or Velocity is zero,
// the world chooses as it would in a gale.
type Happening struct {
	Kind       HappeningKind
	Start, End Tick
	Position   physics.Vec
	Velocity   physics.Vec
}

// Running reports whether a kind of happening has started and not yet ended.
func (v *View) Running(kind HappeningKind) bool { return isRunning(v.Happenings, kind, v.Tick) }

func isRunning(happenings []Happening, kind HappeningKind, now Tick) bool {
	for i := range happenings {
		if h := &happenings[i]; h.Kind == kind && h.Start <= now {
			return true
		}
	}
	return false
}

// Hidden reports whether fog covers a point: it lies beyond every boat's lantern.
// A View holds the passengers there all the same; players must not be shown them.
func (v *View) Hidden(point physics.Vec) bool {
	if !v.Running(FogFalls) {
		return false
	}
	reach := v.Rules.Gale.LanternRange
	for i := range v.Boats {
		if offset := point.Sub(v.Boats[i].Position); offset.Dot(offset) <= reach*reach && !v.Boats[i].Out {
			return false
		}
	}
	return true
}

// maxHappeningSpeed is in units/s.
const maxHappeningSpeed = 20

// checkHappening is written so that NaN fails it.
func (s *SeaRules) checkHappening(h Happening) error {
	possible := h.Velocity.Len() <= maxHappeningSpeed
	switch {
	case h.Kind > Finale:
		return errors.New("is of no known kind")
	case h.Start < 0 || h.Start > untimedTicks || h.End != 0 && h.End <= h.Start:
		return errors.New("must start within an hour, and end after it starts")
	case !s.holds(Circle{Centre: h.Position}):
		return errors.New("is not on the sea")
	case !possible:
		return fmt.Errorf("is faster than %d units/s", maxHappeningSpeed)
	}
	return nil
}

// runHappenings announces, starts and ends whatever is due.
func (w *World) runHappenings() {
	if len(w.planned)+len(w.happenings) == 0 {
		return // icebergs, rafts and the current end with their happenings
	}
	for len(w.planned) > 0 && w.planned[0].Start-Ticks(w.rules.Gale.WarningSeconds) <= w.tick {
		w.happenings = append(w.happenings, w.settle(w.planned[0]))
		w.planned = w.planned[1:]
	}
	w.current = physics.Vec{}
	for i := range w.happenings {
		if h := &w.happenings[i]; h.Start <= w.tick {
			w.run(h)
		}
	}
	w.happenings = slices.DeleteFunc(w.happenings, func(h Happening) bool { return h.End <= w.tick })
	w.driveIcebergs()
	w.clearRafts()
}

// settle fills in what a happening leaves open, as it is announced.
func (w *World) settle(h Happening) Happening {
	rules := &w.rules.Gale
	h.Start = max(h.Start, w.tick)
	seconds := rules.HappeningSeconds
	var position, velocity physics.Vec
	switch h.Kind {
	case IcebergsDrift:
		position, velocity = w.icebergCourse()
	case CurrentRuns:
		velocity = w.northOrSouth().Scale(rules.CurrentSpeed)
	case RaftAppears, CaptainAppears:
		position = w.fairSpot()
	case ShipSails:
		h.Position = w.shipDestination(h.Position)
		seconds = max(seconds, h.Position.Sub(w.ship.Centre).Len()/rules.ShipSpeed+1)
	case Finale:
		seconds = w.endOfTime().Seconds()
	}
	h.End = cmp.Or(h.End, min(h.Start+Ticks(seconds), w.endOfTime()))
	h.Position, h.Velocity = cmp.Or(h.Position, position), cmp.Or(h.Velocity, velocity)
	return h
}

// endOfTime is the End of a happening that lasts as long as the round.
func (w *World) endOfTime() Tick {
	if len(w.boats) == 0 {
		return untimedTicks + 1
	}
	return w.lastTick + 1
}

// run does a happening's work for one tick, from its Start up to its End.
func (w *World) run(h *Happening) {
	starts := h.Start == w.tick
	switch {
	case h.Kind == IcebergsDrift && starts:
		w.launchIcebergs(h)
	case h.Kind == RaftAppears && starts:
		w.launchRaft(h)
	case h.Kind == CaptainAppears && starts:
		w.dropCaptain(h.Position)
	case h.Kind == CurrentRuns && w.tick < h.End:
		w.current, w.lastCurrent = h.Velocity, h.Velocity
	case h.Kind == ShipSails:
		w.sail(h)
	}
}

// northOrSouth draws a direction that is its own mirror image, and so favours no seat.
func (w *World) northOrSouth() physics.Vec {
	if w.chance.happenings.below(2) == 0 {
		return North.Vec()
	}
	return South.Vec()
}
