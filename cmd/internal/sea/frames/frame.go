package frames

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Frame is a view as other programs read it, with the same fields in every mode.
// Scripts rely on its JSON names, so fields may be added but never changed. Lengths
// are in units and times in seconds; x grows to the east and y to the south.
type Frame struct {
	T          float64     `json:"t"`
	Width      float64     `json:"width"`
	Height     float64     `json:"height"`
	TimeLeft   *float64    `json:"time_left"` // null without boats
	Passengers []Passenger `json:"passengers"`
	Reefs      []Circle    `json:"reefs"`
	Ship       *Ship       `json:"ship"` // null if there is none
	Boats      []Boat      `json:"boats"`

	Mode       sim.Mode    `json:"mode"`
	Happenings []Happening `json:"happenings"` // announced or running, soonest first
	Icebergs   []Iceberg   `json:"icebergs"`
	Rafts      []Raft      `json:"rafts"`
	Current    Velocity    `json:"current"`
	Fog        bool        `json:"fog"`
	Friendly   bool        `json:"friendly"` // the boats are on one side, and cannot ram
	Quota      int         `json:"quota"`    // points that a crew needs, all together, or 0
	Goal       int         `json:"goal"`     // deliveries that end the round, or 0
	Untimed    bool        `json:"untimed"`  // time_left counts down from an hour
}

// Passenger is someone at sea.
type Passenger struct {
	ID      sim.PassengerID `json:"id"`
	X       float64         `json:"x"`
	Y       float64         `json:"y"`
	VX      float64         `json:"vx"`
	VY      float64         `json:"vy"`
	Mass    float64         `json:"mass"`
	Radius  float64         `json:"radius"`
	Spilled bool            `json:"spilled,omitempty"` // cannot be picked up yet
	Captain bool            `json:"captain,omitempty"` // of the liner
}

// Circle is the outline of a reef or another large body.
type Circle struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Radius float64 `json:"radius"`
}

// Ship is the Asimov.
type Ship struct {
	Circle
	Velocity
}

// Boat is a player's boat and score.
type Boat struct {
	Player    int     `json:"player"` // from 1
	X         float64 `json:"x"`
	Y         float64 `json:"y"`
	VX        float64 `json:"vx"`
	VY        float64 `json:"vy"`
	Heading   float64 `json:"heading"` // degrees clockwise from north
	Aboard    int     `json:"aboard"`
	Delivered int     `json:"delivered"`
	Score     int     `json:"score"`
	Hull      int     `json:"hull"`
	Radius    float64 `json:"radius"`
	Capacity  int     `json:"capacity"`
	State     string  `json:"state"` // afloat, unloading, aground or sunk
	Oars      string  `json:"oars"`  // ahead, rest or astern
	CanTurn   bool    `json:"can_turn"`
	Safe      bool    `json:"safe"` // from rams

	Charge    float64 `json:"charge"` // of the fifth key, which works at 1
	Sprinting bool    `json:"sprinting"`
	Anchored  bool    `json:"anchored"`
	Captain   bool    `json:"captain"` // he is aboard
	Lives     int     `json:"lives"`   // 0 in a mode without lives
	Out       bool    `json:"out"`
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

// Fill makes f show a view, reusing its lists, which it never leaves nil.
func (f *Frame) Fill(view *sim.View) {
	size := view.Rules.Sea.Size()
	*f = Frame{
		T: view.Tick.Seconds(), Width: size.X, Height: size.Y,
		Passengers: emptied(f.Passengers), Reefs: emptied(f.Reefs), Boats: emptied(f.Boats),
		Happenings: emptied(f.Happenings), Icebergs: emptied(f.Icebergs), Rafts: emptied(f.Rafts),
		Mode: view.Mode, Current: velocity(view.Current), Fog: view.Running(sim.FogFalls),
		Friendly: view.Friendly, Quota: view.Quota(), Goal: view.Goal, Untimed: view.Untimed,
	}
	if len(view.Boats) > 0 {
		f.TimeLeft = new(view.TicksLeft().Seconds())
	}
	if view.Ship.Radius > 0 {
		f.Ship = &Ship{circle(view.Ship), velocity(view.ShipVelocity)}
	}
	for _, reef := range view.Reefs {
		f.Reefs = append(f.Reefs, circle(reef))
	}
	for _, p := range view.Passengers {
		f.Passengers = append(f.Passengers, passenger(p, &view.Rules.Passengers))
	}
	for player, b := range view.Boats {
		f.Boats = append(f.Boats, boat(sim.Player(player), b, &view.Rules.Boat))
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
}

func emptied[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list[:0]
}

func circle(c sim.Circle) Circle { return Circle{c.Centre.X, c.Centre.Y, c.Radius} }

func velocity(v physics.Vec) Velocity { return Velocity{v.X, v.Y} }

func passenger(p sim.Passenger, rules *sim.PassengerRules) Passenger {
	return Passenger{
		ID: p.ID, X: p.Position.X, Y: p.Position.Y, VX: p.Velocity.X, VY: p.Velocity.Y,
		Mass: rules.Mass(p.Build), Radius: rules.Radius, Spilled: p.Spilled, Captain: p.Captain,
	}
}

func boat(player sim.Player, b sim.Boat, rules *sim.BoatRules) Boat {
	return Boat{
		Player: player.Number(), X: b.Position.X, Y: b.Position.Y, VX: b.Velocity.X, VY: b.Velocity.Y,
		Heading: b.Heading.Degrees(), Aboard: b.Aboard, Delivered: b.Delivered, Score: b.Score, Hull: b.Hull,
		Radius: rules.Radius, Capacity: rules.Capacity,
		State: b.State.String(), Oars: [...]string{"astern", "rest", "ahead"}[b.Oars-sim.Astern],
		CanTurn: b.CanTurn, Safe: b.Safe,
		Charge: b.Charge, Sprinting: b.Sprinting, Anchored: b.Anchored, Captain: b.Captain, Lives: b.Lives, Out: b.Out,
	}
}
