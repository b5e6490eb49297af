package chart

import (
	"image"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// findFlaw returns why a chart cannot be won, given the start of its round. It names only what is certain.
func (c *Chart) findFlaw(f tomlfile.Table, start *sim.View) error {
	if people, bounded := c.mostPeople(&start.Rules); bounded && c.Goal > people {
		return f.Get("goal").Errorf("is %d, but only %d people ever come: add swimmers, or raise passengers.rate",
			c.Goal, people)
	}
	if !f.Has("map") {
		return nil // reefs from a seed leave channels
	}
	reached := waterAroundShip(start)
	boats := c.Lay(&start.Rules).Starts
	boats = append(boats, start.Boats[min(len(boats), len(start.Boats)):]...) // those not drawn start as usual
	for player, boat := range boats {
		if !reached(boat.Position) {
			return f.Get("map").Errorf("has reefs that wall the Asimov off from boat %d, which needs a gap of %g units",
				player+1, 2*start.Rules.Boat.Radius)
		}
	}
	return nil
}

// mostPeople returns how many can be delivered, unless more keep coming.
func (c *Chart) mostPeople(rules *sim.Rules) (people int, bounded bool) {
	people = rules.Passengers.Initial
	for _, h := range c.happenings {
		switch h.Kind {
		case sim.RaftAppears:
			people += rules.Gale.RaftPeople
		case sim.CaptainAppears:
			people++
		}
	}
	return people, rules.Passengers.ArrivalsPerSecond == 0 || rules.Passengers.Maximum == 0
}

// waterAroundShip floods a grid from where a boat can unload, and returns a test of whether the flood got to a place.
// A cell is closed only if a boat fits nowhere in it, so no real passage is missed.
func waterAroundShip(view *sim.View) (reached func(physics.Vec) bool) {
	const mostCells = 600 // along a side
	size, boat := view.Rules.Sea.Size(), view.Rules.Boat.Radius
	step := max(size.X, size.Y) / mostCells
	slack := 0.71 * step // from a cell's middle to its corner
	cellAt := func(v physics.Vec) image.Point { return image.Pt(int(v.X/step), int(v.Y/step)) }
	margin := physics.Vec{X: boat, Y: boat}
	sea := image.Rectangle{cellAt(margin), cellAt(size.Sub(margin)).Add(image.Pt(1, 1))}
	within := func(centre physics.Vec, radius float64, visit func(image.Point)) {
		corner := physics.Vec{X: radius + step, Y: radius + step}
		box := image.Rectangle{cellAt(centre.Sub(corner)), cellAt(centre.Add(corner))}.Intersect(sea)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if (physics.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}).Scale(step).Sub(centre).Len() < radius {
					visit(image.Pt(x, y))
				}
			}
		}
	}

	var closed, flooded [mostCells + 1][mostCells + 1]bool
	for _, reef := range view.Reefs {
		within(reef.Centre, reef.Radius+boat-slack, func(p image.Point) { closed[p.Y][p.X] = true })
	}
	var edge []image.Point
	flood := func(p image.Point) {
		if p.In(sea) && !closed[p.Y][p.X] && !flooded[p.Y][p.X] {
			flooded[p.Y][p.X], edge = true, append(edge, p)
		}
	}
	within(view.Ship.Centre, view.Ship.Radius+boat+view.Rules.Rescue.UnloadRange+slack, flood)
	for ; len(edge) > 0; edge = edge[1:] {
		for _, way := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			flood(edge[0].Add(way))
		}
	}
	return func(place physics.Vec) bool {
		p := cellAt(place)
		return flooded[p.Y][p.X]
	}
}
