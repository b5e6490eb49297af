package sim

// Player is a seat, and the index of its boat and of its command.
type Player int

// The players, and how many there can be. The first starts in the west.
const (
	Player1 Player = iota
	Player2
	Player3
	Player4
	MaxBoats = 4
)

// usualBoats is how many race in a plain round.
const usualBoats = 2

// Opponent returns the other of two players. Among four, it is the one who starts across the middle line.
func (p Player) Opponent() Player { return p ^ 1 }

// Number counts players from 1, as people do.
func (p Player) Number() int { return int(p) + 1 }

// sense is the way round in which a player's ties are broken. The west and the
// east go in opposite senses, as mirror images of each other.
func (p Player) sense() Turn {
	if p%2 == 0 {
		return Starboard
	}
	return Port
}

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

	// Action is one tap of the fifth key: a sprint, or the anchor
	// going down or up. It is dropped unless Boat.Charge is 1.
	Action bool
}

// Commands holds every player's order for one tick.
type Commands [MaxBoats]Command
