package gym

import "math"

// nearest keeps the few nearest of the things that it is offered, in order.
//
// Each is one integer: the bits of its squared distance, which sort as the number
// does, with its index in place of the least of them. So a place is found by min and max
// alone, without the branches that no processor could predict here.
type nearest [swimmersSeen]uint64

const (
	indexMask = 1<<24 - 1
	vacant    = math.MaxUint64
)

func newNearest() (n nearest) {
	for place := range n {
		n[place] = vacant
	}
	return n
}

func (n *nearest) offer(index int, squaredDistance float64) {
	entry := math.Float64bits(squaredDistance)&^indexMask | uint64(index)
	// Spelled out, as the compiler unrolls no loop, and this runs for every swimmer at every step.
	n[4] = min(n[4], max(n[3], entry))
	n[3] = min(n[3], max(n[2], entry))
	n[2] = min(n[2], max(n[1], entry))
	n[1] = min(n[1], max(n[0], entry))
	n[0] = min(n[0], entry)
}

// index returns that of the thing in a place, from 0, unless too few were offered.
func (n *nearest) index(place int) (index int, ok bool) {
	return int(n[place] & indexMask), n[place] != vacant
}
