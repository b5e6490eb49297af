package sim

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
)

// NewSea returns a calm sea without boats, with its reefs and passengers placed
// from the seed. Rules that are out of range or do not fit give a *RuleError.
func NewSea(rules Rules, seed uint64) (*World, error) { return Start(Setup{Rules: rules, Seed: seed}) }

// NewRound returns such a sea with two boats at their starts.
func NewRound(rules Rules, seed uint64) (*World, error) {
	return Start(Setup{Rules: rules, Seed: seed, Boats: usualBoats})
}

// New returns a calm world that holds the ship and exactly the given bodies,
// with two boats or none. They must lie on the sea, and may touch but not overlap.
func New(rules Rules, seed uint64, scene Scene) (*World, error) {
	if n := len(scene.Boats); n != 0 && (n != usualBoats || rules.Sea.ShipRadius == 0) {
		return nil, cmp.Or(
			rules.Validate(),
			rules.checkReefs(scene.Reefs),
			errors.New("a scene has either no boats, or two boats and the ship"),
		)
	}
	return Start(Setup{Rules: rules, Seed: seed, Scene: &scene})
}

func newWorld(setup Setup, scene Scene) (*World, error) {
	rules, chart := &setup.Rules, setup.chart()
	if err := rules.checkReefs(scene.Reefs); err != nil {
		return nil, err
	}
	bodies := 1 + len(scene.Reefs) + len(scene.Boats) + rules.Passengers.Maximum
	w := &World{state: state{
		setup:    setup,
		rules:    setup.Rules,
		chart:    chart,
		lastTick: rules.lastTick(setup.Mode, chart.Untimed),
		chance:   newStreams(setup.Seed),
		space:    physics.NewWorld(rules.Sea.Size(), Tick(1).Seconds(), bodies),
		swimmers: make([]swimmer, 0, bodies),
		ship:     setup.ship(),
		shipBody: physics.Edge,
	}}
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

// Clone returns an independent world with the same future, for a program that
// wants to try a move before it makes it.
func (w *World) Clone() *World {
	twin := &World{state: w.state}
	twin.space = w.space.Clone()
	twin.boats = slices.Clone(w.boats)
	for i := range twin.boats {
		twin.boats[i].aboard = slices.Clone(w.boats[i].aboard)
	}
	twin.swimmers = slices.Clone(w.swimmers)
	twin.entered = slices.Clone(w.entered)
	twin.overboard = slices.Clone(w.overboard)
	twin.events = slices.Clone(w.events)
	twin.planned = slices.Clone(w.planned)
	twin.happenings = slices.Clone(w.happenings)
	twin.icebergs = slices.Clone(w.icebergs)
	twin.rafts = slices.Clone(w.rafts)
	return twin
}

// noCopy makes go vet report a copy of the struct that holds it.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
