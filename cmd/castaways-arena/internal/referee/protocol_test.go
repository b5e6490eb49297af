package referee

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

type testMove struct {
	Speed int  `json:"speed"`
	Fire  bool `json:"fire"`
}

func decode(line string) (move testMove, fault *verdict.Fault) {
	a, fault := decodeAnswer([]byte(line), 7)
	if fault == nil {
		fault = decodeMove(a.Move, &move)
	}
	return move, fault
}

func TestAnAnswerMayCarryMoreThanItMust(t *testing.T) {
	move, fault := decode(`{ "move": {"speed": 2}, "mood": "good", "turn": 7 }`)
	require.Nil(t, fault)
	assert.Equal(t, testMove{Speed: 2}, move)
}

func TestABadAnswerIsExplained(t *testing.T) {
	for line, reason := range map[string]string{
		`null`:                            "not a JSON object",
		`{'turn': 7}`:                     "is not valid JSON: invalid character",
		`{"turn":7,"move":{}} {}`:         "is not valid JSON",
		`{"move":{}}`:                     `lacks "turn":7`,
		`{"turn":"7"}`:                    `"turn" cannot be a JSON string; it must be a whole number`,
		`{"turn":7,"move":{"fire":"on"}}`: "it must be true or false",
		`{"turn":7,"error":true}`:         "it must be text",
		`{"turn":6,"move":{}}`:            `"turn":6 instead of 7`,
		`{"turn":7}`:                      `lacks a "move"`,
		`{"turn":7,"move":null}`:          `lacks a "move"`,
		`{"turn":7,"move":[1]}`:           "a JSON array is the wrong kind of value; it must be an object",
		`{"turn":7,"move":{"sped":1}}`:    `unknown field "sped"`,
		`{"turn":7,"move":{"speed":1.5}}`: `"speed" cannot be a JSON number 1.5`,
		`{"error":"acel2/2 failed"}`:      "acel2/2 failed",
	} {
		_, fault := decode(line)
		require.NotNil(t, fault, line)
		assert.Equal(t, verdict.Invalid, fault.Verdict)
		assert.Contains(t, fault.Reason, reason)
	}
}

func FuzzAReasonStaysShort(f *testing.F) {
	f.Add(`{"turn":7,"move":{"speed":2}}`)
	f.Add(`{"turn":7,"error":"no"}`)
	f.Fuzz(func(t *testing.T, line string) {
		if _, fault := decode(line); fault != nil {
			assert.NotEmpty(t, fault.Reason)
			assert.Less(t, len([]rune(fault.Reason)), 1000)
		}
	})
}

func TestPointsFollowFromOutcomes(t *testing.T) {
	first, second, out := game.Outcome{Finished: true}, game.Outcome{Finished: true, Rank: 1}, game.Outcome{Rank: -1}
	for _, c := range []struct {
		outcomes []game.Outcome
		want     []Points
	}{
		{[]game.Outcome{first, second}, []Points{3, 1}},
		{[]game.Outcome{first, first}, []Points{2, 2}},
		{[]game.Outcome{out, second}, []Points{0, 3}},
		{[]game.Outcome{out, out}, []Points{0, 0}},
		{[]game.Outcome{second, second, first, out, first}, []Points{1, 1, 2, 0, 2}},
	} {
		for seat, want := range c.want {
			assert.Equal(t, want, points(c.outcomes, seat), c)
		}
	}
}

func TestEachSeatHasItsOwnSeedThatJSONKeeps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		own := game.Seat(0).Seed(seed)
		assert.Equal(t, own, uint64(float64(own)))
		assert.NotContains(t, []uint64{seed, game.Seat(1).Seed(seed), game.Seat(0).Seed(seed + 1)}, own)
	})
}
