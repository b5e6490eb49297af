package scores_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/sim"
)

const samples = "../../../../../testdata/formats/"

func roundScoring(score int) scores.Round {
	players := []scores.Player{{Name: "Easy bot", Bot: true, Score: 500}, {Name: "Ana", Score: score}}
	return scores.Round{Mode: sim.Calm, StandardRules: true, Players: players}
}

func roundsAt(t *testing.T, path string) []scores.Round {
	t.Helper()
	tables, err := scores.NewBook(path).Tables()
	require.NoError(t, err)
	return scores.FileOf(tables).Rounds
}

func TestVersion1Loads(t *testing.T) {
	assert.Equal(t, []scores.Round{{
		Mode:  sim.Calm,
		Ended: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), Seed: 7, Seconds: 180, StandardRules: true,
		Players: []scores.Player{{Name: "Zoé", Score: 1840, Delivered: 60}, {Name: "太郎", Score: 2010, Delivered: 66}},
	}, {
		Mode:  sim.Calm,
		Ended: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC), Seconds: 600,
		Players: []scores.Player{{Name: "Zoé", Score: 5400, Delivered: 180},
			{Name: "Hard bot", Bot: true, Score: 7260, Delivered: 241}},
	}}, roundsAt(t, samples+"scores-v1.json"))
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
	assert.Len(t, roundsAt(t, path), games)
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
	tables, err := book.Tables()
	require.NoError(t, err)
	require.Len(t, tables[0], 100)
	assert.Equal(t, roundScoring(11), tables[0][99])
}

func TestADamagedFileIsKeptAside(t *testing.T) {
	for _, damage := range []string{
		"", `{"version":1,"rounds":[{"see`, `{}`, `[1]`, `null`,
		`{"version":1,"rounds":[{"seed":-1}]}`, `{"version":1,"rounds":[{"players":[]}]}`,
	} {
		path := filepath.Join(t.TempDir(), "scores.json")
		require.NoError(t, os.WriteFile(path, []byte(damage), 0o600))
		_, err := scores.NewBook(path).Tables()
		require.ErrorContains(t, err, path+" is damaged")

		receipt, err := scores.NewBook(path).Add(roundScoring(10))
		require.NoError(t, err)
		assert.Equal(t, 1, receipt.Place)
		require.Len(t, receipt.Aside, 1)
		kept, err := os.ReadFile(receipt.Aside[0])
		require.NoError(t, err)
		assert.Equal(t, damage, string(kept))
	}
}

func TestANewerFileIsLeftAlone(t *testing.T) {
	const newer = `{"rounds":[{"ended":12,"players":"all"}],"version":3}`
	path := filepath.Join(t.TempDir(), "scores.json")
	require.NoError(t, os.WriteFile(path, []byte(newer), 0o600))
	_, err := scores.NewBook(path).Add(roundScoring(10))
	require.ErrorContains(t, err, "needs a newer version")
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, newer, string(kept))
}

func TestARoundThatCouldNotBeSavedIsSavedWithTheNext(t *testing.T) {
	for name, anotherGameWrites := range map[string]bool{"alone": false, "beside another game's": true} {
		t.Run(name, func(t *testing.T) {
			obstacle := filepath.Join(t.TempDir(), "folder")
			require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
			path := filepath.Join(obstacle, "scores.json")
			book, want := scores.NewBook(path), []scores.Round{roundScoring(20), roundScoring(10)}
			_, err := book.Add(roundScoring(20))
			require.Error(t, err)

			require.NoError(t, os.Remove(obstacle))
			if anotherGameWrites {
				want = slices.Insert(want, 0, roundScoring(30))
				_, err = scores.NewBook(path).Add(roundScoring(30))
				require.NoError(t, err)
			}
			_, err = book.Add(roundScoring(10))
			require.NoError(t, err)
			assert.Equal(t, want, roundsAt(t, path))
		})
	}
}

func TestVersion2Loads(t *testing.T) {
	tables, err := scores.NewBook(samples + "scores-v2.json").Tables()
	require.NoError(t, err)
	require.Len(t, tables, 3)
	assert.Equal(t, scores.Kind{Mode: sim.Gale, Boats: 3}, tables[0].Kind())
	assert.Equal(t, 1210, tables[0][0].Score(), "the best person's")
	assert.False(t, tables[1][0].Ranked())
	assert.Equal(t, 2450, tables[2][0].Score(), "a crew's points add up")
}

