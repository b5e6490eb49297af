package replay

import (
	"fmt"
	"maps"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// setup is a sim.Setup, and the map that came of it. The header has the seed,
// and the first sample the number of boats.
type setup struct {
	Rules map[string]float64 `json:"rules"` // by key, so that releases may add and drop rules
	Ship  circle             `json:"ship"`
	Reefs []circle           `json:"reefs"`

	Mode       sim.Mode          `json:"mode"` // missing from version 1
	HeadStarts [sim.MaxBoats]int `json:"head_starts,omitzero"`
	Scene      *scene            `json:"scene,omitempty"`
	Chart      *chart            `json:"chart,omitempty"`
}

type circle struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Radius float64 `json:"radius"`
}

// point is a position or a velocity, in full precision.
type point [2]float64

type scene struct {
	Reefs      []circle     `json:"reefs,omitempty"`
	Passengers []passenger  `json:"passengers,omitempty"`
	Boats      []stagedBoat `json:"boats,omitempty"`
}

type chart struct {
	Ship       point        `json:"ship,omitzero"`
	Starts     []stagedBoat `json:"starts,omitempty"`
	Reefs      []circle     `json:"reefs,omitempty"`
	Passengers []passenger  `json:"passengers,omitempty"`
	Happenings []happening  `json:"happenings,omitempty"`
	Goal       int          `json:"goal,omitempty"`
	Untimed    bool         `json:"untimed,omitempty"`
	Friendly   bool         `json:"friendly,omitempty"`
	Look       sim.Look     `json:"look,omitempty"`
	Title      string       `json:"title,omitempty"`
}

type passenger struct {
	Position    point     `json:"position"`
	Velocity    point     `json:"velocity"` // even if zero, whose sign counts
	CruiseSpeed float64   `json:"cruise_speed,omitempty"`
	Build       sim.Build `json:"build"`
}

type stagedBoat struct {
	Position  point       `json:"position"`
	Velocity  point       `json:"velocity"`
	Heading   sim.Heading `json:"heading"`
	Hull      int         `json:"hull"`
	Aboard    int         `json:"aboard"`
	Delivered int         `json:"delivered"`
	Score     int         `json:"score"`
}

type happening struct {
	Kind     string   `json:"kind"`
	Start    sim.Tick `json:"start"`
	End      sim.Tick `json:"end"`
	Position point    `json:"position,omitzero"`
	Velocity point    `json:"velocity,omitzero"`
}

func storeSetup(given sim.Setup, start *sim.View) setup {
	s := setup{
		Rules: map[string]float64{}, Ship: storeCircle(start.Ship), Reefs: []circle{},
		Mode: given.Mode, HeadStarts: given.HeadStarts,
	}
	s.Reefs = append(s.Reefs, convertAll(start.Reefs, storeCircle)...)
	for _, constant := range given.Rules.Constants() {
		s.Rules[constant.Key] = constant.Value
	}
	if g := given.Scene; g != nil {
		s.Scene = &scene{
			Reefs: convertAll(g.Reefs, storeCircle), Passengers: convertAll(g.Passengers, storePassenger),
			Boats: convertAll(g.Boats, storeBoat),
		}
	}
	if g := given.Chart; g != nil {
		s.Chart = &chart{
			Ship: storePoint(g.Ship), Starts: convertAll(g.Starts, storeBoat),
			Reefs: convertAll(g.Reefs, storeCircle), Passengers: convertAll(g.Passengers, storePassenger),
			Happenings: convertAll(g.Happenings, storeHappening),
			Goal:       g.Goal, Untimed: g.Untimed, Friendly: g.Friendly, Look: g.Look, Title: g.Title,
		}
	}
	return s
}

