//go:build unix

package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

const phoneWidth, phoneHeight = 360, 740

// browser is a tab of Chromium, the size of a phone.
type browser struct {
	testing.TB
	tab context.Context
}

func startBrowser(tb testing.TB) browser {
	tb.Helper()
	chromium := needs.Program(tb, "chromium")
	temp, err := os.MkdirTemp("", "chromium") //nolint:usetesting // TempDir's path is too long for a socket
	require.NoError(tb, err)
	tb.Cleanup(func() {
		eventually(tb, func() bool { return os.RemoveAll(temp) == nil }) // its children may still be writing
	})
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.WSURLReadTimeout(2 * time.Minute),
		chromedp.UserDataDir(temp), chromedp.Env("TMPDIR=" + temp), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// Each of these would start processes, or draw pages, that the test has no use for.
		chromedp.Flag("disable-features", "BackForwardCache,SpareRendererForSitePerProcess,RenderDocument"),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-extensions",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	tb.Cleanup(cancel)
	tb.Cleanup(func() { _ = chromedp.Cancel(ctx) }) // it ends its own children; failing that, cancel kills it
	b := browser{tb, ctx}
	b.do(chromedp.EmulateViewport(phoneWidth, phoneHeight))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.tab, steps...))
}

func (b browser) value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.tab, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b, err)
	return value
}

func (b browser) waitFor(condition string) {
	b.Helper()
	b.do(chromedp.Poll[chromedp.Void](condition, chromedp.WithPollingInterval(20*time.Millisecond)))
}

// click presses the mouse on the element that an XPath finds. It asks the page where that
// is, since chromedp's own copy of the document can be stale just after a page has changed.
func (b browser) click(path string) {
	b.Helper()
	var x, y float64
	_, err := fmt.Sscan(b.value(fmt.Sprintf(`((element) => {
		element.scrollIntoView({block: "center", behavior: "instant"});
		const box = element.getClientRects()[0];
		return (box.x + box.width / 2) + " " + (box.y + box.height / 2);
	})(document.evaluate(%q, document).iterateNext())`, path)), &x, &y)
	require.NoError(b, err)
	b.do(chromedp.MouseClickXY(x, y))
}

func (b browser) press(buttons ...string) {
	b.Helper()
	for _, id := range buttons {
		b.click(`//button[@id="` + id + `"]`)
	}
}

// follow clicks on a link, and checks that the page it leaves fits the phone.
func (b browser) follow(link string) {
	b.Helper()
	page := b.value("location")
	assert.Equal(b, "true", b.value("document.documentElement.scrollWidth <= innerWidth"), page)
	b.click(link)
	arrived := chromedp.Evaluate[bool](fmt.Sprintf(`location.href !== %q && document.readyState === "complete"`, page))
	require.Eventually(b, func() bool {
		there, err := chromedp.Run(b.tab, arrived) // which fails while the page changes
		return err == nil && there
	}, time.Minute, 20*time.Millisecond, link)
}

