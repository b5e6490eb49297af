package robustness

import (
	"fmt"
	"time"

	"github.com/castaways/castaways/sim"
)

// patience is far longer than any voyage takes, even on a busy machine.
const patience = 5 * time.Minute

// world is the part of a sim.World that a voyage uses. Tests hand in faulty ones.
type world interface {
	Step(sim.Commands)
	View(*sim.View)
}

// crew gives the commands for the next tick.
type crew func(*sim.View) sim.Commands

func nobody(*sim.View) sim.Commands { return sim.Commands{} }

// logbook is what a voyage saw.
type logbook struct {
	first, last sim.View
	events      map[sim.EventKind]int
	fastest     float64 // of any passenger at any tick, in units/s
}

// sail runs a world, and inspects it at every tick.
func sail(w world, ticks sim.Tick, commands crew) (*logbook, error) {
	log := &logbook{events: map[sim.EventKind]int{}}
	w.View(&log.first)
	var inspector inspector
	for view := &log.last; ; w.Step(commands(view)) {
		w.View(view)
		if err := inspector.inspect(view); err != nil {
			return nil, err
		}
		if log.note(view); view.Tick >= ticks || view.Over() {
			return log, nil
		}
	}
}

func (log *logbook) note(view *sim.View) {
	for _, event := range view.Events {
		if event.Tick == view.Tick {
			log.events[event.Kind]++
		}
	}
	for i := range view.Passengers {
		log.fastest = max(log.fastest, view.Passengers[i].Velocity.Len())
	}
}

// survive turns a panic or a hang into an error, so that the report is printed
// all the same. Hung work cannot be stopped, and ends with the program.
func survive(limit time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("panic: %v", cause)
			}
		}()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(limit):
		return fmt.Errorf("still running after %v", limit)
	}
}
