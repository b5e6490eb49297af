package gym

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// An observation is what the learner sees: numbers from -1 to 1, all reckoned
// from its boat. kit/player_template.py works out the same ones from the arena's
// messages, and players that users have trained depend on both staying as they are.
const (
	passengersSeen = 5
	hazardsSeen    = 3

	ownNumbers      = 16
	placeNumbers    = 3
	movingNumbers   = placeNumbers + 2
	observationSize = ownNumbers + 3*placeNumbers + (movingNumbers + 1) + (hazardsSeen+passengersSeen)*movingNumbers
)

// Scales, which bring the usual values near 1.
const (
	fullSpeed   = 20 // units/s
	halfwayGap  = 8  // units: the gap at which nearness is 0.5
	lastSeconds = 30 // the clock shows only once less is left
	fullHull    = 3
	fullLives   = 5
)

// observer fills one observation after another.
type observer struct {
	boat             *sim.Boat
	radius           float64
	ahead, starboard physics.Vec
	numbers          []float32
}

// observe returns the learner's observation, which is good until the next.
func (o *observer) observe(view *sim.View) []float32 {
	o.boat, o.radius = &view.Boats[learner], view.Rules.Boat.Radius
	o.ahead, o.starboard, o.numbers = o.boat.Heading.Vec(), o.boat.Heading.Vec().Right(), o.numbers[:0]
	passengers, captain := o.nearestPassengers(view)
	other, hazards := o.nearestBoat(view), o.nearestHazards(view)

	o.addOwnBoat(view)
	o.addPlace(thing{centre: view.Ship.Centre, radius: view.Ship.Radius})
	o.addPlace(o.nearestRaft(view))
	o.addPlace(captain)
	o.addMoving(other)
	o.add(other.load)
	for _, hazard := range hazards {
		o.addMoving(hazard)
	}
	for _, passenger := range passengers {
		o.addMoving(passenger)
	}
	return o.numbers
}

func (o *observer) squareTo(point physics.Vec) float64 {
	offset := point.Sub(o.boat.Position)
	return offset.Dot(offset)
}

func (o *observer) nearestPassengers(view *sim.View) (_ [passengersSeen]thing, captain thing) {
	var passengers, captains nearest
	for i := range view.Passengers {
		p := &view.Passengers[i]
		square := o.squareTo(p.Position)
		if !p.Captain && !passengers.wants(square) {
			continue // most are too far off, and skipping them here is quicker
		}
		seen := thing{centre: p.Position, velocity: p.Velocity, radius: view.Rules.Passengers.Radius}
		if p.Captain {
			captains.offer(seen, square)
		}
		if !p.Spilled {
			passengers.offer(seen, square)
		}
	}
	return passengers.things, captains.things[0]
}

func (o *observer) nearestRaft(view *sim.View) thing {
	var rafts nearest
	for _, raft := range view.Rafts {
		rafts.offer(thing{centre: raft.Centre, radius: raft.Radius}, o.squareTo(raft.Centre))
	}
	return rafts.things[0]
}

func (o *observer) nearestHazards(view *sim.View) [hazardsSeen]thing {
	var hazards nearest
	for _, reef := range view.Reefs {
		hazards.offer(thing{centre: reef.Centre, radius: reef.Radius}, o.squareTo(reef.Centre))
	}
	for _, ice := range view.Icebergs {
		hazards.offer(thing{centre: ice.Centre, velocity: ice.Velocity, radius: ice.Radius}, o.squareTo(ice.Centre))
	}
	return [hazardsSeen]thing(hazards.things[:])
}

// nearestBoat looks among the others that are afloat.
func (o *observer) nearestBoat(view *sim.View) thing {
	var boats nearest
	for i := range view.Boats {
		if other := &view.Boats[i]; other != o.boat && other.State != sim.Sunk {
			load := float64(other.Aboard) / float64(view.Rules.Boat.Capacity)
			boats.offer(thing{other.Position, other.Velocity, o.radius, load}, o.squareTo(other.Position))
		}
	}
	return boats.things[0]
}

