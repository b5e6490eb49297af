package menu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim/bots"
)

const samples = "../../../../testdata/formats/"

// reader is a user who reads every screen to its end.
type reader struct {
	*user
	t        *testing.T
	listener *langtest.Listener
}

func (r reader) read() {
	r.t.Helper()
	require.False(r.t, r.Ended())
	r.listener.AssertWhole(r.Text())
}

// each presses some keys a number of times, and reads the screen after every one.
func (r reader) each(times int, keys ...terminal.Key) {
	r.t.Helper()
	for range times {
		for _, key := range keys {
			r.Press(key)
			r.read()
		}
	}
}

func (r reader) visit(row int, inside func()) {
	r.t.Helper()
	r.goTo(row)
	r.listener.Forget()
	r.each(1, enter)
	inside()
	r.listener.Forget()
	r.each(1, escape)
}

func TestEveryScreenIsWholeInBothLanguages(t *testing.T) {
	t.Parallel()
	for _, language := range []lang.Language{lang.English, lang.Portuguese} {
		for _, size := range [][2]int{{60, 20}, {120, 31}} {
			t.Run(fmt.Sprint(language, size), func(t *testing.T) {
				t.Parallel()
				open := func(folder string) reader {
					s, listener := inFolder(folder), langtest.NewListener(t)
					s.Language, s.Listen = language, listener.Hear
					r := reader{start(t, s), t, listener}
					r.Resize(size[0], size[1])
					r.read()
					return r
				}
				readAsANewcomer(open(folderWith(t, "preferences.toml", "oops")))
				veteran := open(folderWith(t,
					"progress.json", contentOf(t, samples+"progress-v1.json"),
					"scores.json", contentOf(t, samples+"scores-v1.json"),
					"scores-modes.json", contentOf(t, samples+"scores-v2.json")))
				readTheWaysToPlay(veteran)
				readTheVoyage(veteran)
				readTheRest(veteran)
			})
		}
	}
}

func readAsANewcomer(r reader) {
	r.each(1, enter)
	r.each(quitRow, down)
	for _, row := range []int{dailyRow, inviteRow, replaysRow, scoresRow} {
		r.visit(row, func() {})
	}
	r.visit(voyageRow, func() { r.each(1, terminal.End) })
	r.visit(settingsRow, func() { r.each(1, right, enter) })
}

func readTheWaysToPlay(r reader) {
	r.visit(playRow, func() {
		r.each(4, right) // the modes
		r.each(4, down)
		r.each(len(bots.Ladder())+1, right)
		r.each(1, down, enter)
		r.each(5, right) // the seas
		r.each(1, down, left, down, left, left, left, left)
		r.each(5, down, left)
		r.Press(enter) // the round has a test like this one
		r.sitOut()
		r.Press(escape)
	})
	r.visit(replaysRow, func() {})
	r.visit(ladderRow, func() { r.each(len(bots.Ladder()), down, right) })
	r.visit(dailyRow, func() {})
}

func readTheVoyage(r reader) {
	charts := chart.All()
	_, err := r.session.Progress.Update(func(p *progress.Progress) {
		for _, c := range charts {
			p.AddPassage(progress.Passage{Chart: c.Name, Boats: 2, Stars: 2, Score: 1234})
		}
	})
	require.NoError(r.t, err)
	r.visit(voyageRow, func() {
		r.each(1, terminal.Home)
		language := string(r.session.Language)
		for _, c := range charts {
			r.Sees(append(strings.Fields(c.Story.In(lang.Language(language))), c.Title.In(lang.Language(language)))...)
			r.listener.Hear(lang.Said{Text: c.Story.In(lang.Language(language))})
			r.read()
			r.listener.Forget()
			r.each(1, right)
		}
		r.each(1, down)
	})
}

func readTheRest(r reader) {
	r.visit(scoresRow, func() { r.each(5, right) })
	r.visit(helpRow, func() { r.each(7, right) })
	r.visit(settingsRow, func() {
		r.each(len(render.Styles()), right)
		r.each(1, down)
		r.each(len(render.Palettes()), right)
		r.each(defaultKeysRow-paletteRow, down)
		r.visit(defaultKeysRow, func() {})
		r.visit(keyTestRow, func() { r.each(1, "w", "a", up, left) })
		r.visit(player1Row, func() {
			r.visit(nameRow, func() {})
			r.each(1, down, right, right)
			r.visit(fifthKeyRow, func() { r.each(1, "p", enter) })
			r.choose(rowKeyRow)
			r.each(1, "i", enter)
		})
	})
}
