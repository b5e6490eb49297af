package tanks

import (
	"bytes"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// samplePath holds "match tanks hard easy hard easy --seed 3".
const samplePath = testdata + "/formats/tanks-v1.replay"

func sample(t *testing.T) film.Replay[picture.Frame] {
	t.Helper()
	r, err := film.Load[picture.Frame](t.Context(), samplePath, gameName, nil)
	require.NoError(t, err)
	return r
}

func TestAVersion1ReplayOpensWhole(t *testing.T) {
	r := sample(t)
	assert.False(t, r.Truncated)
	shown, err := newFilm(r)
	require.NoError(t, err)
	assert.Equal(t, film.Span{End: 157}, shown.Span())

	g := new(grid.Grid)
	for frame := range shown.Frames {
		g.Reset(80, 23)
		shown.Draw(g, film.Shot{Frame: frame, Focus: frame})
	}
	assert.Regexp(t, `hard +won +51`, g.String())
}

func TestNoFieldOfVersion1IsLost(t *testing.T) {
	stored, err := film.Load[json.RawMessage](t.Context(), samplePath, gameName, nil)
	require.NoError(t, err)
	decode := func(text json.RawMessage, into any) {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		require.NoError(t, decoder.Decode(into))
	}
	decode(stored.Setup, new(setup))
	for _, frame := range stored.Frames {
		decode(frame, new(picture.Frame))
	}
}

func TestAReplayHoldsTheCommandsThatLeadToItsFrames(t *testing.T) {
	const seed = 3
	field, path := load(t, "orchard", "standard", 3), filepath.Join(t.TempDir(), "match")
	_, turns := playBots(t, field, seed, "hard", "easy", "hard")
	m := start(t, field, seed)
	recorder, err := m.Record(path, film.Header{Game: gameName})
	require.NoError(t, err)
	for _, m.commands = range turns {
		m.EndTurn()
		require.NoError(t, recorder.Snap())
	}
	require.NoError(t, recorder.Close())

	r, err := film.Load[picture.Frame](t.Context(), path, gameName, nil)
	require.NoError(t, err)
	require.Len(t, r.Frames, len(turns))
	requireFollows(t, start(t, field, seed), r.Frames)
}

// requireFollows plays the commands in each frame, which must lead to that frame.
func requireFollows(t *testing.T, m *match, frames []picture.Frame) {
	t.Helper()
	for turn, frame := range frames {
		for _, seat := range m.ToMove() {
			require.NoError(t, m.Play(seat, frame.Tanks[seat].Command))
		}
		m.EndTurn()
		want, err := json.Marshal(frame)
		require.NoError(t, err)
		got, err := json.Marshal(m.frame())
		require.NoError(t, err)
		require.Equal(t, string(want), string(got), "turn %d", turn+1)
	}
}

func TestDamagedReplaysAreRefused(t *testing.T) {
	type recorded = film.Replay[picture.Frame]
	whole := sample(t)
	for want, edit := range map[string]func(*recorded){
		"its setup is damaged":           func(r *recorded) { r.Setup = []byte(`[]`) },
		"its map is damaged: line 1":     func(r *recorded) { r.Setup = []byte(`{"drawing":"."}`) },
		"its list of players is damaged": func(r *recorded) { r.Players = nil },
		"frame 3 is damaged":             func(r *recorded) { r.Frames[2].Tanks = nil },
		"frame 4 is damaged":             func(r *recorded) { r.Frames[3].Fates = nil },
	} {
		r := whole
		r.Frames = slices.Clone(whole.Frames)
		edit(&r)
		_, err := newFilm(r)
		assert.ErrorContains(t, err, want)
	}
}

func TestEditedValuesAreStillDrawn(t *testing.T) {
	shown, err := newFilm(sample(t))
	require.NoError(t, err)
	far := board.Pos{X: -7, Y: math.MaxInt}
	frame := &shown.Frames[0]
	shown.Chargers.Health, frame.Packs[0] = far, far
	frame.Missiles, frame.Blasts = []rules.Missile{{Pos: far}}, []rules.Blast{{Pos: far, Kind: "?"}}
	frame.Tanks[0] = rules.TankView{Score: math.MaxInt, Command: rules.Command{Doing: "\x1b[2J"},
		Sensors: rules.Sensors{
			Pos: far, Health: math.MinInt, Energy: math.MaxInt, MyColor: "mauve", Radar: []rules.Echo{{Distance: 99}},
		}}
	for _, abilities := range []tui.Abilities{{}, {Unicode: true, Colors: 256}} {
		g := grid.New(80, 23)
		shown.Draw(g, film.Shot{Abilities: abilities})
		assert.Contains(t, g.String(), "?[2J")
	}
}

func TestTheReleasedStandardRulesAreUnchanged(t *testing.T) {
	r := sample(t)
	requireFollows(t, start(t, load(t, "orchard", "standard", len(r.Players)), r.Seed), r.Frames[1:])
}

func TestFixedChargersComeBackFromOldReplaysAndNew(t *testing.T) {
	old, err := film.Load[picture.Frame](t.Context(), testdata+"/formats/tanks-v1-layout.replay", gameName, nil)
	require.NoError(t, err)
	field, _, err := recordedField(old.Header)
	require.NoError(t, err)

	path := filepath.Join(t.TempDir(), "match")
	recorder, err := start(t, field, old.Seed).Record(path, film.Header{Game: gameName, Players: old.Players})
	require.NoError(t, err)
	require.NoError(t, recorder.Snap())
	require.NoError(t, recorder.Close())
	written, err := film.Load[picture.Frame](t.Context(), path, gameName, nil)
	require.NoError(t, err)
	assert.NotContains(t, string(written.Setup), "layout")
	again, _, err := recordedField(written.Header)
	require.NoError(t, err)

	// Chargers that were left to chance would take random numbers, and change the whole match.
	requireFollows(t, start(t, field, old.Seed), old.Frames[1:])
	requireFollows(t, start(t, again, old.Seed), old.Frames[1:])
}
