package robustness

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// patience is far longer than any sea takes, even on a busy machine.
const patience = 5 * time.Minute

// logbook is what was seen of one round.
type logbook struct {
	firstPassengers []sim.Passenger
	last            sim.View
	events          map[sim.EventKind]int
	fastest         float64 // of any passenger at any tick, in units/s
}

// sail plays a round for up to some ticks, and inspects it at each of them.
func sail(r *round.Round, ticks sim.Tick) (*logbook, error) {
	log := &logbook{firstPassengers: slices.Clone(r.View().Passengers), events: map[sim.EventKind]int{}}
	in := newInspector(r.Setup(), r.View())
	err := in.inspect(round.Step{View: r.View()})
	r.Watch(round.ObserverFunc(func(step round.Step) {
		err = in.inspect(step)
		for _, event := range step.Events {
			log.events[event.Kind]++
		}
	}))
	for err == nil && r.View().Tick < ticks && !r.Over() {
		r.Step()
	}
	log.last, log.fastest = *r.View(), math.Sqrt(in.fastestSquared)
	return log, err
}

// survive turns a panic or a hang into an error, so that the report is printed
// all the same. Hung work cannot be stopped, and ends with the program.
func survive[T any](limit time.Duration, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if cause := recover(); cause != nil {
				o.err = fmt.Errorf("panic: %v", cause)
			}
			done <- o
		}()
		o.value, o.err = work()
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-time.After(limit):
		var nothing T
		return nothing, fmt.Errorf("still running after %v", limit)
	}
}
