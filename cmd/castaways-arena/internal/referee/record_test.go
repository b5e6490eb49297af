package referee_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

func TestAnInterruptedMatchLeavesTheOlderReplay(t *testing.T) {
	older, err := os.ReadFile("../../../../testdata/formats/race-v1.replay")
	require.NoError(t, err)
	games := []referee.Referee{referee.For(rescue.Game()), referee.For(race.Game()), referee.For(tanks.Game())}
	for _, r := range games {
		players, err := player.Parse([]string{"easy", "hard"}, r.Bots)
		require.NoError(t, err)
		contest, err := r.Open(t.Context(), referee.Settings{Players: players, Seats: 2, Maps: r.Maps[:1]})
		require.NoError(t, err)
		t.Cleanup(contest.Close)

		dir := t.TempDir()
		path := filepath.Join(dir, "final.replay")
		require.NoError(t, os.WriteFile(path, older, 0o600))
		ctx, interrupt := context.WithCancel(t.Context())
		_, err = contest.Play(ctx, referee.Fixture{Players: []int{0, 1}, Record: path, OnTurn: interrupt})
		require.ErrorIs(t, err, context.Canceled)

		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, older, kept, r.Name)
		files, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Len(t, files, 1, r.Name)
	}
}
