package progress_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const samples = "../../../../../testdata/formats/"

// rewrite lets look see a stored sample, which must then be written back whole.
func rewrite(t *testing.T, sample string, look func(*progress.Progress)) {
	t.Helper()
	content, err := os.ReadFile(samples + sample)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "progress.json")
	require.NoError(t, os.WriteFile(path, content, 0o600))

	_, err = progress.NewFile(path).Update(look)
	require.NoError(t, err)
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, string(content), string(written))
}

func TestVersion1LoadsAndIsWrittenBackWhole(t *testing.T) {
	rewrite(t, "progress-v1-own-charts.json", func(p *progress.Progress) {
		assert.Equal(t, 2, p.Stars("ferry"+progress.OwnMark+"5be1c07a93d4"))
		assert.Equal(t, [2]int{0, 1}, p.HeadToHead[0].OffLadder)
	})
	rewrite(t, "progress-v1.json", func(p *progress.Progress) {
		assert.Equal(t, 3, p.Stars(chart.Names()[0]), "stars are kept by a chart's name, which must not change")
		assert.Equal(t, 1, p.Passage("first-strokes", 2).Stars)
		assert.True(t, p.HasBeaten("rival3"))
		assert.Equal(t, [2]int{3, 5}, p.Rivalry(progress.Player{Number: 2}, progress.Player{Name: "ZOÉ"}).Wins)
		assert.Equal(t, 1840, p.Day("2026-03-01").Score)
		assert.Equal(t, sim.Survival, p.Last.Mode)
	})
}

func TestGamesThatRunAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "progress.json")
	ana, bia := progress.Player{Name: "Ana"}, progress.Player{Name: "Bia"}
	var group errgroup.Group
	for _, rival := range bots.Ladder() {
		group.Go(func() error {
			_, err := progress.NewFile(path).Update(func(p *progress.Progress) {
				p.AddBeaten(rival)
				p.AddMeeting(bia, ana, -1, true)
			})
			return err
		})
	}
	require.NoError(t, group.Wait())
	stored, err := progress.NewFile(path).Load()
	require.NoError(t, err)
	assert.ElementsMatch(t, bots.Ladder(), stored.Beaten)
	assert.Equal(t, [2]int{10, 0}, stored.Rivalry(ana, bia).Wins)
}

func TestAWorseTryTakesNothingAway(t *testing.T) {
	var p progress.Progress
	p.AddPassage(progress.Passage{Chart: "fog", Boats: 1, Stars: 2, Score: 700})
	p.AddPassage(progress.Passage{Chart: "fog", Boats: 1, Stars: 1, Score: 400})
	assert.Equal(t, []progress.Passage{{Chart: "fog", Boats: 1, Stars: 2, Score: 700}}, p.Voyage)

	assert.True(t, p.AddRun("2026-03-01", 900, 30))
	assert.False(t, p.AddRun("2026-03-01", 900, 31))
	assert.Equal(t, []progress.Day{{Date: "2026-03-01", Tries: 2, Score: 900, Delivered: 30}}, p.Daily)
}

func TestTheDayIsTheSameAllOverTheWorld(t *testing.T) {
	lateInRio := time.Date(2026, time.February, 28, 22, 0, 0, 0, time.FixedZone("Rio", -3*3600))
	assert.Equal(t, progress.Date("2026-03-01"), progress.DateOf(lateInRio))
	assert.Equal(t, uint64(20260301), progress.DateOf(lateInRio).Seed())
	_, err := progress.ParseDate("2026-02-30")
	assert.ErrorContains(t, err, `"2026-02-30" is not a date`)
}

func TestAStreakLastsUntilAWholeDayIsMissed(t *testing.T) {
	var p progress.Progress
	for _, date := range []progress.Date{"2026-02-25", "2026-03-01", "2026-02-27", "2026-02-28"} {
		p.AddRun(date, 10, 0)
	}
	assert.Equal(t, []int{3, 3, 0}, []int{p.Streak("2026-03-01"), p.Streak("2026-03-02"), p.Streak("2026-03-03")})
}

func TestTheFullestFileStillLoads(t *testing.T) {
	file := progress.NewFile(filepath.Join(t.TempDir(), "progress.json"))
	_, err := file.Update(func(p *progress.Progress) {
		for i := range 1100 {
			name := fmt.Sprint(i, strings.Repeat("<", 36)) // JSON takes six bytes for each
			p.AddMeeting(progress.Player{Name: name}, progress.Player{Name: strings.Repeat("&", 40)}, 1, true)
			p.AddRun(progress.Date("2026-01-01").Add(i), 9999, 999)
		}
	})
	require.NoError(t, err)
	stored, err := file.Load()
	require.NoError(t, err)
	assert.Len(t, stored.HeadToHead, 500)
	assert.Len(t, stored.Daily, 1000)
}
