package bots

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
)

// chart is what a tank has learnt of the ground. It takes unseen cells to be open.
type chart struct {
	objects rules.Cells[rules.Object] // those that stay put
	seenAt  rules.Cells[int]          // the clock at the last look, or 0
}

func (c *chart) update(s *rules.Sensors) {
	for _, echo := range s.Radar {
		p := s.Cell(echo)
		c.seenAt.Set(p, s.Clock)
		if echo.Object != rules.Tank && echo.Object != rules.FlyingMissile {
			c.objects.Set(p, echo.Object)
		}
	}
	for _, d := range board.Directions() {
		// With no tank next to this one, what blocks it must be an obstacle.
		if s.Blocked.Has(rules.SideOf(s.Direction, d)) && s.Smell.Distance > 1 {
			c.objects.Set(s.Step(d), rules.Obstacle)
		}
	}
	c.seenAt.Set(s.Pos, s.Clock)
	switch {
	case s.HealthRecharger:
		c.objects.Set(s.Pos, rules.HealthCharger)
	case s.EnergyRecharger:
		c.objects.Set(s.Pos, rules.EnergyCharger)
	default:
		c.objects.Set(s.Pos, rules.OpenGround)
	}
}

func (c *chart) open(p board.Pos) bool { return rules.Inside(p) && c.objects.At(p) != rules.Obstacle }

func (c *chart) charger(p board.Pos) bool {
	return c.objects.At(p) == rules.HealthCharger || c.objects.At(p) == rules.EnergyCharger
}

// run counts the open cells in a straight line beyond p.
func (c *chart) run(p board.Pos, d board.Direction) int {
	cells := 0
	for p = p.Step(d); c.open(p); p = p.Step(d) {
		cells++
	}
	return cells
}

// route finds the first step of a shortest path to another cell that meets a
// goal. Of equal paths it prefers one that starts straight ahead.
func (c *chart) route(s *rules.Sensors, goal func(board.Pos) bool) (first rules.Side, found bool) {
	var starts [4]board.Pos // where blocked, zero: in the wall
	for i, side := range sides() {
		if !s.Blocked.Has(side) {
			starts[i] = s.Step(side.From(s.Direction))
		}
	}
	for path := range board.Reach(func(p board.Pos) bool { return p != s.Pos && c.open(p) }, starts[:]...) {
		if goal(path.End) {
			return sides()[path.Start], true
		}
	}
	return "", false
}

// routeTo finds the first step toward the nearest object of a kind.
func (c *chart) routeTo(s *rules.Sensors, object rules.Object) (first rules.Side, found bool) {
	return c.route(s, func(p board.Pos) bool { return c.objects.At(p) == object })
}

// sides lists a tank's sides by how soon it can face them.
func sides() [4]rules.Side {
	return [...]rules.Side{rules.Forward, rules.Left, rules.Right, rules.Backward}
}
