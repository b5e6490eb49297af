package menu

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim"
)

const keptGhosts = 14

// DailyMatch returns a day's sea: a gale for one boat, under the standard rules.
func DailyMatch(s *profile.Session, date progress.Date) match.Plan {
	plan := match.Plan{
		Setup: sim.Setup{Rules: sim.DefaultRules(), Seed: date.Seed(), Mode: sim.Gale, Boats: 1},
		Seats: []match.Seat{{Keys: sim.Player1}}, SameSea: true,
		Title: s.Words().Phrase("Daily sea") + " " + string(date),
	}
	if folder := s.Store.GhostFolder(); folder != "" {
		plan.Ghost = filepath.Join(folder, string(date)+".replay")
	}
	prepare(s, &plan, func(k *scorekeeper) {
		k.updateProgress(func(p *progress.Progress) { k.keepDailyRun(p, date) })
		k.note(s.Words().Phrase("Send this line to a friend:"))
	})
	return plan
}

// keepDailyRun runs under the lock of the progress, so that the ghost is always the best run's.
func (k *scorekeeper) keepDailyRun(p *progress.Progress, date progress.Date) {
	w, boat, before := k.session.Words(), k.View.Boats[0], p.Day(date)
	k.report.Share = shareLine(date, max(boat.Score, before.Score))
	switch best := p.AddRun(date, boat.Score, boat.Delivered); {
	case !best:
		k.note(w.Phrase("Your best on this sea is %d.", before.Score))
		return
	case before.Tries > 0:
		k.note(w.Phrase("You beat your ghost by %d!", boat.Score-before.Score))
	default:
		k.note(w.Phrase("Row again, and this run is your ghost."))
	}
	if k.Plan.Ghost != "" && k.Replay != "" {
		if err := files.Copy(k.Plan.Ghost, k.Replay); err != nil {
			k.warn(w.Phrase("The ghost was not saved: %v", err))
		}
		pruneGhosts(k.Plan.Ghost)
	}
}

// pruneGhosts keeps the latest days, and the ghost that has just been saved.
// What cannot be removed now is tried again with the next one.
func pruneGhosts(spared string) {
	folder := filepath.Dir(spared)
	files, _ := os.ReadDir(folder) // in order of name, and so of date
	files = slices.DeleteFunc(files, func(file os.DirEntry) bool {
		ours, _ := filepath.Match("????-??-??.replay", file.Name())
		return !ours || file.Name() == filepath.Base(spared)
	})
	for _, old := range files[:max(len(files)-keptGhosts+1, 0)] {
		_ = os.Remove(filepath.Join(folder, old.Name()))
	}
}

// shareLine is a command that rows the same sea, and reads alike in both languages.
func shareLine(date progress.Date, score int) string {
	return fmt.Sprintf("castaways daily %s # %d pts", date, score)
}
