package sim

import "github.com/castaways/castaways/physics"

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

// spareSeed lends its map to a seed whose own reefs find no room. What fits
// there fits with every seed, so a refusal can suggest a number that works.
const spareSeed = 0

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
// ahead of them, so that nobody's first stroke ends on coral. In a gale it is
// the ship's lane too, and on a chart its passengers.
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
	for _, p := range s.chart().Passengers { // who need no channel round them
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
		switch {
		case !s.holds(Circle{reef.Centre, reef.Radius + s.ChannelWidth}), !s.hasChannels(reef, taken...):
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
