package bots

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/world"
)

// chart is what a tank has learnt of the ground. It takes unseen cells to be open.
type chart struct {
	objects world.Cells[world.Object] // those that stay put
	seenAt  world.Cells[int]          // the clock at the last look, or 0
}

func (c *chart) update(s *world.Sensors) {
	for _, echo := range s.Radar {
		p := s.Cell(echo)
		c.seenAt.Set(p, s.Clock)
		if echo.Object != world.Tank && echo.Object != world.FlyingMissile {
			c.objects.Set(p, echo.Object)
		}
	}
	for _, d := range board.Directions() {
		// With no tank next to this one, what blocks it must be an obstacle.
		if s.Blocked.Has(world.SideOf(s.Direction, d)) && s.Smell.Distance > 1 {
			c.objects.Set(s.Step(d), world.Obstacle)
		}
	}
	c.seenAt.Set(s.Pos, s.Clock)
	switch {
	case s.HealthRecharger:
		c.objects.Set(s.Pos, world.HealthCharger)
	case s.EnergyRecharger:
		c.objects.Set(s.Pos, world.EnergyCharger)
	default:
		c.objects.Set(s.Pos, world.OpenGround)
	}
}

func (c *chart) open(p board.Pos) bool { return world.Inside(p) && c.objects.At(p) != world.Obstacle }

func (c *chart) charger(p board.Pos) bool {
	return c.objects.At(p) == world.HealthCharger || c.objects.At(p) == world.EnergyCharger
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
func (c *chart) route(s *world.Sensors, goal func(board.Pos) bool) (first world.Side, found bool) {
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
func (c *chart) routeTo(s *world.Sensors, object world.Object) (first world.Side, found bool) {
	return c.route(s, func(p board.Pos) bool { return c.objects.At(p) == object })
}

// sides lists a tank's sides by how soon it can face them.
func sides() [4]world.Side {
	return [...]world.Side{world.Forward, world.Left, world.Right, world.Backward}
}
