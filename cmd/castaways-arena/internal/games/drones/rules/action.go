package rules

import (
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Action is something a drone does. Its value is the protocol's word.
type Action string

// The actions.
const (
	Forward   Action = "w"
	Backward  Action = "s"
	TurnLeft  Action = "a"
	TurnRight Action = "d"
	Take      Action = "t"
	Shoot     Action = "e"
)

// After returns the pose that an action leads to when nothing is in the way.
func (p Pose) After(action Action) Pose {
	switch action {
	case Forward:
		p.Pos = p.Step(p.Facing)
	case Backward:
		p.Pos = p.Step(p.Facing.Opposite())
	case TurnLeft:
		p.Facing = p.Facing.Left()
	case TurnRight:
		p.Facing = p.Facing.Right()
	}
	return p
}

// Shot is the path of a bullet.
type Shot struct {
	From   Pose   `json:"from"`
	Length int    `json:"length"` // cells, up to the wall or the victim
	Victim *Drone `json:"-"`      // nil for a miss
}

// Act carries out an action, and returns the shot if it fired one. The dead do nothing.
func (m *Match) Act(drone *Drone, action Action, now time.Duration) *Shot {
	if !drone.Alive() {
		return nil
	}
	drone.blocked = false
	switch action {
	case Shoot:
		return m.shoot(drone)
	case Take:
		m.take(drone, now)
	default:
		m.move(drone, drone.After(action))
	}
	return nil
}

func (m *Match) move(drone *Drone, to Pose) {
	drone.Score += movePoints
	switch m.maze.Tile(to.Pos) {
	case Wall:
		drone.blocked = true
	case Pit:
		drone.Pose, drone.Energy = to, 0
		drone.Score += pitPoints
	case Teleporter:
		drone.Pos = anyOf(m.random, m.landings)
	default:
		drone.Pose = to
	}
}

func (m *Match) take(drone *Drone, now time.Duration) {
	drone.Score += takePoints
	if item := m.itemAt(drone.Pos, now); item != (Item{}) {
		*m.backAt.At(drone.Pos) = now + ItemAbsence
		drone.Score += item.Points
		drone.gain(item.Energy)
	}
}

func (m *Match) shoot(drone *Drone) *Shot {
	drone.Score += shotPoints
	shot := m.aim(drone.Pose)
	if shot.Victim != nil {
		shot.Victim.gain(-ShotDamage)
		if !shot.Victim.Alive() {
			drone.Score += killPoints
		}
	}
	return &shot
}

// aim returns the path that a shot would take, which is also a drone's line of sight.
func (m *Match) aim(from Pose) Shot {
	shot := Shot{From: from}
	for p := from.Step(from.Facing); m.maze.Tile(p) != Wall && shot.Victim == nil; p = p.Step(from.Facing) {
		shot.Length++
		shot.Victim = m.droneAt(p)
	}
	return shot
}

// droneAt returns the living drone at p that entered first, or nil.
func (m *Match) droneAt(p board.Pos) *Drone {
	for _, drone := range m.drones {
		if drone.Pos == p && drone.Alive() {
			return drone
		}
	}
	return nil
}

func (d *Drone) gain(energy int) {
	d.Energy = min(max(d.Energy+energy, 0), FullEnergy)
	if !d.Alive() {
		d.Score += killedPoints
	}
}
