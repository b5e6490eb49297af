package chart

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/sim"
)

const (
	maxHints       = 50
	maxHintLetters = 120
	maxHintCount   = 1000

	usualHintSeconds = 5
)

// Hint is a line of advice. Those without When are the steps of a lesson, shown one after another.
type Hint struct {
	Text    Text    // placeholders such as {row} stand for the player's keys
	Until   Deed    // a step ends once this has been done Count times since the start,
	Count   int     // by any boat,
	Seconds float64 // or after this long; with Until, 0 is no limit
	When    Deed    // the hint interrupts the steps, the first time that this is done
}

// Deed is something that a player does, or a happening's being announced.
type Deed string

// The deeds that are neither an event's nor a happening's name.
const (
	rows       Deed = "row"
	rowsBack   Deed = "back"
	stops      Deed = "stop"
	meetsEdge  Deed = "edge"
	turnsLeft  Deed = "left"
	turnsRight Deed = "right"
	turns      Deed = "turn"
	anchors    Deed = "anchor"
	fillsBoat  Deed = "full"
)

// eventDeeds are the events that count as deeds, under their own names.
var eventDeeds = []sim.EventKind{
	sim.PickedUp, sim.Delivered, sim.Grounded, sim.Crashed, sim.Wrecked, sim.Rammed, sim.Sprinted,
}

func deeds() []Deed {
	all := []Deed{rows, rowsBack, stops, turnsLeft, turnsRight, turns, anchors, fillsBoat, meetsEdge}
	for _, kind := range eventDeeds {
		all = append(all, Deed(kind.String()))
	}
	for _, name := range happeningNames() {
		all = append(all, Deed(name))
	}
	return all
}

func (c *Chart) readHints(f tomlfile.Table) {
	for _, item := range f.Get("hint").List(maxHints) {
		table := item.Table(append(textKeys("text"), "until", "count", "seconds", "when")...)
		c.Hints = append(c.Hints, readHint(table))
		checkKeyNames(table)
	}
}

func readHint(f tomlfile.Table) Hint {
	h := Hint{
		Text:    readText(f, "hint.text", maxHintLetters),
		Until:   tomlfile.Choice(f.Get("hint.until"), deeds()),
		Count:   max(int(f.Get("hint.count").Whole(1, maxHintCount)), 1),
		Seconds: f.Get("hint.seconds").Number(1, maxSeconds),
		When:    tomlfile.Choice(f.Get("hint.when"), deeds()),
	}
	switch {
	case h.Text == Text{}:
		f.Get("hint").Refuse("needs a text")
	case h.When != "" && h.Until != "":
		f.Get("hint.when").Refuse("cannot stand beside until: a hint either interrupts, or is a step")
	case h.Until == "" && f.Has("hint.count"):
		f.Get("hint.count").Refuse("needs until beside it")
	case h.Until == "":
		h.Seconds = cmp.Or(h.Seconds, usualHintSeconds)
	}
	return h
}

var placeholder = regexp.MustCompile(`\{\w*\}`)

// checkKeyNames refuses a placeholder in a hint that names none of the player's keys.
func checkKeyNames(f tomlfile.Table) {
	keys := []string{"{row}", "{back}", "{left}", "{right}", "{action}", "{stop}", "{steer}", "{switch}"}
	for _, name := range textKeys("hint.text") {
		text, _ := f.Get(name).Text()
		for _, key := range placeholder.FindAllString(text, -1) {
			if !slices.Contains(keys, key) {
				f.Get(name).Refuse("names the key %.20s; the keys are %s", key, strings.Join(keys, ", "))
			}
		}
	}
}

// leastHintSeconds is how long a step stays up even if it is done at once.
const leastHintSeconds = 2.5

// Coach follows one round, and picks the hint to show.
type Coach struct {
	steps, asides []Hint // still to come
	stepSince     sim.Tick
	aside         Text
	asideUntil    sim.Tick
	edgeHelp      Text // unlike other asides, it shows whenever it is needed, and for as long
	edgeUntil     sim.Tick

	done   map[Deed]int
	now    sim.Tick
	before []sim.Boat
}

// NewCoach returns a coach for a round that is about to start.
func (c *Chart) NewCoach() *Coach {
	coach := &Coach{done: map[Deed]int{}}
	for _, hint := range c.Hints {
		switch hint.When {
		case "":
			coach.steps = append(coach.steps, hint)
		case meetsEdge:
			coach.edgeHelp = hint.Text
		default:
			coach.asides = append(coach.asides, hint)
		}
	}
	return coach
}

// Update takes in a later view. Call it for every tick, or at least for every frame.
func (c *Coach) Update(view *sim.View) {
	c.count(view)
	if c.now < c.asideUntil || c.helpsAtEdge() {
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

func (c *Coach) helpsAtEdge() bool { return c.now < c.edgeUntil && c.edgeHelp != Text{} }

func (c *Coach) isDone(step Hint) bool { return step.Until != "" && c.done[step.Until] >= step.Count }

// Hint returns what to show now, which may be nothing.
func (c *Coach) Hint() Text {
	switch {
	case c.helpsAtEdge():
		return c.edgeHelp
	case c.now < c.asideUntil:
		return c.aside
	case len(c.steps) > 0:
		return c.steps[0].Text
	}
	return Text{}
}

func (c *Coach) count(view *sim.View) {
	for _, event := range view.Events {
		if event.Tick > c.now && slices.Contains(eventDeeds, event.Kind) {
			c.done[Deed(event.Kind.String())]++
		}
	}
	for _, h := range view.Happenings {
		c.done[Deed(h.Kind.String())] = 1
	}
	for player, before := range c.before {
		c.countBoat(before, view.Boats[player], view.Rules.Boat.Capacity)
	}
	if slices.ContainsFunc(view.Boats, func(boat sim.Boat) bool { return isPinned(boat, &view.Rules) }) {
		if view.Tick > c.edgeUntil {
			c.done[meetsEdge]++
		}
		c.edgeUntil = view.Tick + sim.Ticks(leastHintSeconds) // as a boat bounces off, and comes back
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
	add(stops, now.Oars != sim.Ahead && before.Oars == sim.Ahead)
	add(turnsLeft, now.Heading == before.Heading.Turned(sim.Port))
	add(turnsRight, now.Heading == before.Heading.Turned(sim.Starboard))
	add(turns, now.Heading != before.Heading && before.State != sim.Sunk)
	add(anchors, now.Anchored && !before.Anchored)
	add(fillsBoat, now.Aboard == capacity && before.Aboard < capacity)
}

// isPinned reports whether a boat lies at an edge of the sea with its bow toward it.
func isPinned(boat sim.Boat, rules *sim.Rules) bool {
	const slack = 0.5 // units
	reach, size, bow := rules.Boat.Radius+slack, rules.Sea.Size(), boat.Heading.Vec()
	against := func(at, way, end float64) bool { return at < reach && way < 0 || at > end-reach && way > 0 }
	return boat.State == sim.Afloat &&
		(against(boat.Position.X, bow.X, size.X) || against(boat.Position.Y, bow.Y, size.Y))
}
