package sim

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
)

// NewSea returns a sea without boats, with its reefs and passengers placed from
// the seed. Rules that are out of range or do not fit give a *RuleError.
func NewSea(rules Rules, seed uint64) (*World, error) { return generate(rules, seed, nil) }

// NewRound returns such a sea with both boats at their starts.
func NewRound(rules Rules, seed uint64) (*World, error) {
	if err := cmp.Or(rules.Validate(), rules.checkStarts()); err != nil {
		return nil, err
	}
	return generate(rules, seed, []Boat{rules.start(Player1), rules.start(Player2)})
}

func generate(rules Rules, seed uint64, boats []Boat) (*World, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	reefs, err := rules.chartReefs(seed)
	if err != nil {
		return nil, err
	}
	w, err := New(rules, seed, Scene{Reefs: reefs, Boats: boats})
	if err != nil {
		return nil, err
	}
	if err := w.scatter(); err != nil {
		return nil, err
	}
	return w, nil
}

// New returns a world that holds the ship and exactly the given bodies. They
// must lie on the sea, and may touch but not overlap.
func New(rules Rules, seed uint64, scene Scene) (*World, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	if err := stageEach("reef", scene.Reefs, rules.Sea.checkReef); err != nil {
		return nil, err
	}
	if err := rules.checkRoom(scene.Reefs); err != nil {
		return nil, err
	}
	bodies := 1 + len(scene.Reefs) + len(scene.Boats) + rules.Passengers.Maximum
	w := &World{
		rules:    rules,
		seed:     seed,
		chance:   newStreams(seed),
		space:    physics.NewWorld(rules.Sea.Size(), Tick(1).Seconds(), bodies),
		swimmers: make([]swimmer, 0, bodies),
		ship:     rules.Sea.ship(),
		shipBody: physics.Edge,
	}
	if w.ship.Radius > 0 {
		w.shipBody = w.addObstacle(w.ship)
	}
	if err := w.stage(scene); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *World) addObstacle(c Circle) physics.ID {
	return w.addBody(physics.Body{Position: c.Centre, Radius: c.Radius, Mass: math.Inf(1)})
}
