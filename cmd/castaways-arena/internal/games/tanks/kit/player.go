//go:build ignore

// A starter tank for castaways-arena. Make it yours by changing decide.
//
//	castaways-arena match tanks player.go easy --watch
//	castaways-arena check tanks player.go
//
// Standard output is for answers only. The viewer shows each turn's "debug" (see
// explain) and what you log.Println. To play a match's turns again, with no time limit:
//
//	castaways-arena match tanks player.go easy --record lost.replay
//	castaways-arena rerun lost.replay --seat 1 player.go
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
)

// decide returns this turn's move.
func decide(s Sensors) Move {
	// Radar costs its power in energy each turn, and shields cost 20.
	move := Move{Radar: true, RadarPower: 6, Shields: s.Incoming != Sides{}}

	inSights := false
	for _, echo := range s.Radar {
		if echo.Object == "tank" && echo.Position == "center" {
			inSights = true
		}
	}

	switch {
	case inSights && s.Missiles > 0:
		move.Doing, move.Fire = "attack", true
	case s.Sound == "left" || s.Sound == "right":
		move.Doing, move.Rotate = "chase", s.Sound
	case s.Blocked.Forward || s.Random < 0.1:
		// Driving into an obstacle costs 100 health.
		move.Doing, move.Rotate = "wander", "right"
		if s.Blocked.Right {
			move.Rotate = "left"
		}
	default:
		move.Doing, move.Move = "wander", "forward"
	}

	// Ideas: step aside from incoming missiles; remember the chargers by
	// s.X and s.Y; close in on s.Smell.Distance.
	return move
}

// explain returns what the viewer shows for this turn: text, and marks on the map.
func explain(s Sensors) Debug {
	debug := Debug{Text: fmt.Sprintf("nearest rival: %d away", s.Smell.Distance)}
	ahead := map[string][2]int{"north": {0, -1}, "east": {1, 0}, "south": {0, 1}, "west": {-1, 0}}[s.Direction]
	for _, echo := range s.Radar {
		if echo.Position == "center" && echo.Object != "open" {
			there := []int{s.X + ahead[0]*echo.Distance, s.Y + ahead[1]*echo.Distance}
			debug.Marks = append(debug.Marks, Mark{At: []int{s.X, s.Y}, To: there, Label: echo.Object})
		}
	}
	return debug
}

// Debug is for the tank's author. No other tank learns it.
type Debug struct {
	Text  string `json:"text"`
	Marks []Mark `json:"marks"`
}

// Mark is a line on the map or, without To, a point.
type Mark struct {
	At    []int  `json:"at"`
	To    []int  `json:"to,omitempty"`
	Label string `json:"label,omitempty"`
}

// Sensors is all that the tank knows.
type Sensors struct {
	Blocked  Sides // by an obstacle or a tank
	Incoming Sides // where missiles are coming from
	RWaves   Sides // where another tank's radar is coming from
	Radar    []Echo
	Sound    string // "silent", or the side to go to reach a tank that moved
	Smell    struct {
		Color    string // of the nearest tank
		Distance int
	}

	X, Y                             int    // 1 to 14, from the north-west corner
	Direction                        string // "north", "east", "south" or "west"
	Health, Energy, Missiles, Clock  int
	HealthRecharger, EnergyRecharger bool // the tank stands on it
	Resurrected                      bool
	Random                           float64 // from 0 to 1

	MyColor       string `json:"my-color"`
	RadarDistance int    `json:"radar-distance"`
	RadarSetting  int    `json:"radar-setting"`
	RadarStatus   bool   `json:"radar-status"`
	ShieldStatus  bool   `json:"shield-status"`
}

// Sides are relative to where the tank faces.
type Sides struct{ Forward, Backward, Left, Right bool }

// Echo is what the radar found in one cell.
type Echo struct {
	Object   string // tank, obstacle, open, health, energy, missiles (a pack) or missile
	Distance int    // cells ahead
	Position string // "left", "center" or "right"
	Color    string // of a tank
}

// Move is all that the tank does in a turn.
type Move struct {
	Move       string `json:"move,omitempty"`   // "forward", "backward", "left" or "right"
	Rotate     string `json:"rotate,omitempty"` // "left" or "right", instead of moving
	Fire       bool   `json:"fire"`
	Radar      bool   `json:"radar"`
	RadarPower int    `json:"radar-power,omitempty"` // 1 to 14
	Shields    bool   `json:"shields"`
	Doing      string `json:"doing"` // any words, shown to whoever watches
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var message struct {
			Type string
			Turn int
			View Sensors
		}
		if err := in.Decode(&message); err != nil {
			log.Fatal(err)
		}
		if message.Type == "end" {
			return
		}
		answer := map[string]any{"turn": message.Turn}
		if message.Type == "turn" {
			answer["move"] = decide(message.View)
			answer["debug"] = explain(message.View)
		}
		if err := out.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}
