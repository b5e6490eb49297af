package sim

import (
	"errors"
	"fmt"

	"github.com/castaways/castaways/physics"
)

// Scene is a world's starting point, set by hand.
type Scene struct {
	Reefs []Circle

	// Passengers gives positions, velocities, builds and cruise speeds; a cruise
	// speed of zero means the speed of the velocity. IDs are given out in order.
	Passengers []Passenger

	// Boats gives positions, velocities, headings, hulls, loads and
	// scores; a hull of zero means a whole one. The boats start afloat.
	Boats []Boat
}

// maxSceneSpeed, in units/s, is far beyond what any rules bring about.
const maxSceneSpeed = 10_000

func (w *World) place(scene Scene) error {
	if len(scene.Boats) > 0 && w.ship.Radius == 0 {
		return errNoShip()
	}
	err := errors.Join(
		tryEach("reef %d of the scene", scene.Reefs, w.placeReef),
		tryEach("passenger %d of the scene", scene.Passengers, w.placePassenger),
		tryEach("boat %d of the scene", scene.Boats, w.placeBoat),
	)
	if people := w.population(); err == nil && people > w.rules.Passengers.Maximum {
		return ruleErrorf("passengers.maximum", "must be at least the %d people in the scene", people)
	}
	w.tally.Initial += w.population()
	return err
}

// tryEach stops at the first error, and puts the item's number into the subject before it.
func tryEach[T any](subject string, items []T, try func(T) error) error {
	for i, item := range items {
		if err := try(item); err != nil {
			return fmt.Errorf(subject+" %w", i+1, err)
		}
	}
	return nil
}

func (r *Rules) checkReefs(reefs []Circle) error {
	if err := tryEach("reef %d of the scene", reefs, r.Sea.checkReef); err != nil {
		return err
	}
	return r.checkRoom(reefs)
}

// checkReef, like checkSpot, is written so that NaN fails it.
func (s *SeaRules) checkReef(reef Circle) error {
	if valid := 0 < reef.Radius && reef.Radius <= s.Size().Len(); !valid {
		return fmt.Errorf("has a radius out of range: %g", reef.Radius)
	}
	return nil
}

func (w *World) placeReef(reef Circle) error {
	if err := w.checkSpot(reef, 0, physics.Vec{}); err != nil {
		return err
	}
	w.addObstacle(reef)
	w.reefs = append(w.reefs, reef)
	return nil
}

func (w *World) placePassenger(p Passenger) error {
	if err := w.checkSpot(Circle{p.Position, w.rules.Passengers.Radius}, 0, p.Velocity); err != nil {
		return err
	}
	if p.CruiseSpeed == 0 {
		p.CruiseSpeed = p.Velocity.Len()
	}
	if valid := p.Build < builds && 0 <= p.CruiseSpeed && p.CruiseSpeed <= maxSceneSpeed; !valid {
		return errors.New("has a build or a cruise speed out of range")
	}
	w.lastID++
	placed := passenger{id: w.lastID, cruiseSpeed: p.CruiseSpeed, build: p.Build}
	w.addSwimmer(swimmer{passenger: placed}, p.Position, p.Velocity)
	return nil
}

func (w *World) placeBoat(given Boat) error {
	rules := &w.rules.Boat
	if w.setup.Chart != nil { // a chart may have put something on a usual start
		given.Position, _ = w.nearestFreeWater(given.Position, rules.Radius, Player(len(w.boats)).sense())
	}
	if err := w.checkSpot(Circle{given.Position, rules.Radius}, rules.Radius, given.Velocity); err != nil {
		return err
	}
	if given.Hull == 0 {
		given.Hull = rules.Hull
	}
	negative := given.Heading < 0 || min(given.Hull, given.Aboard, given.Delivered) < 0
	if negative || given.Heading >= Headings || given.Hull > rules.Hull || given.Aboard > rules.Capacity {
		return errors.New("has a heading, a hull, a load or deliveries out of range")
	}
	b := boat{
		player:    Player(len(w.boats)),
		heading:   given.Heading,
		hull:      given.Hull,
		aboard:    make([]passenger, 0, rules.Capacity),
		delivered: given.Delivered,
		score:     given.Score + w.setup.HeadStarts[len(w.boats)],
	}
	if w.traits.Lives {
		b.lives, b.nextLifeScore = w.rules.Survival.Lives, b.score+w.rules.Survival.PointsPerLife
	}
	for range given.Aboard {
		b.aboard = append(b.aboard, w.newPassenger())
	}
	w.lower(&b, given.Position, given.Velocity)
	w.boats = append(w.boats, b)
	w.tally.Initial += b.delivered
	return nil
}

// checkSpot is written so that NaN fails each test.
func (w *World) checkSpot(c Circle, edgeMargin float64, velocity physics.Vec) error {
	onSea := w.rules.Sea.holds(Circle{c.Centre, edgeMargin})
	possible := velocity.Len() <= maxSceneSpeed
	switch {
	case !onSea:
		return fmt.Errorf("is not on the sea: %+v", c)
	case !possible:
		return fmt.Errorf("is faster than %d units/s: %+v", maxSceneSpeed, velocity)
	case w.space.Overlaps(c.Centre, c.Radius):
		return fmt.Errorf("overlaps another body: %+v", c)
	}
	return nil
}
