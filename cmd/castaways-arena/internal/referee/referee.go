// Package referee runs matches of any game between built-in bots and outside
// programs, and sees that a player who misbehaves loses alone.
package referee

import (
	"context"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/thought"
	"github.com/castaways/castaways/cmd/internal/film"
)

// Referee runs one game. It hides the game's types of view and move, so that
// all games fit in one list.
type Referee struct {
	game.Info
	load func(context.Context, game.Setup) (loadedMap, error)
}

// loadedMap is a game.Board without its types.
type loadedMap struct {
	briefing any
	adapter  game.Adapter // nil if the game has none
	play     func(context.Context, Fixture, []*seat) ([]game.Outcome, error)
	rerun    func(context.Context, Rerun, *seat) (Comparison, error)
}

// For returns the referee of a game.
func For[V, M any](g game.Game[V, M]) Referee {
	info := g.Info()
	info.Load = withNotes(info)
	return Referee{info, func(ctx context.Context, setup game.Setup) (loadedMap, error) {
		board, err := g.Load(ctx, setup)
		if err != nil {
			return loadedMap{}, err
		}
		adapter, _ := board.(game.Adapter)
		typed := typedBoard[V, M]{board, info.Name}
		return loadedMap{briefing: board.Briefing(), adapter: adapter, play: typed.play, rerun: typed.rerun}, nil
	}}
}

// withNotes returns the game's Load, with the players' notes drawn over its film.
func withNotes(info game.Info) game.Loader {
	return func(ctx context.Context, path string, progress func(float64)) (film.Film, film.Options, error) {
		shown, options, err := info.Load(ctx, path, progress)
		if err != nil {
			return nil, options, err
		}
		header, notes, err := thought.Read(ctx, path)
		if err != nil {
			return nil, options, err
		}
		shown, options = thought.Annotate(shown, options, header.Players, notes, max(info.FramesPerTurn, 1))
		return shown, options, nil
	}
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
