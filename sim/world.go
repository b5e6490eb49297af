// Package sim is the rescue game: a sea of drifting passengers, its reefs, the
// freighter Asimov, up to four boats and the score.
//
// A World comes from Start, advances one fixed tick at a time, by Step, and
// is seen through a View. It has no clock and does no I/O. The same Setup and
// commands give the same bits on every processor.
package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// World is a sea, with or without a round being played on it. It must not be copied.
type World struct {
	_ noCopy

	setup  Setup
	rules  Rules
	chart  Chart
	traits Traits
	chance streams
	space  *physics.World

	tick, lastTick Tick
	endedEarly     bool

	ship     Circle
	shipBody physics.ID
	reefs    []Circle
	boats    []boat // by Player

	swimmers  []swimmer    // by body; the zero swimmer where that is no passenger
	entered   []physics.ID // bodies that came into the water in this step
	atSea     int
	expected  int     // arrivals and replacements that wait for a free spot
	overboard []spill // people on their way to the water
	lastID    PassengerID

	planned     []Happening // not yet announced, soonest first
	happenings  []Happening // announced or running
	icebergs    []iceberg
	rafts       []raft
	current     physics.Vec
	lastCurrent physics.Vec // a swimmer keeps moving with it until their next draw

	events []Event
	tally  Tally
}

// noCopy makes go vet report a copy of the struct that holds it.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

func newWorld(setup Setup, scene Scene) (*World, error) {
	rules, chart := &setup.Rules, setup.chart()
	if err := rules.checkReefs(scene.Reefs); err != nil {
		return nil, err
	}
	bodies := 1 + len(scene.Reefs) + len(scene.Boats) + rules.Passengers.Maximum
	w := &World{
		traits:   setup.Mode.Traits(),
		setup:    setup,
		rules:    setup.Rules,
		chart:    chart,
		lastTick: rules.lastTick(setup.Mode, chart.Untimed),
		chance:   newStreams(setup.Seed),
		space:    physics.NewWorld(rules.Sea.Size(), Tick(1).Seconds(), bodies),
		swimmers: make([]swimmer, 0, bodies),
		ship:     setup.ship(),
		shipBody: physics.Edge,
	}
	if w.ship.Radius > 0 {
		w.shipBody = w.addObstacle(w.ship)
	}
	if err := w.place(scene); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *World) addObstacle(c Circle) physics.ID {
	return w.addBody(physics.Body{Position: c.Centre, Radius: c.Radius, Mass: math.Inf(1)})
}

// Step advances the world by one tick. After the end of a round it does nothing.
func (w *World) Step(commands Commands) {
	if w.Over() {
		return
	}
	w.tick++
	w.entered = w.entered[:0]
	w.forgetOldEvents()
	w.runHappenings()
	for i := range w.boats {
		w.steer(&w.boats[i], commands[i])
	}
	w.space.Step(w.touch)
	w.followShip()
	w.landSpills()
	for i := range w.boats {
		w.refloat(&w.boats[i])
		w.unload(&w.boats[i])
	}
	w.winLives()
	w.boardFromRafts()
	w.drift()
	w.admitArrivals()
	w.endedEarly = w.isGoalMet() || w.isDecidedByLives()
}

// Over reports whether the round has ended. A sea without boats never does.
func (w *World) Over() bool { return len(w.boats) > 0 && (w.tick >= w.lastTick || w.endedEarly) }

func (w *World) isGoalMet() bool {
	delivered := 0
	for i := range w.boats {
		delivered += w.boats[i].delivered
	}
	return w.chart.Goal > 0 && delivered >= w.chart.Goal
}

// touch decides what a contact means. Whatever it leaves alone, bounces.
func (w *World) touch(c physics.Contact) {
	if w.boatOf(c.B) != nil {
		c = reversed(c)
	}
	boat, other := w.boatOf(c.A), w.boatOf(c.B)
	switch {
	case boat == nil:
		w.touchAdrift(c)
	case w.isPassenger(c.B):
		w.pickUp(boat, c.B)
	case other != nil:
		w.ram(boat, other, c)
		w.ram(other, boat, reversed(c))
		w.endSprint(boat)
		w.endSprint(other)
	default:
		w.touchObstacle(boat, c)
		w.endSprint(boat)
	}
}

func (w *World) touchObstacle(b *boat, c physics.Contact) {
	if c.B == physics.Edge {
		return
	}
	switch {
	case c.B == w.shipBody, w.isRaft(c.B):
		w.dock(b, c)
	case w.isIceberg(c.B):
		w.strikeIceberg(b, c.Speed)
	default:
		w.strikeReef(b, c.Speed)
	}
}

func reversed(c physics.Contact) physics.Contact {
	return physics.Contact{A: c.B, B: c.A, Normal: c.Normal.Scale(-1), Speed: c.Speed}
}
