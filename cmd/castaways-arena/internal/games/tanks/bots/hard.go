package bots

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
)

const (
	lowEnergy    = rules.HitDrain + 50 // a hit on the shields would leave the radar nothing
	lowHealth    = rules.HitDamage     // one hit would be fatal
	lowMissiles  = 3                   // enough for one kill
	closeRange   = 3                   // cells; an opponent this near can hit before a tank turns and fires
	firingRange  = 7                   // cells; from farther a shot is too easily dodged
	chaseRange   = 9                   // cells of smell
	staleTurns   = 60                  // after which a cell may hold a new pack
	narrowTrail  = 3                   // possible cells, few enough to aim at
	fullEnoughAt = 900                 // health or energy at which to leave a charger
	patience     = 0.8                 // chance of waiting out a risky step; at 1, two tanks would wait for ever
)

// Hard remembers the field, follows its nearest opponent by smell, and in each turn
// follows the most urgent of its behaviours. The zero Hard is ready for a match.
type Hard struct {
	sensors rules.Sensors
	memory  memory
	trail   trail
}

// Move returns the tank's command for a turn.
func (h *Hard) Move(s rules.Sensors) rules.Command {
	h.sensors = s
	h.memory.update(&h.sensors)
	h.trail.update(&h.sensors, &h.memory)

	c := h.decide()
	if h.reckless(c.Move) && s.Random < patience {
		c = rules.Command{Doing: "chase: lying in wait"}
	}
	h.setGear(&c)
	return c
}

// A behaviour returns a command, or false if it has nothing to do in this turn.
type behaviour func() (rules.Command, bool)

func (h *Hard) decide() rules.Command {
	for _, try := range [...]behaviour{h.dodge, h.attack, h.retreat, h.recharge, h.rearm, h.chase} {
		if c, ok := try(); ok {
			return c
		}
	}
	return h.wander()
}

// reckless reports whether a move, with an opponent near and no missile to dodge,
// ends on a charger or on a cell that the opponent may be entering too.
func (h *Hard) reckless(move rules.Side) bool {
	s := &h.sensors
	if move == "" || s.Incoming.Any() || s.Smell.Distance > closeRange {
		return false
	}
	next := s.Step(move.From(s.Direction))
	return h.memory.charger(next) || h.trail.nextTo(next)
}

// dodge steps out of a missile's way. Where there is no room, the shields must do.
func (h *Hard) dodge() (rules.Command, bool) {
	s := &h.sensors
	if !s.Incoming.Any() {
		return rules.Command{}, false
	}
	for _, side := range sides {
		if d := side.From(s.Direction); !s.Blocked.Has(side) && !h.missileAlong(d) {
			return rules.Command{Move: side, Doing: "retreat: dodging a missile"}, true
		}
	}
	return rules.Command{}, false
}

// missileAlong reports whether a missile is coming from a direction or its opposite.
func (h *Hard) missileAlong(d board.Direction) bool {
	s := &h.sensors
	return s.Incoming.Has(rules.SideOf(s.Direction, d)) || s.Incoming.Has(rules.SideOf(s.Direction, d.Opposite()))
}

// attack fires at a tank on the radar, sliding into line with it if need be.
func (h *Hard) attack() (rules.Command, bool) {
	s := &h.sensors
	if s.Missiles == 0 {
		return rules.Command{}, false
	}
	if distance, found := tankOnRadar(s, rules.Center); found && distance <= firingRange {
		return rules.Command{Fire: true, Doing: "attack: firing"}, true
	}
	for _, side := range [...]rules.Side{rules.Left, rules.Right} {
		distance, found := tankOnRadar(s, side)
		beside := s.Step(side.From(s.Direction))
		near := found && distance > 0 && distance <= closeRange
		if near && !s.Blocked.Has(side) && h.memory.run(beside, s.Direction) >= distance {
			return rules.Command{Move: side, Fire: true, Doing: "attack: sliding into line"}, true
		}
	}
	if h.trail.cells > narrowTrail || s.Smell.Distance > firingRange {
		return rules.Command{}, false
	}
	for _, side := range sides {
		if h.trail.inLine(s.Pos, side.From(s.Direction), &h.memory) {
			c := turnTo(side)
			c.Fire, c.Doing = h.trail.cells == 1 && side != rules.Backward, "attack: taking aim"
			return c, c.Fire || c.Rotate != ""
		}
	}
	return rules.Command{}, false
}

