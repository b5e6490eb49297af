// Package referee runs matches of any game between built-in bots and outside
// programs, and sees that a player who misbehaves loses alone.
package referee

import "github.com/castaways/castaways/cmd/castaways-arena/internal/game"

// Referee runs one game.
type Referee struct {
	game.Info
}

// For returns the referee of a game.
func For[V, M any](g game.Game[V, M]) Referee {
	return Referee{Info: g.Info()}
}
