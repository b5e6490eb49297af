package render

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// TicksPerStroke is how long the oars take to go round. They dip at every tick that is a multiple of it.
const TicksPerStroke = 48

const (
	ticksPerBlink = 8
	// elbowRoom is the distance, in boats' radii, within which boats make a crowd.
	elbowRoom = 8
)

// scene says what there is to show at one tick and where, in the units of the
// sea. It knows no grid and no style. From back to front, a style draws:
//
//   - the water in its look, the zone, the view's reefs, and the ship with the rescued
//   - the weather's rain and whitecaps, and the waterMarks
//   - the view's icebergs and rafts, and the weather's fog
//   - the topMarks, the swimmers and the vessels
//   - the labels, which [canvas.placeLabels] finds cells for
//
// Then it moves the whole sea by the jolt.
// A [collage] departs a little from this order, to save bytes.
type scene struct {
	theme
	view    *sim.View
	traits  sim.Traits // of the view's mode
	options Options
	framed  bool // it has a status row, labels and warnings, which a backdrop has not

	lookName sim.Look
	look     lookRow
	weather  weather
	jolt     physics.Vec

	zone     sim.Circle // where the middle of a boat must be to unload; none without boats or a ship
	rescued  int        // on the ship's deck
	boats    int        // in the view, whether afloat or not
	numbered bool       // each hull bears its player's number

	fleet  [sim.MaxBoats + 1]vessel
	afloat int
}

// vessel is a boat that is on the water, or the ghost of one.
type vessel struct {
	sim.Boat
	player       sim.Player
	ghost        bool
	color, shade grid.Color
	// A style that draws a boat too large, or aside, sets the radius and
	// the Position to match, so that the boat's marks stay with it.
	radius       float64
	damage, load float64     // shares of its hull and of its seats
	stroke       float64     // how far the oars are through their round, from 0 to 1
	doomed       bool        // it is heading for a crash
	impact       physics.Vec // where that would be
	dimmed       bool        // it blinks while it is safe from rams, and is dark just now
	crowded      bool        // another boat is close, so it goes without ornament
}

// describe fills in a new scene.
func (s *scene) describe(view *sim.View, options Options) {
	s.view, s.traits, s.options = view, view.Mode.Traits(), options
	s.boats = min(len(view.Boats), sim.MaxBoats)
	s.numbered = s.boats > 1
	s.lookName = s.chooseLook()
	s.look = lookTable[s.lookName]
	s.weather, s.jolt = s.forecast(), s.shaking()
	s.theme = options.theme()
	s.light()
	_, s.rescued = view.Totals()
	if s.boats > 0 && view.Ship.Radius > 0 {
		s.zone = view.Ship
		s.zone.Radius += view.Rules.Rescue.UnloadRange + view.Rules.Boat.Radius
	}
	if boat := options.Ghost; boat != nil && boat.State != sim.Sunk {
		s.launch(vessel{Boat: *boat, ghost: true, color: s.ghost, shade: s.ghost})
	}
	for player := range sim.Player(s.boats) {
		if boat := view.Boats[player]; boat.State != sim.Sunk {
			s.launch(s.vessel(player, boat))
		}
	}
}

func (s *scene) vessel(player sim.Player, boat sim.Boat) vessel {
	rules := &s.view.Rules.Boat
	v := vessel{
		Boat: boat, player: player, color: s.players[player], shade: s.shades[player],
		load:   min(float64(boat.Aboard)/float64(max(rules.Capacity, 1)), 1),
		stroke: float64(s.view.Tick%TicksPerStroke) / TicksPerStroke,
		dimmed: boat.Safe && (s.options.Steady || s.view.Tick/ticksPerBlink%2 == 0),
	}
	if !s.traits.Lives { // with lives, any crash is a wreck
		v.damage = 1 - float64(boat.Hull)/float64(max(rules.Hull, 1))
	}
	v.impact, v.doomed = s.foreseeCrash(&boat)
	for other, near := range s.view.Boats {
		if sim.Player(other) != player && near.State != sim.Sunk {
			v.crowded = v.crowded || near.Position.Sub(boat.Position).Len() < elbowRoom*rules.Radius
		}
	}
	return v
}

func (s *scene) launch(v vessel) {
	v.radius = s.view.Rules.Boat.Radius
	s.fleet[s.afloat] = v
	s.afloat++
}

// vessels returns the boats to draw, the ghost first.
func (s *scene) vessels() []vessel { return s.fleet[:s.afloat] }

// paint returns the colour of the hull just now.
func (v *vessel) paint() grid.Color {
	if v.dimmed {
		return v.shade
	}
	return v.color
}

// at returns the place that lies so many radii ahead and to starboard.
func (v *vessel) at(ahead, starboard float64) physics.Vec {
	keel := v.Heading.Vec()
	return v.Position.Add(keel.Scale(ahead).Add(keel.Right().Scale(starboard)).Scale(v.radius))
}

// swimmers yields the passengers whom no fog hides.
func (s *scene) swimmers(yield func(sim.Passenger) bool) {
	for _, passenger := range s.view.Passengers {
		if hidden := s.weather.foggy && s.view.Hidden(passenger.Position); !hidden && !yield(passenger) {
			return
		}
	}
}

func (s *scene) isUnderWay() bool { return s.view.ShipVelocity != physics.Vec{} }

// peopleOn returns how many are to be seen on a raft, which in fog may be nobody.
func (s *scene) peopleOn(raft sim.Raft) int {
	if s.view.Hidden(raft.Centre) {
		return 0
	}
	return max(raft.People, 0)
}

// isShipBusy reports whether a boat is at the ship, or about to be.
func (s *scene) isShipBusy() bool {
	for _, boat := range s.view.Boats {
		if boat.State != sim.Sunk && boat.Position.Sub(s.zone.Centre).Len() < s.zone.Radius+2*s.view.Rules.Boat.Radius {
			return true
		}
	}
	return false
}

func (s *scene) hasBoat(player sim.Player) bool { return 0 <= player && int(player) < s.boats }

func isLoaded(boat sim.Boat) bool { return boat.Aboard > 0 }

func (s *scene) full(boat sim.Boat) bool { return boat.Aboard >= s.view.Rules.Boat.Capacity }

func (s *scene) name(player sim.Player) string {
	return cmp.Or(s.options.Names[player], [...]string{"P1", "P2", "P3", "P4"}[player])
}

// noise returns a number in [0, 1) that looks random, but depends only on its
// arguments. The salt keeps different uses apart.
func noise(x, y, salt int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(salt)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64((h^h>>15)>>8) / (1 << 24)
}

// bearing returns the direction that lies a share of a turn clockwise from north.
func bearing(turns float64) physics.Vec {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return physics.Vec{X: sin, Y: -cos}
}
