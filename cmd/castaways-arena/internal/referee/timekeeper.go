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

// Timekeeper plays a contest's matches side by side. They compete for the processor, so a player
// that is late gets another chance with no other match running. Goroutines may share it.
type Timekeeper struct {
	contest *Contest
	cores   sync.RWMutex // written by a match that is played alone
	habits  []habit      // by player
}

// habit is how a player has kept time so far.
type habit struct {
	wasInTime atomic.Bool
	lateAlone atomic.Int64
}

// NewTimekeeper returns one that has seen no match yet.
func NewTimekeeper(c *Contest) *Timekeeper {
	return &Timekeeper{contest: c, habits: make([]habit, len(c.Players))}
}

// Play is [Contest.Play], but a match that was lost on time is played again, alone. An opponent
// could take the processor too, so it is then stopped while the one that was late thinks.
func (k *Timekeeper) Play(ctx context.Context, f Fixture) ([]Result, error) {
	k.cores.RLock()
	results, err := k.contest.Play(ctx, f)
	k.cores.RUnlock()
	if !k.inDoubt(f, results) {
		return results, err
	}

	k.cores.Lock()
	defer k.cores.Unlock()
	if !k.inDoubt(f, results) { // those ahead in the queue have settled it
		return results, nil
	}
	for seat, result := range results {
		if result.Verdict == verdict.Timeout {
			f.undisturbed = append(f.undisturbed, game.Seat(seat))
		}
	}
	results, err = k.contest.Play(ctx, f)
	for seat, result := range results {
		if own := &k.habits[f.Players[seat]]; result.Verdict == verdict.Timeout {
			own.lateAlone.Add(1)
		} else {
			own.wasInTime.Store(true)
		}
	}
	return results, err
}

// inDoubt notes who was in time, and reports whether somebody who was not deserves another chance.
func (k *Timekeeper) inDoubt(f Fixture, results []Result) (doubt bool) {
	for seat, result := range results {
		own := &k.habits[f.Players[seat]]
		if result.Verdict != verdict.Timeout {
			own.wasInTime.Store(true)
		} else if k.contest.programs[f.Map][f.Players[seat]].Fault == nil {
			doubt = doubt || own.wasInTime.Load() || own.lateAlone.Load() < mostRematches
		}
	}
	return doubt
}

// TryStart is [Contest.TryStart], but a player that was late is tried again, alone.
func (k *Timekeeper) TryStart(ctx context.Context, player int) (*verdict.Fault, error) {
	wasBuilt := k.contest.Programs()[player].Fault == nil
	k.cores.RLock()
	fault, err := k.contest.TryStart(ctx, player)
	k.cores.RUnlock()
	if err != nil || !wasBuilt || fault == nil || fault.Verdict != verdict.Timeout {
		return fault, err
	}

	k.cores.Lock()
	defer k.cores.Unlock()
	for _, programs := range k.contest.programs {
		programs[player].Fault = nil
	}
	return k.contest.TryStart(ctx, player)
}
