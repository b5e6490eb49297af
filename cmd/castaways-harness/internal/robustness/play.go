package robustness

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// timeLimit is far longer than any sea takes, even on a busy machine.
const timeLimit = 5 * time.Minute

// findings is what was seen of one round.
type findings struct {
	firstPassengers []sim.Passenger
	last            sim.View
	events          map[sim.EventKind]int
	fastest         float64 // of any passenger at any tick, in units/s
}

// play plays a round for up to some ticks, and inspects it at each of them.
func play(r *round.Round, ticks sim.Tick) (*findings, error) {
	found := &findings{firstPassengers: slices.Clone(r.View().Passengers), events: map[sim.EventKind]int{}}
	in := newInspector(r.Setup(), r.View())
	err := in.inspect(round.Step{View: r.View()})
	r.Watch(round.ObserverFunc(func(step round.Step) {
		err = in.inspect(step)
		for _, event := range step.Events {
			found.events[event.Kind]++
		}
	}))
	for err == nil && r.View().Tick < ticks && !r.Over() {
		r.Step()
	}
	found.last, found.fastest = *r.View(), math.Sqrt(in.fastestSquared)
	return found, err
}

// guard turns a panic or a hang into an error, so that the report is printed
// all the same. Hung work cannot be stopped, and ends with the program.
func guard[T any](limit time.Duration, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		var r result
		defer func() {
			if cause := recover(); cause != nil {
				r.err = fmt.Errorf("panic: %v", cause)
			}
			done <- r
		}()
		r.value, r.err = work()
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-time.After(limit):
		var nothing T
		return nothing, fmt.Errorf("still running after %v", limit)
	}
}
