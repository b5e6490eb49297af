// Package round runs a round of the rescue game: each tick it asks every seat's
// pilot for a command, steps the world, and tells the observers. It knows
// nothing of time, keys or files, so a screen, a server, a test and a learning
// program all drive it alike.
package round

import (
	"fmt"

	"github.com/castaways/castaways/sim"
)

// Pilot rows one boat: a bot, a person's keyboard, a program or a replay.
type Pilot interface {
	// Command returns the order for the next tick. It must neither change the view nor keep it.
	Command(view *sim.View) sim.Command
}

// PilotFunc makes a function a Pilot.
type PilotFunc func(view *sim.View) sim.Command

// Command calls f.
func (f PilotFunc) Command(view *sim.View) sim.Command { return f(view) }

// Step is one tick, as an observer is told it. Its memory is reused for the next.
type Step struct {
	Commands []sim.Command // by player
	View     *sim.View     // of the world after them, with nothing hidden
	Events   []sim.Event   // of this tick alone
}

// Observer follows a round: a recorder, a statistic, a check.
type Observer interface {
	Observe(step Step)
}

// ObserverFunc makes a function an Observer.
type ObserverFunc func(step Step)

// Observe calls f.
func (f ObserverFunc) Observe(step Step) { f(step) }

// Round is a world with its pilots and observers.
type Round struct {
	world     *sim.World
	pilots    []Pilot // by player
	commands  sim.Commands
	observers []Observer

	// A view costs as much as a step, so each is taken only when somebody looks.
	view, visible               sim.View
	viewIsFresh, visibleIsFresh bool
	unhidden                    []sim.Passenger // visible's own memory
}

// New starts a round with pilots in seat order. A boat whose pilot is nil or missing drifts.
func New(setup sim.Setup, pilots ...Pilot) (*Round, error) {
	world, err := sim.Start(setup)
	if err != nil {
		return nil, err
	}
	boats := world.Setup().Boats
	if len(pilots) > boats {
		return nil, fmt.Errorf("more pilots (%d) than boats (%d)", len(pilots), boats)
	}
	r := &Round{world: world, pilots: make([]Pilot, boats)}
	copy(r.pilots, pilots)
	return r, nil
}

// Setup returns what the round started from.
func (r *Round) Setup() sim.Setup { return r.world.Setup() }

// SetPilot hands a boat to another pilot, or with nil to none. The player must have a boat.
func (r *Round) SetPilot(player sim.Player, pilot Pilot) {
	r.pilots[player], r.commands[player] = pilot, sim.Command{}
}

// Hold gives a boat without a pilot a command, which it obeys at every tick
// until it is given another. Unlike a pilot, this costs no view.
func (r *Round) Hold(player sim.Player, command sim.Command) { r.commands[player] = command }

// Watch adds an observer, who is told of every tick from now on.
func (r *Round) Watch(observer Observer) { r.observers = append(r.observers, observer) }

// Over reports whether the round has ended. A sea without boats never does.
func (r *Round) Over() bool { return r.world.Over() }

// Step plays one tick, unless the round is over.
func (r *Round) Step() {
	if r.Over() {
		return
	}
	for player, pilot := range r.pilots {
		if pilot != nil {
			r.commands[player] = pilot.Command(r.Visible())
		}
	}
	r.world.Step(r.commands)
	r.viewIsFresh, r.visibleIsFresh = false, false
	if len(r.observers) == 0 {
		return
	}
	view := r.View()
	first := len(view.Events)
	for first > 0 && view.Events[first-1].Tick == view.Tick {
		first--
	}
	for _, observer := range r.observers {
		observer.Observe(Step{Commands: r.commands[:len(r.pilots)], View: view, Events: view.Events[first:]})
	}
}

// Advance plays some ticks, or as many as are left.
func (r *Round) Advance(ticks sim.Tick) {
	for ; ticks > 0 && !r.Over(); ticks-- {
		r.Step()
	}
}

// Finish plays to the end, and returns the last view. Without boats there is no
// end, and it plays nothing.
func (r *Round) Finish() *sim.View {
	for len(r.pilots) > 0 && !r.Over() {
		r.Step()
	}
	return r.View()
}

// View returns the world as it stands. The view is the round's own: do not
// change it, and copy what must outlast the next step.
func (r *Round) View() *sim.View {
	if !r.viewIsFresh {
		r.world.View(&r.view)
		r.viewIsFresh = true
	}
	return &r.view
}

// Newcomers appends to list those who came into the water in the last step, and costs no view.
func (r *Round) Newcomers(list []sim.Passenger) []sim.Passenger { return r.world.Newcomers(list) }

// Visible returns what pilots are shown: the View, less the passengers in the fog.
func (r *Round) Visible() *sim.View {
	view := r.View()
	if !view.Running(sim.FogFalls) {
		return view
	}
	if !r.visibleIsFresh {
		r.unhidden = r.unhidden[:0]
		for i := range view.Passengers {
			if p := &view.Passengers[i]; !view.Hidden(p.Position) {
				r.unhidden = append(r.unhidden, *p)
			}
		}
		r.visible, r.visibleIsFresh = *view, true
		r.visible.Passengers = r.unhidden
	}
	return &r.visible
}
