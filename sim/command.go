package sim

// Player is a seat, and the index of its boat and of its command.
type Player int

// The two players. The first starts in the west.
const (
	Player1 Player = iota
	Player2
)

// Rival returns the other player.
func (p Player) Rival() Player { return 1 - p }

// Number returns 1 or 2, as people count players.
func (p Player) Number() int { return int(p) + 1 }

// Oars is which way a boat is being rowed.
type Oars int8

// The three notches of the oars.
const (
	Astern Oars = iota - 1
	Rest
	Ahead
)

// Turn is a change of heading by one point of the compass.
type Turn int8

// Port is to the left, which is anticlockwise.
const (
	Port Turn = iota - 1
	Straight
	Starboard
)

// Command is one boat's order for one tick. The zero Command does nothing.
// A turn that comes sooner than the rules allow is dropped: see Boat.CanTurn.
type Command struct {
	Oars Oars
	Turn Turn
}

// Commands holds each player's order for one tick.
type Commands [2]Command
