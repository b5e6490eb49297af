package sim

import "math"

// maxCover is the share of the open water that passengers may cover. Much
// beyond it, scattering them at random stops finding room.
const maxCover = 0.3

// checkRoom refuses a sea that is too small for its ship or for its crowd.
func (r *Rules) checkRoom(reefs []Circle) error {
	size, ship := r.Sea.Size(), r.Sea.ship()
	if !r.Sea.holds(ship) {
		return ruleErrorf("sea.ship_radius",
			"must be at most %g to fit this sea, not %g", min(size.X, size.Y)/2, ship.Radius)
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
	return ruleErrorf("passengers.maximum",
		"must be at most %d, not %d, to be sure of covering under %g%% of this sea's open water",
		fit, r.Passengers.Maximum, 100*maxCover)
}

// room returns how many passengers an area of water may hold.
func (p *PassengerRules) room(water float64) int {
	return max(int(maxCover*water/discArea(p.Radius)), 0)
}

// checkStarts refuses rules that leave the boats nowhere to start or to go.
func (r *Rules) checkStarts(boats int) error {
	if r.Sea.ShipRadius == 0 {
		return errNoShip()
	}
	if nearest := r.Sea.ShipRadius + r.Boat.Radius; r.Sea.StartDistance < nearest {
		return ruleErrorf("sea.start_distance", "must be at least %g, for the boats to clear the ship", nearest)
	}
	// A boat that only just fitted would rattle between two walls without end.
	lane := float64(4 * r.Boat.Radius)
	columns := math.Ceil(2 * max(r.Sea.StartDistance+r.Boat.Radius, r.Sea.ShipRadius+lane))
	if float64(r.Sea.Columns) < columns {
		return ruleErrorf("sea.width", "must be at least %g, for the boats to start and to move", columns)
	}
	if rows := math.Ceil(lane / UnitsPerRow); float64(r.Sea.Rows) < rows {
		return ruleErrorf("sea.height", "must be at least %g, for the boats to move", rows)
	}
	for player := range Player(boats) {
		start := Circle{r.start(player, boats).Position, r.Boat.Radius}
		if boats > usualBoats && !r.Sea.holds(start) {
			return ruleErrorf("sea.start_distance",
				"must be lower, or the sea higher, for %d boats to start on it", boats)
		}
		for other := range player {
			if r.start(other, boats).Position.Sub(start.Centre).Len() < 2*start.Radius {
				return ruleErrorf("sea.start_distance", "must be higher, for %d boats to clear each other", boats)
			}
		}
	}
	return nil
}

func errNoShip() error {
	return ruleErrorf("sea.ship_radius", "cannot leave out the ship when there are boats, which need it to unload")
}

func discArea(radius float64) float64 { return float64(math.Pi * radius * radius) }
