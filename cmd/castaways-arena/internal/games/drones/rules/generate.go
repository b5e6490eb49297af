package rules

import (
	"slices"
	"strings"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// A generated maze is a lattice of rooms, parted by walls one cell thick.
const (
	roomWidth, roomHeight = 5, 4 // cells
	roomsAcross           = (Width + 1) / (roomWidth + 1)
	roomsDown             = (Height + 1) / (roomHeight + 1)
	doorWidth             = 2    // cells
	hallShare             = 0.6  // of the ways between rooms, those that take the whole wall away
	shortcutShare         = 0.35 // of the walls that could stay, those opened to make loops
)

// What a generated maze holds.
const (
	pitCount        = 24
	teleporterCount = 8
	generatedItems  = "$$$$$$$$========111222555??!" // one symbol for each
)

// GenerateMaze returns the maze of a seed. From any start, a drone can reach
// every item without ever stepping on from a breeze or a flash.
func GenerateMaze(seed uint64) *Maze {
	g := generator{solidMaze(), rand.New(rand.NewSource(seed))}
	g.carveRooms()
	g.placeHazards()
	g.placeItems()
	return g.Maze
}

type generator struct {
	*Maze
	random *rand.Rand
}

// partition is the wall between a room and its neighbour to the east or south.
// Rooms are numbered in reading order.
type partition struct {
	room, neighbour int
}

func roomCorner(room int) board.Pos {
	return board.Pos{X: room % roomsAcross * (roomWidth + 1), Y: room / roomsAcross * (roomHeight + 1)}
}

// carveRooms joins all rooms by Kruskal's algorithm, with some ways to spare.
func (g generator) carveRooms() {
	var partitions []partition
	var joinedTo [roomsAcross * roomsDown]int
	for room := range joinedTo {
		joinedTo[room] = room
		g.fill(roomCorner(room), roomWidth, roomHeight, Floor)
		if (room+1)%roomsAcross != 0 {
			partitions = append(partitions, partition{room, room + 1})
		}
		if room+roomsAcross < len(joinedTo) {
			partitions = append(partitions, partition{room, room + roomsAcross})
		}
	}
	root := func(room int) int {
		for joinedTo[room] != room {
			room = joinedTo[room]
		}
		return room
	}
	for _, p := range shuffled(g.random, partitions) {
		if a, b := root(p.room), root(p.neighbour); a != b || g.random.Float64() < shortcutShare {
			joinedTo[a] = b
			g.open(p)
		}
	}
}

func (g generator) open(p partition) {
	corner := roomCorner(p.room)
	if p.neighbour == p.room+1 {
		offset, length := g.gap(roomHeight)
		g.fill(board.Pos{X: corner.X + roomWidth, Y: corner.Y + offset}, 1, length, Floor)
	} else {
		offset, length := g.gap(roomWidth)
		g.fill(board.Pos{X: corner.X + offset, Y: corner.Y + roomHeight}, length, 1, Floor)
	}
}

// gap chooses the part of a wall to take away: all of it, or a door.
func (g generator) gap(wallLength int) (offset, length int) {
	if g.random.Float64() < hallShare {
		return 0, wallLength
	}
	return g.random.Intn(wallLength - doorWidth + 1), doorWidth
}

// placeHazards keeps each pit and teleporter only if it cuts nothing off,
// neither for a bold drone nor for one that turns back at every warning.
func (g generator) placeHazards() {
	hazards := strings.Repeat(string(Pit), pitCount) + strings.Repeat(string(Teleporter), teleporterCount)
	for _, p := range shuffled(g.random, cells(g.firm)) {
		if hazards == "" {
			return
		}
		*g.tiles.At(p) = Tile(hazards[0])
		if joinedAround(p, g.quiet) && joinedAround(p, g.firm) {
			hazards = hazards[1:]
		} else {
			*g.tiles.At(p) = Floor
		}
	}
}

func (g generator) placeItems() {
	spots := shuffled(g.random, cells(g.quiet))
	for i, symbol := range generatedItems {
		*g.tiles.At(spots[i]) = Tile(symbol)
	}
}

// joinedAround reports whether the open cells still form one region, after a
// new hazard. That closes no cell more than a step away, so it is enough that
// those within two steps can reach each other.
func joinedAround(hazard board.Pos, open func(board.Pos) bool) bool {
	const radius = 2
	var near []board.Pos
	for y := hazard.Y - radius; y <= hazard.Y+radius; y++ {
		for x := hazard.X - radius; x <= hazard.X+radius; x++ {
			if p := (board.Pos{X: x, Y: y}); p.Distance(hazard) <= radius && open(p) {
				near = append(near, p)
			}
		}
	}
	if len(near) == 0 {
		return true
	}
	unreached := len(near)
	for path := range board.Reach(open, near[0]) {
		if slices.Contains(near, path.End) {
			unreached--
		}
		if unreached == 0 {
			return true
		}
	}
	return false
}

func shuffled[T any](random *rand.Rand, values []T) []T {
	random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values
}
