//go:build ignore

// A starter player for the rescue game. Change decide, and try it:
//
//	castaways-arena match rescue player.go easy --watch
//	castaways-arena check rescue player.go
//
// Ten times a simulated second you see the whole sea, and say how to row. X
// grows to the east and Y to the south; headings are degrees clockwise from
// north.
//
// Standard output is for answers only. The viewer shows each turn's "debug" and
// what you log.Print. To play a match's turns again, with no time limit:
//
//	castaways-arena match rescue player.go easy --record lost.replay
//	castaways-arena rerun lost.replay --seat 1 player.go
//
// Ideas: aim where a passenger will be (VX, VY); slow down near reefs; ram a
// loaded rival in the side.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
)

// turn is how many degrees one "port" or "starboard" turns the boat.
const turn = 22.5

// A disc is anything on the sea.
type disc struct{ X, Y, VX, VY, Radius float64 }

type boat struct {
	disc
	Heading                       float64
	Aboard, Capacity, Hull, Score int
	Anchored                      bool
	State                         string // afloat, unloading, aground or sunk
}

type view struct {
	TimeLeft          float64 `json:"time_left"`
	Passengers, Reefs []disc
	Ship              disc
	Boats             []boat
	Mode              string // calm, gale, survival or crew
}

type move struct {
	Oars   string `json:"oars"`   // ahead, rest or astern
	Steer  string `json:"steer"`  // port, straight or starboard
	Action bool   `json:"action"` // the sprint, or in survival the anchor
}

// decide returns a move, given the sea and our own boat.
func decide(sea view, me boat) move {
	if me.Anchored {
		return move{Action: me.State != "unloading"} // raises the anchor
	}
	if me.Aboard > 0 && me.gap(sea.Ship) < 1.5 {
		// People climb aboard the ship only from a slow boat; in survival, only from one at anchor.
		return move{Oars: "rest", Action: sea.Mode == "survival"}
	}
	late := me.Aboard > 0 && sea.TimeLeft < 10
	if me.Aboard == me.Capacity || late || len(sea.Passengers) == 0 {
		return row(me, me.bearing(sea.Ship), sea.Reefs)
	}
	return row(me, me.bearing(me.nearest(sea.Passengers)), append(sea.Reefs, sea.Ship))
}

// debug is what the viewer shows for a turn: text, and marks on the sea.
type debug struct {
	Text  string `json:"text"`
	Marks []mark `json:"marks"`
}

// mark is a line or, without To, a point.
type mark struct {
	At    []float64 `json:"at"`
	To    []float64 `json:"to,omitempty"`
	Label string    `json:"label,omitempty"`
}

func explain(sea view, me boat) debug {
	d := debug{Text: fmt.Sprintf("%d aboard, %.0f from the ship", me.Aboard, me.gap(sea.Ship))}
	if me.Aboard < me.Capacity && len(sea.Passengers) > 0 {
		next := me.nearest(sea.Passengers)
		d.Marks = []mark{{At: []float64{me.X, me.Y}, To: []float64{next.X, next.Y}, Label: "next"}}
	}
	return d
}

// row returns the move that follows a course, bending it around what is in the way.
func row(me boat, course float64, obstacles []disc) move {
	for _, obstacle := range obstacles {
		off := angle(course, me.bearing(obstacle))
		if me.gap(obstacle) < 7 && math.Abs(off) < 70 {
			course = me.bearing(obstacle) - math.Copysign(80, off)
		}
	}

	m, off := move{Oars: "rest", Steer: "straight"}, angle(me.Heading, course)
	if math.Abs(off) < 45 {
		m.Oars = "ahead"
	}
	if off > turn/2 {
		m.Steer = "starboard"
	} else if off < -turn/2 {
		m.Steer = "port"
	}
	return m
}

// gap is the open water between two discs.
func (a disc) gap(b disc) float64 { return math.Hypot(b.X-a.X, b.Y-a.Y) - a.Radius - b.Radius }

// nearest returns the closest of some discs.
func (a disc) nearest(others []disc) disc {
	return slices.MinFunc(others, func(b, c disc) int { return cmp.Compare(a.gap(b), a.gap(c)) })
}

// bearing is the heading that leads from a to b.
func (a disc) bearing(b disc) float64 { return math.Atan2(b.X-a.X, a.Y-b.Y) * 180 / math.Pi }

// angle is how far clockwise the other heading is, from -180 to 180.
func angle(heading, other float64) float64 { return math.Remainder(other-heading, 360) }

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var seat int // from 1
	for {
		var message struct {
			Type       string
			Turn, Seat int // "seed" and "briefing" come with the seat
			View       view
		}
		if err := in.Decode(&message); err != nil {
			log.Fatal(err)
		}
		answer := map[string]any{"turn": message.Turn}
		switch message.Type {
		case "start":
			seat = message.Seat
		case "turn":
			answer["move"] = decide(message.View, message.View.Boats[seat-1])
			answer["debug"] = explain(message.View, message.View.Boats[seat-1])
		case "end":
			return
		}
		// os.Stdout has no buffer. If you add one, flush it after each answer.
		if err := out.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}
