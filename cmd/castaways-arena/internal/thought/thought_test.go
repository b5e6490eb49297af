package thought_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/thought"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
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
		debug, problem := thought.ParseDebug(json.RawMessage(text))
		assert.ErrorContains(t, problem, want, text)
		assert.Zero(t, debug, text)
	}
	for _, nothing := range []string{"", "null", `""`, "{}"} {
		debug, problem := thought.ParseDebug(json.RawMessage(nothing))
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
	whole, problem := thought.ParseDebug(sized(0))
	require.NoError(t, problem)
	cut, problem := thought.ParseDebug(sized(1))
	assert.ErrorContains(t, problem, "was cut")
	assert.Equal(t, whole, cut)
}

// blank is a film with one cell for each unit of its map.
type blank struct{}

func (blank) Span() film.Span                       { return film.Span{End: 9} }
func (blank) Draw(*grid.Grid, film.Shot)            {}
func (blank) Locate(x, y float64) (column, row int) { return int(x), int(y) }

func annotated(notes ...thought.Note) (film.Film, film.Options) {
	return thought.Annotate(blank{}, film.Options{FramesPerSecond: 1}, []string{"Ana", "Bia"}, notes, 3)
}

func TestTheViewerShowsTheChosenSeatsTurn(t *testing.T) {
	user := screentest.Start(t, viewer.New(annotated(
		thought.Note{Seat: 1, Turn: 1, Move: []byte(`"wait"`)},
		thought.Note{Seat: 2, Turn: 1, Debug: []byte(`"hunting"`), Log: "depth 3\x1b[2J\n"},
		thought.Note{Step: 1, Seat: 1, Turn: 2, Verdict: verdict.Timeout, Reason: "on turn 2: no answer"},
		thought.Note{Step: 1, Seat: 2, Turn: 2},
	)))
	user.Sees("Tab player", "D debug")
	user.Press(".", ".")
	user.Sees("Seat 2, Bia, turn 1", "hunting", "stderr: depth 3?[2J")
	assert.NotContains(t, user.Text(), "forfeited")
	user.Press(terminal.Tab)
	user.Sees(`Seat 1, Ana, turn 1  "wait"`)
	assert.NotContains(t, user.Text(), "hunting")
	user.Press(terminal.Tab, ".")
	user.Sees("Seat 2, Bia, turn 2", "Seat 1, Ana, forfeited (timeout) on turn 2: no answer")
	assert.NotContains(t, user.Text(), "hunting")
	user.Press("d", "d")
	user.Sees("forfeited (timeout)")
	assert.NotContains(t, user.Text(), "Bia")
}

func TestMarksAreDrawnOnlyWhenAskedFor(t *testing.T) {
	shown, _ := annotated(thought.Note{Seat: 1, Log: "secret", Debug: []byte(`{"marks":[
		{"at":[1,0],"label":"here"}, {"at":[0,1],"to":[4,1],"label":"end"}, {"at":[58,2],"label":"edge"},
		{"at":[-1000000,3],"to":[1000000,3]}, {"at":[-5,-5],"label":"off"}]}`)})
	g := grid.New(60, 22)
	shown.Draw(g, film.Shot{})
	assert.Empty(t, strings.TrimSpace(g.String()))

	shown.Draw(g, film.Shot{Notes: film.BriefNotes})
	rows := strings.Split(g.String(), "\n")
	assert.Equal(t, " X here", strings.TrimRight(rows[0], " "))
	assert.Equal(t, " **** end", strings.TrimRight(rows[1], " "))
	assert.Equal(t, strings.Repeat(" ", 53)+"edge X ", rows[2])
	assert.Equal(t, strings.Repeat("*", 60), rows[3])
}

func FuzzDebug(f *testing.F) {
	f.Add(`{"text":"a\nb","marks":[{"at":[1,2],"to":[-30,400.5],"label":"海","color":"Red"}]}`, "log")
	f.Fuzz(func(t *testing.T, text, log string) {
		debug, _ := thought.ParseDebug([]byte(text))
		note := thought.Note{Seat: 1}
		note.Say(debug, log)
		_, problem := thought.ParseDebug(note.Debug)
		require.NoError(t, problem, "what is kept is within the limits")
		shown, _ := annotated(note)
		shown.Draw(grid.New(60, 18), film.Shot{Notes: film.LongNotes})
	})
}
