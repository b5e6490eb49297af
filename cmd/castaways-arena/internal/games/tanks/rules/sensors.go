package rules

import (
	"math"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Sensors is all that a tank knows at the start of a turn, under TankSoar's names.
type Sensors struct {
	Blocked  Sides  `json:"blocked"`  // by an obstacle or a tank
	Incoming Sides  `json:"incoming"` // where missiles are coming from
	Radar    []Echo `json:"radar"`    // nearest first; empty while the radar is off
	RWaves   Sides  `json:"rwaves"`   // where another tank's radar is coming from
	Smell    Smell  `json:"smell"`
	Sound    Side   `json:"sound"` // first step toward the nearest tank heard, or Silent

	Clock           int             `json:"clock"` // 1 in the first turn
	Direction       board.Direction `json:"direction"`
	Energy          int             `json:"energy"`
	EnergyRecharger bool            `json:"energyrecharger"` // the tank stands on it
	Health          int             `json:"health"`
	HealthRecharger bool            `json:"healthrecharger"`
	Missiles        int             `json:"missiles"`
	MyColor         Color           `json:"my-color"`
	RadarDistance   int             `json:"radar-distance"` // cells that it reached when last on
	RadarSetting    int             `json:"radar-setting"`
	RadarStatus     bool            `json:"radar-status"`
	Random          float64         `json:"random"`      // in [0, 1), new in each turn
	Resurrected     bool            `json:"resurrected"` // in the last turn
	ShieldStatus    bool            `json:"shield-status"`
	board.Pos
}

// Smell is the nearest other tank, whatever stands between.
type Smell struct {
	Color    Color `json:"color"`
	Distance int   `json:"distance"` // Manhattan
}

// Silent is the sound when no tank within earshot has moved or rotated.
const Silent Side = "silent"

func (w *World) sense() {
	for _, t := range w.tanks {
		t.sensors = Sensors{
			Blocked:  w.blocked(t),
			Incoming: t.turn.incoming,
			Smell:    w.smell(t),
			Sound:    w.sound(t),

			Clock:           w.turns + 1,
			Direction:       t.facing,
			Energy:          t.energy,
			EnergyRecharger: t.turn.onEnergyCharger,
			Health:          t.health,
			HealthRecharger: t.turn.onHealthCharger,
			Missiles:        t.missiles,
			MyColor:         t.color,
			RadarSetting:    t.radarPower,
			RadarStatus:     t.radar,
			Random:          w.random.Float64(),
			Resurrected:     t.turn.reborn,
			ShieldStatus:    t.shields,
			Pos:             t.pos,
		}
	}
	// Radar comes last, because it also sets off the sensors of the tanks that it finds.
	for _, t := range w.tanks {
		t.sensors.Radar = w.sweep(t)
		t.sensors.RadarDistance = t.radarDistance
	}
}

func (w *World) blocked(t *tank) Sides {
	var blocked Sides
	for _, d := range board.Directions() {
		if !w.clear(t.pos.Step(d)) {
			blocked.mark(SideOf(t.facing, d))
		}
	}
	return blocked
}

func (w *World) smell(t *tank) Smell {
	nearest, colors := math.MaxInt, make([]Color, 0, MaxTanks)
	for _, other := range w.tanks {
		distance := t.pos.Distance(other.pos)
		if other == t || distance > nearest {
			continue
		}
		if distance < nearest {
			nearest, colors = distance, colors[:0]
		}
		colors = append(colors, other.color)
	}
	return Smell{Color: colors[w.random.Intn(len(colors))], Distance: nearest}
}

func (w *World) sound(t *tank) Side {
	nearest := w.stepsToNoise(t.pos, t)
	if nearest == noPath {
		return Silent
	}
	ways := make([]board.Direction, 0, 4)
	for _, d := range board.Directions() {
		if next := t.pos.Step(d); w.ground.Open(next) && w.stepsToNoise(next, t) < nearest {
			ways = append(ways, d)
		}
	}
	if w.variant.randomSoundTies {
		return SideOf(t.facing, ways[w.random.Intn(len(ways))])
	}
	return SideOf(t.facing, ways[0])
}

// stepsToNoise measures the path from a cell to the nearest noisy tank other than the listener.
func (w *World) stepsToNoise(from board.Pos, listener *tank) uint8 {
	nearest := uint8(noPath)
	for _, t := range w.tanks {
		if t != listener && t.turn.noisy {
			nearest = min(nearest, w.ground.pathLength(from, t.pos))
		}
	}
	return nearest
}

// Echo is what the radar found in one cell.
type Echo struct {
	Object   Object `json:"object"`
	Distance int    `json:"distance"`        // cells ahead; 0 is beside the tank
	Position Side   `json:"position"`        // Left, Center or Right
	Color    Color  `json:"color,omitempty"` // of a tank
}

// Center is the position of an echo straight ahead.
const Center Side = "center"

// Object is a kind of thing that radar tells apart.
type Object string

// Where a cell holds several objects, radar reports the first in this list.
const (
	Tank          Object = "tank"
	Obstacle      Object = "obstacle"
	EnergyCharger Object = "energy"
	HealthCharger Object = "health"
	Pack          Object = "missiles"
	FlyingMissile Object = "missile"
	OpenGround    Object = "open"
)

// Cell returns the cell that an echo of these sensors came from.
func (s *Sensors) Cell(e Echo) board.Pos {
	ahead := board.Pos{}.Step(s.Direction)
	p := board.Pos{X: s.X + ahead.X*e.Distance, Y: s.Y + ahead.Y*e.Distance}
	if e.Position == Center {
		return p
	}
	return p.Step(e.Position.From(s.Direction))
}

// sweep runs a tank's radar. The beam is three cells wide, and only what stands
// in its middle stops it.
func (w *World) sweep(t *tank) []Echo {
	if !t.radar || t.radarPower == 0 {
		if w.variant.radarForgets {
			t.radarDistance = 0
		}
		return []Echo{}
	}
	t.radarDistance = 1
	for p := t.pos.Step(t.facing); t.radarDistance < t.radarPower && w.clear(p); p = p.Step(t.facing) {
		t.radarDistance++
	}
	echoes := make([]Echo, 0, 3*t.radarDistance)
	for distance := range t.radarDistance {
		echoes = append(echoes, w.ping(t, distance, Left), w.ping(t, distance, Right), w.ping(t, distance+1, Center))
	}
	return echoes
}

// ping reads one cell, and lets a tank there feel the waves.
func (w *World) ping(t *tank, distance int, position Side) Echo {
	echo := Echo{Distance: distance, Position: position}
	p := t.sensors.Cell(echo)
	echo.Object = w.objectAt(p)
	if found := w.occupant.At(p); found != nil {
		travelling := t.facing
		if distance == 0 {
			travelling = position.From(t.facing)
		}
		found.sensors.RWaves.mark(SideOf(found.facing, travelling.Opposite()))
		echo.Color = found.color
	}
	return echo
}

func (w *World) objectAt(p board.Pos) Object {
	switch {
	case w.occupant.At(p) != nil:
		return Tank
	case !w.ground.Open(p):
		return Obstacle
	case p == w.chargers.Energy:
		return EnergyCharger
	case p == w.chargers.Health:
		return HealthCharger
	case slices.Contains(w.packs, p):
		return Pack
	case w.variant.radarSeesMissiles && slices.ContainsFunc(w.missiles, func(m Missile) bool { return m.Pos == p }):
		return FlyingMissile
	default:
		return OpenGround
	}
}
