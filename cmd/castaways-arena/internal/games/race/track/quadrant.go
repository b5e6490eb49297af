package track

// Quadrant is a quarter of the plane, counted anticlockwise from 0 at the top
// right. Each holds the half-axis by which a car enters it.
type Quadrant int

// Quadrants is how many there are, and so how many make a lap.
const Quadrants = 4

// Quadrant returns the quarter that holds a cell other than the origin.
func (v Vec) Quadrant() Quadrant {
	switch {
	case v.X > 0 && v.Y >= 0:
		return 0
	case v.X <= 0 && v.Y > 0:
		return 1
	case v.X < 0 && v.Y <= 0:
		return 2
	default:
		return 3
	}
}

// Depth returns how far a cell lies past the half-axis that opens its quadrant,
// measured square to that axis.
func (v Vec) Depth() int {
	return [Quadrants]int{v.Y, -v.X, -v.Y, v.X}[v.Quadrant()]
}

// Opposite is the Progress of a jump across the infield, which no track may allow.
const Opposite = 2

// Progress returns the quadrants gained by a move: 1 anticlockwise, -1
// clockwise, 0, or Opposite.
func Progress(from, to Vec) int {
	return int(to.Quadrant()-from.Quadrant()+Quadrants+1)%Quadrants - 1
}
