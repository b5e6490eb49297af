package rules

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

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
