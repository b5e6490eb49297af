package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// NewRound returns a calm round for two boats. It is short for Start.
func NewRound(rules Rules, seed uint64) (*World, error) {
	return Start(Setup{Rules: rules, Seed: seed, Boats: usualBoats})
}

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

// noCopy makes go vet report a copy of the struct that holds it.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
