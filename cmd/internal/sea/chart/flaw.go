package chart

import (
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// findFlaw returns why a chart cannot be won, given the start of its round. It names only what is certain.
func (c *Chart) findFlaw(f tomlfile.Table, start *sim.View) error {
	people, arrive := c.peopleBesideArrivals(start), start.Rules.Passengers.ArrivalsPerSecond > 0 &&
		start.Rules.Passengers.Maximum > 0
	if !arrive && c.Goal > people {
		return f.Get("goal").Errorf("is %d, but only %d people ever come: add swimmers, or raise passengers.rate",
			c.Goal, people)
	}
	if !f.Has("map") {
		return nil // reefs from a seed leave channels
	}
	reached := waterAroundShip(start, start.Rules.Boat.Radius)
	boats := c.Lay(&start.Rules).Starts
	boats = append(boats, start.Boats[min(len(boats), len(start.Boats)):]...) // those not drawn start as usual
	for player, boat := range boats {
		if !reached(boat.Position) {
			return f.Get("map").Errorf("has reefs that wall the Asimov off from boat %d, which needs a gap of %g units",
				player+1, 2*start.Rules.Boat.Radius)
		}
	}

	// A swimmer may drift through a gap that is too narrow for a boat.
	reached = waterAroundShip(start, min(start.Rules.Passengers.Radius, start.Rules.Boat.Radius))
	walledIn := 0
	for _, swimmer := range start.Passengers {
		if !reached(swimmer.Position) {
			walledIn++
		}
	}
	// Nobody arrives while the sea is full, and those who do start at its edge.
	arrive = arrive && walledIn < start.Rules.Passengers.Maximum && reachesEdge(&start.Rules, reached)
	if !arrive && c.Goal > people-walledIn {
		return f.Get("goal").Errorf("is %d, but the map's reefs let only %d people reach the Asimov: open a gap",
			c.Goal, people-walledIn)
	}
	return nil
}

// reachesEdge reports whether a swimmer can be anywhere along the edge of the sea.
func reachesEdge(rules *sim.Rules, reached func(physics.Vec) bool) bool {
	size, inset := rules.Sea.Size(), rules.Passengers.Radius
	for step := range mostCells + 1 {
		along := float64(step) / mostCells
		x, y := inset+float64(along*(size.X-2*inset)), inset+float64(along*(size.Y-2*inset))
		places := []physics.Vec{
			{X: x, Y: inset}, {X: x, Y: size.Y - inset}, {X: inset, Y: y}, {X: size.X - inset, Y: y},
		}
		if slices.ContainsFunc(places, reached) {
			return true
		}
	}
	return false
}

// peopleBesideArrivals counts those who are there at the start, and those whom happenings bring.
func (c *Chart) peopleBesideArrivals(start *sim.View) (people int) {
	people = len(start.Passengers)
	for _, h := range c.happenings {
		switch h.Kind {
		case sim.RaftAppears:
			people += start.Rules.Gale.RaftPeople
		case sim.CaptainAppears:
			people++
		}
	}
	return people
}

// mostCells is the size of the flooded grid, along a side.
const mostCells = 600

// waterAroundShip floods a grid from where a boat can unload, and returns a test of whether the flood got to a place.
// A cell is closed only if a body of the radius fits nowhere in it, so no real passage is missed.
func waterAroundShip(view *sim.View, body float64) (reached func(physics.Vec) bool) {
	size, boat := view.Rules.Sea.Size(), view.Rules.Boat.Radius
	step := max(size.X, size.Y) / mostCells
	slack := 0.71 * step // from a cell's middle to its corner
	cellAt := func(v physics.Vec) image.Point { return image.Pt(int(v.X/step), int(v.Y/step)) }
	margin := physics.Vec{X: body, Y: body}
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
		within(reef.Centre, reef.Radius+body-slack, func(p image.Point) { closed[p.Y][p.X] = true })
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
