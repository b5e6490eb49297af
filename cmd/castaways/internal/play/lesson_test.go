package play_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

func lesson() match.Plan {
	first := chart.All()[0]
	return match.Plan{Setup: first.Setup(1), Chart: first, Seats: []match.Seat{person(0)}, StoryTold: true}
}

func TestTheLessonTeachesStoppingAndTheOtherWayToSteer(t *testing.T) {
	at := sit(t, lesson())
	at.Wait(countdown)
	at.Sees("Press W to row", "To stop, tap S.")
	at.Press("w")
	at.Wait(12 * time.Second)
	at.Sees("The sea ends here", "Each tap of A or D")

	at.Press(terminal.Tab)
	at.Wait(time.Second / 10)
	at.Sees("Tap W A S D to row up", "Tab goes back")
	assert.Equal(t, input.Compass, at.session.Prefs.Bindings[0].Steering)
	assert.Equal(t, input.Turns, at.session.Prefs.Bindings[1].Steering, "a friend who comes later has not chosen")
	at.Press(terminal.Left)
	at.Wait(9 * time.Second)
	assert.NotContains(t, at.Text(), "The sea ends here", "one key has turned the boat about")
	at.Press(terminal.Tab)
	assert.Equal(t, input.Turns, at.session.Prefs.Bindings[0].Steering)
}

func TestTheLessonDoesNotOfferAWayToSteerThatHasBeenTried(t *testing.T) {
	plan := lesson()
	offer := *plan.Chart
	offer.Hints = []chart.Hint{{Text: chart.Text{"Try {switch}."}, Seconds: 20}}
	plan.Chart = &offer
	at := sit(t, plan)
	at.Wait(countdown + time.Second)
	at.Sees("Try Tab.")
	at.Press(terminal.Tab)
	at.Wait(10 * time.Second)
	at.Sees("Tab goes back")
}

func TestTheLessonHelpsWhoeverStopsTwiceAndSoRowsBack(t *testing.T) {
	at := sit(t, lesson())
	at.Wait(countdown)
	for _, key := range []terminal.Key{"w", "s", "s"} {
		at.Press(key)
		at.Wait(time.Second)
	}
	at.Sees("S rows the boat backwards, and W stops that.")
}

func TestOnlyAChartThatOffersItSwitchesTheSteering(t *testing.T) {
	at := sit(t, emptySea(sim.Calm, 10, person(0)))
	at.Wait(countdown)
	at.Press(terminal.Tab)
	assert.Equal(t, input.Turns, at.session.Prefs.Bindings[0].Steering)
}

func TestOnlyASeaWithReefsWarnsOfThem(t *testing.T) {
	sit(t, lesson()).Sees("Keep off the reefs!")
	assert.NotContains(t, sit(t, emptySea(sim.Gale, 1, person(0))).Text(), "reefs")
}

func TestASmallWindowSaysOnceThatALargerShowsMore(t *testing.T) {
	const advice = "A larger window"
	plan := emptySea(sim.Calm, 1, person(0))
	plan.ShowsSeed = false
	large := sit(t, plan, func(at *table) { at.driver.Width, at.driver.Height = 120, 31 })
	assert.NotContains(t, large.Text(), advice)
	assert.NotContains(t, large.Text(), "Seed")

	first := sit(t, plan, onDisk(t))
	first.Sees(advice)
	second := sit(t, plan, func(at *table) { at.session = first.session })
	assert.NotContains(t, second.Text(), advice)
}

func TestARivalSpeaksBeforeARoundAndAfterIt(t *testing.T) {
	remarks := map[int]string{0: "Marina: Just as I worked it out.", 900: "Marina: I did not plan"}
	for headStart, remark := range remarks {
		plan := busySea(sim.Calm, 8, person(0), rival("rival10"))
		plan.Setup.HeadStarts[0] = headStart
		at := sit(t, plan)
		at.Sees("I have planned")
		at.Wait(countdown + 8*time.Second + whistle)
		at.Sees(remark)
	}
	for _, level := range bots.Ladder() {
		lines, speaks := ui.LinesOf(langtest.Words(t, lang.Portuguese), level)
		assert.True(t, speaks && lines.Before != "" && lines.Won != "" && lines.Lost != "", level)
	}
}

func TestTheBestMomentPlaysBehindTheResultAndThenRests(t *testing.T) {
	at := sit(t, busySea(sim.Calm, 8, person(0), rival(bots.Hard))) // whose win brings no confetti
	at.Wait(countdown + 8*time.Second + whistle)
	wind := func() {
		for at.Loop.NextWake().IsZero() { // in the background
			time.Sleep(time.Millisecond)
			at.Loop.Step()
		}
	}
	wind()
	before := at.Text()
	at.Wait(time.Second)
	assert.NotEqual(t, before, at.Text())
	at.Wait(5*time.Second + time.Second/2)
	wind()
	at.Wait(time.Second)
	at.Sees("The best moment", "Hard bot wins", "Enter rematch")
	assert.NotContains(t, at.Text(), "Round 1", "the card has stood aside")
	at.Wait(20 * time.Second)
	at.Sees("Round 1")
	assert.Zero(t, at.Loop.NextWake())

	again, err := at.outcomes[0].Again()
	require.NoError(t, err)
	assert.Equal(t, at.outcomes[0].View.Boats, again.Finish().Boats)
}
