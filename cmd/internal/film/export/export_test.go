package export_test

import (
	"context"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/render/grid"
)

// static is a film of random specks, which do not compress.
type static struct{ frames, specks int }

func (s static) Span() film.Span { return film.Span{End: s.frames} }

func (s static) Draw(g *grid.Grid, shot film.Shot) {
	random := rand.New(rand.NewSource(uint64(shot.Frame)))
	for range s.specks {
		g.Plot(random.Intn(120), random.Intn(62), grid.Color(1+random.Intn(200)))
	}
	if shot.Notes != film.NoNotes {
		g.Print(0, 0, "§", grid.Style{})
	}
}

func save(t *testing.T, clip export.Clip, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, clip.Save(t.Context(), path))
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestAGIFHoldsItsEnding(t *testing.T) {
	clip := export.Whole(static{frames: 8, specks: 3}, film.Options{FramesPerSecond: 30})
	clip.Ending = export.AsItEnds
	shown, err := gif.DecodeAll(strings.NewReader(save(t, clip, "out.gif")))
	require.NoError(t, err)
	assert.Equal(t, []int{10, 10, 10, 300}, shown.Delay)
}

func TestOnlyAGIFRenamesPlayersAndOnlyThoseItCannotWrite(t *testing.T) {
	names := []string{"Ольга", "太郎", "Νίκος", "Nguyễn ★", "سلمى"}
	clip := export.Whole(static{frames: 1}, film.Options{FramesPerSecond: 1, Names: names})
	save(t, clip, "out.html")
	assert.Equal(t, "太郎", names[1])
	save(t, clip, "out.gif")
	assert.Equal(t, []string{"Ольга", "P2", "Νίκος", "Nguyễn ★", "P5"}, names)
}

func TestUsersTextCannotEndAScriptOrOpenATag(t *testing.T) {
	const text = "</script><b onclick='x'><!--"
	options := film.Options{FramesPerSecond: 1, Notice: text, Marks: []film.Mark{{Label: text}}}
	clip := export.Whole(static{frames: 2}, options)
	clip.Title = text
	page := save(t, clip, "out.html")
	assert.NotContains(t, page, "<b onclick")
	assert.Equal(t, 2, strings.Count(page, "</script>"))
}

func TestNotesAreDrawnOnlyWhenAskedFor(t *testing.T) {
	clip := export.Whole(static{frames: 2}, film.Options{FramesPerSecond: 1})
	assert.NotContains(t, save(t, clip, "out.html"), "§")
	clip.Notes = true
	assert.Contains(t, save(t, clip, "out.html"), "§")
}

func TestABusyFilmIsThinnedToAMegabyte(t *testing.T) {
	clip := export.Whole(static{frames: 300, specks: 900}, film.Options{FramesPerSecond: 15})
	page := save(t, clip, "out.html")
	assert.Less(t, len(page), 1_000_000)
	assert.Contains(t, page, `"step":2,`)
}

func TestAnInterruptedExportLeavesTheOlderFile(t *testing.T) {
	clip := export.Whole(static{frames: 5}, film.Options{FramesPerSecond: 1})
	clip.From = time.Second
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, name := range []string{"out.gif", "out.html"} {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, clip.Save(t.Context(), path))
		before, _ := os.ReadFile(path)
		require.ErrorIs(t, clip.Save(stopped, path), context.Canceled)
		after, _ := os.ReadFile(path)
		assert.Equal(t, before, after)
	}
}