func (o *observer) addOwnBoat(view *sim.View) {
	boat, capacity := o.boat, view.Rules.Boat.Capacity
	o.addVelocity(boat.Velocity)
	o.addVelocity(view.Current)
	o.add(float64(boat.Aboard) / float64(capacity))
	o.addFlag(boat.Aboard == capacity)
	o.add(float64(boat.Hull) / fullHull)
	o.addFlag(boat.CanTurn)
	o.addFlag(boat.State == sim.Unloading)
	o.addFlag(boat.State == sim.Aground || boat.State == sim.Sunk)
	o.add(boat.Charge)
	o.addFlag(boat.Sprinting || boat.Anchored)
	o.addFlag(boat.Captain)
	o.add(float64(boat.Lives) / fullLives)
	o.add(view.TicksLeft().Seconds() / lastSeconds)
	o.add(nearness(o.waterAhead(view.Rules.Sea.Size()) - o.radius))
}

// waterAhead returns the distance to the edge of the sea, along the heading.
func (o *observer) waterAhead(size physics.Vec) float64 {
	toEnd := func(position, way, end float64) float64 {
		switch {
		case way > 0:
			return (end - position) / way
		case way < 0:
			return position / -way
		default:
			return math.Inf(1)
		}
	}
	return min(toEnd(o.boat.Position.X, o.ahead.X, size.X), toEnd(o.boat.Position.Y, o.ahead.Y, size.Y))
}

func (o *observer) addMoving(t thing) {
	o.addPlace(t)
	o.addVelocity(t.velocity)
}

// addPlace adds which way a thing lies, and how near. All three are 0 for the zero thing.
func (o *observer) addPlace(t thing) {
	if t.radius == 0 {
		o.numbers = append(o.numbers, 0, 0, 0)
		return
	}
	offset := t.centre.Sub(o.boat.Position)
	distance := offset.Len()
	way := offset.Scale(1 / cmp.Or(distance, 1)) // someone may drift right over a sunk boat
	o.numbers = append(o.numbers,
		float32(way.Dot(o.ahead)), float32(way.Dot(o.starboard)), float32(nearness(distance-t.radius-o.radius)))
}

// nearness is 1 at a touch, and falls toward 0 with the gap.
func nearness(gap float64) float64 { return halfwayGap / (halfwayGap + max(gap, 0)) }

func (o *observer) addVelocity(velocity physics.Vec) {
	velocity = velocity.Scale(1.0 / fullSpeed)
	o.add(velocity.Dot(o.ahead))
	o.add(velocity.Dot(o.starboard))
}

func (o *observer) addFlag(set bool) {
	if set {
		o.add(1)
	} else {
		o.add(0)
	}
}

func (o *observer) add(x float64) {
	if math.Abs(x) > 1 {
		x = math.Copysign(1, x)
	}
	o.numbers = append(o.numbers, float32(x))
}

// thing is a disc that may be seen. The zero thing stands for one that is absent.
type thing struct {
	centre, velocity physics.Vec
	radius           float64
	load             float64 // of a boat: the share of its seats that are taken
}

// nearest keeps the few nearest of the things that it is offered, in order.
// That is much quicker than sorting them all.
type nearest struct {
	things  [passengersSeen]thing // as many as are seen of any kind
	squares [passengersSeen]float64
	count   int
}

// wants reports whether a thing at a squared distance would be among them.
func (n *nearest) wants(square float64) bool {
	return n.count < len(n.things) || square < n.squares[n.count-1]
}

func (n *nearest) offer(t thing, square float64) {
	if !n.wants(square) {
		return
	}
	n.count = min(n.count+1, len(n.things))
	place := n.count - 1
	for ; place > 0 && square < n.squares[place-1]; place-- {
		n.things[place], n.squares[place] = n.things[place-1], n.squares[place-1]
	}
	n.things[place], n.squares[place] = t, square
}
