package physics

import "math"

// never is the time to an impact that will not happen.
const never = math.MaxFloat64

// leastApproach, in units²/s, tells an approach from rounding error. A slower
// one could not be bounced: the change of velocity would round to nothing.
const leastApproach = 1e-13

// secondsToMeet returns how long two points, offset apart and moving at a
// relative velocity, take to come within reach of each other.
func secondsToMeet(offset, velocity Vec, reach float64) float64 {
	approach := -offset.Dot(velocity)
	excess := offset.Dot(offset) - float64(reach*reach)
	discriminant := float64(approach*approach) - float64(velocity.Dot(velocity)*excess)
	// Most pairs pass wide, while half of them approach: asked in this order, the answer is easy to predict.
	if discriminant <= 0 || approach <= leastApproach {
		return never
	}
	// The smaller root of |offset + velocity·t| = reach, in the form that does
	// not lose its digits when the two are close.
	return max(excess/(approach+math.Sqrt(discriminant)), 0)
}

// secondsToEdge returns how long a body takes to come within margin of an edge
// that it is heading for, and that edge's outward normal.
func (w *World) secondsToEdge(b *body, margin float64) (seconds float64, normal Vec) {
	if !b.Overhangs {
		margin += b.Radius
	}
	position := b.at(w.now)
	across := secondsToEnd(position.X, b.Velocity.X, margin, w.size.X-margin)
	down := secondsToEnd(position.Y, b.Velocity.Y, margin, w.size.Y-margin)
	if across <= down {
		return across, Vec{X: math.Copysign(1, b.Velocity.X)}
	}
	return down, Vec{Y: math.Copysign(1, b.Velocity.Y)}
}

// secondsToEnd returns how long a point takes to leave the range from low to high.
func secondsToEnd(position, velocity, low, high float64) float64 {
	switch {
	case velocity > 0:
		return max((high-position)/velocity, 0)
	case velocity < 0:
		return max((low-position)/velocity, 0)
	default:
		return never
	}
}

// impact is a contact foreseen for this step. It happens unless one of the
// two changes course first.
type impact struct {
	seconds          float64 // into the step
	a, b             ID
	courseA, courseB uint32
}

// before orders impacts by time and then by ID, so that the order in which
// they were found never matters.
func (i impact) before(j impact) bool {
	if i.seconds != j.seconds {
		return i.seconds < j.seconds
	}
	if i.a != j.a {
		return i.a < j.a
	}
	return i.b < j.b
}

// agenda is a binary heap with the earliest impact first.
// (container/heap would allocate for every impact.)
type agenda []impact

func (a *agenda) push(i impact) {
	heap := append(*a, i)
	for child := len(heap) - 1; child > 0; {
		parent := (child - 1) / 2
		if !heap[child].before(heap[parent]) {
			break
		}
		heap[child], heap[parent] = heap[parent], heap[child]
		child = parent
	}
	*a = heap
}

func (a *agenda) pop() impact {
	first, last := (*a)[0], len(*a)-1
	(*a)[0] = (*a)[last]
	heap := (*a)[:last]
	for parent, child := 0, 1; child < last; parent, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[parent]) {
			break
		}
		heap[child], heap[parent] = heap[parent], heap[child]
	}
	*a = heap
	return first
}
