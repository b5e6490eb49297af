package sim

import (
	"errors"
	"fmt"
	"math"

	"github.com/castaways/castaways/physics"
)

// NewSea returns a sea without boats, with its reefs and passengers placed from
// the seed. Rules that are out of range or do not fit give a *RuleError.
func NewSea(rules Rules, seed uint64) (*World, error) { return generate(rules, seed, nil) }

// NewRound returns such a sea with both boats at their starts.
func NewRound(rules Rules, seed uint64) (*World, error) {
	if err := rules.checkStarts(); err != nil {
		return nil, err
	}
	return generate(rules, seed, []Boat{rules.start(Player1), rules.start(Player2)})
}

func generate(rules Rules, seed uint64, boats []Boat) (*World, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	chance := newStreams(seed)
	reefs, err := rules.chartReefs(&chance.reefs)
	if err != nil {
		return nil, err
	}
	w, err := New(rules, seed, Scene{Reefs: reefs, Boats: boats})
	if err != nil {
		return nil, err
	}
	if err := w.scatter(); err != nil {
		return nil, err
	}
	return w, nil
}

// Scene is a world's starting point, set by hand.
type Scene struct {
	Reefs []Circle

	// Passengers gives positions, velocities, builds and cruise speeds; a cruise
	// speed of zero means the speed of the velocity. IDs are given out in order.
	Passengers []Passenger

	// Boats, none or two, gives positions, velocities, headings, hulls, loads and
	// scores; a hull of zero means a whole one. The boats start afloat.
	Boats []Boat
}

// maxSceneSpeed, in units/s, is far beyond what any rules bring about.
const maxSceneSpeed = 10_000

// New returns a world that holds the ship and exactly the given bodies. They
// must lie on the sea, and may touch but not overlap.
func New(rules Rules, seed uint64, scene Scene) (*World, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	if err := rules.checkRoom(scene.Reefs); err != nil {
		return nil, err
	}
	bodies := 1 + len(scene.Reefs) + len(scene.Boats) + rules.Passengers.Maximum
	w := &World{
		rules:    rules,
		seed:     seed,
		chance:   newStreams(seed),
		space:    physics.NewWorld(rules.Sea.Size(), Tick(1).Seconds(), bodies),
		swimmers: make([]swimmer, 0, bodies),
		ship:     rules.Sea.ship(),
		shipBody: physics.Edge,
	}
	if w.ship.Radius > 0 {
		w.shipBody = w.addObstacle(w.ship)
	}
	if err := w.stage(scene); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *World) stage(scene Scene) error {
	if n := len(scene.Boats); n != 0 && (n != len(Commands{}) || w.ship.Radius == 0) {
		return errors.New("a scene has either no boats, or two boats and the ship")
	}
	err := errors.Join(
		stageEach("reef", scene.Reefs, w.stageReef),
		stageEach("passenger", scene.Passengers, w.stagePassenger),
		stageEach("boat", scene.Boats, w.stageBoat),
	)
	if people := w.population(); err == nil && people > w.rules.Passengers.Maximum {
		return ruleErrorf("passengers.maximum", "must be at least the %d people in the scene", people)
	}
	w.tally.Initial += w.population()
	return err
}

func stageEach[T Circle | Passenger | Boat](kind string, bodies []T, stage func(T) error) error {
	for i, body := range bodies {
		if err := stage(body); err != nil {
			return fmt.Errorf("%s %d of the scene %w", kind, i+1, err)
		}
	}
	return nil
}

func (w *World) stageReef(reef Circle) error {
	if err := w.checkSpot(reef, 0, physics.Vec{}); err != nil {
		return err
	}
	w.addObstacle(reef)
	w.reefs = append(w.reefs, reef)
	return nil
}

func (w *World) stagePassenger(p Passenger) error {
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
	w.addSwimmer(swimmer{person: person{w.lastID, p.CruiseSpeed, p.Build}}, p.Position, p.Velocity)
	return nil
}

func (w *World) stageBoat(given Boat) error {
	rules := &w.rules.Boat
	if err := w.checkSpot(Circle{given.Position, rules.Radius}, rules.Radius, given.Velocity); err != nil {
		return err
	}
	if given.Hull == 0 {
		given.Hull = rules.Hull
	}
	if given.Heading < 0 || given.Heading >= Headings || given.Hull < 0 || given.Aboard < 0 || given.Aboard > rules.Capacity {
		return errors.New("has a heading, a hull or a load out of range")
	}
	b := boat{
		player:    Player(len(w.boats)),
		heading:   given.Heading,
		hull:      given.Hull,
		aboard:    make([]person, 0, rules.Capacity),
		delivered: given.Delivered,
		score:     given.Score,
	}
	for range given.Aboard {
		b.aboard = append(b.aboard, w.newPerson())
	}
	w.lower(&b, given.Position, given.Velocity)
	w.boats = append(w.boats, b)
	w.tally.Initial += b.delivered
	return nil
}

// checkSpot is written so that NaN fails each test.
func (w *World) checkSpot(c Circle, edgeMargin float64, velocity physics.Vec) error {
	onSea := c.Radius > 0 && w.rules.Sea.holds(Circle{c.Centre, edgeMargin})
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

func (w *World) addObstacle(c Circle) physics.ID {
	return w.addBody(physics.Body{Position: c.Centre, Radius: c.Radius, Mass: math.Inf(1)})
}
