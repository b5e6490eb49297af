package career

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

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

// RecordName returns the name that a chart's stars are kept under. That of a chart which is not the voyage's ends in a
// digest of its file, so that a change starts its record afresh.
func RecordName(sea *chart.Chart) string {
	if placeInVoyage(sea) >= 0 {
		return sea.Name
	}
	digest := sha256.Sum256([]byte(strings.Join(strings.Fields(sea.Source), " ")))
	return fmt.Sprintf("%s%s%x", sea.Name, progress.OwnMark, digest[:6])
}

// placeInVoyage returns the index of the voyage's chart that is the same round for the same stars, or -1.
func placeInVoyage(sea *chart.Chart) int {
	const boats = 2
	return slices.IndexFunc(chart.All(), func(c *chart.Chart) bool {
		return c.Name == sea.Name && c.IsUnchanged(sea.Setup(boats)) &&
			c.StarGoals(1) == sea.StarGoals(1) && c.StarGoals(boats) == sea.StarGoals(boats)
	})
}

// keepStars keeps a chart's stars and score, if people rowed it as it is, and offers the voyage's next.
func (k *scorekeeper) keepStars() {
	w, charts, sea, seats := k.career.Words(), chart.All(), k.Plan.Chart, k.Plan.Seats
	isRival := func(seat match.Seat) bool { return !seat.IsPerson() }
	if !sea.IsUnchanged(k.Plan.Setup) || slices.ContainsFunc(seats, isRival) {
		return
	}
	try := progress.Passage{Chart: RecordName(sea), Boats: len(seats), Score: k.Plan.StarScore(k.View)}
	if k.Stars != nil {
		try.Stars = k.Stars.Earned
	}
	at := placeInVoyage(sea)
	sailsOn := at >= 0 && try.Stars > 0
	k.updateProgress(func(p *progress.Progress) {
		if best := p.Passage(try.Chart, try.Boats); best.Score > 0 && try.Score > best.Score {
			k.note(w.Phrase("Your best on this chart!"))
		}
		p.AddPassage(try)
		if sailsOn && at+1 == len(charts) {
			k.note(w.Phrase("The voyage is over, with %d of %d stars.", TotalStars(p, charts),
				chart.MaxStars*len(charts)))
		}
	})
	if sailsOn && at+1 < len(charts) {
		next := k.career.Chart(charts[at+1], seats)
		k.report.Next, k.report.NextLabel = &next, w.Phrase("next chart")
	}
}
