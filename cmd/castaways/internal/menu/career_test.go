package menu_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// outcome returns the end of a match's round, with the given scores.
func outcome(plan match.Plan, scores ...int) match.Outcome {
	ended := match.Outcome{Plan: plan}
	ended.View = &sim.View{Rules: plan.Setup.Rules, Mode: plan.Setup.Mode, EndedEarly: true}
	ended.View.Friendly = plan.Setup.Friendly()
	for _, score := range scores {
		ended.View.Boats = append(ended.View.Boats, sim.Boat{Score: score})
		ended.Names = append(ended.Names, "somebody")
	}
	if goals := plan.StarGoals(); len(goals) > 0 {
		ended.Stars = &match.Stars{Earned: plan.Chart.Stars(ended.View), Goals: goals}
	}
	return ended
}

func finish(s *profile.Session, plan match.Plan, scores ...int) match.Report {
	plan = s.Career().Keep(plan)
	return plan.Finished(outcome(plan, scores...))
}

func against(rival bots.Level) match.Plan {
	setup := sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Gale}
	return match.Plan{Setup: setup, Seats: []match.Seat{{}, {Rival: rival}}}
}

func TestOnlyAFairWinClimbsTheLadder(t *testing.T) {
	t.Parallel()
	s := inFolder(t.TempDir())
	helped, crew, watched := against("rival5"), against("rival6"), against("rival7")
	helped.Setup.HeadStarts[0], crew.Setup.Mode, watched.Seats[0].Rival = 500, sim.Crew, "rival10"
	short, openSea := against("rival8"), against("rival9")
	short.Setup.Rules.Gale.RoundSeconds, openSea.Setup.Rules.Sea.Reefs = 1, 0
	for _, plan := range []match.Plan{helped, short, openSea} {
		report := finish(s, plan, 900, 800)
		assert.Equal(t, []string{"No step up the ladder: other rules, or a head start."}, report.Notes)
		assert.Nil(t, report.Next)
	}
	assert.Empty(t, finish(s, crew, 900, 800).Notes)
	assert.Empty(t, finish(s, watched, 900, 800).Notes)
	finish(s, against("rival2"), 800, 800)
	finish(s, against("rival2"), 700, 800)
	assert.Empty(t, progressOf(t, s).Beaten)

	assert.Equal(t,
		[]string{"Up the ladder! Next: Tito, rival 3.", "All time: Player 1 v Dora, 1 - 1", "A new best score!"},
		finish(s, against("rival2"), 900, 800).Notes)
	u := start(t, s)
	u.choose(ladderRow)
	assert.Regexp(t, `3.* Tito .* next`, u.selection())
	u.Sees("Rests after every swimmer", "beaten", "1 - 1")
	u.Press(enter)
	u.Sees("Tito, rival 3", "1:30") // though the user's own rounds last a second
}

func TestTheLadderShowsOnlyTheWinsThatClimbIt(t *testing.T) {
	t.Parallel()
	s := inFolder(t.TempDir())
	crowd, helped := against("rival1"), against("rival1")
	crowd.Seats, helped.Setup.HeadStarts[0] = append(crowd.Seats, match.Seat{Rival: "rival2"}), 500
	finish(s, crowd, 500, 100, 900)
	finish(s, helped, 900, 800)
	finish(s, against("rival1"), 100, 800)
	assert.Equal(t, [2]int{2, 1}, progressOf(t, s).HeadToHead[0].Wins)
	u := start(t, s)
	u.choose(ladderRow)
	assert.Regexp(t, `Bento .* next 0 - 1`, u.selection())
}

func TestBeatingTheEasyBotIsBeatingTito(t *testing.T) {
	t.Parallel()
	s := inFolder(t.TempDir())
	report := finish(s, against(bots.Easy), 900, 800)
	assert.Equal(t, []string{"Up the ladder! Next: Nina, rival 4."}, report.Notes)
	assert.Nil(t, report.Next, "Enter stays the rematch")
	assert.Equal(t, []bots.Level{"rival3"}, progressOf(t, s).Beaten)

	lastView := func(level bots.Level) *sim.View {
		r, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Gale, Boats: 1}, bots.New(level, 0, 7))
		require.NoError(t, err)
		r.Finish()
		return r.View()
	}
	assert.Equal(t, lastView(bots.Easy).Boats, lastView("rival3").Boats, "they are the same rower")
}

