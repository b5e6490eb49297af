package bots

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
)

// trail is the cells where the nearest rival can be. Smell gives only its
// distance, but a rival moves one cell a turn, so a few readings from different
// places narrow the ring down to a corner of it.
type trail struct {
	possible rules.Cells[bool]
	cells    int // how many are possible
}

func (t *trail) update(s *rules.Sensors, ground *chart) {
	before := *t
	t.narrow(s, ground, before.nextTo)
	if t.cells == 0 {
		// It respawned, or another tank is nearer now.
		t.narrow(s, ground, rules.Inside)
	}
}

// narrow keeps those of the candidates that agree with the sensors.
func (t *trail) narrow(s *rules.Sensors, ground *chart, candidate func(board.Pos) bool) {
	*t = trail{}
	for _, echo := range s.Radar {
		if echo.Color == s.Smell.Color {
			t.add(s.Cell(echo))
			return
		}
	}
	for p := range rules.Field() {
		if s.Distance(p) == s.Smell.Distance && ground.open(p) && ground.seenAt.At(p) != s.Clock && candidate(p) {
			t.add(p)
		}
	}
}

func (t *trail) add(p board.Pos) {
	t.possible.Set(p, true)
	t.cells++
}

// nextTo reports whether the rival can be on a cell after its next turn.
func (t *trail) nextTo(p board.Pos) bool {
	for _, d := range board.Directions() {
		if t.possible.At(p.Step(d)) {
			return true
		}
	}
	return t.possible.At(p)
}

// inLine reports whether the rival can be in a clear line from p.
func (t *trail) inLine(p board.Pos, d board.Direction, ground *chart) bool {
	for p = p.Step(d); ground.open(p); p = p.Step(d) {
		if t.possible.At(p) {
			return true
		}
	}
	return false
}
