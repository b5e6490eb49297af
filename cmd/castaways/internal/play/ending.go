package play

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Ending is a finished round, and what is known around it. It needs no more than
// the last view, the events and the names, so a live round and a replay end alike.
type Ending struct {
	match.Outcome // with its Names as they are shown
	match.Report
	Remark string // what a key has just done
}

// backdrop returns the last view as a backdrop, with nothing on it that still asks for attention.
func (e *Ending) backdrop() *sim.View {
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

// painter draws endings in a theme and a language.
type painter struct{ ui.Keys }

// headline is an ending in a word, for the large letters, and in a sentence.
type headline struct {
	word     grid.Span
	sentence string
}

// winner returns whose victory it is, if boats raced and did not draw.
func (e *Ending) winner() (winner sim.Player, won bool) {
	if !e.View.Contested() {
		return 0, false
	}
	return e.View.Leader()
}

// happy reports whether there is something to celebrate.
func (e *Ending) happy() bool {
	score, delivered := e.View.Totals()
	switch {
	case e.Stars != nil && !e.View.Contested():
		return e.Stars.Earned > 0
	case e.View.Mode.Traits().OneSide:
		return score >= e.View.Quota()
	case !e.View.Contested():
		return delivered > 0 && !e.View.Boats[0].Out
	}
	_, won := e.winner()
	return won
}

// headline adds to the verdict what it leaves out: the stars of a race, and whose lives ran out.
func (p painter) headline(e *Ending) headline {
	h := p.verdict(e)
	add := func(sentence string) {
		if !strings.HasSuffix(h.sentence, "!") && !strings.HasSuffix(h.sentence, ".") {
			h.sentence += "."
		}
		h.sentence += " " + sentence
	}
	if e.Stars != nil && e.Stars.Earned > 0 && e.View.Contested() {
		add(p.Words.Plural(e.Stars.Earned, "%d star, with %d points.", "%d stars, with %d points.",
			e.Plan.StarScore(e.View)))
	}
	var out []string
	for player, boat := range e.View.Boats {
		if boat.Out {
			out = append(out, e.Names[player])
		}
	}
	switch alone := len(e.View.Boats) == 1; {
	case len(out) == 0, alone && e.Stars == nil: // the verdict has said it
	case len(out) == len(e.View.Boats):
		add(p.Words.Phrase("The lives ran out after %s.", ui.ClockText(e.View.Tick)))
	default:
		add(p.Words.Phrase("Out of lives: %s.", strings.Join(out, ", ")))
	}
	return h
}

func (p painter) verdict(e *Ending) headline {
	switch {
	case e.Stars != nil && !e.View.Contested():
		return p.chartHeadline(e.Stars, e.View)
	case e.View.Mode.Traits().OneSide:
		return p.crewHeadline(e.View)
	case !e.View.Contested():
		return p.loneHeadline(e.View)
	}
	if winner, won := e.winner(); won {
		return headline{p.Players[winner].Say(e.Names[winner]), p.victory(e, winner)}
	}
	return headline{p.Strong.Say(p.Words.Phrase("Draw")), p.Words.Phrase("It's a draw")}
}

func (p painter) crewHeadline(view *sim.View) headline {
	score, _ := view.Totals()
	quota := view.Quota()
	if score >= quota {
		word := p.Good.Say(p.Words.Phrase("Bravo!"))
		return headline{word, p.Words.Phrase("The crew made %d, for a quota of %d!", score, quota)}
	}
	word := p.Strong.Sayf("%d/%d", score, quota)
	return headline{word, p.Words.Phrase("The gale wins: %d short of the quota.", quota-score)}
}

// loneHeadline is for a round with nobody to beat.
func (p painter) loneHeadline(view *sim.View) headline {
	score, delivered := view.Totals()
	word := p.Players[0].Sayf("%d", score)
	rescued := p.Words.Plural(delivered, "%d swimmer rescued", "%d swimmers rescued")
	switch {
	case len(view.Boats) == 1 && view.Boats[0].Out:
		return headline{word, p.Words.Phrase("Out of lives after %s: %s.", ui.ClockText(view.Tick), rescued)}
	case delivered == 0:
		return headline{word, p.Words.Phrase("%d points, but nobody reached the ship.", score)}
	}
	return headline{word, p.Words.Phrase("%d points: %s.", score, rescued)}
}

func (p painter) victory(e *Ending, winner sim.Player) string {
	name := e.Names[winner]
	if champion, decided := e.Series.Champion(); decided && champion == winner {
		return p.Words.Phrase("%s takes the best of %d!", name, e.Series.BestOf)
	}
	margin := e.View.Boats[winner].Score - e.View.Boats[e.ranking()[1]].Score
	if margin <= 0 {
		return p.Words.Phrase("%s wins on swimmers rescued!", name)
	}
	return p.Words.Phrase("%s wins by %d!", name, margin)
}

func (p painter) chartHeadline(stars *match.Stars, view *sim.View) headline {
	score, delivered := view.Totals()
	word := p.Gold.Say(strings.Repeat("★", stars.Earned))
	switch stars.Earned {
	case 0:
		word = p.Strong.Say(p.Words.Phrase("Not yet"))
		if delivered < view.Goal {
			return headline{word, p.Words.Phrase("%d of the %d swimmers came home.", delivered, view.Goal)}
		}
		return headline{word, p.Words.Phrase("%d points. The first star takes %d.", score, stars.Goals[0])}
	case len(stars.Goals):
		return headline{word, p.Words.Phrase("All three stars, with %d points!", score)}
	}
	return headline{word, p.Words.Plural(stars.Earned,
		"%d star, with %d points! The next takes %d.", "%d stars, with %d points! The next takes %d.",
		score, stars.Goals[stars.Earned])}
}