func TestAFirstWinOffersTheNextRivalOnTheResultAndInTheSetUp(t *testing.T) {
	t.Parallel()
	s := inFolder(folderWith(t, "progress.json",
		`{"version": 1, "choices": {"seats": ["human", "rival1", "none", "none"]}}`))
	report := finish(s, against("rival1"), 900, 800)
	require.NotNil(t, report.Next)
	assert.Equal(t, "face Dora", report.NextLabel)
	assert.Equal(t, []match.Seat{{}, {Rival: "rival2"}}, report.Next.Seats)
	assert.Nil(t, report.Next.Finished(outcome(*report.Next, 700, 800)).Next, "a loss")
	assert.Nil(t, finish(s, against("rival1"), 900, 800).Next, "a rival chosen again")

	u := start(t, s)
	u.choose(playRow)
	u.Sees("< Dora, rival 2 >")
	u.Press(down, down, left)
	u.Sees("< Bento, rival 1 ✓ >")

	series := against("rival2")
	series.BestOf = 3
	assert.Nil(t, finish(s, series, 900, 800).Next)
	top := finish(s, against("rival10"), 900, 800)
	assert.Contains(t, top.Notes, "You are at the top of the ladder!")
	assert.Nil(t, top.Next)
}

func TestABestScoreIsNewsOnlyAfterAWinOverAnEarlierScore(t *testing.T) {
	t.Parallel()
	s := profile.New(profile.Memory(), lang.Locale{})
	const news = "A new best score!"
	assert.NotContains(t, finish(s, against(bots.Easy), 100, 50).Notes, news)
	assert.NotContains(t, finish(s, against(bots.Easy), 200, 1480).Notes, news)
	longer, otherMode := against(bots.Easy), against(bots.Easy)
	longer.Setup.Rules.Gale.RoundSeconds, otherMode.Setup.Rules.Survival.Lives = 600, 1
	assert.NotContains(t, finish(s, longer, 9000, 50).Notes, news)
	assert.Contains(t, finish(s, otherMode, 300, 50).Notes, news)
}

func TestEveryPairWithAPersonHasARecord(t *testing.T) {
	t.Parallel()
	s, plan := profile.New(profile.Memory(), lang.Locale{}), against("rival1")
	s.Prefs.Names[2] = "Bia"
	plan.Seats = append(plan.Seats, match.Seat{Keys: sim.Player3}, match.Seat{Rival: "rival2"})
	finish(s, plan, 100, 200, 300, 100)
	stored, first := progressOf(t, s), progress.Player{Number: 1}
	assert.Len(t, stored.HeadToHead, 5)
	assert.Equal(t, [2]int{1, 0}, stored.Rivalry(progress.Player{Name: "Bia"}, first).Wins)
	assert.Equal(t, 1, stored.Rivalry(first, progress.Player{Rival: "rival2"}).Draws)
}

func TestStarsAreKeptAndOpenTheWay(t *testing.T) {
	t.Parallel()
	s, charts := inFolder(t.TempDir()), chart.All()
	third := match.Plan{Setup: charts[2].Setup(1), Chart: charts[2], Seats: []match.Seat{{}}}
	goals := charts[2].StarGoals(1)

	easier, rowedByARival := third, third
	easier.Setup.Rules.Boat.Capacity++
	rowedByARival.Seats = []match.Seat{{Rival: "rival10"}}
	finish(s, easier, goals[2])
	finish(s, rowedByARival, goals[2])
	assert.Nil(t, finish(s, third, goals[0]-1).Next)
	assert.Zero(t, progressOf(t, s).Stars(charts[2].Name))

	report := finish(s, third, goals[1])
	require.NotNil(t, report.Next)
	assert.Equal(t, charts[3].Name, report.Next.Chart.Name)

	u := start(t, s)
	u.Sees("★ 2/")
	u.choose(voyageRow)
	u.Sees(" 4. ", "One player")
	u.Press(right, down)
	u.Sees(" 5. ", "Two together")
	u.Press(right, enter)
	u.Sees("Earn a star on chart 4 or 5")
	u.Press(terminal.Home, enter)
	assert.True(t, progressOf(t, s).Last.VoyageTogether)
}

