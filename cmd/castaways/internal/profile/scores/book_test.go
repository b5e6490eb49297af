package scores_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const samples = "../../../../../testdata/formats/"

func roundScoring(score int) scores.Round {
	players := []scores.Player{{Name: "Easy bot", Bot: true, Score: 500}, {Name: "Ana", Score: score}}
	return scores.Round{StandardRules: true, Players: players}
}

func TestVersion1Loads(t *testing.T) {
	table, err := scores.NewBook(samples + "scores-v1.json").Classic()
	require.NoError(t, err)
	assert.Equal(t, scores.Table{{
		Ended: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), Seed: 7, Seconds: 180, StandardRules: true,
		Players: []scores.Player{{Name: "Zoé", Score: 1840, Delivered: 60}, {Name: "太郎", Score: 2010, Delivered: 66}},
	}, {
		Ended: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC), Seconds: 600,
		Players: []scores.Player{{Name: "Zoé", Score: 5400, Delivered: 180},
			{Name: "Hard bot", Bot: true, Score: 7260, Delivered: 241}},
	}}, table)

	heading, rows := table.Lines()[0], table.Lines()[1:]
	assert.Regexp(t, `^  1   2010  太郎 +Zoé +1840  2026-03-0.  7$`, rows[0])
	assert.Regexp(t, `^  -   5400  Zoé +Hard bot +7260  2026-03-0.  0$`, rows[1])
	assert.Equal(t, grid.Width(heading)-len("eed"), grid.Width(rows[0]), "wide names keep the columns")
}

func TestPlacesGoByThePersonsScore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "scores.json")
	unranked := roundScoring(9000)
	unranked.StandardRules = false
	tie := roundScoring(300)
	tie.Seed = 1
	for _, c := range []struct {
		round scores.Round
		place int
	}{{unranked, 0}, {roundScoring(100), 1}, {roundScoring(300), 1}, {roundScoring(200), 2}, {tie, 2}} {
		receipt, err := scores.NewBook(path).Add(c.round)
		require.NoError(t, err)
		assert.Equal(t, c.place, receipt.Place)
	}
}

func TestGamesThatEndAtOnceAllCount(t *testing.T) {
	const games = 8
	path := filepath.Join(t.TempDir(), "scores.json")
	var group errgroup.Group
	for score := range games {
		group.Go(func() error {
			_, err := scores.NewBook(path).Add(roundScoring(score))
			return err
		})
	}
	require.NoError(t, group.Wait())
	table, err := scores.NewBook(path).Classic()
	require.NoError(t, err)
	assert.Len(t, table, games)
}

func TestOnlyTheBestHundredStay(t *testing.T) {
	book := scores.NewBook("")
	for score := range 101 {
		_, err := book.Add(roundScoring(10 + score))
		require.NoError(t, err)
	}
	receipt, err := book.Add(roundScoring(10))
	require.NoError(t, err)
	assert.Zero(t, receipt.Place)
	table, err := book.Classic()
	require.NoError(t, err)
	require.Len(t, table, 100)
	assert.Equal(t, roundScoring(11), table[99])
}

func TestADamagedFileIsKeptAside(t *testing.T) {
	for _, damage := range []string{
		"", `{"version":1,"rounds":[{"see`, `{}`, `[1]`, `null`,
		`{"version":1,"rounds":[{"seed":-1}]}`, `{"version":1,"rounds":[{"players":[]}]}`,
	} {
		path := filepath.Join(t.TempDir(), "scores.json")
		require.NoError(t, os.WriteFile(path, []byte(damage), 0o600))
		_, err := scores.NewBook(path).Classic()
		require.ErrorContains(t, err, path+" is damaged")

		receipt, err := scores.NewBook(path).Add(roundScoring(10))
		require.NoError(t, err)
		assert.Equal(t, 1, receipt.Place)
		kept, err := os.ReadFile(receipt.Aside)
		require.NoError(t, err)
		assert.Equal(t, damage, string(kept))
	}
}

func TestANewerFileIsLeftAlone(t *testing.T) {
	const newer = `{"rounds":[{"ended":12,"players":"all"}],"version":2}`
	path := filepath.Join(t.TempDir(), "scores.json")
	require.NoError(t, os.WriteFile(path, []byte(newer), 0o600))
	_, err := scores.NewBook(path).Add(roundScoring(10))
	require.ErrorContains(t, err, "needs a newer version")
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, newer, string(kept))
}

func TestARoundThatCouldNotBeSavedIsSavedWithTheNext(t *testing.T) {
	for name, anotherGameWrites := range map[string]bool{"alone": false, "but never over another game's": true} {
		t.Run(name, func(t *testing.T) {
			obstacle := filepath.Join(t.TempDir(), "folder")
			require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
			path := filepath.Join(obstacle, "scores.json")
			book, best := scores.NewBook(path), 20
			_, err := book.Add(roundScoring(best))
			require.Error(t, err)

			require.NoError(t, os.Remove(obstacle))
			if anotherGameWrites {
				best = 30
				_, err = scores.NewBook(path).Add(roundScoring(best))
				require.NoError(t, err)
			}
			_, err = book.Add(roundScoring(10))
			require.NoError(t, err)
			table, err := scores.NewBook(path).Classic()
			require.NoError(t, err)
			assert.Equal(t, scores.Table{roundScoring(best), roundScoring(10)}, table)
		})
	}
}

func TestVersion2Loads(t *testing.T) {
	folder := t.TempDir()
	sample, err := os.ReadFile(samples + "scores-v2.json")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "scores-modes.json"), sample, 0o600))
	tables, err := scores.NewBook(filepath.Join(folder, "scores.json")).Tables()
	require.NoError(t, err)
	require.Len(t, tables, 3)
	assert.Equal(t, scores.Kind{Mode: sim.Gale, Boats: 3}, tables[0].Kind())
	assert.Regexp(t, `^  1   1210  太郎 +Iara +1500 `, tables[0].Lines()[1],
		"the best person, then the best of the others")
	assert.Regexp(t, `^  -   2040  Zoé +- +- `, tables[1].Lines()[1])
	assert.Regexp(t, `^  1   2450  Zoé +Player 2 +1150 `, tables[2].Lines()[1], "a crew's points add up")
}

func TestOtherKindsLeaveTheClassicFileAtVersion1(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scores.json")
	calm, gale, alone := roundScoring(100), roundScoring(900), roundScoring(800)
	calm.Mode, gale.Mode, alone.Players = sim.Calm, sim.Gale, alone.Players[1:]
	for _, round := range []scores.Round{gale, alone, calm} {
		receipt, err := scores.NewBook(path).Add(round)
		require.NoError(t, err)
		assert.Equal(t, scores.Receipt{Place: 1}, receipt, "each kind has places of its own")
	}
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, `{"version": 1, "rounds": [{
		"ended": "0001-01-01T00:00:00Z", "seed": 0, "seconds": 0, "standard_rules": true, "players": [
			{"name": "Easy bot", "bot": true, "score": 500, "delivered": 0},
			{"name": "Ana", "bot": false, "score": 100, "delivered": 0}]}]}`, string(content))
}
