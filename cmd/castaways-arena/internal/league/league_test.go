package league

import (
	"bytes"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

const (
	testdata = "../../../../testdata/"
	sample   = testdata + "formats/league-v1.jsonl"
)

var calm = map[string]string{"mode": "calm"}

// small returns a league of twelve quick matches between the built-in bots.
func small(t *testing.T) League {
	t.Helper()
	r := referee.For(rescue.Game())
	players, err := player.Parse(r.Bots[:3], r.Bots)
	require.NoError(t, err)
	rules := filepath.Join(t.TempDir(), "short.toml")
	require.NoError(t, os.WriteFile(rules, []byte("rescue.duration = 2\nsea.reefs = 0"), 0o600))
	contest, err := r.Open(t.Context(), referee.Settings{
		Players: players, Seats: 2, Maps: []string{rules}, Options: calm,
	})
	require.NoError(t, err)
	t.Cleanup(contest.Close)
	return League{
		Contest: contest, Dir: t.TempDir(), Seeds: 2, Shard: jobs.Whole(), Jobs: 1, NoRecord: true, Notes: io.Discard,
	}
}

func finish(t *testing.T, l League) Standings {
	t.Helper()
	require.NoError(t, l.Run(t.Context()))
	standings, err := ReadStandings(l.Dir)
	require.NoError(t, err)
	return standings
}

func TestEveryPairMeetsOnceOnEveryMapAndSeedFromBothSeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		players, maps := rapid.IntRange(2, 7).Draw(t, "players"), rapid.IntRange(1, 3).Draw(t, "maps")
		seeds := rapid.IntRange(1, 3).Draw(t, "seeds")
		p := plan{Players: make([]identity, players), Maps: make([]identity, maps), FirstSeed: 5, Seeds: seeds}
		var want, got []fixture
		for i := range players * players * maps * p.Seeds {
			if a, b, round := i%players, i/players%players, i/players/players; a != b {
				want = append(want, fixture{[2]int{a, b}, round % maps, uint64(5 + round/maps)})
			}
		}
		numbers := map[fixture]int{}
		for match := 1; match <= p.matches(); match++ {
			got = append(got, p.fixture(match))
			numbers[p.fixture(match)] = match
			require.Equal(t, match, p.number(p.fixture(match)))
		}
		require.Len(t, got, len(want))
		for _, f := range want {
			swapped := fixture{[2]int{f.players[1], f.players[0]}, f.mapAt, f.seed}
			require.Positive(t, numbers[f])
			require.Equal(t, (numbers[f]+1)/2, (numbers[swapped]+1)/2)
		}
	})
}

func TestAJournalCutAtAnyByteResumesToTheSameStandings(t *testing.T) {
	l := small(t)
	want := finish(t, l)
	require.Equal(t, 12, want.Played)
	path := filepath.Join(l.Dir, journalName(l.Shard))
	whole, err := os.ReadFile(path)
	require.NoError(t, err)

	// Around each line's end and in its middle, which are all the cases there are.
	cuts, end := []int{0, 1}, 0
	for line := range bytes.Lines(whole) {
		end += len(line)
		cuts = append(cuts, end-len(line)/2, end-1, end)
	}
	for _, cut := range cuts {
		require.NoError(t, os.WriteFile(path, whole[:cut], 0o600))
		require.Equal(t, want, finish(t, l), "cut at %d", cut)
		again, _ := os.ReadFile(path)
		require.Equal(t, string(whole), string(again), "cut at %d", cut)
	}
}

func TestJobsAndShardsChangeNoResult(t *testing.T) {
	l := small(t)
	want := finish(t, l)

	l.Dir, l.Jobs, l.Shard = t.TempDir(), 4, jobs.Shard{K: 2, N: 3}
	part := finish(t, l)
	assert.Equal(t, 8, part.Missing)
	assert.Equal(t, []jobs.Shard{{K: 1, N: 3}, {K: 3, N: 3}}, part.MissingShards)

	// The rest can be cut up in another way, and nothing is played twice.
	for k := range 2 {
		l.Shard = jobs.Shard{K: k + 1, N: 2}
		part = finish(t, l)
	}
	assert.Equal(t, want, part)
}

