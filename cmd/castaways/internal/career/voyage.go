package career

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
)

// chartsAhead is how many are open beyond the last with a star, so that one hard chart stops nobody.
const chartsAhead = 2

// TotalStars adds up the best stars of some charts.
func TotalStars(stored *progress.Progress, charts []*chart.Chart) (stars int) {
	for _, c := range charts {
		stars += stored.Stars(c.Name)
	}
	return stars
}

// ChartsSailed returns how far along the voyage the last star was earned.
func ChartsSailed(stored *progress.Progress, charts []*chart.Chart) int {
	for i, c := range slices.Backward(charts) {
		if stored.Stars(c.Name) > 0 {
			return i + 1
		}
	}
	return 0
}

// ChartsOpen returns how many charts may be played from the map, counted from the first.
func ChartsOpen(stored *progress.Progress, charts []*chart.Chart) int {
	return ChartsSailed(stored, charts) + chartsAhead
}

// Chart returns the plan of a chart as its author set it.
func (c Career) Chart(sea *chart.Chart, seats []match.Seat) match.Plan {
	return c.Keep(match.Plan{Setup: sea.Setup(len(seats)), Chart: sea, Seats: seats, SameSea: true})
}

// keepStars keeps the stars of one of the voyage's charts, if people rowed it as it is, and offers the next.
func (k *scorekeeper) keepStars() {
	w, charts, seats := k.career.Words(), chart.All(), k.Plan.Seats
	at := slices.IndexFunc(charts, func(c *chart.Chart) bool {
		return c.Name == k.Plan.Chart.Name && c.IsUnchanged(k.Plan.Setup)
	})
	if at < 0 || slices.ContainsFunc(seats, func(seat match.Seat) bool { return !seat.IsPerson() }) {
		return
	}
	score, _ := k.View.Totals()
	try := progress.Passage{Chart: charts[at].Name, Boats: len(seats), Stars: charts[at].Stars(k.View), Score: score}
	k.updateProgress(func(p *progress.Progress) {
		if best := p.Passage(try.Chart, try.Boats); best.Score > 0 && try.Score > best.Score {
			k.note(w.Phrase("Your best on this chart!"))
		}
		p.AddPassage(try)
		if try.Stars > 0 && at+1 == len(charts) {
			k.note(w.Phrase("The voyage is over, with %d of %d stars.", TotalStars(p, charts),
				chart.MaxStars*len(charts)))
		}
	})
	if try.Stars > 0 && at+1 < len(charts) {
		next := k.career.Chart(charts[at+1], seats)
		k.report.Next, k.report.NextLabel = &next, w.Phrase("next chart")
	}
}
