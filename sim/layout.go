package sim

import (
	"math"

	"github.com/castaways/castaways/physics"
)

// maxPlacementTries is how many random spots may be taken before a sea counts as full.
const maxPlacementTries = 2000

func (s *SeaRules) ship() Circle { return Circle{s.Size().Scale(0.5), s.ShipRadius} }

// holds reports whether a circle lies wholly on the sea.
func (s *SeaRules) holds(c Circle) bool {
	size := s.Size()
	return c.Radius <= c.Centre.X && c.Centre.X <= size.X-c.Radius &&
		c.Radius <= c.Centre.Y && c.Centre.Y <= size.Y-c.Radius
}

// start returns a player's usual start, facing away from the ship.
func (r *Rules) start(player Player, boats int) Boat {
	headings := []Heading{West, East}
	switch boats {
	case 3:
		headings = []Heading{West + 1, East - 1, South}
	case 4:
		headings = []Heading{West + 1, East - 1, West - 1, East + 1}
	}
	position := r.Sea.ship().Centre.Add(headings[player].Vec().Scale(r.Sea.StartDistance))
	return Boat{Position: position, Heading: headings[player], Hull: r.Boat.Hull}
}

// spareSeed places the reefs for any seed whose own find no room. So what fits
// with it fits with every seed, and a refusal can suggest a number that works.
const spareSeed = 0

// BorrowsReefs reports whether the seed's own reefs find no room, so that the sea has those of seed 0.
func (s *Setup) BorrowsReefs() bool {
	wanted := s.Rules.Sea.Reefs
	return s.Scene == nil && len(s.chart().Reefs) == 0 && len(s.placeReefs(s.Seed, wanted)) < wanted
}

func (s *Setup) layReefs() ([]Circle, error) {
	wanted := s.Rules.Sea.Reefs
	if reefs := s.placeReefs(s.Seed, wanted); len(reefs) == wanted {
		return reefs, nil
	}
	reefs := s.placeReefs(spareSeed, wanted)
	if len(reefs) == wanted {
		return reefs, nil
	}
	fit := max(len(reefs), len(s.placeReefs(spareSeed, wanted-1))) // the middle line may be all that is full
	return nil, ruleErrorf("sea.reefs",
		"must be lower, or the sea larger: only %d of %d find room with every seed", fit, wanted)
}

// placeReefs returns as many of the wanted reefs as find room: mirrored pairs,
// and an odd one on the middle line.
func (s *Setup) placeReefs(seed uint64, wanted int) []Circle {
	chance, taken := newStreams(seed).reefs, s.keptClear()
	firstReef := len(taken)
	for wanted > 0 {
		reefs := s.Rules.Sea.findReefs(&chance, taken, wanted%2 == 1)
		if reefs == nil {
			break
		}
		taken, wanted = append(taken, reefs...), wanted-len(reefs)
	}
	return taken[firstReef:]
}

// keptClear is where no reef may be: the ship, the starts, and the water just
// ahead of them, so that nobody's first stroke ends on a reef. It includes the
// ship's lane in stormy weather, and a chart's passengers.
func (s *Setup) keptClear() []Circle {
	r := &s.Rules
	var circles []Circle
	if r.Sea.ShipRadius > 0 {
		circles = append(circles, s.ship())
	}
	if s.Mode.Traits().Weather == Stormy && r.Sea.Reefs%2 == 0 { // an odd reef needs the middle line
		for _, share := range []float64{-1, -0.5, 0.5, 1} {
			stop := s.ship().Centre.Add(South.Vec().Scale(share * r.Gale.ShipTravel))
			circles = append(circles, Circle{stop, r.Sea.ShipRadius})
		}
	}
	for player := range Player(max(s.Boats, usualBoats)) {
		start := s.start(player)
		ahead := start.Position.Add(start.Heading.Vec().Scale(r.Sea.ChannelWidth))
		circles = append(circles, Circle{start.Position, r.Boat.Radius}, Circle{ahead, r.Boat.Radius})
	}
	for _, p := range s.chart().Passengers { // hasChannels adds a channel, which they do not need
		circles = append(circles, Circle{p.Position, r.Passengers.Radius + clearance - r.Sea.ChannelWidth})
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
		if !s.holds(Circle{reef.Centre, reef.Radius + s.ChannelWidth}) || !s.hasChannels(reef, taken...) {
			continue
		}
		switch {
		case middle:
			return []Circle{reef}
		case s.hasChannels(twin, taken...) && s.hasChannels(reef, twin): // a chart need not be its own mirror image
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
