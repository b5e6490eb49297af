package bots

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// hazards is a set of the dangers that a cell can hide.
type hazards uint8

const (
	pit hazards = 1 << iota
	teleporter
	anyHazard = pit | teleporter
)

// cell is what the agent knows of one cell.
type cell struct {
	visited, wall bool
	warns         hazards // sensed from here, in some neighbour
	cleared       hazards // proven not to be here
	holds         hazards // proven to be here
}

// safe reports whether a step into the cell can do no worse than meet a wall.
func (c cell) safe() bool { return !c.wall && c.cleared == anyHazard }

// memory is what the agent knows of the maze.
type memory struct {
	cells      rules.Cells[cell]
	warnings   []board.Pos // the cells with a breeze or a flash
	deductions []string    // not yet logged
}

func (m *memory) at(p board.Pos) cell {
	if !rules.Inside(p) {
		return cell{wall: true}
	}
	return *m.cells.At(p)
}

// visit notes what was sensed at p. No breeze clears all four neighbours of
// pits, and no flash clears them of teleporters.
func (m *memory) visit(p board.Pos, senses rules.Senses) {
	here := cell{visited: true, cleared: anyHazard}
	if senses.Breeze {
		here.warns |= pit
	}
	if senses.Flash {
		here.warns |= teleporter
	}
	*m.cells.At(p) = here
	if here.warns != 0 {
		m.warnings = append(m.warnings, p)
	}
	for _, d := range board.Directions() {
		if next := p.Step(d); rules.Inside(next) {
			m.cells.At(next).cleared |= anyHazard &^ here.warns
		}
	}
	m.deduce(p)
}

func (m *memory) bump(wall board.Pos) {
	if rules.Inside(wall) {
		m.cells.At(wall).wall = true
		m.deduce(wall)
	}
}

// deduce looks again at the warnings that news of p can bear on. One with a
// single suspect left has found its cause.
func (m *memory) deduce(p board.Pos) {
	for _, warning := range m.warnings {
		if warning.Distance(p) <= 2 {
			m.locate(warning, pit, "pit")
			m.locate(warning, teleporter, "teleporter")
		}
	}
}

func (m *memory) locate(warning board.Pos, hazard hazards, name string) {
	if m.at(warning).warns&hazard == 0 {
		return
	}
	var suspects []board.Pos
	for _, d := range board.Directions() {
		if next := m.at(warning.Step(d)); !next.wall && next.cleared&hazard == 0 {
			suspects = append(suspects, warning.Step(d))
		}
	}
	if len(suspects) == 1 && m.at(suspects[0]).holds == 0 {
		found := suspects[0]
		*m.cells.At(found) = cell{holds: hazard, cleared: anyHazard &^ hazard}
		m.deductions = append(m.deductions, fmt.Sprintf("there is a %s at %s", name, place(found)))
	}
}

// explained reports whether every breeze beside p could come from a pit that is already known.
func (m *memory) explained(p board.Pos) bool {
	for _, d := range board.Directions() {
		if next := p.Step(d); m.at(next).warns&pit != 0 && !m.besideKnownPit(next) {
			return false
		}
	}
	return true
}

func (m *memory) besideKnownPit(p board.Pos) bool {
	for _, d := range board.Directions() {
		if m.at(p.Step(d)).holds == pit {
			return true
		}
	}
	return false
}

func place(p board.Pos) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }
