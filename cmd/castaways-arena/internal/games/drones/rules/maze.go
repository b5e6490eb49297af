package rules

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Tile is what a cell of the maze is made of. Its value is its symbol in a drawing.
type Tile byte

// The tiles. An item lies on floor; a veiled one shows only a weak light.
const (
	Floor        Tile = '.'
	Wall         Tile = '#'
	Pit          Tile = 'O'
	Teleporter   Tile = 'T'
	Coin         Tile = '$'
	Ring         Tile = '='
	SmallPotion  Tile = '1'
	MediumPotion Tile = '2'
	LargePotion  Tile = '5'
	Poison       Tile = 'X'
	VeiledCoin   Tile = '?'
	VeiledPotion Tile = '!'
	VeiledPoison Tile = '%'
)

// Light is how an item looks to a drone that stands on it. Its value is the protocol's word.
type Light string

// The lights.
const (
	NoLight    Light = ""
	BlueLight  Light = "blueLight"  // treasure
	RedLight   Light = "redLight"   // a potion
	GreenLight Light = "greenLight" // poison
	WeakLight  Light = "weakLight"  // any of those
)

// Item is something to take, and what taking it adds.
type Item struct {
	Light          Light
	Points, Energy int
}

// items are what lies on each kind of tile.
var items = [256]Item{
	Coin:         {Light: BlueLight, Points: coinPoints},
	Ring:         {Light: BlueLight, Points: ringPoints},
	SmallPotion:  {Light: RedLight, Energy: smallDose},
	MediumPotion: {Light: RedLight, Energy: mediumDose},
	LargePotion:  {Light: RedLight, Energy: largeDose},
	Poison:       {Light: GreenLight, Energy: -poisonDamage},
	VeiledCoin:   {Light: WeakLight, Points: coinPoints},
	VeiledPotion: {Light: WeakLight, Energy: mediumDose},
	VeiledPoison: {Light: WeakLight, Energy: -poisonDamage},
}

// Item returns what lies on the tile, or the zero Item.
func (t Tile) Item() Item { return items[t] }

// firm reports whether a drone can stay on the tile.
func (t Tile) firm() bool { return t != Wall && t != Pit && t != Teleporter }

// Cells holds a value for each cell of a maze.
type Cells[T any] [Height][Width]T

// At returns the place of the value for p, which must be Inside.
func (c *Cells[T]) At(p board.Pos) *T { return &c[p.Y][p.X] }

// Inside reports whether p is a cell of the maze.
func Inside(p board.Pos) bool { return 0 <= p.X && p.X < Width && 0 <= p.Y && p.Y < Height }

// arrows mark starts in a drawing, in the order of [board.Directions].
const arrows = "^>V<"

// Pose is where a drone is and which way it faces.
type Pose struct {
	board.Pos
	Facing board.Direction `json:"facing"`
}

// Maze is the ground that a match is played on. It never changes.
type Maze struct {
	tiles  Cells[Tile]
	starts []Pose // in reading order; without any, drones start at random
}

// Tile returns the tile at any position.
func (m *Maze) Tile(p board.Pos) Tile {
	if !Inside(p) {
		return Wall
	}
	return *m.tiles.At(p)
}

// beside reports whether one of the four neighbours of p is the given tile.
func (m *Maze) beside(p board.Pos, tile Tile) bool {
	for _, d := range board.Directions() {
		if m.Tile(p.Step(d)) == tile {
			return true
		}
	}
	return false
}

func (m *Maze) firm(p board.Pos) bool { return m.Tile(p).firm() }

// quiet reports whether a drone can stay at p and feel neither breeze nor
// flash, which tells it that every next step is safe.
func (m *Maze) quiet(p board.Pos) bool {
	return m.firm(p) && !m.beside(p, Pit) && !m.beside(p, Teleporter)
}

// cells lists the cells that pass a test, in reading order.
func cells(test func(board.Pos) bool) []board.Pos {
	var found []board.Pos
	for i := range Width * Height {
		if p := (board.Pos{X: i % Width, Y: i / Width}); test(p) {
			found = append(found, p)
		}
	}
	return found
}

func solidMaze() *Maze {
	m := new(Maze)
	m.fill(board.Pos{}, Width, Height, Wall)
	return m
}

func (m *Maze) fill(corner board.Pos, width, height int, tile Tile) {
	for y := range height {
		for x := range width {
			m.tiles[corner.Y+y][corner.X+x] = tile
		}
	}
}

// ParseMaze reads a drawing. A small one becomes the top left corner of a maze
// that is otherwise wall.
func ParseMaze(drawing string) (*Maze, error) {
	m, rows := solidMaze(), board.Rows(drawing)
	if len(rows) > Height {
		return nil, fmt.Errorf("line %d: a maze has at most %d rows", rows[Height].Line, Height)
	}
	for y, row := range rows {
		for x, symbol := range []rune(row.Text) {
			if err := m.draw(board.Pos{X: x, Y: y}, symbol); err != nil {
				return nil, fmt.Errorf("line %d, column %d: %w", row.Line, x+1, err)
			}
		}
		if len(row.Text) != len(rows[0].Text) {
			return nil, fmt.Errorf("line %d has %d cells, but line %d has %d",
				row.Line, len(row.Text), rows[0].Line, len(rows[0].Text))
		}
	}
	if len(cells(m.firm)) == 0 {
		return nil, errors.New("the maze has no floor for a drone to start on")
	}
	return m, nil
}

func (m *Maze) draw(p board.Pos, symbol rune) error {
	const tiles = ".#OT$=125X?!%"
	upper := unicode.ToUpper(symbol)
	switch arrow := strings.IndexRune(arrows, upper); {
	case !Inside(p):
		return fmt.Errorf("a maze has at most %d columns", Width)
	case arrow >= 0:
		*m.tiles.At(p) = Floor
		m.starts = append(m.starts, Pose{p, board.Direction(arrow)})
	case strings.ContainsRune(tiles, upper):
		*m.tiles.At(p) = Tile(upper)
	default:
		return fmt.Errorf("%q is not one of the symbols %s%s", symbol, tiles, arrows)
	}
	return nil
}

// String returns the drawing that ParseMaze turns back into m.
func (m *Maze) String() string {
	tiles := m.tiles
	for _, start := range m.starts {
		*tiles.At(start.Pos) = Tile(arrows[start.Facing])
	}
	var drawing strings.Builder
	for _, row := range tiles {
		for _, tile := range row {
			drawing.WriteByte(byte(tile))
		}
		drawing.WriteByte('\n')
	}
	return drawing.String()
}
