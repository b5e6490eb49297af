// Package rules is the drones' treasure hunt itself: a maze, and what drones
// do and sense in it. It has no clock of its own and knows nothing of sockets.
package rules

import (
	"slices"
	"time"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// The size of every maze, in cells. All that lies outside is wall.
const (
	Width  = 59
	Height = 34
)

// What is won and lost, in points.
const (
	movePoints   = -1 // a step or a turn, even against a wall
	takePoints   = -5 // whether or not anything is there
	shotPoints   = -10
	killPoints   = 1000
	killedPoints = -10
	pitPoints    = -1000
	coinPoints   = 1000
	ringPoints   = 500
)

// What a drone has, gains and loses, in units of energy.
const (
	FullEnergy   = 100
	ShotDamage   = 10
	poisonDamage = 20
	smallDose    = 10
	mediumDose   = 20
	largeDose    = 50
)

// How far the senses reach, in cells.
const (
	sightRange   = 10 // straight ahead
	hearingRange = 2  // by Manhattan distance, through walls too
)

// ItemAbsence is how long an item takes to return to its cell.
const ItemAbsence = 15 * time.Second

// Drone is one player's machine.
type Drone struct {
	Pose
	Score  int `json:"score"`
	Energy int `json:"energy"`

	blocked bool // its last action was a step into a wall
}

// Alive reports whether the drone is still in play.
func (d *Drone) Alive() bool { return d.Energy > 0 }

// Match is a maze with drones in it. Its methods take the time since it began.
type Match struct {
	maze     *Maze
	random   *rand.Rand
	drones   []*Drone // in order of entry
	entries  int
	landings []board.Pos // where a teleporter may send a drone
	starts   []board.Pos
	items    []board.Pos
	backAt   Cells[time.Duration] // when the item taken from each cell returns
}

// NewMatch returns a match without drones. The seed decides starts and teleports.
func NewMatch(maze *Maze, seed uint64) *Match {
	m := &Match{
		maze:     maze,
		random:   rand.New(rand.NewSource(^seed)), // not the stream that generated the maze
		landings: cells(maze.firm),
		starts:   cells(maze.quiet),
		items:    cells(func(p board.Pos) bool { return maze.Tile(p).Item() != Item{} }),
	}
	if len(m.starts) == 0 {
		m.starts = m.landings
	}
	return m
}

// Maze returns the ground that the match is played on.
func (m *Match) Maze() *Maze { return m.maze }

// Enter adds a drone, on the maze's next marked start or else at random.
func (m *Match) Enter() *Drone {
	drone := &Drone{Energy: FullEnergy}
	if marked := m.maze.starts; len(marked) > 0 {
		drone.Pose = marked[m.entries%len(marked)]
	} else {
		directions := board.Directions()
		drone.Pose = Pose{anyOf(m.random, m.starts), anyOf(m.random, directions[:])}
	}
	m.entries++
	m.drones = append(m.drones, drone)
	return drone
}

// Withdraw takes a drone out of the maze.
func (m *Match) Withdraw(drone *Drone) {
	m.drones = slices.DeleteFunc(m.drones, func(d *Drone) bool { return d == drone })
}

// Return puts back a drone that was withdrawn, as it was.
func (m *Match) Return(drone *Drone) { m.drones = append(m.drones, drone) }

// Taken lists the cells whose item has yet to return.
func (m *Match) Taken(now time.Duration) []board.Pos {
	var taken []board.Pos
	for _, p := range m.items {
		if m.itemAt(p, now) == (Item{}) {
			taken = append(taken, p)
		}
	}
	return taken
}

func (m *Match) itemAt(p board.Pos, now time.Duration) Item {
	if now < *m.backAt.At(p) {
		return Item{}
	}
	return m.maze.Tile(p).Item()
}

func anyOf[T any](random *rand.Rand, values []T) T { return values[random.Intn(len(values))] }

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
