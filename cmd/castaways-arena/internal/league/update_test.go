//go:build unix

package league

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// between returns a league of one seed, with the default limits, that may be updated.
func between(t *testing.T, dir, mapName string, names ...string) League {
	t.Helper()
	r := referee.For(rescue.Game())
	players, err := player.Parse(names, r.Bots)
	require.NoError(t, err)
	contest, err := r.Open(t.Context(), referee.Settings{
		Players: players, Seats: 2, Maps: []string{mapName}, Options: calm, Limits: referee.DefaultLimits(),
	})
	require.NoError(t, err)
	t.Cleanup(contest.Close)
	return League{
		Contest: contest, Dir: dir, FirstSeed: 1, Seeds: 1, Shard: jobs.Whole(), Jobs: 1, NoRecord: true, Update: true,
		Notes: io.Discard,
	}
}

const moment = testdata + "arena/moment.toml"

func TestAReleasedJournalResumesWithNoMatchToPlayAndCanBeUpdated(t *testing.T) {
	released, err := os.ReadFile(sample)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "journal.jsonl")
	require.NoError(t, os.WriteFile(path, released, 0o600))

	finish(t, between(t, filepath.Dir(path), "sprint", "easy", "hard", testdata+"players/illegal.sh"))
	resumed, _ := os.ReadFile(path)
	added, kept := bytes.CutPrefix(resumed, released)
	assert.True(t, kept)
	assert.Regexp(t, `^\{"format":.*"beside":.*\n$`, string(added), "only the plan, with the player's files")
	assert.NotContains(t, string(added), `"update"`)

	s := finish(t, between(t, filepath.Dir(path), "sprint", "easy", "hard", "normal", testdata+"players/illegal.sh"))
	assert.Equal(t, 12, s.Played)
	updated, _ := os.ReadFile(path)
	added, kept = bytes.CutPrefix(updated, resumed)
	assert.True(t, kept)
	assert.Equal(t, 1+6, bytes.Count(added, []byte("\n")), "the plan, and the newcomer's matches")
}

func TestAnUpdateCutAtAnyByteEndsAsAFreshLeague(t *testing.T) {
	fresh := between(t, t.TempDir(), moment, "easy", "hard", "normal")
	fresh.Seeds = 2
	want := finish(t, fresh)

	l := fresh
	l.Dir = t.TempDir()
	finish(t, between(t, l.Dir, moment, "normal", "easy", "rival1"))
	path := filepath.Join(l.Dir, "journal.jsonl")
	before, _ := os.ReadFile(path)
	require.Equal(t, want, finish(t, l))
	whole, _ := os.ReadFile(path)

	end := len(before)
	for line := range bytes.Lines(whole[end:]) {
		end += len(line)
		for _, cut := range []int{end - len(line)/2, end - 1, end} {
			require.NoError(t, os.WriteFile(path, whole[:cut], 0o600))
			require.Equal(t, want, finish(t, l), "cut at %d", cut)
			again, _ := os.ReadFile(path)
			require.Equal(t, string(whole), string(again), "cut at %d", cut)
		}
	}
}

func TestShardsInFoldersOfTheirOwnAreUpdatedOneByOne(t *testing.T) {
	dirs := []string{t.TempDir(), t.TempDir()}
	play := func(k int, names ...string) {
		l := between(t, dirs[k], moment, names...)
		l.Shard, l.Seeds = jobs.Shard{K: k + 1, N: 2}, 2
		finish(t, l)
	}
	play(0, "easy", "hard")
	play(1, "easy", "hard")
	play(0, "easy", "hard", "normal")
	s, err := ReadStandings(dirs...)
	require.NoError(t, err)
	assert.Equal(t, []jobs.Shard{{K: 2, N: 2}}, s.MissingShards)
	play(1, "easy", "hard", "normal")
	s, err = ReadStandings(dirs...)
	require.NoError(t, err)
	assert.Equal(t, 12, s.Played)

	stranger := between(t, t.TempDir(), moment, "easy", "rival1")
	finish(t, stranger)
	_, err = ReadStandings(dirs[0], stranger.Dir)
	assert.ErrorContains(t, err, "not the same league")
}

func TestAnUpdateOverwritesNoReplayThatStillCounts(t *testing.T) {
	dir := t.TempDir()
	l := between(t, dir, moment, "easy", "hard", "normal")
	l.NoRecord, l.Seeds = false, 3
	finish(t, l)
	// Match 13 was easy against hard on seed 3. Without normal, it is that on seed 7.
	l = between(t, dir, moment, "easy", "hard")
	l.NoRecord, l.Seeds = false, 7
	finish(t, l)

	matches, err := ReadMatches(dir)
	require.NoError(t, err)
	require.Len(t, matches, 14)
	for i, match := range matches {
		assert.Equal(t, i+1, match.Number)
		header, err := film.ReadHeader(match.Replay)
		require.NoError(t, err)
		assert.Equal(t, match.Seed, header.Seed, match.Replay)
	}
}

func TestAVersion2JournalStillOpens(t *testing.T) {
	s, err := ReadStandings(testdata + "formats/league-v2.jsonl")
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, s.Write(&text, cli.CSV))
	assert.Equal(t, `rank,name,points,played,wins,ties,losses,forfeits,rating,rating_low,rating_high,grade,first_forfeit,id,pseudonym
1,Ana Lima,8,4,2,0,2,0,0,-393,393,10.00,,1001,Plucky Crab
2,Bia Reis,0,4,0,0,4,4,-338,-854,178,0.00,"invalid: on turn 1: illegal move: ""oars"" must be one of astern, rest, ahead, not ""warp""",1002,Plucky Dugong
`, text.String())
	assert.Empty(t, s.Warnings())
	assert.Equal(t, "easy", s.References[0].Name)
}

func TestHalfOfAVersion1LeagueIsFinished(t *testing.T) {
	released, err := os.ReadFile(sample)
	require.NoError(t, err)
	half := bytes.Join(bytes.SplitAfter(released, []byte("\n"))[:4], nil)
	l := between(t, t.TempDir(), "sprint", "easy", "hard", testdata+"players/illegal.sh")
	l.Update = false
	path := filepath.Join(l.Dir, "journal.jsonl")
	require.NoError(t, os.WriteFile(path, half, 0o600))

	want, err := ReadStandings(sample)
	require.NoError(t, err)
	assert.Equal(t, want.records(), finish(t, l).records())
	whole, _ := os.ReadFile(path)
	assert.True(t, bytes.HasPrefix(whole, half))
}

func TestANewJournalHasTheNewestVersion(t *testing.T) {
	l := between(t, t.TempDir(), moment, "easy", "hard")
	finish(t, l)
	written, _ := os.ReadFile(filepath.Join(l.Dir, "journal.jsonl"))
	assert.Contains(t, string(written), `{"format":"castaways-league","version":3,`)
}