// retreat takes a tank with no missiles away from an opponent that is near.
func (h *Hard) retreat() (rules.Command, bool) {
	s := &h.sensors
	if s.Missiles > 0 || s.Smell.Distance > closeRange {
		return rules.Command{}, false
	}
	side, found := h.memory.route(s, h.farFromOpponent)
	return rules.Command{Move: side, Doing: "retreat: out of missiles"}, found
}

func (h *Hard) farFromOpponent(p board.Pos) bool {
	for opponent := range rules.Field() {
		if h.trail.possible.At(opponent) && p.Distance(opponent) <= closeRange+1 {
			return false
		}
	}
	return true
}

// recharge visits a charger, unless an opponent is close: any hit there is fatal.
func (h *Hard) recharge() (rules.Command, bool) {
	s := &h.sensors
	if s.Smell.Distance <= closeRange {
		return rules.Command{}, false
	}
	if s.EnergyRecharger && s.Energy < fullEnoughAt || s.HealthRecharger && s.Health < fullEnoughAt {
		return rules.Command{Doing: "recharge: charging"}, true
	}
	if s.Energy <= lowEnergy {
		if side, found := h.memory.routeTo(s, rules.EnergyCharger); found {
			return rules.Command{Move: side, Doing: "recharge: going for energy"}, true
		}
	}
	if s.Health <= lowHealth {
		if side, found := h.memory.routeTo(s, rules.HealthCharger); found {
			return rules.Command{Move: side, Doing: "recharge: going for health"}, true
		}
	}
	return rules.Command{}, false
}

func (h *Hard) rearm() (rules.Command, bool) {
	if h.sensors.Missiles > lowMissiles {
		return rules.Command{}, false
	}
	side, found := h.memory.routeTo(&h.sensors, rules.Pack)
	return rules.Command{Move: side, Doing: "recharge: fetching missiles"}, found
}

// chase follows a sound, or else the trail.
func (h *Hard) chase() (rules.Command, bool) {
	s := &h.sensors
	if s.Missiles == 0 || s.Smell.Distance > chaseRange {
		return rules.Command{}, false
	}
	if s.Sound != rules.Silent && !s.Blocked.Has(s.Sound) && h.trail.cells > narrowTrail {
		return advance(s.Sound, "chase: following a sound"), true
	}
	side, found := h.memory.route(s, h.trail.possible.At)
	return advance(side, "chase: following the smell"), found
}

// wander heads for the nearest ground that it has not seen lately.
func (h *Hard) wander() rules.Command {
	s := &h.sensors
	side, found := h.memory.route(s, func(p board.Pos) bool {
		return h.memory.seenAt.At(p) <= max(s.Clock-staleTurns, 0)
	})
	if !found {
		side, _ = h.memory.route(s, h.trail.possible.At)
	}
	return advance(side, "wander")
}

// setGear raises the shields only in danger, and pays for no radar beyond the next obstacle.
func (h *Hard) setGear(c *rules.Command) {
	s := &h.sensors
	at, facing := s.Pos, c.Rotate.From(s.Direction)
	if c.Move != "" {
		at = s.Step(c.Move.From(facing))
	}
	// A missile fired from next door gives no warning.
	c.Shields = new(s.Incoming.Any() || s.Smell.Distance <= closeRange && (s.RWaves.Any() || s.Smell.Distance == 1))
	c.Radar = new(s.Energy > rules.MaxRadarPower)
	c.RadarPower = new(min(h.memory.run(at, facing)+1, rules.MaxRadarPower))
}

// advance goes to one side facing it, so that the radar sees where the tank is going.
func advance(side rules.Side, doing string) rules.Command {
	c := turnTo(side)
	if side == rules.Forward {
		c.Move = side
	}
	c.Doing = doing
	return c
}

func turnTo(side rules.Side) rules.Command {
	switch side {
	case rules.Forward:
		return rules.Command{}
	case rules.Left:
		return rules.Command{Rotate: rules.Left}
	default:
		return rules.Command{Rotate: rules.Right}
	}
}
