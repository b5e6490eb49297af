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

// spareSeed lends its map to a seed whose own reefs find no room. What fits
// there fits with every seed, so a refusal can suggest a number that works.
const spareSeed = 0

func (r *Rules) chartReefs(seed uint64) ([]Circle, error) {
	wanted := r.Sea.Reefs
	if reefs := r.placeReefs(seed, wanted); len(reefs) == wanted {
		return reefs, nil
	}
	reefs := r.placeReefs(spareSeed, wanted)
	if len(reefs) == wanted {
		return reefs, nil
	}
	fit := max(len(reefs), len(r.placeReefs(spareSeed, wanted-1))) // the middle line may be all that is full
	return nil, ruleErrorf("sea.reefs", "must be lower, or the sea larger: only %d of %d find room with every seed", fit, wanted)
}

// placeReefs returns as many of the wanted reefs as find room: mirrored pairs,
// and an odd one on the middle line.
func (r *Rules) placeReefs(seed uint64, wanted int) []Circle {
	chance, taken := newStreams(seed).reefs, r.keptClear()
	firstReef := len(taken)
	for wanted > 0 {
		reefs := r.Sea.findReefs(&chance, taken, wanted%2 == 1)
		if reefs == nil {
			break
		}
		taken, wanted = append(taken, reefs...), wanted-len(reefs)
	}
	return taken[firstReef:]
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

// findReefs draws one reef on the middle line, or else a mirrored pair. It
// returns nil if there is no room.
func (s *SeaRules) findReefs(chance *stream, taken []Circle, middle bool) []Circle {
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
			return []Circle{reef}
		case s.hasChannels(reef, twin):
			return []Circle{reef, twin}
		}
	}
	return nil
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
	leastWater := water - float64(float64(len(reefs))*discArea(r.Sea.MaxReefRadius))
	for _, reef := range reefs {
		water -= discArea(reef.Radius)
	}
	if r.Passengers.Maximum <= r.Passengers.room(water) {
		return nil
	}
	// The next try may well have another seed, so suggest what fits with any.
	fit := r.Passengers.room(min(water, leastWater))
	return ruleErrorf("passengers.maximum", "must be at most %d, not %d, to be sure of covering under %g%% of this sea's open water",
		fit, r.Passengers.Maximum, 100*maxCover)
}

// room returns how many passengers an area of water may hold.
func (p *PassengerRules) room(water float64) int {
	return max(int(maxCover*water/discArea(p.Radius)), 0)
}

// checkStarts refuses rules that leave the boats nowhere to start or to go.
func (r *Rules) checkStarts() error {
	if r.Sea.ShipRadius == 0 {
		return ruleErrorf("sea.ship_radius", "cannot leave out the ship when there are boats, which need it to unload")
	}
	if nearest := r.Sea.ShipRadius + r.Boat.Radius; r.Sea.StartDistance < nearest {
		return ruleErrorf("sea.start_distance", "must be at least %g, for the boats to clear the ship", nearest)
	}
	// A boat that only just fitted would rattle between two walls without end.
	lane := float64(4 * r.Boat.Radius)
	if columns := math.Ceil(2 * max(r.Sea.StartDistance+r.Boat.Radius, r.Sea.ShipRadius+lane)); float64(r.Sea.Columns) < columns {
		return ruleErrorf("sea.width", "must be at least %g, for the boats to start and to move", columns)
	}
	if rows := math.Ceil(lane / UnitsPerRow); float64(r.Sea.Rows) < rows {
		return ruleErrorf("sea.height", "must be at least %g, for the boats to move", rows)
	}
	return nil
}

func discArea(radius float64) float64 { return float64(math.Pi * radius * radius) }
