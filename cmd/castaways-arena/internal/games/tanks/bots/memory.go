package bots

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
)

// memory is what a tank has learnt of the ground. It takes unseen cells to be open.
type memory struct {
	objects rules.Cells[rules.Object] // those that stay put
	seenAt  rules.Cells[int]          // the clock at the last look, or 0
}

func (m *memory) update(s *rules.Sensors) {
	for _, echo := range s.Radar {
		p := s.Cell(echo)
		m.seenAt.Set(p, s.Clock)
		if echo.Object != rules.Tank && echo.Object != rules.FlyingMissile {
			m.objects.Set(p, echo.Object)
		}
	}
	for _, d := range board.Directions() {
		// With no tank next to this one, what blocks it must be an obstacle.
		if s.Blocked.Has(rules.SideOf(s.Direction, d)) && s.Smell.Distance > 1 {
			m.objects.Set(s.Step(d), rules.Obstacle)
		}
	}
	m.seenAt.Set(s.Pos, s.Clock)
	switch {
	case s.HealthRecharger:
		m.objects.Set(s.Pos, rules.HealthCharger)
	case s.EnergyRecharger:
		m.objects.Set(s.Pos, rules.EnergyCharger)
	default:
		m.objects.Set(s.Pos, rules.OpenGround)
	}
}

func (m *memory) open(p board.Pos) bool { return rules.Inside(p) && m.objects.At(p) != rules.Obstacle }

func (m *memory) charger(p board.Pos) bool {
	return m.objects.At(p) == rules.HealthCharger || m.objects.At(p) == rules.EnergyCharger
}

// run counts the open cells in a straight line beyond p.
func (m *memory) run(p board.Pos, d board.Direction) int {
	cells := 0
	for p = p.Step(d); m.open(p); p = p.Step(d) {
		cells++
	}
	return cells
}

// route finds the first step of a shortest path to another cell that meets a
// goal. Of equal paths it prefers one that starts straight ahead.
func (m *memory) route(s *rules.Sensors, goal func(board.Pos) bool) (first rules.Side, found bool) {
	var starts [4]board.Pos // where blocked, zero: in the wall
	for i, side := range sides {
		if !s.Blocked.Has(side) {
			starts[i] = s.Step(side.From(s.Direction))
		}
	}
	for path := range board.Reach(func(p board.Pos) bool { return p != s.Pos && m.open(p) }, starts[:]...) {
		if goal(path.End) {
			return sides[path.Start], true
		}
	}
	return "", false
}

// routeTo finds the first step toward the nearest object of a kind.
func (m *memory) routeTo(s *rules.Sensors, object rules.Object) (first rules.Side, found bool) {
	return m.route(s, func(p board.Pos) bool { return m.objects.At(p) == object })
}

// sides lists a tank's sides by how soon it can face them.
var sides = [...]rules.Side{rules.Forward, rules.Left, rules.Right, rules.Backward}

// trail is the cells where the nearest opponent can be. Smell gives only its
// distance, but an opponent moves one cell a turn, so a few readings from different
// places narrow the ring down to a corner of it.
type trail struct {
	possible rules.Cells[bool]
	cells    int // how many are possible
}

func (t *trail) update(s *rules.Sensors, ground *memory) {
	before := *t
	t.narrow(s, ground, before.nextTo)
	if t.cells == 0 {
		// It respawned, or another tank is nearer now.
		t.narrow(s, ground, rules.Inside)
	}
}

// narrow keeps those of the candidates that agree with the sensors.
func (t *trail) narrow(s *rules.Sensors, ground *memory, candidate func(board.Pos) bool) {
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

// nextTo reports whether the opponent can be on a cell after its next turn.
func (t *trail) nextTo(p board.Pos) bool {
	for _, d := range board.Directions() {
		if t.possible.At(p.Step(d)) {
			return true
		}
	}
	return t.possible.At(p)
}

// inLine reports whether the opponent can be in a clear line from p.
func (t *trail) inLine(p board.Pos, d board.Direction, ground *memory) bool {
	for p = p.Step(d); ground.open(p); p = p.Step(d) {
		if t.possible.At(p) {
			return true
		}
	}
	return false
}
