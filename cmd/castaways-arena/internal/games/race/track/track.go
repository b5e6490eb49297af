// Package track is the ground of the vector race: which cells are road, where
// the line is, and how a car can be moving on each cell. It reads tracks from
// plain-text drawings, and refuses those that break a rule.
package track

import (
	"errors"
	"fmt"
	"slices"
)

// Limits on a track.
const (
	MaxReach = 200    // cells from the origin along either axis
	MaxCells = 30_000 // cells of road
	MaxLimit = 10_000 // moves for each car
)

// Layout is a track as plain data, as players are told it and replays keep it.
type Layout struct {
	Name  string `json:"name"`
	Limit int    `json:"limit"` // moves for each car
	Line  []Vec  `json:"line"`  // where cars start and finish
	Road  []Vec  `json:"road"`  // every cell of the track, the line's too
}

// Surface is what a move can end on.
type Surface uint8

// The surfaces.
const (
	Wall  Surface = iota // severe damage
	Verge                // next to the road: light damage
	Road
)

// Track is a Layout that keeps the rules. It never changes.
type Track struct {
	Layout
	bounds   Box       // of the road, the verge and the origin
	surfaces []Surface // by bounds.index
}

// cellError is a broken rule that one cell is to blame for.
type cellError struct {
	cell    Vec
	problem string // completes "cell [x,y] ..."
}

func (e cellError) Error() string { return fmt.Sprintf("cell %v %s", e.cell, e.problem) }

// New checks a layout against every rule but the one that Explore checks.
func New(layout Layout) (*Track, error) {
	if layout.Limit < 1 || layout.Limit > MaxLimit {
		return nil, fmt.Errorf("the move limit is %d, but must be from 1 to %d", layout.Limit, MaxLimit)
	}
	if err := checkRoad(layout.Road); err != nil {
		return nil, err
	}
	t := &Track{Layout: layout}
	t.pave()
	if err := t.checkLine(); err != nil {
		return nil, err
	}
	return t, nil
}

func checkRoad(road []Vec) error {
	for _, cell := range road {
		if cell == (Vec{}) {
			return cellError{cell, "is road, but a track goes round the origin and never holds it"}
		}
		if !cell.Within(MaxReach) {
			return cellError{cell, fmt.Sprintf("is road, but a track must end within %d cells of the origin", MaxReach)}
		}
	}
	if len(road) > MaxCells {
		return fmt.Errorf("the road has more than the limit of %d cells: a track must be bounded", MaxCells)
	}
	return nil
}

func (t *Track) pave() {
	for _, cell := range t.Road {
		t.bounds = t.bounds.with(cell.Sub(Vec{1, 1})).with(cell.Add(Vec{1, 1}))
	}
	t.surfaces = make([]Surface, t.bounds.area())
	for _, cell := range t.Road {
		for _, step := range Steps() {
			i, _ := t.bounds.index(cell.Add(step))
			t.surfaces[i] = Verge
		}
	}
	for _, cell := range t.Road {
		i, _ := t.bounds.index(cell)
		t.surfaces[i] = Road
	}
}

func (t *Track) checkLine() error {
	for _, cell := range t.Line {
		if t.Surface(cell) != Road {
			return cellError{cell, "is on the line, but not on the road"}
		}
	}
	if len(t.Line) == 0 {
		return errors.New("the track has no line: it needs one of at least two cells")
	}
	if !slices.ContainsFunc(t.Line, func(cell Vec) bool { return cell != t.Line[0] }) {
		return cellError{t.Line[0], "is the whole line, which needs at least two cells: one for each car"}
	}
	return nil
}

// Bounds returns the smallest box that holds the road, its verge and the origin.
func (t *Track) Bounds() Box { return t.bounds }

// Surface returns what lies at any cell.
func (t *Track) Surface(cell Vec) Surface {
	if i, inside := t.bounds.index(cell); inside {
		return t.surfaces[i]
	}
	return Wall
}

// OnLine reports whether a car may start from a cell.
func (t *Track) OnLine(cell Vec) bool { return slices.Contains(t.Line, cell) }

// LineOnAxis reports whether the whole line lies on one half-axis. Laps are
// counted in quadrants, so only then does a lap end at the line itself.
func (t *Track) LineOnAxis() bool {
	return !slices.ContainsFunc(t.Line, func(cell Vec) bool {
		return cell.Depth() != 0 || cell.Quadrant() != t.Line[0].Quadrant()
	})
}

// TopSpeed returns a speed that no car can pass, along either axis, on a road
// that is span cells across: a speed of v takes 1+2+...+v cells to build up.
func TopSpeed(span int) int {
	speed := 0
	for run := 1; run <= span; run += speed + 1 {
		speed++
	}
	return speed
}
