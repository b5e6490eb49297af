package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// maxPlacementTries is how many random spots may be taken before a sea counts as full.
const maxPlacementTries = 2000

// maxCover is the share of the open water that passengers may cover. Much
// beyond it, scattering them at random stops finding room.
const maxCover = 0.3

func (s *SeaRules) ship() Circle { return Circle{s.Size().Scale(0.5), s.ShipRadius} }

// holds reports whether a circle lies wholly on the sea.
func (s *SeaRules) holds(c Circle) bool {
	size := s.Size()
	return c.Radius <= c.Centre.X && c.Centre.X <= size.X-c.Radius &&
		c.Radius <= c.Centre.Y && c.Centre.Y <= size.Y-c.Radius
}

// start returns a player's boat as it is lowered, facing away from the ship.
func (r *Rules) start(player Player) Boat {
	heading := [...]Heading{Player1: West, Player2: East}[player]
	position := r.Sea.ship().Centre.Add(heading.Vec().Scale(r.Sea.StartDistance))
	return Boat{Position: position, Heading: heading, Hull: r.Boat.Hull}
}

// chartReefs places the reefs in mirrored pairs, an odd one on the middle line.
func (r *Rules) chartReefs(chance *stream) ([]Circle, error) {
	taken := r.keptClear()
	firstReef := len(taken)
	for left := r.Sea.Reefs; left > 0; left = r.Sea.Reefs - (len(taken) - firstReef) {
		reefs, ok := r.Sea.findReefs(chance, taken, left%2 == 1)
		if !ok {
			return nil, ruleErrorf("sea.reefs", "must be lower, or the sea larger: with this seed only %d of %d find room",
				r.Sea.Reefs-left, r.Sea.Reefs)
		}
		taken = append(taken, reefs...)
	}
	return taken[firstReef:], nil
}

// keptClear is where no reef may be: the ship, the starts, and the water just
// ahead of them, so that nobody's first stroke ends on coral.
func (r *Rules) keptClear() []Circle {
	var circles []Circle
	if r.Sea.ShipRadius > 0 {
		circles = append(circles, r.Sea.ship())
	}
	for _, player := range []Player{Player1, Player2} {
		start := r.start(player)
		ahead := start.Position.Add(start.Heading.Vec().Scale(r.Sea.ChannelWidth))
		circles = append(circles, Circle{start.Position, r.Boat.Radius}, Circle{ahead, r.Boat.Radius})
	}
	return circles
}

// findReefs draws one reef on the middle line, or else a mirrored pair.
func (s *SeaRules) findReefs(chance *stream, taken []Circle, middle bool) ([]Circle, bool) {
	size, middleX := s.Size(), s.ship().Centre.X
	for range maxPlacementTries {
		reef := Circle{
			Centre: physics.Vec{X: chance.between(0, middleX), Y: chance.between(0, size.Y)},
			Radius: chance.between(s.MinReefRadius, s.MaxReefRadius),
		}
		twin := Circle{physics.Vec{X: size.X - reef.Centre.X, Y: reef.Centre.Y}, reef.Radius}
		if middle {
			reef.Centre.X = middleX
		}
		switch {
		case !s.holds(Circle{reef.Centre, reef.Radius + s.ChannelWidth}), !s.hasChannels(reef, taken...):
		case middle:
			return []Circle{reef}, true
		case s.hasChannels(reef, twin):
			return []Circle{reef, twin}, true
		}
	}
	return nil, false
}

func (s *SeaRules) hasChannels(reef Circle, others ...Circle) bool {
	for _, other := range others {
		if reef.Centre.Sub(other.Centre).Len()-reef.Radius-other.Radius < s.ChannelWidth {
			return false
		}
	}
	return true
}

// checkRoom refuses a sea that is too small for its ship or for its crowd.
func (r *Rules) checkRoom(reefs []Circle) error {
	size, ship := r.Sea.Size(), r.Sea.ship()
	if !r.Sea.holds(ship) {
		return ruleErrorf("sea.ship_radius", "must be at most %g to fit this sea, not %g", min(size.X, size.Y)/2, ship.Radius)
	}
	water := float64(size.X*size.Y) - discArea(ship.Radius)
	for _, reef := range reefs {
		water -= discArea(reef.Radius)
	}
	if fit := int(maxCover * water / discArea(r.Passengers.Radius)); r.Passengers.Maximum > fit {
		return ruleErrorf("passengers.maximum", "must be at most %d, not %d: more would cover over %g%% of this sea's open water",
			fit, r.Passengers.Maximum, 100*maxCover)
	}
	return nil
}

// checkStarts refuses rules that leave the boats nowhere to start or to go.
func (r *Rules) checkStarts() error {
	if r.Sea.ShipRadius == 0 {
		return ruleErrorf("sea.ship_radius", "cannot leave out the ship when there are boats, which need it to unload")
	}
	if nearest := r.Sea.ShipRadius + r.Boat.Radius; r.Sea.StartDistance < nearest {
		return ruleErrorf("sea.start_distance", "must be at least %g, for the boats to clear the ship", nearest)
	}
	if columns := math.Ceil(2 * (r.Sea.StartDistance + r.Boat.Radius)); float64(r.Sea.Columns) < columns {
		return ruleErrorf("sea.width", "must be at least %g, for the boats' starts to lie on the sea", columns)
	}
	return nil
}

func discArea(radius float64) float64 { return float64(math.Pi * radius * radius) }
