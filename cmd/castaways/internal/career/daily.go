package career

import (
	"fmt"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim"
)

const keptGhosts = 14

var ghostName = regexp.MustCompile(`^\d{4}-\d\d-\d\d\.replay$`)

// DailySea returns the sea of a day: a gale for one boat, under the standard rules.
func DailySea(date progress.Date) sim.Setup {
	return sim.Setup{Rules: sim.DefaultRules(), Seed: date.Seed(), Mode: sim.Gale, Boats: 1}
}

// IsDaily reports whether a round was on the sea of some day.
func IsDaily(mode sim.Mode, boats int, seed uint64) bool {
	day, err := time.Parse("20060102", fmt.Sprint(seed))
	sea := DailySea(progress.DateOf(day))
	return err == nil && mode == sea.Mode && boats == sea.Boats
}

// Daily returns the plan of a day's sea, with the best run so far as its ghost.
func (c Career) Daily(date progress.Date) match.Plan {
	plan := match.Plan{
		Setup: DailySea(date), Seats: []match.Seat{{Keys: sim.Player1}}, SameSea: true,
		Title: c.Words().Phrase("Daily sea") + " " + string(date),
	}
	if c.GhostFolder != "" {
		plan.Ghost = filepath.Join(c.GhostFolder, string(date)+".replay")
	}
	return c.keepWith(plan, func(k *scorekeeper) {
		// Under the lock of the progress, so that the ghost is always the best run's.
		keepGhost := sync.OnceFunc(k.keepGhost)
		k.updateProgress(func(p *progress.Progress) {
			if k.keepDailyRun(p, date) {
				keepGhost()
			}
		})
		k.note(c.Words().Phrase("Send this line to a friend:"))
	})
}

func (k *scorekeeper) keepDailyRun(p *progress.Progress, date progress.Date) (best bool) {
	w, boat, before := k.career.Words(), k.View.Boats[0], p.Day(date)
	k.report.Share = ShareLine(date, max(boat.Score, before.Score))
	switch best = p.AddRun(date, boat.Score, boat.Delivered); {
	case !best:
		k.note(w.Phrase("Your best on this sea is %d.", before.Score))
	case before.Tries > 0:
		k.note(w.Phrase("You beat your ghost by %d!", boat.Score-before.Score))
	default:
		k.note(w.Phrase("Row again, and this run is your ghost."))
	}
	return best
}

func (k *scorekeeper) keepGhost() {
	if k.Plan.Ghost == "" || k.Replay == "" {
		return
	}
	if err := files.Copy(k.Plan.Ghost, k.Replay); err != nil {
		k.warn(k.career.Words().Phrase("The ghost was not saved: %v", err))
		return
	}
	files.Newest{Folder: k.career.GhostFolder, Names: ghostName, Count: keptGhosts, ByName: true}.Prune(k.Plan.Ghost)
}

// ShareLine is a command that rows the same sea, and reads alike in both languages.
func ShareLine(date progress.Date, score int) string {
	return fmt.Sprintf("castaways daily %s # %d pts", date, score)
}
