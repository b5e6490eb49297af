package play_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// blank is a screen with nothing on it.
type blank struct{}

func (blank) Draw(*grid.Grid)                     {}
func (blank) Update(*screen.Loop, screen.Message) {}

// inEveryGuise runs a tour in both languages and at both sizes. The tour calls look at each screen.
func inEveryGuise(t *testing.T, plan match.Plan, tour func(at *table, look func())) {
	t.Helper()
	for _, language := range []lang.Language{lang.English, lang.Portuguese} {
		for _, size := range []image.Point{{60, 20}, {120, 31}} {
			at := sit(t, plan, onDisk(t), func(at *table) {
				at.driver.Width, at.driver.Height = size.X, size.Y
				at.options.Settings = func() screen.Screen { return blank{} }
				at.session.Language, at.session.Listen = language, langtest.NewListener(t).Hear
				at.session.Prefs.Bindings[2].Steering = input.Compass
			})
			tour(at, func() {
				listener := langtest.NewListener(t)
				at.session.Listen = listener.Hear
				for _, seat := range plan.Seats { // the display asks for names only once, before this listener
					if seat.Rival != "" {
						at.session.Words().Lookup(seat.Rival.Name())
					}
				}
				at.Resize(size.X+1, size.Y) // so that nothing is drawn from memory
				at.Resize(size.X, size.Y)
				_, sea, _ := strings.Cut(at.Text(), "\n") // the status row may shorten names
				listener.AssertWhole(sea)
				assert.NotContains(t, sea, grid.Ellipsis)
				if testing.Verbose() {
					t.Log("\n" + at.Text())
				}
			})
		}
	}
}

func TestEveryScreenIsWholeInBothLanguages(t *testing.T) {
	for name, plan := range map[string]match.Plan{
		"duel":     busySea(sim.Calm, 4, person(0), rival(bots.Hard)),
		"party":    busySea(sim.Gale, 1, person(0), person(1), person(2), person(3)),
		"crew":     busySea(sim.Crew, 1, person(0), person(1), rival("rival9")),
		"survival": busySea(sim.Survival, 1, person(0)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plan.BestOf = 3
			inEveryGuise(t, plan, func(at *table, look func()) {
				look()
				at.Wait(countdown)
				look()
				at.Press("p")
				look()
				at.Press("p")
				at.celebrate()
				look()
				at.Press(terminal.Tab)
				look()
			})
		})
	}
}

func chartMatch(c *chart.Chart, seats ...match.Seat) match.Plan {
	return match.Plan{Setup: c.Setup(len(seats)), Seats: seats, Chart: c}
}

func TestAChartsScreensAreWholeInBothLanguages(t *testing.T) {
	inEveryGuise(t, chartMatch(chart.All()[0], person(0), person(1)), func(at *table, look func()) {
		look()
		at.Press(terminal.Enter)
		look()
		at.Wait(countdown)
		look()
	})
}

func TestEveryStoryFitsTheSmallestScreen(t *testing.T) {
	for _, c := range chart.All() {
		for _, language := range []lang.Language{lang.English, lang.Portuguese} {
			at := sit(t, chartMatch(c, person(0), person(1)), func(at *table) {
				at.driver.Width, at.driver.Height, at.session.Language = 60, 20, language
				at.session.Listen = langtest.NewListener(t).Hear
			})
			story := strings.Fields(c.Story.In(language))
			at.Sees(c.Title.In(language), story[0], story[len(story)-1], "★★★")
			at.Press(terminal.Escape)
			assert.True(t, at.Ended())
		}
	}
}

func TestTheLessonWaitsForThePlayerAndNamesTheirKeys(t *testing.T) {
	at := sit(t, chartMatch(chart.All()[0], person(1)))
	at.Wait(time.Minute)
	at.Press(terminal.Enter)
	at.Wait(countdown + time.Second)
	at.Sees("Press ↑ to row")
	at.Press(terminal.Escape)
	at.Sees("Paused", "Press ↑ to row")
	at.Press(terminal.Escape)
	at.Press(terminal.Up)
	at.Wait(2 * time.Second)
	assert.NotContains(t, at.Text(), "Press ↑ to row")
}

func TestAChartEndsInStarsUnlessItsRulesWereChanged(t *testing.T) {
	plan := chartMatch(chart.All()[0], rival("rival10"))
	small := func(at *table) { at.driver.Width, at.driver.Height = 60, 20 }
	at := sit(t, plan, small)
	at.celebrate()
	at.Sees("All three stars")

	plan.Setup.Rules.Boat.CruiseSpeed++
	at = sit(t, plan, small)
	at.celebrate()
	at.Sees("6 swimmers rescued")
}