func TestAChartOfOnesOwnKeepsItsStarsUntilItIsChanged(t *testing.T) {
	t.Parallel()
	folder, namesake := t.TempDir(), chart.All()[1].Name
	s, path := inFolder(folder), filepath.Join(folder, "charts", "pond.toml")
	text := "name = '" + namesake + "'\nstars.one = [10, 20, 30]\n"
	require.NoError(t, os.Mkdir(filepath.Dir(path), 0o700))
	listed := func(text string) string {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		u := start(t, s)
		u.ClickOn("Your charts")
		return u.Text()
	}
	own, err := chart.Parse(path, text)
	require.NoError(t, err)
	assert.Nil(t, finish(s, s.Career().Chart(own, []match.Seat{{}}), 25).Next)
	assert.Zero(t, progressOf(t, s).Stars(namesake), "the voyage's stars are not to be had this way")
	assert.Contains(t, listed(text), "★★ 25")
	assert.Contains(t, listed(strings.ReplaceAll(text, "\n", "\r\n")), "★★ 25")
	assert.NotContains(t, listed(strings.Replace(text, "20", "29", 1)), "★ 25")
}

func TestTroubleWithTheDiskIsToldNowAndOnExit(t *testing.T) {
	t.Parallel()
	s := inFolder(filepath.Join(folderWith(t, "file", ""), "file", "folder"))
	assert.Contains(t, finish(s, against("rival1"), 900, 800).Warning, "The score was not saved")
	require.Len(t, s.Warnings, 2)
	assert.Contains(t, s.Warnings[0], "Your progress was not saved")
	assert.True(t, progressOf(t, s).HasBeaten("rival1"), "it lasts until the game is quit")

	daily := s.Career().Daily("2026-03-01")
	assert.Equal(t, "castaways daily 2026-03-01 # 500 pts", daily.Finished(outcome(daily, 500)).Share)
	assert.Len(t, s.Warnings, 2, "the same trouble is told once")
}

func TestTheBestDailyRunIsTheGhostAndTheLineToSend(t *testing.T) {
	t.Parallel()
	s := inFolder(t.TempDir())
	plan := s.Career().Daily("2026-03-01")
	assert.Equal(t, sim.Setup{Rules: sim.DefaultRules(), Seed: 20260301, Mode: sim.Gale, Boats: 1}, plan.Setup)
	row := func(plan match.Plan, score int, replay string) match.Report {
		ended := outcome(plan, score)
		ended.Replay = filepath.Join(folderWith(t, "run", replay), "run")
		return plan.Finished(ended)
	}
	row(plan, 500, "first")
	assert.Contains(t, row(plan, 900, "best").Notes, "You beat your ghost by 400!")
	assert.Equal(t, "castaways daily 2026-03-01 # 900 pts", row(plan, 700, "last").Share)
	assert.Equal(t, "best", contentOf(t, plan.Ghost))

	for ago := range 20 {
		row(s.Career().Daily(progress.Date("2026-02-28").Add(-ago)), 100, "older")
	}
	ghosts, err := os.ReadDir(s.Store.GhostFolder())
	require.NoError(t, err)
	assert.Len(t, ghosts, 14)
	assert.Equal(t, "best", contentOf(t, plan.Ghost))

	u := start(t, s)
	u.choose(dailyRow)
	u.Sees("castaways daily 2026-03-01 # 900 pts", "21 days in a row!", "A new sea in 12 h 00 min.")
	u.ClickOn("C copy")
	assert.Equal(t, "castaways daily 2026-03-01 # 900 pts", u.Clipboard)
	assert.False(t, u.Mouse, "so that the line can be selected")
}
