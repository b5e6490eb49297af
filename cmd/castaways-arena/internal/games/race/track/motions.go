package track

import "fmt"

// Motion is a car's cell and its velocity there.
type Motion struct{ Position, Velocity Vec }

// Motions numbers the motions that a car can reach on a track, and a few that
// it cannot, from 0 to Len, so that a search can keep its notes in a slice.
// Each cell has room only for its own range of velocities, which is narrow
// near a wall and across a straight.
type Motions struct {
	*Track
	cells []CellMotions // by bounds.index
	total int
}

// CellMotions numbers the motions on one cell.
type CellMotions struct {
	Velocities Box // holds all that are possible there
	first      int // the number of Velocities.Min
}

// Explore checks a layout as New does, and then drives everywhere that a car
// can. Only the ends of a move need be on the road, so nothing less can tell
// whether a track allows a jump between opposite quadrants, which is an error.
func Explore(layout Layout) (*Motions, error) {
	t, err := New(layout)
	if err != nil {
		return nil, err
	}
	top := TopSpeed(max(t.bounds.Width(), t.bounds.Height()))
	e := explorer{
		Motions: &Motions{Track: t, cells: make([]CellMotions, t.bounds.area())},
		speeds:  Box{Vec{-top, -top}, Vec{top, top}},
		seen:    make([][]uint64, t.bounds.area()),
	}
	for _, start := range t.Line {
		e.reach(Motion{Position: start})
	}
	var frontier []Motion
	for len(e.found) > 0 {
		frontier, e.found = e.found, frontier[:0]
		for _, motion := range frontier {
			if err := e.driveOn(motion); err != nil {
				return nil, err
			}
		}
	}
	for i := range e.cells {
		e.cells[i].first = e.total
		e.total += e.cells[i].Velocities.area()
	}
	return e.Motions, nil
}

type explorer struct {
	*Motions
	speeds Box        // holds every possible velocity
	seen   [][]uint64 // by bounds.index, a bit for each of speeds
	found  []Motion   // not yet driven on from
}

func (e *explorer) driveOn(from Motion) error {
	for _, acceleration := range Steps() {
		velocity := from.Velocity.Add(acceleration)
		to := from.Position.Add(velocity)
		switch surface := e.Surface(to); {
		case surface == Verge:
			e.reach(Motion{Position: from.Position})
		case surface == Road && Progress(from.Position, to) == Opposite:
			return cellError{from.Position, fmt.Sprintf("lets a car jump to %v, in the opposite quadrant, "+
				"which no track may allow: widen the infield or narrow the road", to)}
		case surface == Road:
			e.reach(Motion{to, velocity})
		}
	}
	return nil
}

func (e *explorer) reach(motion Motion) {
	cell, _ := e.bounds.index(motion.Position)
	if e.seen[cell] == nil {
		e.seen[cell] = make([]uint64, e.speeds.area()/64+1)
	}
	speed, _ := e.speeds.index(motion.Velocity)
	if word, bit := &e.seen[cell][speed/64], uint64(1)<<(speed%64); *word&bit == 0 {
		*word |= bit
		e.cells[cell].Velocities = e.cells[cell].Velocities.with(motion.Velocity)
		e.found = append(e.found, motion)
	}
}

// Len returns how many motions have a number.
func (m *Motions) Len() int { return m.total }

// At returns the motions on a cell of road.
func (m *Motions) At(cell Vec) *CellMotions {
	i, _ := m.bounds.index(cell)
	return &m.cells[i]
}

// Number returns the number of the motion with a velocity, if it has one.
func (c *CellMotions) Number(velocity Vec) (n int, ok bool) {
	n, ok = c.Velocities.index(velocity)
	return c.first + n, ok
}
