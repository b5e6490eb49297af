package picture_test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

const testdata = "../../../../../../testdata/"

type recorded = film.Replay[picture.Frame]

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the golden pictures")
	os.Exit(m.Run())
}

func sample(tb testing.TB) recorded {
	tb.Helper()
	r, err := film.Load[picture.Frame](tb.Context(), testdata+"formats/race-v1.replay", "race", nil)
	require.NoError(tb, err)
	return r
}

func rich() tui.Abilities { return tui.Abilities{Unicode: true, Colors: 256} }

func draw(t require.TestingT, r recorded, frame, width, height int, can tui.Abilities) string {
	shown, err := picture.NewFilm(r)
	require.NoError(t, err)
	g := grid.New(width, height)
	shown.Draw(g, film.Shot{Frame: frame, Abilities: can})
	return g.String()
}

func TestVersion1ReplayFollowsFromItsMoves(t *testing.T) {
	r := sample(t)
	require.False(t, r.Truncated)
	var layout track.Layout
	require.NoError(t, json.Unmarshal(r.Setup, &layout))
	ground, err := track.New(layout)
	require.NoError(t, err)

	race := rules.New(ground)
	require.Equal(t, race.Cars, r.Frames[0].Cars)
	for _, frame := range r.Frames[1:] {
		seat, _ := race.Turn()
		move := frame.Cars[seat].Acceleration
		if frame.Cars[seat].Moves == 0 {
			move = frame.Cars[seat].Start
		}
		require.NoError(t, race.Play(seat, move))
		require.Equal(t, race.Cars, frame.Cars)
	}
	assert.Equal(t, rules.Crashed, race.Cars[0].Status)
	assert.Equal(t, rules.Finished, race.Cars[1].Status)
}

func TestGoldenPictures(t *testing.T) {
	for file, can := range map[string]tui.Abilities{"rich.golden": rich(), "ascii.golden": {}} {
		got := draw(t, sample(t), 11, 80, 23, can)
		path := testdata + "race/" + file
		if flag.Lookup("update").Value.String() == "true" {
			require.NoError(t, os.WriteFile(path, []byte(got), 0o600))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, "-update accepts a new picture")
	}
}

func TestTheHeadlineTellsTheNews(t *testing.T) {
	r := sample(t)
	r.Players[0] = "ana\x1b[2J"
	for frame, news := range map[int]string{
		3:                 "+ safe  ! damage  x out",
		6:                 "ana?[2J clips the kerb and stops",
		14:                "ana?[2J crashes out",
		len(r.Frames) - 1: "hard wins",
	} {
		headline, _, _ := strings.Cut(draw(t, r, frame, 80, 23, rich()), "\n")
		assert.Contains(t, headline, news)
	}

	r.Frames[1] = picture.Frame{
		Cars: [2]rules.Car{{Status: rules.Forfeited}, {Status: rules.Waiting}}, Reason: "too late",
	}
	assert.Contains(t, draw(t, r, 1, 80, 23, rich()), "forfeits: too late")
}

func TestAWreckBeyondTheWindowIsMarkedAtItsEdge(t *testing.T) {
	rows := strings.Split(draw(t, sample(t), 14, 80, 20, rich()), "\n")
	assert.Contains(t, rows[1], "x")
}

func TestACarShowsAtAnySizeOfTrackAndWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.IntRange(-track.MaxReach, track.MaxReach)
		cell := rapid.Custom(func(t *rapid.T) track.Vec {
			return track.Vec{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		}).Filter(func(v track.Vec) bool { return v != track.Vec{} })
		road := rapid.SliceOfNDistinct(cell, 2, 6, rapid.ID).Draw(t, "road")
		setup, err := json.Marshal(track.Layout{Limit: 9, Line: road, Road: road})
		require.NoError(t, err)
		r := recorded{
			Header: film.Header{Players: []string{strings.Repeat("長", 99), ""}, Setup: setup},
			Frames: []picture.Frame{{Cars: [2]rules.Car{rules.Placed(road[0]), {Status: rules.Forfeited}}}},
		}

		can := rapid.SampledFrom([]tui.Abilities{rich(), {}}).Draw(t, "terminal")
		height := rapid.IntRange(18, 70).Draw(t, "height")
		rows := strings.Split(draw(t, r, 0, rapid.IntRange(60, 250).Draw(t, "width"), height, can), "\n")
		assert.Contains(t, strings.Join(rows[1:height-2], ""), "1")
		assert.Contains(t, rows[height-2], "no damage")
	})
}

func TestADamagedReplayIsRefused(t *testing.T) {
	for complaint, damage := range map[string]func(*recorded){
		"its track is damaged: json":           func(r *recorded) { r.Setup = []byte("[]") },
		"its track is damaged: the move limit": func(r *recorded) { r.Setup = []byte("{}") },
		"names 1 players":                      func(r *recorded) { r.Players = r.Players[:1] },
		"its track allows only 82 turns":       func(r *recorded) { r.Frames = make([]picture.Frame, 84) },
		"frame 4 is damaged":                   func(r *recorded) { r.Frames[3].Cars[0].Position.X = 1 << 40 },
		"frame 5 is damaged":                   func(r *recorded) { r.Frames[4].Cars[1].Velocity.Y = -1 << 40 },
		"frame 6 is damaged":                   func(r *recorded) { r.Frames[5].Cars[1].Acceleration.X = 1 << 40 },
		"frame 7 is damaged":                   func(r *recorded) { r.Frames[6].Cars[1].Status = "flying" },
	} {
		r := sample(t)
		damage(&r)
		_, err := picture.NewFilm(r)
		assert.ErrorContains(t, err, complaint)
	}
}
