package sim

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/physics"
)

// EventKind says what happened to a boat.
type EventKind uint8

// The kinds of event.
const (
	PickedUp     EventKind = iota // took one person aboard
	Delivered                     // handed one person to the Asimov
	Grounded                      // touched a reef gently
	Crashed                       // hit a reef or an iceberg, and lost a hull point
	Wrecked                       // hit one, and sank
	Launched                      // came back as a new boat
	Rammed                        // was struck by another boat's bow
	Sprinted                      // began a sprint
	FullLoad                      // came home with every seat taken
	CaptainSaved                  // handed the liner's captain to the Asimov
	LifeWon                       // scored enough for one more life
	Eliminated                    // lost its last life
)

var eventNames = []string{
	"pickup", "delivery", "grounding", "crash", "wreck", "launch", "ram",
	"sprint", "full_load", "captain", "life", "elimination",
}

// EventKinds lists the kinds.
func EventKinds() []EventKind { return upTo[EventKind](len(eventNames)) }

func (k EventKind) String() string { return nameOf(k, eventNames...) }

// upTo lists the first n values of an enumerated type.
func upTo[T ~uint8](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}

// nameOf returns the name of an enumerated constant, or else its number.
func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("unknown(%d)", uint8(value))
	}
	return names[value]
}

// EventTicks is how long an event stays in the view. Keeping recent events
// lets a picture be drawn from one view alone; to see each event once, keep
// those whose Tick is later than the previous view's.
const EventTicks = 2 * TicksPerSecond

// Event is a moment that deserves the players' notice.
type Event struct {
	Kind     EventKind
	Tick     Tick   // of the first view that holds it
	Player   Player // to whose boat it happened
	Position physics.Vec
	People   int    // picked up, delivered or spilled
	Points   int    // won, or lost if negative
	By       Player // who struck, if Kind is Rammed
}

// announce records an event, and adds its points to the boat's score.
func (w *World) announce(kind EventKind, b *boat, people, points int) *Event {
	if points > 0 && isRunning(w.happenings, Finale, w.tick) {
		points *= w.rules.Gale.FinaleFactor
	}
	points = max(points, min(-b.score, 0)) // a spill never takes a score below zero
	b.score += points
	w.events = append(w.events, Event{
		Kind: kind, Tick: w.tick, Player: b.player, Position: w.position(b), People: people, Points: points,
	})
	return &w.events[len(w.events)-1]
}

func (w *World) forgetOldEvents() {
	old := 0
	for old < len(w.events) && w.events[old].Tick <= w.tick-EventTicks {
		old++
	}
	w.events = slices.Delete(w.events, 0, old)
}
