package sim

import (
	"iter"

	"github.com/castaways/castaways/physics"
)

// View is all that can be seen of a world at one tick. It is plain data, so a
// replay can build one and have it drawn by the code that draws a live round.
type View struct {
	Rules      Rules
	Seed       uint64
	Tick       Tick
	Ship       Circle // the Asimov; its radius is zero if there is none
	Reefs      []Circle
	Passengers []Passenger // those at sea
	Boats      []Boat      // indexed by Player; empty on a sea without boats
	Events     []Event     // those of the last EventTicks, oldest first
	Tally      Tally

	Mode       Mode
	Goal       int  // people to deliver, if a chart asks for a number
	Untimed    bool // no clock should be shown
	Friendly   bool // the boats are on one side, and cannot ram
	EndedEarly bool // the Goal is met, or lost lives have decided the round

	Happenings   []Happening // announced or running, soonest first
	Icebergs     []Iceberg
	Rafts        []Raft
	Current      physics.Vec // the water's velocity
	ShipVelocity physics.Vec
}

// CopyTo makes another view equal to this one, reusing its slices. The two share no memory.
func (v *View) CopyTo(to *View) {
	old := *to
	*to = *v
	to.Reefs = append(old.Reefs[:0], v.Reefs...)
	to.Passengers = append(old.Passengers[:0], v.Passengers...)
	to.Boats = append(old.Boats[:0], v.Boats...)
	to.Events = append(old.Events[:0], v.Events...)
	to.Happenings = append(old.Happenings[:0], v.Happenings...)
	to.Icebergs = append(old.Icebergs[:0], v.Icebergs...)
	to.Rafts = append(old.Rafts[:0], v.Rafts...)
}

// Obstacle is a large body that boats and passengers bounce off.
type Obstacle struct {
	Kind ObstacleKind
	Circle
	Velocity physics.Vec
}

// ObstacleKind says what an obstacle is.
type ObstacleKind uint8

// The kinds of obstacle.
const (
	ShipObstacle ObstacleKind = iota
	ReefObstacle
	IcebergObstacle
	RaftObstacle
)

func (k ObstacleKind) String() string { return nameOf(k, "ship", "reef", "iceberg", "raft") }

// Obstacles yields the ship, if there is one, and then the reefs, the icebergs and the rafts.
func (v *View) Obstacles() iter.Seq[Obstacle] {
	return func(yield func(Obstacle) bool) {
		if v.Ship.Radius > 0 && !yield(Obstacle{ShipObstacle, v.Ship, v.ShipVelocity}) {
			return
		}
		for _, reef := range v.Reefs {
			if !yield(Obstacle{Kind: ReefObstacle, Circle: reef}) {
				return
			}
		}
		for _, berg := range v.Icebergs {
			if !yield(Obstacle{IcebergObstacle, berg.Circle, berg.Velocity}) {
				return
			}
		}
		for _, raft := range v.Rafts {
			if !yield(Obstacle{Kind: RaftObstacle, Circle: raft.Circle}) {
				return
			}
		}
	}
}

// Circle is the outline of a reef, the ship or another large body.
type Circle struct {
	Centre physics.Vec
	Radius float64
}

// PassengerID names a passenger for life. IDs start at 1 and are never reused.
type PassengerID int64

// Build is a passenger's weight class, which decides mass and looks.
type Build uint8

// The three builds are equally common.
const (
	Light Build = iota
	Medium
	Heavy
	builds
)

// Mass returns the mass of a passenger of the given build.
func (p *PassengerRules) Mass(build Build) float64 {
	return [builds]float64{p.LightMass, p.MediumMass, p.HeavyMass}[build]
}

// Passenger is someone in the water.
type Passenger struct {
	ID                 PassengerID
	Position, Velocity physics.Vec
	CruiseSpeed        float64 // units/s, regained at each draw of the chain
	Build              Build
	Spilled            bool // fell out of a boat a moment ago, and cannot be taken yet
	Captain            bool // of the liner; he never drifts off the sea
}

// BoatState is what a boat is busy with.
type BoatState uint8

// The states of a boat.
const (
	Afloat    BoatState = iota
	Unloading           // afloat, and handing people to the Asimov
	Aground             // held by a reef; it may turn
	Sunk                // off the sea, and waiting for a new boat
)

var boatStateNames = []string{"afloat", "unloading", "aground", "sunk"}

// BoatStates lists the states.
func BoatStates() []BoatState { return upTo[BoatState](len(boatStateNames)) }

func (s BoatState) String() string { return nameOf(s, boatStateNames...) }

// Boat is a player's boat and score.
type Boat struct {
	Position, Velocity physics.Vec // a sunk boat stays where it went down
	Heading            Heading
	Oars               Oars
	State              BoatState
	CanTurn            bool // a turn in the next command will be obeyed
	Safe               bool // from rams: it is new, or was just rammed
	Hull               int
	Aboard             int
	Delivered          int
	Score              int

	Charge    float64 // of the fifth key, which works at 1; 0 in a mode without one
	Sprinting bool    // it rams from any side, and cannot be rammed
	Anchored  bool    // it can unload, but neither row nor pick up
	Captain   bool    // the liner's captain is aboard
	Lives     int     // counting this boat; 0 in a mode without lives
	Out       bool    // it is sunk, and no life is left
}

// Tally accounts for everybody since the start. Those at sea, aboard, delivered
// and Waiting always add up to Initial plus Arrivals.
type Tally struct {
	Initial    int // at sea, aboard or delivered at tick 0
	Arrivals   int // added by the arrival rate; replacements do not count
	Departures int // crossed an edge, and were replaced
	Waiting    int // due in the water, but without a free spot yet
	Collisions int // between two passengers
	Extras     int // of the Arrivals, those whom happenings brought, whatever the maximum
}
