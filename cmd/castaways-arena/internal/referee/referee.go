// Package referee runs matches of any game between built-in bots and outside
// programs, and sees that a player who misbehaves loses alone.
package referee

import (
	"context"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
)

// Referee runs one game. It hides the game's types of view and move, so that
// all games fit in one list.
type Referee struct {
	game.Info
	load func(context.Context, game.Setup) (loadedMap, error)
}

// loadedMap is a game.Map without its types.
type loadedMap struct {
	briefing any
	play     func(context.Context, Fixture, []*seat) ([]game.Outcome, error)
	rerun    func(context.Context, Rerun, *seat) (RerunResult, error)
}

// For returns the referee of a game.
func For[V, M any](g game.Refereed[V, M]) Referee {
	return Referee{g.Info(), func(ctx context.Context, setup game.Setup) (loadedMap, error) {
		loaded, err := g.Load(ctx, setup)
		if err != nil {
			return loadedMap{}, err
		}
		typed := typedMap[V, M]{loaded, g}
		return loadedMap{briefing: loaded.Briefing(), play: typed.play, rerun: typed.rerun}, nil
	}}
}

// Limits bind every outside player.
type Limits struct {
	Start    time.Duration // from launch to the first answer
	Move     time.Duration
	Build    time.Duration // for a compiler, or a submission's own build
	SourceKB int
	MemoryMB int // for each process, and only in the sandbox
}

// DefaultLimits returns the limits that hold unless the user sets others.
func DefaultLimits() Limits {
	return Limits{Start: 5 * time.Second, Move: time.Second, Build: 2 * time.Minute, SourceKB: 1024, MemoryMB: 2048}
}
