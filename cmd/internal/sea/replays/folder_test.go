package replays_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

func start(t *testing.T, seed uint64) *round.Round {
	t.Helper()
	played, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Boats: 2})
	assert.NoError(t, err)
	return played
}

func keep(t *testing.T, folder replays.Folder, seeds ...uint64) {
	t.Helper()
	for _, seed := range seeds {
		played := start(t, seed)
		recorder, err := folder.Keep(played, []string{"Ana", "Bo"})
		assert.NoError(t, err)
		played.Step()
		assert.NoError(t, recorder.Close())
	}
}

func list(t *testing.T, folder replays.Folder) (entries []replays.Entry, seeds []uint64) {
	t.Helper()
	entries, err := folder.List()
	require.NoError(t, err)
	for _, entry := range entries {
		seeds = append(seeds, entry.Seed)
	}
	return entries, seeds
}

func TestOnlyTheLatestRoundsAreKeptAndOtherFilesAreLeftAlone(t *testing.T) {
	folder := replays.Folder{Path: filepath.Join(t.TempDir(), "replays"), MaxRounds: 3}
	entries, _ := list(t, folder)
	assert.Empty(t, entries)
	keep(t, folder, 1000)
	entries, _ = list(t, folder)
	favourite := filepath.Join(folder.Path, "round-that-I-won.replay")
	require.NoError(t, os.Rename(entries[0].Path, favourite))
	require.NoError(t, os.Chtimes(favourite, time.Time{}, time.Unix(1, 0)))

	keep(t, folder, 1, 2, 3, 4, 5)
	entries, seeds := list(t, folder)
	assert.Equal(t, []uint64{5, 4, 3, 1000}, seeds)
	assert.Equal(t, []string{"Ana", "Bo"}, entries[0].Names)
	assert.FileExists(t, favourite)

	require.NoError(t, os.WriteFile(entries[0].Path, nil, 0o600))
	_, seeds = list(t, folder)
	assert.Equal(t, []uint64{4, 3, 1000}, seeds, "a file that doesn't open is passed over")
}

func TestAFolderKeepsWithinItsBytesButNeverDropsTheLatest(t *testing.T) {
	folder := replays.Folder{Path: t.TempDir(), MaxBytes: 1}
	keep(t, folder, 1, 2)
	entries, seeds := list(t, folder)
	require.Equal(t, []uint64{2}, seeds)
	one, err := os.Stat(entries[0].Path)
	require.NoError(t, err)

	folder.MaxBytes = one.Size() * 5 / 2
	keep(t, folder, 3, 4, 5)
	_, seeds = list(t, folder)
	assert.Equal(t, []uint64{5, 4}, seeds)
}

func TestGamesThatEndAtOnceAreAllKept(t *testing.T) {
	folder := replays.Folder{Path: t.TempDir()}
	for _, want := range []int{16, replays.KeptRounds} {
		var games sync.WaitGroup
		for seed := range uint64(16) {
			games.Go(func() { keep(t, folder, seed) })
		}
		games.Wait()
		entries, _ := list(t, folder)
		assert.Len(t, entries, want)
	}
}

func TestPlayGoesOnWhereNothingCanBeKept(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(notAFolder, nil, 0o600))
	recorder, err := replays.Folder{Path: notAFolder}.Keep(start(t, 1), nil)
	require.Error(t, err)
	assert.NoError(t, recorder.Close())
	assert.Empty(t, recorder.Path())
}

func TestRoundsStayInTheOrderOfPlayWhenTheClockIsSetBack(t *testing.T) {
	for _, name := range []string{
		"round-20991231-235959.000000-ABC234.replay", "round-n0000041-20991231-235959-ABC234.replay",
	} {
		folder := replays.Folder{Path: t.TempDir(), MaxRounds: 2}
		keep(t, folder, 1)
		entries, _ := list(t, folder)
		early := filepath.Join(folder.Path, name)
		require.NoError(t, os.Rename(entries[0].Path, early))
		require.NoError(t, os.Chtimes(early, time.Time{}, time.Now().Add(3*time.Hour)))
		keep(t, folder, 2)
		_, seeds := list(t, folder)
		assert.Equal(t, []uint64{2, 1}, seeds)
		keep(t, folder, 3)
		_, seeds = list(t, folder)
		assert.Equal(t, []uint64{3, 2}, seeds)
	}
}

func TestARoundThatIsKeptOrRenamedOutlastsTheOthersAndKeepsItsPlace(t *testing.T) {
	folder := replays.Folder{Path: t.TempDir(), MaxRounds: 1}
	for seed, suffix := range []string{"-best", " (keep)", "2", ".old"} {
		keep(t, folder, uint64(seed))
		entries, _ := list(t, folder)
		path := entries[0].Path
		require.NoError(t, os.Rename(path, strings.TrimSuffix(path, ".replay")+suffix+".replay"))
	}
	keep(t, folder, 4)
	entries, _ := list(t, folder)
	require.NoError(t, entries[0].KeepForGood())
	keep(t, folder, 5, 6)
	_, seeds := list(t, folder)
	assert.Equal(t, []uint64{6, 4, 3, 2, 1, 0}, seeds)
}

func TestAnOlderReplayStaysUntilTheNewOneIsWorthHaving(t *testing.T) {
	path := filepath.Join(t.TempDir(), "final.replay")
	seedInFile := func() uint64 {
		r, err := replays.Read(t.Context(), path, nil)
		require.NoError(t, err)
		return r.Setup.Seed
	}
	for seed, round := range []struct {
		ticks sim.Tick
		want  uint64
	}{{5, 0}, {0, 0}, {5, 2}} {
		played := start(t, uint64(seed))
		recorder, err := replays.Create(path, played, nil)
		require.NoError(t, err)
		played.Advance(round.ticks)
		assert.Zero(t, seedInFile())
		require.NoError(t, recorder.Close())
		assert.Equal(t, round.want, seedInFile())
	}

	require.NoError(t, os.WriteFile(path, []byte("print('hello')"), 0o600))
	_, err := replays.Create(path, start(t, 1), nil)
	assert.ErrorContains(t, err, "it is not a replay")
}
