package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/castaways/castaways/physics"
)

// Setup is all that a world starts from. With the commands of each tick, it
// gives a round back bit for bit.
type Setup struct {
	Rules Rules // begin with DefaultRules: the zero Rules are refused
	Seed  uint64
	Mode  Mode
	Boats int // up to MaxBoats; without any, the sea drifts for ever

	// HeadStarts is a handicap: the points that each player begins with.
	HeadStarts [MaxBoats]int

	Scene *Scene // if given, the world holds exactly its bodies, and Boats is ignored
	Chart *Chart // if given, the sea or its course of events is drawn by hand
}

// Chart is a round that somebody has designed. Even an empty one takes away the mode's own happenings.
type Chart struct {
	Ship       physics.Vec // where the Asimov lies, if not at the centre
	Starts     []Boat      // positions and headings, by player; a boat without one starts as usual
	Reefs      []Circle    // if there are none, the rules and the seed place them
	Passengers []Passenger // as in a Scene; more are scattered up to the rules' initial number
	Happenings []Happening // instead of the mode's own
	Goal       int         // if not zero, the round ends once all boats together have delivered so many
	Untimed    bool        // the round has no clock, though it ends after an hour
	Friendly   bool        // the boats cannot ram each other
	Look       Look
	Title      string // for lists of replays
}

// Limits on a Setup.
const (
	maxHeadStart  = 100_000 // points
	maxHappenings = 100
)

// Start returns the world of a setup. Rules that are out of range or do not fit
// give a *RuleError.
func Start(setup Setup) (*World, error) {
	setup = setup.clone()
	setup.Mode = cmp.Or(setup.Mode, Calm)
	if setup.Scene != nil {
		setup.Boats = len(setup.Scene.Boats)
	}
	if err := setup.check(); err != nil {
		return nil, err
	}
	scene, err := setup.scene()
	if err != nil {
		return nil, err
	}
	w, err := newWorld(setup, scene)
	if err != nil {
		return nil, err
	}
	if setup.Scene == nil {
		if err := w.scatter(); err != nil {
			return nil, err
		}
	}
	w.planHappenings()
	return w, nil
}

// NewRound returns a calm round for two boats. It is short for Start.
func NewRound(rules Rules, seed uint64) (*World, error) {
	return Start(Setup{Rules: rules, Seed: seed, Boats: usualBoats})
}

// Setup returns what the world started from.
func (w *World) Setup() Setup { return w.setup.clone() }

// Friendly reports whether the mode or the chart puts all boats on one side.
func (s *Setup) Friendly() bool { return s.Mode.Traits().OneSide || s.Chart != nil && s.Chart.Friendly }

func (s *Setup) check() error {
	if err := s.Mode.check(); err != nil {
		return err
	}
	if err := s.Rules.Validate(); err != nil {
		return err
	}
	if g := &s.Rules.Gale; s.Mode.Traits().Weather == Stormy && g.MinGapSeconds > g.MaxGapSeconds {
		return ruleErrorf("gale.min_gap",
			"must be at most the longest gap, %g, not %g", g.MaxGapSeconds, g.MinGapSeconds)
	}
	if s.Boats < 0 || s.Boats > MaxBoats {
		return fmt.Errorf("a sea holds up to %d boats, not %d", MaxBoats, s.Boats)
	}
	if slices.Min(s.HeadStarts[:]) < 0 || slices.Max(s.HeadStarts[:]) > maxHeadStart {
		return fmt.Errorf("a head start must be from 0 to %d points", maxHeadStart)
	}
	return s.Chart.check(&s.Rules)
}

func (c *Chart) check(rules *Rules) error {
	if c == nil {
		return nil
	}
	switch {
	case c.Goal < 0:
		return errors.New("a chart's goal cannot be negative")
	case c.Ship != physics.Vec{} && !rules.Sea.holds(Circle{c.Ship, rules.Sea.ShipRadius}):
		return errors.New("a chart's ship must lie wholly on the sea")
	case len(c.Starts) > MaxBoats:
		return fmt.Errorf("a chart has up to %d starts, not %d", MaxBoats, len(c.Starts))
	case len(c.Happenings) > maxHappenings:
		return fmt.Errorf("a chart has up to %d happenings, not %d", maxHappenings, len(c.Happenings))
	}
	if err := tryEach("start %d of the chart", c.Starts, rules.Sea.checkStart); err != nil {
		return err
	}
	return tryEach("happening %d of the chart", c.Happenings, rules.Sea.checkHappening)
}

func (s *SeaRules) checkStart(start Boat) error {
	if !s.holds(Circle{Centre: start.Position}) || start.Heading < 0 || start.Heading >= Headings {
		return errors.New("is not on the sea, or has a heading out of range")
	}
	return nil
}

// scene returns the bodies that are placed before any are scattered.
func (s *Setup) scene() (scene Scene, err error) {
	if s.Scene != nil {
		return *s.Scene, nil
	}
	if s.Boats > 0 {
		if err := s.Rules.checkStarts(s.Boats); err != nil {
			return scene, err
		}
	}
	for player := range Player(s.Boats) {
		scene.Boats = append(scene.Boats, s.start(player))
	}
	if s.Chart != nil {
		scene.Reefs, scene.Passengers = s.Chart.Reefs, s.Chart.Passengers
	}
	if len(scene.Reefs) == 0 {
		scene.Reefs, err = s.layReefs()
	}
	return scene, err
}

func (s *Setup) ship() Circle {
	usual := s.Rules.Sea.ship()
	return Circle{cmp.Or(s.chart().Ship, usual.Centre), usual.Radius}
}

// start returns a player's boat as it is lowered.
func (s *Setup) start(player Player) Boat {
	if starts := s.chart().Starts; int(player) < len(starts) {
		return Boat{Position: starts[player].Position, Heading: starts[player].Heading, Hull: s.Rules.Boat.Hull}
	}
	return s.Rules.start(player, s.Boats)
}

func (s *Setup) chart() Chart {
	if s.Chart == nil {
		return Chart{}
	}
	return *s.Chart
}

func (s Setup) clone() Setup {
	if s.Scene != nil {
		s.Scene = &Scene{slices.Clone(s.Scene.Reefs), slices.Clone(s.Scene.Passengers), slices.Clone(s.Scene.Boats)}
	}
	if s.Chart != nil {
		chart := *s.Chart
		chart.Reefs, chart.Passengers = slices.Clone(chart.Reefs), slices.Clone(chart.Passengers)
		chart.Starts, chart.Happenings = slices.Clone(chart.Starts), slices.Clone(chart.Happenings)
		s.Chart = &chart
	}
	return s
}
