package bots

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/tanks/world"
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
	type path struct {
		end   board.Pos
		first world.Side
	}
	var reached world.Cells[bool]
	reached.Set(s.Pos, true)
	queue := make([]path, 0, world.Size*world.Size)
	extend := func(p board.Pos, first world.Side) {
		if c.open(p) && !reached.At(p) {
			reached.Set(p, true)
			queue = append(queue, path{p, first})
		}
	}
	for _, side := range sides() {
		if !s.Blocked.Has(side) {
			extend(s.Step(side.From(s.Direction)), side)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		shortest := queue[0]
		if goal(shortest.end) {
			return shortest.first, true
		}
		for _, d := range board.Directions() {
			extend(shortest.end.Step(d), shortest.first)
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
