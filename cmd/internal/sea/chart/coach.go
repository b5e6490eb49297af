package chart

import (
	"slices"

	"github.com/castaways/castaways/sim"
)

// leastHintSeconds is how long a step stays up even if it is done at once.
const leastHintSeconds = 2.5

// Coach follows one round, and picks the hint to show.
type Coach struct {
	steps, asides []Hint // still to come
	stepSince     sim.Tick
	aside         Text
	asideUntil    sim.Tick

	done   map[Deed]int
	now    sim.Tick
	before []sim.Boat
}

// NewCoach returns a coach for a round that is about to start.
func (c *Chart) NewCoach() *Coach {
	coach := &Coach{done: map[Deed]int{}}
	for _, hint := range c.Hints {
		if hint.When == "" {
			coach.steps = append(coach.steps, hint)
		} else {
			coach.asides = append(coach.asides, hint)
		}
	}
	return coach
}

// Update takes in a later view. Call it for every tick, or at least for every frame.
func (c *Coach) Update(view *sim.View) {
	c.count(view)
	if c.now < c.asideUntil {
		return
	}
	if i := slices.IndexFunc(c.asides, func(h Hint) bool { return c.done[h.When] > 0 }); i >= 0 {
		c.aside, c.asideUntil = c.asides[i].Text, c.now+sim.Ticks(c.asides[i].Seconds)
		c.asides = slices.Delete(c.asides, i, i+1)
		return
	}
	if len(c.steps) == 0 {
		return
	}
	step, shown := c.steps[0], (c.now - c.stepSince).Seconds()
	if c.isDone(step) && shown >= leastHintSeconds || step.Seconds > 0 && shown >= step.Seconds {
		// What has been done already needs no teaching.
		c.steps = slices.DeleteFunc(c.steps[1:], c.isDone)
		c.stepSince = c.now
	}
}

func (c *Coach) isDone(step Hint) bool { return step.Until != "" && c.done[step.Until] >= step.Count }

// Hint returns what to show now, which may be nothing.
func (c *Coach) Hint() Text {
	switch {
	case c.now < c.asideUntil:
		return c.aside
	case len(c.steps) > 0:
		return c.steps[0].Text
	}
	return Text{}
}

func (c *Coach) count(view *sim.View) {
	for _, event := range view.Events {
		if event.Tick > c.now && slices.Contains(eventDeeds(), event.Kind) {
			c.done[Deed(event.Kind.String())]++
		}
	}
	for _, h := range view.Happenings {
		c.done[Deed(h.Kind.String())] = 1
	}
	for player, before := range c.before {
		c.countBoat(before, view.Boats[player], view.Rules.Boat.Capacity)
	}
	c.now, c.before = view.Tick, append(c.before[:0], view.Boats...)
}

func (c *Coach) countBoat(before, now sim.Boat, capacity int) {
	add := func(deed Deed, done bool) {
		if done {
			c.done[deed]++
		}
	}
	add(rows, now.Oars == sim.Ahead && before.Oars != sim.Ahead)
	add(rowsBack, now.Oars == sim.Astern && before.Oars != sim.Astern)
	add(turnsLeft, now.Heading == before.Heading.Turned(sim.Port))
	add(turnsRight, now.Heading == before.Heading.Turned(sim.Starboard))
	add(turns, now.Heading != before.Heading && before.State != sim.Sunk)
	add(anchors, now.Anchored && !before.Anchored)
	add(fillsBoat, now.Aboard == capacity && before.Aboard < capacity)
}
