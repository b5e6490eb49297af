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
	swimmersSeen = 5
	hazardsSeen  = 3

	ownNumbers      = 16
	placeNumbers    = 3
	movingNumbers   = placeNumbers + 2
	observationSize = ownNumbers + 3*placeNumbers + (movingNumbers + 1) + (hazardsSeen+swimmersSeen)*movingNumbers
)

// Scales, which bring the usual values near 1.
const (
	fullSpeed   = 20 // units/s
	halfwayGap  = 8  // units: the gap at which nearness is 0.5
	lastSeconds = 30 // the clock shows only once less is left
	fullHull    = 3
	fullLives   = 5
)

// usualRange, in units, mostly holds enough swimmers, which spares sorting the rest.
const usualRange = 20

// thing is a disc that may be seen.
type thing struct {
	centre, velocity physics.Vec
	radius           float64
}

// lookout fills one observation after another.
type lookout struct {
	boat             *sim.Boat
	radius           float64
	ahead, starboard physics.Vec
	hazards          []thing
	numbers          []float32
}

// observe returns the learner's observation, which is good until the next.
func (l *lookout) observe(view *sim.View) []float32 {
	l.boat, l.radius = &view.Boats[learner], view.Rules.Boat.Radius
	l.ahead, l.starboard, l.numbers = l.boat.Heading.Vec(), l.boat.Heading.Vec().Right(), l.numbers[:0]
	l.addOwnBoat(view)

	l.addPlace(thing{centre: view.Ship.Centre, radius: view.Ship.Radius})
	l.addRaft(view)
	swimmers, captains := l.search(view, usualRange)
	if _, enough := swimmers.index(swimmersSeen - 1); !enough {
		swimmers, captains = l.search(view, math.Inf(1))
	}
	l.addPlace(passenger(view, &captains, 0))
	l.addRival(view)
	l.addHazards(view)
	for place := range swimmersSeen {
		l.addMoving(passenger(view, &swimmers, place))
	}
	return l.numbers
}

// search returns the nearest swimmers within a distance, and the nearest captain anywhere.
func (l *lookout) search(view *sim.View, distance float64) (swimmers, captains nearest) {
	swimmers, captains = newNearest(), newNearest()
	for i := range view.Passengers {
		p := &view.Passengers[i]
		square := l.squareTo(p.Position)
		if p.Captain {
			captains.offer(i, square)
		}
		if square < distance*distance && !p.Spilled {
			swimmers.offer(i, square)
		}
	}
	return swimmers, captains
}

func (l *lookout) squareTo(point physics.Vec) float64 {
	offset := point.Sub(l.boat.Position)
	return offset.Dot(offset)
}

func passenger(view *sim.View, among *nearest, place int) thing {
	i, ok := among.index(place)
	if !ok {
		return thing{}
	}
	return thing{view.Passengers[i].Position, view.Passengers[i].Velocity, view.Rules.Passengers.Radius}
}

func (l *lookout) addRaft(view *sim.View) {
	rafts := newNearest()
	for i := range view.Rafts {
		rafts.offer(i, l.squareTo(view.Rafts[i].Centre))
	}
	var raft sim.Raft
	if i, ok := rafts.index(0); ok {
		raft = view.Rafts[i]
	}
	l.addPlace(thing{centre: raft.Centre, radius: raft.Radius})
}

// addHazards adds the nearest reefs and icebergs.
func (l *lookout) addHazards(view *sim.View) {
	l.hazards = l.hazards[:0]
	for _, reef := range view.Reefs {
		l.hazards = append(l.hazards, thing{centre: reef.Centre, radius: reef.Radius})
	}
	for _, iceberg := range view.Icebergs {
		l.hazards = append(l.hazards, thing{iceberg.Centre, iceberg.Velocity, iceberg.Radius})
	}
	hazards := newNearest()
	for i := range l.hazards {
		hazards.offer(i, l.squareTo(l.hazards[i].centre))
	}
	for place := range hazardsSeen {
		var hazard thing
		if i, ok := hazards.index(place); ok {
			hazard = l.hazards[i]
		}
		l.addMoving(hazard)
	}
}

func (l *lookout) addOwnBoat(view *sim.View) {
	boat, capacity := l.boat, view.Rules.Boat.Capacity
	l.addVelocity(boat.Velocity)
	l.addVelocity(view.Current)
	l.add(float64(boat.Aboard) / float64(capacity))
	l.addFlag(boat.Aboard == capacity)
	l.add(float64(boat.Hull) / fullHull)
	l.addFlag(boat.CanTurn)
	l.addFlag(boat.State == sim.Unloading)
	l.addFlag(boat.State == sim.Aground || boat.State == sim.Sunk)
	l.add(boat.Charge)
	l.addFlag(boat.Sprinting || boat.Anchored)
	l.addFlag(boat.Captain)
	l.add(float64(boat.Lives) / fullLives)
	l.add(view.TicksLeft().Seconds() / lastSeconds)
	l.add(nearness(l.waterAhead(view.Rules.Sea.Size()) - l.radius))
}

// waterAhead returns the distance to the edge of the sea, along the heading.
func (l *lookout) waterAhead(size physics.Vec) float64 {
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
	return min(toEnd(l.boat.Position.X, l.ahead.X, size.X), toEnd(l.boat.Position.Y, l.ahead.Y, size.Y))
}

// addRival adds the nearest other boat afloat, and how full it is.
func (l *lookout) addRival(view *sim.View) {
	rivals := newNearest()
	for i := range view.Boats {
		if other := &view.Boats[i]; sim.Player(i) != learner && other.State != sim.Sunk {
			rivals.offer(i, l.squareTo(other.Position))
		}
	}
	rival, aboard := thing{}, 0
	if i, ok := rivals.index(0); ok {
		rival, aboard = thing{view.Boats[i].Position, view.Boats[i].Velocity, l.radius}, view.Boats[i].Aboard
	}
	l.addMoving(rival)
	l.add(float64(aboard) / float64(view.Rules.Boat.Capacity))
}

func (l *lookout) addMoving(t thing) {
	l.addPlace(t)
	l.addVelocity(t.velocity)
}

// addPlace adds which way a thing lies, and how near. All three are 0 for the zero thing.
func (l *lookout) addPlace(t thing) {
	if t.radius == 0 {
		l.numbers = append(l.numbers, 0, 0, 0)
		return
	}
	offset := t.centre.Sub(l.boat.Position)
	distance := offset.Len()
	way := offset.Scale(1 / cmp.Or(distance, 1)) // someone may drift right over a sunk boat
	l.numbers = append(l.numbers,
		float32(way.Dot(l.ahead)), float32(way.Dot(l.starboard)), float32(nearness(distance-t.radius-l.radius)))
}

// nearness is 1 at a touch, and falls toward 0 with the gap.
func nearness(gap float64) float64 { return halfwayGap / (halfwayGap + max(gap, 0)) }

func (l *lookout) addVelocity(velocity physics.Vec) {
	velocity = velocity.Scale(1.0 / fullSpeed)
	l.add(velocity.Dot(l.ahead))
	l.add(velocity.Dot(l.starboard))
}

func (l *lookout) addFlag(set bool) {
	if set {
		l.add(1)
	} else {
		l.add(0)
	}
}

func (l *lookout) add(x float64) {
	if math.Abs(x) > 1 {
		x = math.Copysign(1, x)
	}
	l.numbers = append(l.numbers, float32(x))
}
