// Package markov is the chain that steers a drifting passenger: of eight
// directions it keeps the current one 65% of the time, and takes each of the
// other seven 5% of the time.
package markov

// The chain is a die with twenty faces. Seven are turns, and the rest keep.
const faces = 20

// The chance of each outcome of Next.
const (
	TurnChance = 1.0 / faces                   // for each other direction
	KeepChance = 1 - (Directions-1)*TurnChance // 65%
)

// Next returns the direction that follows current, given a draw that is
// uniform in [0, 1). Taking the draw leaves the source of chance to the caller.
func Next(current Direction, draw float64) Direction {
	if eighths := int(draw*faces) + 1; eighths < Directions {
		return current.Turned(eighths)
	}
	return current
}