// restore keeps the default of any rule that the file lacks, or that this
// release refuses. It also returns the first refusal.
func (s *setup) restore(seed uint64) (restored sim.Setup, refused error) {
	restored = sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Mode: s.Mode, HeadStarts: s.HeadStarts}
	for _, key := range slices.Sorted(maps.Keys(s.Rules)) {
		if err := restored.Rules.Set(key, s.Rules[key]); refused == nil {
			refused = err
		}
	}
	if g := s.Scene; g != nil {
		restored.Scene = &sim.Scene{
			Reefs: convertAll(g.Reefs, circle.restore), Passengers: convertAll(g.Passengers, passenger.restore),
			Boats: convertAll(g.Boats, stagedBoat.restore),
		}
	}
	if g := s.Chart; g != nil {
		restored.Chart = &sim.Chart{
			Ship: g.Ship.restore(), Starts: convertAll(g.Starts, stagedBoat.restore),
			Reefs: convertAll(g.Reefs, circle.restore), Passengers: convertAll(g.Passengers, passenger.restore),
			Happenings: convertAll(g.Happenings, happening.restore),
			Goal:       g.Goal, Untimed: g.Untimed, Friendly: g.Friendly, Look: g.Look, Title: g.Title,
		}
	}
	return restored, refused
}

// Limits on a setup, well above what a recorder writes.
const (
	maxRules    = 1000
	maxReefs    = 2000
	maxRadius   = 100     // units
	maxDistance = 100_000 // units from the corner of the sea
)

// check refuses what could not be drawn. What cannot be simulated still plays from its track.
func (s *setup) check() error {
	switch {
	case len(s.Rules) > maxRules:
		return fmt.Errorf("the setup has %d rules, and the limit is %d", len(s.Rules), maxRules)
	case len(s.Reefs) > maxReefs:
		return fmt.Errorf("the setup has %d reefs, and the limit is %d", len(s.Reefs), maxReefs)
	case !slices.Contains(sim.Modes(), s.Mode):
		return fmt.Errorf("the setup has the mode %.40q, which this release does not know", s.Mode)
	}
	for _, c := range append([]circle{s.Ship}, s.Reefs...) {
		if c.Radius < 0 || c.Radius > maxRadius || c.restore().Centre.Len() > maxDistance {
			return fmt.Errorf("the setup has a reef or a ship that no sea can hold: %+v", c)
		}
	}
	return nil
}

func convertAll[From, To any](list []From, convert func(From) To) (converted []To) {
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

func storePoint(v physics.Vec) point { return point{v.X, v.Y} }
func (p point) restore() physics.Vec { return physics.Vec{X: p[0], Y: p[1]} }

func storeCircle(c sim.Circle) circle { return circle{c.Centre.X, c.Centre.Y, c.Radius} }

func (c circle) restore() sim.Circle {
	return sim.Circle{Centre: physics.Vec{X: c.X, Y: c.Y}, Radius: c.Radius}
}

func storePassenger(p sim.Passenger) passenger {
	return passenger{storePoint(p.Position), storePoint(p.Velocity), p.CruiseSpeed, p.Build}
}

func (p passenger) restore() sim.Passenger {
	return sim.Passenger{
		Position: p.Position.restore(), Velocity: p.Velocity.restore(),
		CruiseSpeed: p.CruiseSpeed, Build: p.Build,
	}
}

func storeBoat(b sim.Boat) stagedBoat {
	return stagedBoat{storePoint(b.Position), storePoint(b.Velocity), b.Heading, b.Hull, b.Aboard, b.Delivered, b.Score}
}

func (b stagedBoat) restore() sim.Boat {
	return sim.Boat{
		Position: b.Position.restore(), Velocity: b.Velocity.restore(), Heading: b.Heading,
		Hull: b.Hull, Aboard: b.Aboard, Delivered: b.Delivered, Score: b.Score,
	}
}

func storeHappening(h sim.Happening) happening {
	return happening{h.Kind.String(), h.Start, h.End, storePoint(h.Position), storePoint(h.Velocity)}
}

func (h happening) restore() sim.Happening {
	return sim.Happening{
		Kind: happeningKinds[h.Kind], Start: h.Start, End: h.End,
		Position: h.Position.restore(), Velocity: h.Velocity.restore(),
	}
}
