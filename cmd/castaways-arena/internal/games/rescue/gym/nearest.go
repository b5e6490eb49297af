package gym

import "github.com/castaways/castaways/physics"

// thing is a disc that may be seen. The zero thing stands for one that is absent.
type thing struct {
	centre, velocity physics.Vec
	radius           float64
	load             float64 // of a boat: the share of its seats that are taken
}

// nearest keeps the few nearest of the things that it is offered, in order.
// That is much quicker than sorting them all.
type nearest struct {
	things  [swimmersSeen]thing // as many as are seen of any kind
	squares [swimmersSeen]float64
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
