package rules

import "github.com/castaways/castaways/cmd/castaways-arena/internal/board"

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

// Item returns what lies on the tile, or the zero Item.
func (t Tile) Item() Item {
	switch t {
	case Coin:
		return Item{Light: BlueLight, Points: coinPoints}
	case Ring:
		return Item{Light: BlueLight, Points: ringPoints}
	case SmallPotion:
		return Item{Light: RedLight, Energy: smallDose}
	case MediumPotion:
		return Item{Light: RedLight, Energy: mediumDose}
	case LargePotion:
		return Item{Light: RedLight, Energy: largeDose}
	case Poison:
		return Item{Light: GreenLight, Energy: -poisonDamage}
	case VeiledCoin:
		return Item{Light: WeakLight, Points: coinPoints}
	case VeiledPotion:
		return Item{Light: WeakLight, Energy: mediumDose}
	case VeiledPoison:
		return Item{Light: WeakLight, Energy: -poisonDamage}
	}
	return Item{}
}

// firm reports whether a drone can stay on the tile.
func (t Tile) firm() bool { return t != Wall && t != Pit && t != Teleporter }

// Cells holds a value for each cell of a maze.
type Cells[T any] [Height][Width]T

// At returns the place of the value for p, which must be Inside.
func (c *Cells[T]) At(p board.Pos) *T { return &c[p.Y][p.X] }

// Inside reports whether p is a cell of the maze.
func Inside(p board.Pos) bool { return 0 <= p.X && p.X < Width && 0 <= p.Y && p.Y < Height }
