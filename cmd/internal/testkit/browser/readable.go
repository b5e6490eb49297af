package browser

import (
	_ "embed"
	"flag"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

//go:embed unreadable.js
var unreadable string

// paperWidth is what is left of an A4 sheet inside a browser's usual margins, in CSS pixels.
const paperWidth = 717

// CheckReadable looks at the open page on a desk, on paper, and on a phone both dark and light,
// where it leaves it. With go test -artifacts it keeps a picture of each, under the given name.
func (b Tab) CheckReadable(name string) {
	b.Helper()
	for _, way := range []struct {
		name, media, scheme string
		width               int64
	}{
		{"desk", "screen", "dark", 1100},
		{"paper", "print", "dark", paperWidth},
		{"dark", "screen", "dark", phoneWidth},
		{"phone", "screen", "light", phoneWidth},
	} {
		b.Do(chromedp.EmulateViewport(way.width, phoneHeight))
		_, err := chromedp.Call(b.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Media: way.media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: way.scheme}},
		})
		require.NoError(b, err)
		faults := b.Value("(() => {" + unreadable + "; return unreadable().slice(0, 5)})()")
		assert.Empty(b, faults, "%s, %s", name, way.name)
		if way.media == "print" {
			b.keep(name+".pdf", chromedp.PrintToPDF())
		} else {
			b.keep(name+"-"+way.name+".png", chromedp.FullScreenshot(100))
		}
	}
}

// Screenshot keeps a picture of the window, with go test -artifacts.
func (b Tab) Screenshot(name string) {
	b.Helper()
	b.keep(name+".png", chromedp.CaptureScreenshot())
}

func (b Tab) keep(name string, take chromedp.Action[[]byte]) {
	b.Helper()
	if flag.Lookup("test.artifacts").Value.String() == "true" {
		picture, err := chromedp.Run(b.Ctx, take)
		require.NoError(b, err)
		require.NoError(b, os.WriteFile(filepath.Join(b.ArtifactDir(), name), picture, 0o666))
	}
}
