package ending

import (
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// verdict is an ending in a word, for the large letters, and in a sentence.
type verdict struct {
	word     grid.Span
	sentence string
}

// Winner returns whose victory it is, if boats raced and did not draw.
func (e *Ending) Winner() (winner sim.Player, won bool) {
	if !Contested(e.View) {
		return 0, false
	}
	return e.View.Leader()
}

// Happy reports whether there is something to celebrate.
func (e *Ending) Happy() bool {
	score, delivered := e.View.Totals()
	switch {
	case e.Stars != nil:
		return e.Stars.Earned > 0
	case e.View.Mode == sim.Crew:
		return score >= e.View.Quota()
	case !Contested(e.View):
		return delivered > 0 && !e.View.Boats[0].Out
	}
	_, won := e.Winner()
	return won
}

func (p Painter) verdict(e *Ending) verdict {
	switch {
	case e.Stars != nil:
		return p.chartVerdict(e.Stars, e.View)
	case e.View.Mode == sim.Crew:
		return p.crewVerdict(e.View)
	case !Contested(e.View):
		return p.loneVerdict(e.View)
	}
	if winner, won := e.Winner(); won {
		return verdict{p.Players[winner].Say(e.Names[winner]), p.victory(e, winner)}
	}
	return verdict{p.Strong.Say(p.Words.Phrase("Draw")), p.Words.Phrase("It's a draw")}
}

func (p Painter) crewVerdict(view *sim.View) verdict {
	score, _ := view.Totals()
	quota := view.Quota()
	if score >= quota {
		word := p.Good.Say(p.Words.Phrase("Bravo!"))
		return verdict{word, p.Words.Phrase("The crew made %d, for a quota of %d!", score, quota)}
	}
	word := p.Strong.Sayf("%d/%d", score, quota)
	return verdict{word, p.Words.Phrase("The gale wins: %d short of the quota.", quota-score)}
}

// loneVerdict is for a round with nobody to beat.
func (p Painter) loneVerdict(view *sim.View) verdict {
	score, delivered := view.Totals()
	word := p.Players[0].Sayf("%d", score)
	rescued := p.Words.Plural(delivered, "%d swimmer rescued", "%d swimmers rescued")
	switch {
	case view.Boats[0].Out:
		return verdict{word, p.Words.Phrase("Out of lives after %s: %s.", ui.ClockText(view.Tick), rescued)}
	case delivered == 0:
		return verdict{word, p.Words.Phrase("%d points, but nobody reached the ship.", score)}
	}
	return verdict{word, p.Words.Phrase("%d points: %s.", score, rescued)}
}

func (p Painter) victory(e *Ending, winner sim.Player) string {
	name := e.Names[winner]
	if champion, decided := e.Series.champion(); decided && champion == winner {
		return p.Words.Phrase("%s takes the best of %d!", name, e.Series.BestOf)
	}
	margin := e.View.Boats[winner].Score - e.View.Boats[e.ranking()[1]].Score
	if margin <= 0 {
		return p.Words.Phrase("%s wins on swimmers rescued!", name)
	}
	return p.Words.Phrase("%s wins by %d!", name, margin)
}

func (p Painter) chartVerdict(stars *Stars, view *sim.View) verdict {
	score, delivered := view.Totals()
	word := p.Gold.Say(strings.Repeat("★", stars.Earned))
	switch stars.Earned {
	case 0:
		word = p.Strong.Say(p.Words.Phrase("Not yet"))
		if delivered < view.Goal {
			return verdict{word, p.Words.Phrase("%d of the %d swimmers came home.", delivered, view.Goal)}
		}
		return verdict{word, p.Words.Phrase("%d points. The first star takes %d.", score, stars.Goals[0])}
	case len(stars.Goals):
		return verdict{word, p.Words.Phrase("All three stars, with %d points!", score)}
	}
	return verdict{word, p.Words.Plural(stars.Earned,
		"%d star, with %d points! The next takes %d.", "%d stars, with %d points! The next takes %d.",
		score, stars.Goals[stars.Earned])}
}
