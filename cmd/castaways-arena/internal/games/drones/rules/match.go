package rules

import (
	"slices"
	"time"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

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
		starts:   cells(maze.calm),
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
