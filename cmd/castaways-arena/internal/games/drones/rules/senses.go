package rules

import (
	"slices"
	"time"
)

// Senses is all that a drone can observe.
type Senses struct {
	Blocked bool  // its last action was a step into a wall
	Steps   bool  // another drone is near
	Breeze  bool  // a pit is one step away
	Flash   bool  // a teleporter is one step away
	Light   Light // of the item in its cell
	Enemy   int   // cells to the drone that it faces, or 0 if it sees none
}

// Sense returns what a drone observes. The dead sense nothing, and are not sensed.
func (m *Match) Sense(drone *Drone, now time.Duration) Senses {
	if !drone.Alive() {
		return Senses{}
	}
	senses := Senses{
		Blocked: drone.blocked,
		Steps: slices.ContainsFunc(m.drones, func(other *Drone) bool {
			return other != drone && other.Alive() && other.Distance(drone.Pos) <= hearingRange
		}),
		Breeze: m.maze.beside(drone.Pos, Pit),
		Flash:  m.maze.beside(drone.Pos, Teleporter),
		Light:  m.itemAt(drone.Pos, now).Light,
	}
	if sight := m.aim(drone.Pose); sight.Victim != nil && sight.Length <= sightRange {
		senses.Enemy = sight.Length
	}
	return senses
}
