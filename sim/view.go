package sim

import "github.com/castaways/castaways/physics"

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
}

// Circle is the outline of a reef or of the ship.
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

func (s BoatState) String() string {
	return [...]string{"afloat", "unloading", "aground", "sunk"}[s]
}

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
}

// EventKind says what happened to a boat.
type EventKind uint8

// The kinds of event.
const (
	PickedUp  EventKind = iota // took one person aboard
	Delivered                  // handed one person to the Asimov
	Grounded                   // touched a reef gently
	Crashed                    // hit a reef and lost a hull point
	Wrecked                    // hit a reef and sank
	Launched                   // came back as a new boat
	Rammed                     // was struck in the side by the other boat
)

func (k EventKind) String() string {
	return [...]string{"pickup", "delivery", "grounding", "crash", "wreck", "launch", "ram"}[k]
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
	People   int // picked up, delivered or spilled
	Points   int // won, or lost if negative
}

// Tally accounts for everybody since the start. Those at sea, aboard, delivered
// and Waiting always add up to Initial plus Arrivals.
type Tally struct {
	Initial    int // at sea, aboard or delivered at tick 0
	Arrivals   int // added by the arrival rate; replacements do not count
	Departures int // crossed an edge, and were replaced
	Waiting    int // due in the water, but without a free spot yet
	Collisions int // between two passengers
}

// TicksLeft returns what remains of the round.
func (v *View) TicksLeft() Tick { return max(Ticks(v.Rules.Rescue.RoundSeconds)-v.Tick, 0) }

// Over reports whether a round has ended. A sea without boats never does.
func (v *View) Over() bool { return len(v.Boats) > 0 && v.TicksLeft() == 0 }

// Leader returns who wins if the round ends now: the higher score, then more
// people delivered. In a draw, or without boats, ok is false.
func (v *View) Leader() (leader Player, ok bool) {
	for player, boat := range v.Boats {
		rival := v.Boats[Player(player).Rival()]
		if boat.Score > rival.Score || boat.Score == rival.Score && boat.Delivered > rival.Delivered {
			return Player(player), true
		}
	}
	return Player1, false
}
