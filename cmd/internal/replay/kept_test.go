package replay_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/adrg/xdg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/sim"
)

func useDataHome(t *testing.T, path string) {
	t.Helper()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", path)
	xdg.Reload()
}

func keep(seed uint64) error {
	recorder, err := replay.Keep([2]string{"Ana", "Bo"}, &sim.View{Rules: sim.DefaultRules(), Seed: seed, Boats: make([]sim.Boat, 2)})
	if err != nil {
		return err
	}
	return recorder.Close()
}

func kept(t *testing.T) []replay.Entry {
	t.Helper()
	entries, err := replay.Kept()
	require.NoError(t, err)
	return entries
}

func TestOnlyTheLatestRoundsAreKeptAndOtherFilesAreLeftAlone(t *testing.T) {
	useDataHome(t, t.TempDir())
	assert.Empty(t, kept(t))
	require.NoError(t, keep(1000))
	favourite := filepath.Join(replay.Folder(), "round-that-I-won.replay")
	require.NoError(t, os.Rename(kept(t)[0].Path, favourite))
	require.NoError(t, os.Chtimes(favourite, time.Time{}, time.Unix(1, 0)))

	for seed := range uint64(25) {
		require.NoError(t, keep(seed))
	}
	entries := kept(t)
	require.Len(t, entries, 20)
	for age, entry := range entries {
		assert.EqualValues(t, 24-age, entry.Seed)
		assert.Equal(t, [2]string{"Ana", "Bo"}, entry.Names)
	}
	assert.FileExists(t, favourite)

	require.NoError(t, os.WriteFile(entries[0].Path, nil, 0o600))
	assert.EqualValues(t, 23, kept(t)[0].Seed, "a file that doesn't open is passed over")
}

func TestGamesThatEndAtOnceAreAllKept(t *testing.T) {
	useDataHome(t, t.TempDir())
	for range 2 {
		var games sync.WaitGroup
		for seed := range uint64(16) {
			games.Go(func() { assert.NoError(t, keep(seed)) })
		}
		games.Wait()
		assert.GreaterOrEqual(t, len(kept(t)), 16)
	}
	require.Len(t, kept(t), 20)
	for _, entry := range kept(t) {
		assert.False(t, load(t, entry.Path).Truncated)
	}
}

func TestPlayGoesOnWhereNothingCanBeKept(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(notAFolder, nil, 0o600))
	useDataHome(t, notAFolder)
	recorder, err := replay.Keep([2]string{}, &sim.View{})
	require.Error(t, err)
	recorder.Record(sim.Commands{}, &sim.View{Tick: 1})
	assert.NoError(t, recorder.Close())
}

func TestTheRoundThatJustEndedSurvivesAClockThatWasSetBack(t *testing.T) {
	useDataHome(t, t.TempDir())
	for seed := range uint64(20) {
		require.NoError(t, keep(seed))
	}
	for _, entry := range kept(t) {
		require.NoError(t, os.Chtimes(entry.Path, time.Time{}, time.Now().Add(time.Hour)))
	}
	require.NoError(t, keep(99))
	entries := kept(t)
	require.Len(t, entries, 20)
	assert.EqualValues(t, 99, entries[19].Seed)
}
