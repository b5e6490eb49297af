package sim

import (
	"cmp"
	"iter"
	"math"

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
	Look       Look // a chart's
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

// View fills v with the present state, reusing its slices. It changes nothing
// in the world, and v shares no memory with it.
func (w *World) View(v *View) {
	v.Rules, v.Seed, v.Mode, v.Tick = w.rules, w.setup.Seed, w.setup.Mode, w.tick
	v.Goal, v.Untimed, v.Friendly, v.EndedEarly = w.chart.Goal, w.chart.Untimed, w.setup.Friendly(), w.endedEarly
	v.Look = w.chart.Look
	v.Ship, v.ShipVelocity, v.Current = w.ship, w.shipVelocity(), w.current
	v.Reefs = append(v.Reefs[:0], w.reefs...)
	v.Events = append(v.Events[:0], w.events...)
	v.Happenings = append(v.Happenings[:0], w.happenings...)
	v.Tally = w.tally
	v.Tally.Waiting = w.expected + len(w.overboard)

	v.Passengers = w.viewPassengers(v.Passengers)
	v.Boats, v.Icebergs, v.Rafts = v.Boats[:0], v.Icebergs[:0], v.Rafts[:0]
	for i := range w.boats {
		v.Boats = append(v.Boats, w.viewBoat(&w.boats[i]))
	}
	for _, berg := range w.icebergs {
		v.Icebergs = append(v.Icebergs, w.viewIceberg(berg))
	}
	for i := range w.rafts {
		v.Rafts = append(v.Rafts, w.rafts[i].Raft)
	}
}

// CopyTo makes another view equal to this one, reusing its slices. The two share no memory.
func (v *View) CopyTo(to *View) {
	old := *to
	*to = *v
	to.Reefs = refill(old.Reefs, v.Reefs)
	to.Passengers = refill(old.Passengers, v.Passengers)
	to.Boats = refill(old.Boats, v.Boats)
	to.Events = refill(old.Events, v.Events)
	to.Happenings = refill(old.Happenings, v.Happenings)
	to.Icebergs = refill(old.Icebergs, v.Icebergs)
	to.Rafts = refill(old.Rafts, v.Rafts)
}

func refill[T any](buffer, items []T) []T { return append(buffer[:0], items...) }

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

// TicksLeft returns what remains on the round's clock.
func (v *View) TicksLeft() Tick { return max(v.Rules.lastTick(v.Mode, v.Untimed)-v.Tick, 0) }

// Over reports whether a round has ended. A sea without boats never does.
func (v *View) Over() bool { return len(v.Boats) > 0 && (v.EndedEarly || v.TicksLeft() == 0) }

// Contested reports whether the boats compete: there are several, and they are not on one side.
func (v *View) Contested() bool { return len(v.Boats) > 1 && !v.Friendly }

// Place returns a player's place if the round ends now, from 1: by the higher
// score, then by more people delivered. Equals share a place.
func (v *View) Place(player Player) int {
	place, own := 1, &v.Boats[player]
	for i := range v.Boats {
		if other := &v.Boats[i]; cmp.Or(other.Score-own.Score, other.Delivered-own.Delivered) > 0 {
			place++
		}
	}
	return place
}

// Leader returns who has the first Place alone. In a draw, or without boats, ok is false.
func (v *View) Leader() (leader Player, ok bool) {
	for player := range Player(len(v.Boats)) {
		if v.Place(player) > 1 {
			continue
		}
		if ok {
			return Player1, false
		}
		leader, ok = player, true
	}
	return leader, ok
}

// Totals returns the score and the deliveries of all boats together.
func (v *View) Totals() (score, delivered int) {
	for i := range v.Boats {
		score, delivered = score+v.Boats[i].Score, delivered+v.Boats[i].Delivered
	}
	return score, delivered
}

// Quota returns the total score with which a crew wins. In other modes it is zero.
func (v *View) Quota() int {
	if !v.Mode.Traits().OneSide {
		return 0
	}
	const step = 10 // points, as a round figure is easier to keep in mind
	// Boats get in each other's way, so two save less than twice what one does.
	shares := len(v.Boats) + 1
	points := float64(v.Rules.Crew.QuotaPerMinute*shares) * v.Rules.RoundSeconds(v.Mode) / 60
	return step * int(math.Ceil(points/step))
}
