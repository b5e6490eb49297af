package overlay_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/overlay"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// blank is a film with one cell for each unit of its map.
type blank struct{}

func (blank) Span() film.Span                       { return film.Span{End: 9} }
func (blank) Draw(*grid.Grid, film.Shot)            {}
func (blank) Board(int) film.Board                  { return film.Board{} }
func (blank) Locate(x, y float64) (column, row int) { return int(x), int(y) }

func annotated(all ...notes.Note) (film.Film, film.Options) {
	return overlay.Annotate(blank{}, film.Options{FramesPerSecond: 1}, []string{"Ana", "Bia"}, all, 3)
}

func TestTheViewerShowsTheChosenSeatsTurn(t *testing.T) {
	user := screentest.Start(t, viewer.New(annotated(
		notes.Note{Seat: 1, Turn: 1, Move: []byte(`"wait"`)},
		notes.Note{Seat: 2, Turn: 1, Debug: []byte(`"hunting"`), Log: "depth 3\x1b[2J\n"},
		notes.Note{Step: 1, Seat: 1, Turn: 2, Verdict: verdict.Timeout, Reason: "on turn 2: no answer"},
		notes.Note{Step: 1, Seat: 2, Turn: 2},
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
	shown, _ := annotated(notes.Note{Seat: 1, Log: "secret", Debug: []byte(`{"marks":[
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
		debug, _ := notes.ParseDebug([]byte(text))
		note := notes.Note{Seat: 1}
		note.Say(debug, log)
		_, problem := notes.ParseDebug(note.Debug)
		require.NoError(t, problem, "what is kept is within the limits")
		shown, _ := annotated(note)
		shown.Draw(grid.New(60, 18), film.Shot{Notes: film.LongNotes})
	})
}
