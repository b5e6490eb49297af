package rules

import (
	"fmt"
	"iter"
	"math"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Cells holds a value for every cell of the field and of the wall around it.
type Cells[T any] [Size + 2][Size + 2]T

// At returns the value of a cell.
func (c *Cells[T]) At(p board.Pos) T { return c[p.Y][p.X] }

// Set changes the value of a cell.
func (c *Cells[T]) Set(p board.Pos, value T) { c[p.Y][p.X] = value }

// Inside reports whether a cell is on the field, not in its wall or beyond.
func Inside(p board.Pos) bool { return 1 <= p.X && p.X <= Size && 1 <= p.Y && p.Y <= Size }

// Field yields every cell inside the wall, in reading order.
func Field() iter.Seq[board.Pos] {
	return func(yield func(board.Pos) bool) {
		for i := range Size * Size {
			if !yield(board.Pos{X: 1 + i%Size, Y: 1 + i/Size}) {
				return
			}
		}
	}
}

// Map is the ground that a match is fought on. It never changes, so matches may share one.
type Map struct {
	open     Cells[bool]
	chargers Chargers            // zero where the drawing leaves one to chance
	steps    Cells[Cells[uint8]] // between any two cells; noPath if out of earshot
}

// Chargers is where a match's two chargers stand.
type Chargers struct {
	Health board.Pos `json:"health"`
	Energy board.Pos `json:"energy"`
}

func (c Chargers) at(p board.Pos) bool { return p == c.Health || p == c.Energy }

const (
	noPath = math.MaxUint8

	// minOpenCells leaves a free cell for every respawn and every new pack.
	minOpenCells = MaxTanks + maxPacks + 2
)

// ParseMap reads a drawing of 14 rows of 14 cells: # is an obstacle, . is open
// ground, and H and E are the chargers, which go to random cells if left out.
// The wall may be drawn around it. It also reads the TankSoar program's maps.
func ParseMap(drawing string) (*Map, error) {
	rows := board.Rows(drawing)
	if isSoarMap(rows) {
		var err error
		if rows, err = soarRows(drawing); err != nil {
			return nil, err
		}
	}
	for i := range rows {
		rows[i].Text = strings.TrimSpace(rows[i].Text)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("line 1: the map is empty; draw %d rows of %d cells", Size, Size)
	}
	first, side := 1, Size // the number of the first row and column drawn, and how many there are
	if rows[0].Text == strings.Repeat("#", Size+2) {
		first, side = 0, Size+2
	}

	m := new(Map)
	for i, row := range rows {
		if i == side {
			return nil, fmt.Errorf("line %d: the map has more than %d rows", row.Line, side)
		}
		if err := m.readRow(row.Text, board.Pos{X: first, Y: first + i}, side); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
	}
	lastLine := rows[len(rows)-1].Line
	if len(rows) < side {
		return nil, fmt.Errorf("line %d: the map ends after %d of its %d rows", lastLine, len(rows), side)
	}
	if open := Size*Size - strings.Count(m.String(), "#"); open < minOpenCells {
		return nil, fmt.Errorf("line %d: the map has %d open cells, and needs at least %d",
			lastLine, open, minOpenCells)
	}
	m.measurePaths()
	return m, nil
}

func (m *Map) readRow(text string, p board.Pos, width int) error {
	cells := []rune(text)
	for i, cell := range cells {
		if !strings.ContainsRune("#.HhEe", cell) {
			const allowed = "# (obstacle), . (open), H (health charger) or E (energy charger)"
			return fmt.Errorf("cell %d is %q, not %s", i+1, cell, allowed)
		}
	}
	if len(cells) != width {
		return fmt.Errorf("the row has %d cells, not %d", len(cells), width)
	}
	for i, cell := range cells {
		if err := m.readCell(unicode.ToUpper(cell), board.Pos{X: p.X + i, Y: p.Y}); err != nil {
			return fmt.Errorf("cell %d %w", i+1, err)
		}
	}
	return nil
}

func (m *Map) readCell(cell rune, p board.Pos) error {
	switch {
	case cell == '#':
		return nil
	case !Inside(p):
		return fmt.Errorf("is %q, a gap in the wall", cell)
	case cell == 'H' && Inside(m.chargers.Health), cell == 'E' && Inside(m.chargers.Energy):
		return fmt.Errorf("is a second %c; a map has one charger of each kind", cell)
	case cell == 'H':
		m.chargers.Health = p
	case cell == 'E':
		m.chargers.Energy = p
	}
	m.open.Set(p, true)
	return nil
}

// measurePaths searches outward from every cell once, so that no turn has to.
func (m *Map) measurePaths() {
	for from := range Field() {
		steps := &m.steps[from.Y][from.X]
		for to := range Field() {
			steps.Set(to, noPath)
		}
		for path := range board.Reach(m.Open, from) {
			if path.Steps > earshot {
				break
			}
			steps.Set(path.End, uint8(path.Steps))
		}
	}
}

// pathLength returns the steps between two open cells, or noPath if they are out of earshot.
func (m *Map) pathLength(from, to board.Pos) uint8 { return m.steps[from.Y][from.X].At(to) }

// Open reports whether a tank could stand on a cell.
func (m *Map) Open(p board.Pos) bool { return Inside(p) && m.open.At(p) }

// String draws the map without its wall, as ParseMap reads it.
func (m *Map) String() string {
	var drawing strings.Builder
	for p := range Field() {
		switch {
		case p == m.chargers.Health:
			drawing.WriteByte('H')
		case p == m.chargers.Energy:
			drawing.WriteByte('E')
		case m.Open(p):
			drawing.WriteByte('.')
		default:
			drawing.WriteByte('#')
		}
		if p.X == Size {
			drawing.WriteByte('\n')
		}
	}
	return drawing.String()
}
