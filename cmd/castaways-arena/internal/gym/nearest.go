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
	for place := range n {
		n[place], entry = min(n[place], entry), max(n[place], entry)
	}
}

// index returns that of the thing in a place, from 0, unless too few were offered.
func (n *nearest) index(place int) (index int, ok bool) {
	return int(n[place] & indexMask), n[place] != vacant
}