func TestTwoLeaguesCannotShareAJournal(t *testing.T) {
	t.Parallel()
	l := small(t)
	held, err := openJournal(t.Context(), l.Dir, l.Shard)
	require.NoError(t, err)
	assert.ErrorContains(t, l.Run(t.Context()), "another league is writing")
	require.NoError(t, held.close())
	assert.NoError(t, l.Run(t.Context()))
}

func TestAVersion1JournalStillOpens(t *testing.T) {
	s, err := ReadStandings(sample)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, s.Write(&text, cli.CSV))
	assert.Equal(t, `rank,name,points,played,wins,ties,losses,forfeits,rating,rating_low,rating_high,grade,first_forfeit,id,pseudonym
1,hard,12,4,4,0,0,0,338,-178,854,10.00,,,
2,easy,8,4,2,0,2,0,0,-393,393,6.67,,,
3,illegal.sh,0,4,0,0,4,4,-338,-854,178,0.00,"invalid: on turn 1: illegal move: ""oars"" must be one of astern, rest, ahead, not ""warp""",,Fleet Curlew
`, text.String())
	assert.Empty(t, s.Warnings())
}

func readEdited(t *testing.T, edit func(string) string) (Standings, error) {
	t.Helper()
	text, err := os.ReadFile(sample)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "journal.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(edit(string(text))), 0o600))
	return ReadStandings(filepath.Dir(path))
}

func TestAJournalSurvivesAnEditorOnWindows(t *testing.T) {
	want, err := ReadStandings(sample)
	require.NoError(t, err)
	got, err := readEdited(t, func(text string) string {
		return "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n\r\n")
	})
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestADamagedJournalNamesItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{`"version":1`, `"version":4`, ":1: the journal has format version 4"},
		{`castaways-league`, `chess`, ":1: not a league's journal"},
		{`"seeds":1`, `"seeds":99999999999`, ":1: 3 players on 1 maps with 99999999999 seeds make more than the limit"},
		{`"shard":"1/1"`, `"shard":"0/0"`, ":1: the league's settings are damaged"},
		{`{"match":2,`, `{"match":2`, ":3: the line is damaged"},
		{`"match":2,`, `"match":7,`, ":3: not one of the league's 6 matches"},
		{`"match":2,`, `"match":1,`, ":3: seat 1 of match 1 belongs to"},
		{`"points":3`, `"points":30`, ":2: a match gives 0 to 3 points, not 30"},
	} {
		_, err := readEdited(t, func(text string) string { return strings.Replace(text, c[0], c[1], 1) })
		assert.ErrorContains(t, err, "journal.jsonl"+c[2])
	}
}

func FuzzAnyJournalGivesATableOrAnError(f *testing.F) {
	text, err := os.ReadFile(sample)
	require.NoError(f, err)
	f.Add(string(text))
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := readEdited(t, func(string) string { return text }); err == nil {
			assert.Equal(t, s.Matches, s.Played+s.Missing)
			assert.NoError(t, s.Write(io.Discard, cli.JSON))
		}
	})
}

func TestANameNeverBecomesAFormula(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", " @x": "' @x", "-2": "'-2", "+x": "'+x", "\t=1": "?=1", "a;=1": "a;'=1",
		"ana-maria, \"2\"": "ana-maria, \"2\"",
	} {
		var out bytes.Buffer
		require.NoError(t, Standings{Players: []Row{{Name: name}}}.Write(&out, cli.CSV))
		records, err := csv.NewReader(&out).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, want, records[1][1])
	}
}

func TestAMatchThatNeitherFinishedIsATie(t *testing.T) {
	s, err := readEdited(t, strings.NewReplacer(`"points":1`, `"points":0`, `"points":3`, `"points":0`).Replace)
	require.NoError(t, err)
	require.Len(t, s.Players, 3)
	for _, row := range s.Players {
		assert.Equal(t, rating.Record{Ties: 4}, row.Record, row.Name)
		assert.Zero(t, row.Rating.Elo, row.Name)
		assert.Equal(t, "0.00", row.GradeText(), row.Name)
	}
}
