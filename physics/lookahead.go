package physics

import "math"

// maxSleepSteps is the furthest that a body looks ahead. A longer path would
// cross more cells, and most courses change sooner.
const maxSleepSteps = 60

// untilDisturbed is the sleep of a body that has nothing to look for.
const untilDisturbed = math.MaxInt32

// skin is added to every body when looking beyond the current step. It is far
// thicker than the rounding of a whole sleep, so a body always wakes in time,
// and looking ahead can never change a result.
const skin = 1e-6

// lookAhead puts a body's impacts within this step on the agenda, and sends it
// to sleep until the first step in which it could have another.
//
// Of two bodies on a collision course, the one that looked last has seen the
// other's path in the grid. So it is enough that this one wakes.
func (w *World) lookAhead(id ID) {
	b := &w.bodies[id]
	position := b.at(w.now)
	sleepSteps := w.sleepSteps(b)
	end := b.at(float64(sleepSteps) * w.stepSeconds)
	path := w.grid.cover(position, end, b.Radius+skin)
	w.grid.file(id, path)

	soonest := never
	if !w.holds(end, b.Radius+2*skin) {
		soonest, _ = w.secondsToEdge(b, skin)
	}
	if w.withinStep(soonest) {
		seconds, _ := w.secondsToEdge(b, 0)
		w.schedule(id, Edge, seconds)
	}
	for otherID := range w.grid.within(path) {
		if otherID == id {
			continue
		}
		other := &w.bodies[otherID]
		offset, velocity := other.at(w.now).Sub(position), other.Velocity.Sub(b.Velocity)
		reach := b.Radius + other.Radius
		aside, berth := offset.Dot(velocity.Right()), reach+2*skin
		if aside*aside > berth*berth*velocity.Dot(velocity) {
			continue // they pass wide, as most do
		}
		seconds := secondsToBrush(offset, velocity, reach+skin)
		if w.withinStep(seconds) {
			w.schedule(min(id, otherID), max(id, otherID), secondsToMeet(offset, velocity, reach))
		}
		soonest = min(soonest, seconds)
	}

	switch {
	case soonest < float64(sleepSteps)*w.stepSeconds:
		sleepSteps = min(sleepSteps, max(int32((w.now+soonest)/w.stepSeconds), 1))
	case soonest == never && b.Velocity == Vec{}:
		sleepSteps = untilDisturbed // its path has no end, and whoever comes will see it
	}
	b.wakeStep = w.step + sleepSteps
}

// sleepSteps keeps a path to two cells, so that a fast body looks often at
// little, and slows nobody else. In a crowd it is shorter still: about as far
// as a body gets before it meets another.
func (w *World) sleepSteps(b *body) int32 {
	length := min(2, w.grid.cellSide/(8*b.Radius)) * w.grid.cellSide
	stride := b.Velocity.Len() * w.stepSeconds
	if stride*maxSleepSteps <= length {
		return maxSleepSteps
	}
	return max(int32(length/stride), 1)
}

// secondsToBrush is secondsToMeet, except that two which are within reach
// already count whichever way they move: rounding could yet turn them.
func secondsToBrush(offset, velocity Vec, reach float64) float64 {
	if offset.Dot(offset) <= reach*reach {
		return 0
	}
	return secondsToMeet(offset, velocity, reach)
}

// holds reports whether a disc lies wholly inside the box.
func (w *World) holds(centre Vec, radius float64) bool {
	return radius < centre.X && centre.X < w.size.X-radius && radius < centre.Y && centre.Y < w.size.Y-radius
}

func (w *World) withinStep(seconds float64) bool { return w.now+seconds <= w.stepSeconds }

// schedule puts an impact some seconds from now on the agenda, if it falls in this step.
func (w *World) schedule(a, b ID, seconds float64) {
	if w.withinStep(seconds) {
		w.agenda.push(w.impact(a, b, w.now+seconds))
	}
}

// impact records a meeting of two bodies on their present courses.
func (w *World) impact(a, b ID, seconds float64) impact {
	i := impact{seconds: seconds, a: a, b: b, courseA: w.bodies[a].course}
	if b != Edge {
		i.courseB = w.bodies[b].course
	}
	return i
}
