package frames

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Conditions are what the modes and the charts add to a Frame.
type Conditions struct {
	Mode       sim.Mode    `json:"mode"`
	Happenings []Happening `json:"happenings"` // announced or running, soonest first
	Icebergs   []Iceberg   `json:"icebergs"`
	Rafts      []Raft      `json:"rafts"`
	Current    Velocity    `json:"current"`
	Fog        bool        `json:"fog"`
	Friendly   bool        `json:"friendly"`          // the boats are on one side, and cannot ram
	Quota      int         `json:"quota,omitempty"`   // points that a crew needs, all together
	Goal       int         `json:"goal,omitempty"`    // people whose delivery ends the round
	Untimed    bool        `json:"untimed,omitempty"` // time_left counts down from an hour
}

// Velocity is in units a second.
type Velocity struct {
	VX float64 `json:"vx"`
	VY float64 `json:"vy"`
}

// Happening is something that befalls the sea. Where it has no place or no velocity, those are zero.
type Happening struct {
	Kind  string  `json:"kind"`
	Start float64 `json:"start"` // as the frame's t; until then this is a warning
	End   float64 `json:"end"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Velocity
}

// Iceberg is a heavy disc that holes boats.
type Iceberg struct {
	Circle
	Velocity
}

// Raft holds people who board a boat that stops beside it.
type Raft struct {
	Circle
	People int `json:"people"`
}

// Gear is what the modes add to a Boat.
type Gear struct {
	Charge    float64 `json:"charge"` // of the fifth key, which works at 1
	Sprinting bool    `json:"sprinting"`
	Anchored  bool    `json:"anchored"`
	Captain   bool    `json:"captain"` // he is aboard
	Lives     int     `json:"lives"`   // 0 outside survival
	Out       bool    `json:"out"`
}

// isPlain reports whether a view holds only what the first release knew.
func isPlain(view *sim.View) bool {
	plain := (view.Mode == sim.Calm || view.Mode == "") && !view.Friendly && !view.Untimed && view.Goal == 0 &&
		len(view.Happenings)+len(view.Icebergs)+len(view.Rafts) == 0
	for i := range view.Boats {
		plain = plain && !view.Boats[i].Captain
	}
	return plain
}

// addModes adds to a frame that is otherwise filled.
func (f *Frame) addModes(view *sim.View) {
	f.Conditions = &Conditions{
		Mode: view.Mode, Happenings: []Happening{}, Icebergs: []Iceberg{}, Rafts: []Raft{},
		Current: velocity(view.Current), Fog: view.Running(sim.FogFalls),
		Friendly: view.Friendly, Quota: view.Quota(), Goal: view.Goal, Untimed: view.Untimed,
	}
	for _, h := range view.Happenings {
		f.Happenings = append(f.Happenings, Happening{
			h.Kind.String(), h.Start.Seconds(), h.End.Seconds(), h.Position.X, h.Position.Y, velocity(h.Velocity),
		})
	}
	for _, berg := range view.Icebergs {
		f.Icebergs = append(f.Icebergs, Iceberg{circle(berg.Circle), velocity(berg.Velocity)})
	}
	for _, raft := range view.Rafts {
		f.Rafts = append(f.Rafts, Raft{circle(raft.Circle), raft.People})
	}
	if f.Ship != nil {
		f.Ship.Velocity = new(velocity(view.ShipVelocity))
	}
	for player, b := range view.Boats {
		f.Boats[player].Gear = &Gear{b.Charge, b.Sprinting, b.Anchored, b.Captain, b.Lives, b.Out}
	}
}

func velocity(v physics.Vec) Velocity { return Velocity{v.X, v.Y} }
