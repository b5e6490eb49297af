package referee

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// mostRematches is how many matches are played again for a player that has never once been in time.
const mostRematches = 3

// Hall plays a contest's matches side by side. They compete for the processor, so a player that is
// late gets another chance with the hall to itself. Goroutines may share it.
type Hall struct {
	contest *Contest
	floor   sync.RWMutex // written by a match that is played alone
	habits  []habit      // by player
}

// habit is how a player has kept time so far.
type habit struct {
	wasInTime atomic.Bool
	lateAlone atomic.Int64
}

// NewHall returns an empty hall.
func NewHall(c *Contest) *Hall { return &Hall{contest: c, habits: make([]habit, len(c.Players))} }

// Play is [Contest.Play], but a match that was lost on time is played again, alone. An opponent
// could take the processor too, so it is then stopped while the one that was late thinks.
func (h *Hall) Play(ctx context.Context, f Fixture) ([]Result, error) {
	h.floor.RLock()
	results, err := h.contest.Play(ctx, f)
	h.floor.RUnlock()
	if !h.inDoubt(f, results) {
		return results, err
	}

	h.floor.Lock()
	defer h.floor.Unlock()
	if !h.inDoubt(f, results) { // those ahead in the queue have settled it
		return results, nil
	}
	for seat, result := range results {
		if result.Verdict == verdict.Timeout {
			f.undisturbed = append(f.undisturbed, game.Seat(seat))
		}
	}
	results, err = h.contest.Play(ctx, f)
	for seat, result := range results {
		if own := &h.habits[f.Players[seat]]; result.Verdict == verdict.Timeout {
			own.lateAlone.Add(1)
		} else {
			own.wasInTime.Store(true)
		}
	}
	return results, err
}

// inDoubt notes who was in time, and reports whether somebody who was not deserves another chance.
func (h *Hall) inDoubt(f Fixture, results []Result) (doubt bool) {
	for seat, result := range results {
		own := &h.habits[f.Players[seat]]
		if result.Verdict != verdict.Timeout {
			own.wasInTime.Store(true)
		} else if h.contest.programs[f.Map][f.Players[seat]].Fault == nil {
			doubt = doubt || own.wasInTime.Load() || own.lateAlone.Load() < mostRematches
		}
	}
	return doubt
}

// TryStart is [Contest.TryStart], but a player that was late is tried again, alone.
func (h *Hall) TryStart(ctx context.Context, player int) (*verdict.Fault, error) {
	wasBuilt := h.contest.Programs()[player].Fault == nil
	h.floor.RLock()
	fault, err := h.contest.TryStart(ctx, player)
	h.floor.RUnlock()
	if err != nil || !wasBuilt || fault == nil || fault.Verdict != verdict.Timeout {
		return fault, err
	}

	h.floor.Lock()
	defer h.floor.Unlock()
	for _, programs := range h.contest.programs {
		programs[player].Fault = nil
	}
	return h.contest.TryStart(ctx, player)
}