func TestEachKindHasPlacesOfItsOwn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scores.json")
	calm, gale, alone := roundScoring(100), roundScoring(900), roundScoring(800)
	gale.Mode, alone.Players = sim.Gale, alone.Players[1:]
	for _, round := range []scores.Round{gale, alone, calm} {
		receipt, err := scores.NewBook(path).Add(round)
		require.NoError(t, err)
		assert.Equal(t, scores.Receipt{Place: 1}, receipt)
	}
	assert.Equal(t, []scores.Round{alone, calm, gale}, roundsAt(t, path))
}

func TestAFileWhoseTablesAreAllFullLoads(t *testing.T) {
	file := scores.FileOf(nil)
	player := scores.Player{Name: strings.Repeat("<", 40), Score: 10_000} // JSON takes six bytes for each
	for _, mode := range sim.Modes() {
		for i := range sim.MaxBoats * 2 * scores.Kept {
			players := slices.Repeat([]scores.Player{player}, 1+i/(2*scores.Kept))
			file.Rounds = append(file.Rounds, scores.Round{Mode: mode, StandardRules: i%2 == 0, Players: players})
		}
	}
	content, err := json.MarshalIndent(file, "", "  ")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "scores.json")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	assert.Len(t, roundsAt(t, path), len(file.Rounds))
}

// twoFiles returns a copy of the two files that an earlier release wrote, with two and three rounds.
func twoFiles(t *testing.T) (first, second string) {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(samples+"scores-in-two-files")))
	return filepath.Join(folder, "scores.json"), filepath.Join(folder, "scores-modes.json")
}

func TestTwoFilesAreMergedOnceByGamesThatEndAtOnce(t *testing.T) {
	first, second := twoFiles(t)
	want := roundsAt(t, first)
	require.Len(t, want, 5)
	var group errgroup.Group
	for score := range 8 {
		want = append(want, roundScoring(score))
		group.Go(func() error {
			_, err := scores.NewBook(first).Add(roundScoring(score))
			return err
		})
	}
	require.NoError(t, group.Wait())
	assert.NoFileExists(t, second)

	content, err := os.ReadFile(first)
	require.NoError(t, err)
	var file scores.File
	require.NoError(t, json.Unmarshal(content, &file))
	assert.Equal(t, 2, file.Version)
	assert.ElementsMatch(t, want, file.Rounds)
}

func TestAMergeThatWasCutShortCountsNoRoundTwice(t *testing.T) {
	first, second := twoFiles(t)
	content, err := os.ReadFile(second)
	require.NoError(t, err)
	for added := 1; added <= 2; added++ {
		_, err = scores.NewBook(first).Add(roundScoring(added))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(second, content, 0o600))
		assert.Len(t, roundsAt(t, first), 5+added)
	}
}

func TestAMergeKeepsDamagedFilesAsideAndTheRoundsOfTheOther(t *testing.T) {
	for name, c := range map[string]struct {
		damaged []string
		rounds  int
	}{
		"first":  {[]string{"scores.json"}, 3},
		"second": {[]string{"scores-modes.json"}, 2},
		"both":   {[]string{"scores-modes.json", "scores.json"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			first, second := twoFiles(t)
			for _, name := range c.damaged {
				require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(first), name), []byte(name), 0o600))
			}
			receipt, err := scores.NewBook(first).Add(roundScoring(10))
			require.NoError(t, err)
			assert.Len(t, roundsAt(t, first), c.rounds+1)
			assert.NoFileExists(t, second)
			require.Len(t, receipt.Aside, len(c.damaged))
			for i, aside := range receipt.Aside {
				kept, err := os.ReadFile(aside)
				require.NoError(t, err)
				assert.Equal(t, c.damaged[i], string(kept))
			}
		})
	}
}

func TestTheSecondFileStaysUntilItsRoundsAreStored(t *testing.T) {
	first, second := twoFiles(t)
	require.NoError(t, os.WriteFile(first, []byte(`{"version": 3}`), 0o600))
	_, err := scores.NewBook(first).Add(roundScoring(10))
	require.ErrorContains(t, err, "needs a newer version")
	assert.Len(t, roundsAt(t, second), 3)
}
