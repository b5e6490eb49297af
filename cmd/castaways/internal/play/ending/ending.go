// Package ending tells how a round went: the celebration, the awards, the
// table and the plot. It needs only the last view and the events, so a live
// round, a room's round and a replay all end alike.
package ending

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
)

// Ending is a finished round, and what is known around it.
type Ending struct {
	View   *sim.View   // the last
	Events []sim.Event // all of them, oldest first
	Names  []string    // by boat

	Title   string // of the match, if it has one
	Stars   *Stars // nil unless a chart was played
	Series  Series
	Notes   []string // good news, such as a best score
	Share   string   // a line to paste
	Remark  string   // what a key has just done
	Warning string   // what could not be stored
}

// Stars is how a chart went.
type Stars struct {
	Earned int
	Goals  []int // the points for each star
}

// Contested reports whether boats row against each other, and not alone or together.
func Contested(view *sim.View) bool {
	return len(view.Boats) > 1 && view.Mode != sim.Crew && !view.Friendly
}

// Sea returns the last view as a backdrop, with nothing on it that still asks for attention.
func (e *Ending) Sea() *sim.View {
	sea := *e.View
	sea.Events, sea.Happenings, sea.Boats = nil, nil, nil
	sea.Passengers = slices.DeleteFunc(slices.Clone(sea.Passengers), func(p sim.Passenger) bool { return p.Captain })
	return &sea
}

// ranking returns the boats, the best first.
func (e *Ending) ranking() []sim.Player {
	players := make([]sim.Player, len(e.View.Boats))
	for i := range players {
		players[i] = sim.Player(i)
	}
	slices.SortStableFunc(players, func(a, b sim.Player) int { return e.View.Place(a) - e.View.Place(b) })
	return players
}

// scoresAt returns the scores after a tick. It counts back from the end, so that head starts are in them.
func (e *Ending) scoresAt(tick sim.Tick) (scores [sim.MaxBoats]int) {
	for player, boat := range e.View.Boats {
		scores[player] = boat.Score
	}
	for _, event := range slices.Backward(e.Events) {
		if event.Tick <= tick {
			break
		}
		if event.Points != 0 {
			scores[event.Player] -= event.Points
		}
	}
	return scores
}

// Painter draws endings in a theme and a language.
type Painter struct {
	ui.Theme
	Words *lang.Words
}
