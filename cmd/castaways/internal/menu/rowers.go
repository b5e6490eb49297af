package menu

import (
	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim/bots"
)

func rowerOf(s *profile.Session, seat match.Seat) progress.Rower {
	switch name := s.Prefs.Names[seat.Keys]; {
	case seat.Rival != "":
		return progress.Rower{Rival: seat.Rival}
	case name != "":
		return progress.Rower{Name: name}
	}
	return progress.Rower{Player: seat.Keys.Number()}
}

func rowerName(w *lang.Words, rower progress.Rower) string {
	switch {
	case rower.Rival != "":
		return rivalName(w, rower.Rival)
	case rower.Name != "":
		return rower.Name
	}
	return w.Phrase("Player %d", rower.Player)
}

func rivalName(w *lang.Words, rival bots.Level) string { return w.Lookup(rival.Name()) }

func describeRivalry(w *lang.Words, rivalry progress.Rivalry) string {
	const nameWidth = 14
	first, second := rowerName(w, rivalry.Rowers[0]), rowerName(w, rivalry.Rowers[1])
	return w.Phrase("All time: %s v %s, %d - %d",
		grid.Clip(first, nameWidth), grid.Clip(second, nameWidth), rivalry.Wins[0], rivalry.Wins[1])
}
