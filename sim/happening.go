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

// happeningRow is what a kind of happening does. Any of its functions may be nil.
type happeningRow struct {
	name   string
	dealt  bool // stormy weather brings it in turn with the others
	placed bool // it has a Position

	speed  func(*Rules) float64     // the usual one, if it has a Velocity
	settle func(*World, *Happening) // fills in what was left open, as it is announced
	start  func(*World, *Happening) // at its Start
	run    func(*World, *Happening) // at each tick from its Start to its End, both included
}

// happeningTable has one row for each kind. Dealing one more changes every seed's gale.
var happeningTable = [...]happeningRow{
	IcebergsDrift: {
		name: "icebergs", dealt: true, placed: true, speed: func(r *Rules) float64 { return r.Gale.IcebergSpeed },
		settle: (*World).settleIcebergs, start: (*World).launchIcebergs,
	},
	CurrentRuns: {
		name: "current", dealt: true, speed: func(r *Rules) float64 { return r.Gale.CurrentSpeed },
		settle: (*World).settleCurrent, run: (*World).flow,
	},
	RaftAppears:    {name: "raft", dealt: true, placed: true, settle: (*World).settlePrize, start: (*World).launchRaft},
	CaptainAppears: {name: "captain", placed: true, settle: (*World).settlePrize, start: (*World).dropCaptain},
	FogFalls:       {name: "fog", dealt: true},
	ShipSails:      {name: "ship", dealt: true, placed: true, settle: (*World).settleShip, run: (*World).sail},
	Finale:         {name: "finale", settle: (*World).settleFinale},
}

// HappeningKinds lists the kinds.
func HappeningKinds() []HappeningKind { return upTo[HappeningKind](len(happeningTable)) }

func (k HappeningKind) isKnown() bool { return int(k) < len(happeningTable) }

func (k HappeningKind) String() string {
	if !k.isKnown() {
		return nameOf(k)
	}
	return happeningTable[k].name
}

// HasPosition reports whether a happening of this kind uses its Position.
func (k HappeningKind) HasPosition() bool { return k.isKnown() && happeningTable[k].placed }

// HasVelocity reports whether a happening of this kind uses its Velocity.
func (k HappeningKind) HasVelocity() bool { return k.isKnown() && happeningTable[k].speed != nil }

// UsualSpeed returns how fast a happening of this kind moves unless a chart says otherwise, or 0 if it has no Velocity.
func (k HappeningKind) UsualSpeed(rules *Rules) float64 {
	if !k.HasVelocity() {
		return 0
	}
	return happeningTable[k].speed(rules)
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
	case !h.Kind.isKnown():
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
		w.happenings = append(w.happenings, w.planned[0])
		w.settle(&w.happenings[len(w.happenings)-1])
		w.planned = w.planned[1:]
	}
	w.current = physics.Vec{}
	for i := range w.happenings {
		h := &w.happenings[i]
		row := &happeningTable[h.Kind]
		if row.start != nil && h.Start == w.tick {
			row.start(w, h)
		}
		if row.run != nil && h.Start <= w.tick {
			row.run(w, h)
		}
	}
	w.happenings = slices.DeleteFunc(w.happenings, func(h Happening) bool { return h.End <= w.tick })
	w.driveIcebergs()
	w.clearRafts()
}

// settle fills in what a happening leaves open, as it is announced.
func (w *World) settle(h *Happening) {
	h.Start = max(h.Start, w.tick)
	if settle := happeningTable[h.Kind].settle; settle != nil {
		settle(w, h)
	}
	w.settleEnd(h, w.rules.Gale.HappeningSeconds)
}

// settleEnd gives a happening a length, unless it has an End.
func (w *World) settleEnd(h *Happening, seconds float64) {
	h.End = cmp.Or(h.End, min(h.Start+Ticks(seconds), w.endOfTime()))
}

func (w *World) settleFinale(h *Happening) { h.End = cmp.Or(h.End, w.endOfTime()) }

func (w *World) settlePrize(h *Happening) { h.Position = cmp.Or(h.Position, w.fairSpot()) }

func (w *World) settleCurrent(h *Happening) {
	h.Velocity = cmp.Or(h.Velocity, w.northOrSouth().Scale(w.rules.Gale.CurrentSpeed))
}

func (w *World) flow(h *Happening) {
	if w.tick < h.End {
		w.current, w.lastCurrent = h.Velocity, h.Velocity
	}
}

// endOfTime is the End of a happening that lasts as long as the round.
func (w *World) endOfTime() Tick {
	if len(w.boats) == 0 {
		return untimedTicks + 1
	}
	return w.lastTick + 1
}

// northOrSouth draws a direction that is its own mirror image, and so favours no seat.
func (w *World) northOrSouth() physics.Vec {
	if w.chance.happenings.below(2) == 0 {
		return North.Vec()
	}
	return South.Vec()
}

// dropCaptain puts the liner's captain in the water.
func (w *World) dropCaptain(h *Happening) {
	captain := w.newExtra()
	captain.captain = true
	w.overboard = append(w.overboard, spill{captain, h.Position, Starboard})
}