func TestAStudentGoesFromTheStandingsToAReplayInChromium(t *testing.T) {
	t.Parallel()
	b, dir := startBrowser(t), t.TempDir()
	const name = `<img src=x onerror=console.error(1)> & a name so long that no phone has room for it`
	run(t, fmt.Sprintf(`cp %[2]scrashes.sh '%[1]s/%[3]s' && cd %[1]s &&
		echo 'rescue.duration = 12' > short.toml &&
		%[4]s league rescue easy hard './%[3]s' --map short.toml --seeds 1 --out results %[5]s &&
		%[4]s site results --out site && %[4]s replay results/matches/*easy-vs-hard.replay --export alone.html`,
		dir, players, name, program, patient))
	console := chromedp.Console(b.tab)
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()

	for _, root := range []string{"file://" + dir, server.URL} {
		b.do(chromedp.Navigate(root + "/site/index.html"))
		b.follow(`//table[@id="standings"]//a[contains(., "onerror")]`)
		assert.Equal(t, name, b.value(`document.querySelector("h1").textContent`))
		assert.Contains(t, b.value("document.body.innerText"), "out of oars")
		b.follow(`//h3/a[. = "easy"]`)
		b.follow(`//h3[a = "hard"]/following-sibling::ul[1]//li[contains(., "seat` + "\u00a0" + `1")]//a[. = "Watch"]`)
		b.waitFor(`document.getElementById("seek").value > 2`)
		assert.Equal(t, "true", b.value(`document.documentElement.scrollWidth <= innerWidth`))
		assert.Equal(t, "true", b.value(`[...document.querySelectorAll("[src], [href]")].every(
			e => (e.src ?? e.href).startsWith("`+root+`") || e.href === "data:,")`), "nothing comes from elsewhere")
	}
	replays, err := filepath.Glob(dir + "/results/matches/*easy-vs-hard.replay")
	require.NoError(t, err)
	b.checkControls(replays[0])

	b.do(chromedp.Navigate("file://" + dir + "/alone.html"))
	b.waitFor(`document.getElementById("seek").value > 2`)

	b.value(`console.log("the end")`)
	for message, err := range console {
		require.NoError(t, err)
		require.Equal(t, "the end", message.Text, "the first message on the console")
		break
	}
}

// checkControls pauses, seeks and steps, and compares the canvas with what the terminal would show.
func (b browser) checkControls(replay string) {
	b.Helper()
	shown, _, err := catalog().Refereed[0].Game.Open(b.tab, replay)
	require.NoError(b, err)
	b.press("forward") // which pauses, even if the film has ended
	b.value(`(seek.value = 150, seek.dispatchEvent(new Event("input")))`)
	b.press("forward", "forward", "back")
	assert.Equal(b, "151 0:10 / 0:12", b.value(`seek.value + " " + time.value`))

	const columns, rows, framesPerPicture = 120, 31, 2
	want := grid.New(columns, rows)
	shown.Draw(
		want,
		film.Shot{Frame: 151 * framesPerPicture, Abilities: tui.Abilities{Unicode: true, Colors: 1 << 24}},
	)
	got := strings.Split(b.value(`((dots) => Array.from({length: 120 * 62}, (_, i) => {
		const y = Math.floor((Math.floor(i / 120) + 0.5) * picture.height / 62);
		const at = 4 * (y * picture.width + Math.floor((i % 120 + 0.5) * picture.width / 120));
		return dots[at] << 16 | dots[at + 1] << 8 | dots[at + 2];
	}))(picture.getContext("2d").getImageData(0, 0, picture.width, picture.height).data)`), ",")
	for i := columns; i < columns*rows; i++ {
		if cell := want.At(i%columns, i/columns); cell.Glyph == "▄" {
			upper := i/columns*2*columns + i%columns
			require.Equal(b, fmt.Sprint(cell.Bg, cell.Fg), got[upper]+" "+got[upper+columns], "cell %d", i)
		}
	}

	b.press("play")
	b.waitFor(`seek.value > 152`)
	b.do(chromedp.KeyEvent(",,"))
	assert.Contains(b, b.value("play.textContent"), "Play")
}

// BenchmarkSite publishes two rescue matches of three minutes, and opens one of them.
func BenchmarkSite(b *testing.B) {
	dir, tab := b.TempDir(), startBrowser(b)
	run(b, fmt.Sprintf("%s league rescue normal hard --seeds 1 --out %s/results", program, dir))
	for b.Loop() {
		run(b, fmt.Sprintf("cd %s && rm -rf site && %s site results --out site", dir, program))
	}
	pages, err := filepath.Glob(dir + "/site/matches/*.html")
	require.NoError(b, err)
	tab.do(chromedp.Navigate("file://" + pages[0]))
	tab.waitFor(`time.value !== ""`)
	for unit, figure := range map[string]string{
		"ms-to-start": tab.value("performance.now()"),
		"B/replay":    run(b, "cd "+dir+"/site/replays && wc -c < $(ls -S | head -1)"),
	} {
		number, err := strconv.ParseFloat(strings.TrimSpace(figure), 64)
		require.NoError(b, err)
		b.ReportMetric(number, unit)
	}
}
