package chart

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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
	Text    Text    // {row}, {back}, {left}, {right} and {action} stand for the player's keys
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
	turnsLeft  Deed = "left"
	turnsRight Deed = "right"
	turns      Deed = "turn"
	anchors    Deed = "anchor"
	fillsBoat  Deed = "full"
)

func eventDeeds() []sim.EventKind {
	return []sim.EventKind{
		sim.PickedUp, sim.Delivered, sim.Grounded, sim.Crashed, sim.Wrecked, sim.Rammed, sim.Sprinted,
	}
}

func deeds() []Deed {
	all := []Deed{rows, rowsBack, turnsLeft, turnsRight, turns, anchors, fillsBoat}
	for _, kind := range eventDeeds() {
		all = append(all, Deed(kind.String()))
	}
	for _, name := range happeningNames() {
		all = append(all, Deed(name))
	}
	return all
}

func (c *Chart) readHints(f *fields) {
	names := []string{"text", "text.en", "text.pt", "until", "count", "seconds", "when"}
	placeholder := regexp.MustCompile(`\{\w*\}`)
	f.eachTable("hint", maxHints, names, func(table *fields) {
		c.Hints = append(c.Hints, readHint(table))
		checkKeyNames(table, placeholder)
	})
}

func readHint(f *fields) Hint {
	h := Hint{
		Text:    f.translated("hint.text", maxHintLetters),
		Until:   choice(f, "hint.until", deeds()),
		Count:   max(int(f.whole("hint.count", 1, maxHintCount)), 1),
		Seconds: f.number("hint.seconds", 1, maxSeconds),
		When:    choice(f, "hint.when", deeds()),
	}
	switch {
	case h.Text == Text{}:
		f.refuse("hint", "needs a text")
	case h.When != "" && h.Until != "":
		f.refuse("hint.when", "cannot stand beside until: a hint either interrupts, or is a step")
	case h.Until == "" && f.has("hint.count"):
		f.refuse("hint.count", "needs until beside it")
	case h.Until == "":
		h.Seconds = cmp.Or(h.Seconds, usualHintSeconds)
	}
	return h
}

// checkKeyNames refuses a placeholder in a hint that names none of the player's keys.
func checkKeyNames(f *fields, placeholder *regexp.Regexp) {
	keys := []string{"{row}", "{back}", "{left}", "{right}", "{action}"}
	for _, name := range []string{"hint.text", "hint.text.en", "hint.text.pt"} {
		text, _ := f.byKey[name].Text()
		for _, key := range placeholder.FindAllString(text, -1) {
			if !slices.Contains(keys, key) {
				f.refuse(name, "names the key %.20s; the keys are %s", key, strings.Join(keys, ", "))
			}
		}
	}
}
