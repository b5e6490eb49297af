package input

import (
	"cmp"
	"time"

	"github.com/castaways/castaways/sim"
)

const (
	chordGap   = 130 * time.Millisecond // two taps this close were pressed together
	chordTicks = 6                      // and two releases this close were meant as one
)

// bearing is a way to go, with each part -1, 0 or 1. The zero bearing is to stay.
type bearing struct{ east, south int }

func (a Action) bearing() bearing {
	return [actions]bearing{Ahead: {south: -1}, Astern: {south: 1}, Port: {east: -1}, Starboard: {east: 1}}[a]
}

func (b bearing) plus(other bearing) bearing {
	return bearing{b.east + other.east, b.south + other.south}
}

func (b bearing) heading() sim.Heading {
	const eighth = sim.Headings / 8
	return [3][3]sim.Heading{
		{sim.West + eighth, sim.North, sim.North + eighth},
		{sim.West, 0, sim.East},
		{sim.South + eighth, sim.South, sim.East + eighth},
	}[b.south+1][b.east+1]
}

// compass is the course of a player who steers by it.
type compass struct {
	course bearing // stays when the oars rest, so that the boat finishes its turn
	rowing bool

	next    bearing // is set when nextDue is
	nextDue timer

	lastAction Action
	lastTap    time.Time
}

func (c *compass) set(way bearing) {
	c.rowing, c.nextDue = way != bearing{}, 0
	if c.rowing {
		c.course = way
	}
}

// tap takes a press or a repeat under Latch. Keys pressed together add up: to
// a diagonal or, if they are opposites, to a rest. Held, only the later of the
// two repeats, and that must not undo the pair.
func (c *compass) tap(action Action, at time.Time) {
	gap, same := at.Sub(c.lastTap), action == c.lastAction
	switch {
	case !same && gap < chordGap:
		c.set(action.bearing().plus(c.lastAction.bearing()))
	case same && gap < slowRepeatGap:
		c.nextDue = 0
	case same && gap < firstRepeatGap:
		c.next, c.nextDue = action.bearing(), secondRepeatTicks
	default:
		c.set(action.bearing())
	}
	c.lastAction, c.lastTap = action, at
}

func (h *helm) heldBearing() (way bearing) {
	if action, held := h.later(Ahead, Astern); held {
		way = action.bearing()
	}
	if action, held := h.later(Port, Starboard); held {
		way = way.plus(action.bearing())
	}
	return way
}

func (h *helm) commandByCompass(rowing Rowing, boat sim.Boat) sim.Command {
	c := &h.compass
	if c.nextDue.due() {
		c.set(c.next)
	}
	if rowing == Hold {
		c.rowing = h.heldBearing() != bearing{}
	}
	if c.course == (bearing{}) {
		return sim.Command{}
	}
	return steerFor(c.course.heading(), c.rowing, boat)
}

// steerFor turns a boat to a course.
func steerFor(course sim.Heading, rowing bool, boat sim.Boat) sim.Command {
	// The shorter way round, in points: from 7 to port, to 8 to starboard.
	const half = sim.Headings / 2
	offCourse := (course-boat.Heading+sim.Headings+half-1)%sim.Headings - half + 1

	var command sim.Command
	if boat.CanTurn {
		command.Turn = sim.Turn(cmp.Compare(offCourse, 0))
	}
	if rowing && max(offCourse, -offCourse) <= sim.Headings/4 { // never away from the course
		command.Oars = sim.Ahead
	}
	return command
}
