package notes_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
)

func TestMalformedDebugIsIgnoredWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		`7`:                                     "it must be text, or like",
		`["a"]`:                                 "it must be text, or like",
		`{"depth":3}`:                           `unknown field "depth"`,
		`{"text":3}`:                            `"text" cannot be a JSON number`,
		`{"text":"a","marks":[{"label":"b"}]}`:  `in mark 1, "at"`,
		`{"marks":[{"at":[1,2],"to":[1]}]}`:     `in mark 1, "at"`,
		`{"marks":[{"at":[1e300,2]}]}`:          "within 1000000 of 0",
		`{"marks":[{"at":[1,2],"color":"ox"}]}`: `"color" is "ox"`,
	} {
		debug, problem := notes.ParseDebug(json.RawMessage(text))
		assert.ErrorContains(t, problem, want, text)
		assert.Zero(t, debug, text)
	}
	for _, nothing := range []string{"", "null", `""`, "{}"} {
		debug, problem := notes.ParseDebug(json.RawMessage(nothing))
		assert.NoError(t, problem)
		assert.Zero(t, debug)
	}
}

func TestDebugIsCutAtItsLimitsAndNoSooner(t *testing.T) {
	sized := func(extra int) json.RawMessage {
		mark := `{"at":[1,2],"label":"` + strings.Repeat("é", 40+extra) + `"}`
		marks := strings.Repeat(mark+",", 100+extra-1) + mark
		return []byte(`{"text":"` + strings.Repeat("é", 1000+extra) + `","marks":[` + marks + `]}`)
	}
	whole, problem := notes.ParseDebug(sized(0))
	require.NoError(t, problem)
	cut, problem := notes.ParseDebug(sized(1))
	assert.ErrorContains(t, problem, "was cut")
	assert.Equal(t, whole, cut)
}
