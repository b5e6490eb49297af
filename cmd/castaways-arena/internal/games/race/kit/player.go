//go:build ignore

// A starter driver for the vector race. It finishes, with much time to gain.
//
// Ideas: raise topSpeed, look more than one move ahead, block the rival.
//
// Standard output belongs to the referee. The viewer shows each turn's "debug" (see
// explain) and what you log.Println. To play a match's turns again, with no time limit:
//
//	castaways-arena match race player.go easy --record lost.replay
//	castaways-arena rerun lost.replay --seat 1 player.go
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
)

const topSpeed = 3 // cells a move, along either axis

// vec is a cell, a velocity or an acceleration: x to the right, y up.
type vec [2]int

func (v vec) add(w vec) vec { return vec{v[0] + w[0], v[1] + w[1]} }

// steps are the legal accelerations.
var steps = []vec{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

type car struct {
	Status             string
	Position, Velocity vec
	Quadrants, Damage  int
}

func quadrant(cell vec) int {
	switch x, y := cell[0], cell[1]; {
	case x > 0 && y >= 0:
		return 0
	case x <= 0 && y > 0:
		return 1
	case x < 0 && y <= 0:
		return 2
	default:
		return 3
	}
}

// progress returns the quadrants gained by a move: 1, 0 or -1. Four make a lap.
func progress(here, there vec) int { return (quadrant(there)-quadrant(here)+5)%4 - 1 }

// place is a cell, and how far round the lap a car on it is.
type place struct {
	quadrants int
	cell      vec
}

type driver struct {
	road map[vec]bool
	line []vec
	toGo map[place]int // steps left to the finish
}

func newDriver(road, line []vec) driver {
	d := driver{road: map[vec]bool{}, line: line, toGo: map[place]int{}}
	for _, cell := range road {
		d.road[cell] = true
	}
	// Walk back from the finish.
	var queue []place
	for _, cell := range line {
		d.toGo[place{4, cell}] = 0
		queue = append(queue, place{4, cell})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		for _, step := range steps {
			before := here.cell.add(step)
			earlier := place{here.quadrants - progress(before, here.cell), before}
			if _, seen := d.toGo[earlier]; seen || !d.road[before] || earlier.quadrants < 0 || earlier.quadrants > 4 {
				continue
			}
			d.toGo[earlier] = d.toGo[here] + 1
			if earlier.quadrants == 4 {
				d.toGo[earlier] = 0
			}
			queue = append(queue, earlier)
		}
	}
	return d
}

// canStop reports whether a car that brakes hard from here stays on the road.
func (d driver) canStop(cell, velocity vec) bool {
	for d.road[cell] && velocity != (vec{}) {
		velocity = velocity.add(vec{cmp.Compare(0, velocity[0]), cmp.Compare(0, velocity[1])})
		cell = cell.add(velocity)
	}
	return d.road[cell]
}

func (d driver) cost(you, rival car, acceleration vec) int {
	velocity := you.Velocity.add(acceleration)
	target := you.Position.add(velocity)
	toGo, known := d.toGo[place{you.Quadrants + progress(you.Position, target), target}]
	switch {
	case target == rival.Position:
		return 3000000
	case max(velocity[0], -velocity[0], velocity[1], -velocity[1]) > topSpeed || !d.canStop(target, velocity):
		return 2000000
	case !known:
		return 1000000
	default:
		return toGo
	}
}

// move returns a cell of the line on the first turn, and then accelerations.
func (d driver) move(you, rival car) vec {
	if you.Status == "waiting" {
		return d.line[slices.IndexFunc(d.line, func(cell vec) bool { return cell != rival.Position })]
	}
	return slices.MinFunc(steps, func(a, b vec) int { return d.cost(you, rival, a) - d.cost(you, rival, b) })
}

// debug is what the viewer shows for a turn: text, and marks on the track.
type debug struct {
	Text  string `json:"text"`
	Marks []mark `json:"marks"`
}

// mark is a line or, without To, a point.
type mark struct {
	At    vec    `json:"at"`
	To    *vec   `json:"to,omitempty"`
	Label string `json:"label,omitempty"`
}

func explain(you car, move vec) debug {
	if you.Status == "waiting" {
		return debug{"taking a free cell", []mark{{At: move, Label: "start"}}}
	}
	velocity := you.Velocity.add(move)
	target := you.Position.add(velocity)
	return debug{fmt.Sprint("velocity ", velocity), []mark{{At: you.Position, To: &target, Label: "next"}}}
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var d driver
	for {
		var message struct {
			Type     string
			Turn     int
			Briefing struct{ Road, Line []vec }
			View     struct{ You, Rival car }
		}
		if in.Decode(&message) != nil || message.Type == "end" {
			return
		}
		answer := map[string]any{"turn": message.Turn}
		if message.Type == "start" {
			d = newDriver(message.Briefing.Road, message.Briefing.Line)
		} else {
			move := d.move(message.View.You, message.View.Rival)
			answer["move"], answer["debug"] = move, explain(message.View.You, move)
		}
		if err := out.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}
