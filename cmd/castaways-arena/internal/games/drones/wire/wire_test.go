package wire_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// lineOf returns the plainest way to write a request.
func lineOf(r wire.Request) string {
	switch r.Verb {
	case wire.SetName, wire.Say:
		return string(r.Verb) + ";" + r.Text
	case wire.SetColor:
		return fmt.Sprintf("color;%d;%d;%d", r.Color[0], r.Color[1], r.Color[2])
	}
	return string(r.Verb)
}

func TestRequestsAsClientsWriteThem(t *testing.T) {
	for line, want := range map[string]string{
		"w":                                "w",
		" Q \r":                            "q",
		"o;":                               "o",
		"g\x00":                            "g",
		"":                                 "",
		"\ufeffname;Ana":                   "name;Ana",
		"name;João":                        "name;Joao",
		"name;Jo\xe3o":                     "name;Joao",
		"name;a#1;b;":                      "name;a_1,b",
		"name;\x1b[31m\x01red\x03\u202e":   "name;[31mred",
		"name;龍 🐉":                         "name;? ?",
		"name;" + strings.Repeat("n", 100): "name;" + strings.Repeat("n", 32),
		"say;olá;\ttudo bem?":              "say;ola, tudo bem?",
		"say;" + strings.Repeat("s", 1000): "say;" + strings.Repeat("s", 200),
		"color;0; 128 ;255;":               "color;0;128;255",
	} {
		request, err := wire.ParseRequest(line)
		assert.NoError(t, err, "%q", line)
		assert.Equal(t, want, lineOf(request), "%q", line)
	}
}

func TestMalformedRequests(t *testing.T) {
	for line, want := range map[string]string{
		"jump;3":        "unknown command 'jump'",
		"ww":            "unknown command 'ww'",
		"name":          "name needs some text",
		"name; \x01":    "name needs some text",
		"say;":          "say needs some text",
		"color;1;2":     "three whole numbers",
		"color;1;2;256": "three whole numbers",
		"color;-1;2;3":  "three whole numbers",
	} {
		request, err := wire.ParseRequest(line)
		assert.ErrorContains(t, err, want, "%q", line)
		assert.Zero(t, request)
	}
}

func FuzzParseRequest(f *testing.F) {
	for _, line := range []string{"w", "name;Jo\xe3o#1", "say;olá;\x00", "color;1;2;3", "\xff\xfe;"} {
		f.Add(line)
	}
	oneField := regexp.MustCompile(`^[ -"$-:<-~]*$`) // printable ASCII but for # and ;
	f.Fuzz(func(t *testing.T, line string) {
		request, err := wire.ParseRequest(line)
		if err != nil {
			require.Regexp(t, oneField, err.Error())
			return
		}
		require.Regexp(t, oneField, request.Text)
		require.LessOrEqual(t, len(request.Text), wire.MaxChat)
		again, err := wire.ParseRequest(lineOf(request))
		require.NoError(t, err)
		require.Equal(t, request, again)
	})
}

func TestRepliesAndTheirReading(t *testing.T) {
	want := wire.Reading{
		Clock: wire.Clock{Phase: wire.Game, Seconds: 61},
		Status: wire.Status{
			Pose:  rules.Pose{Pos: board.Pos{X: 10, Y: 7}, Facing: board.East},
			State: wire.Playing, Score: -12, Energy: 100,
		},
		Senses: rules.Senses{Blocked: true, Steps: true, Breeze: true, Flash: true, Light: rules.WeakLight, Enemy: 10},
		Hit:    true, ShotBy: "Bia",
	}
	lines := []string{
		want.Clock.String(), want.Status.String(), wire.Observation(want.Senses).String(),
		wire.TagHit.Line("Ana"), wire.TagDamage.Line("Bia"), wire.Position(want.Status.Pos).String(),
	}
	assert.Equal(t, []string{
		"g;Game;61", "s;10;7;east;game;-12;100", "o;blocked,steps,breeze,flash,weakLight,enemy#10",
		"h;Ana", "d;Bia", "p;10;7",
	}, lines)

	var got wire.Reading
	for _, line := range lines {
		_, err := got.Add(line + "\r")
		require.NoError(t, err)
	}
	assert.Equal(t, want, got)
	assert.Equal(t, "o;", wire.Observation{}.String())
}

func TestMalformedReplies(t *testing.T) {
	for _, line := range []string{"g;Game", "s;1;2", "s;1;2;up;game;0;100", "s;x;2;east;game;0;100",
		"s;59;2;east;game;0;100"} {
		_, err := new(wire.Reading).Add(line)
		assert.ErrorContains(t, err, "malformed reply", line)
	}
}
