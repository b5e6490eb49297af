//go:build unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/testkit/browser"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

func TestAStudentGoesFromTheStandingsToAReplayInChromium(t *testing.T) {
	t.Parallel()
	b, dir := browser.Start(t), t.TempDir()
	const name = `<img src=x onerror=console.error(1)> & a name so long that no phone has room for it`
	run(t, fmt.Sprintf(`cp %[2]scrashes.sh '%[1]s/%[3]s' && cd %[1]s &&
		echo 'rescue.duration = 12' > short.toml &&
		%[4]s league rescue easy hard './%[3]s' --map short.toml --seeds 1 --out results --no-sandbox %[5]s &&
		%[4]s site results --out site && %[4]s replay results/matches/*easy-vs-hard.replay --export alone.html`,
		dir, players, name, program, patient))
	console := chromedp.Console(b.Ctx)
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()

	for _, root := range []string{"file://" + dir, server.URL} {
		b.Do(chromedp.Navigate(root + "/site/index.html"))
		b.Follow(`//table[@id="standings"]//a[contains(., "onerror")]`)
		assert.Equal(t, name, b.Value(`document.querySelector("h1").textContent`))
		assert.Contains(t, b.Value("document.body.innerText"), "out of oars")
		b.Follow(`//h3/a[. = "easy"]`)
		b.Follow(`//h3[a = "hard"]/following-sibling::ul[1]//li[contains(., "seat` + "\u00a0" + `1")]//a[. = "Watch"]`)
		b.WaitFor(`document.getElementById("seek").value > 2`)
		assert.Equal(t, "true", b.Value(`document.documentElement.scrollWidth <= innerWidth`))
		assert.Equal(t, "true", b.Value(`[...document.querySelectorAll("[src], [href]")].every(
			e => (e.src ?? e.href).startsWith("`+root+`") || e.href === "data:,")`), "nothing comes from elsewhere")
	}
	replays, err := filepath.Glob(dir + "/results/matches/*easy-vs-hard.replay")
	require.NoError(t, err)
	checkControls(b, replays[0])

	b.Do(chromedp.Navigate("file://" + dir + "/alone.html"))
	b.WaitFor(`document.getElementById("seek").value > 2`)

	b.Value(`console.log("the end")`)
	for message, err := range console {
		require.NoError(t, err)
		require.Equal(t, "the end", message.Text, "the first message on the console")
		break
	}
}

// checkControls pauses, seeks and steps, and compares the canvas with what the terminal would show.
func checkControls(b browser.Tab, replay string) {
	b.Helper()
	shown, _, err := catalog().Refereed[0].Game.Open(b.Ctx, replay)
	require.NoError(b, err)
	b.Press("forward") // which pauses, even if the film has ended
	b.Value(`(seek.value = 150, seek.dispatchEvent(new Event("input")))`)
	b.Press("forward", "forward", "back")
	assert.Equal(b, "151 0:10 / 0:12", b.Value(`seek.value + " " + time.value`))

	const columns, rows, framesPerPicture = 120, 31, 2
	want := grid.New(columns, rows)
	shown.Draw(
		want,
		film.Shot{Frame: 151 * framesPerPicture, Abilities: tui.Abilities{Unicode: true, Colors: 1 << 24}},
	)
	got := strings.Split(b.Value(`((dots) => Array.from({length: 120 * 62}, (_, i) => {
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

	b.Press("play")
	b.WaitFor(`seek.value > 152`)
	b.Do(chromedp.KeyEvent(",,"))
	assert.Contains(b, b.Value("play.innerText"), "Play")
}

// BenchmarkSite publishes two rescue matches of three minutes, and opens one of them.
func BenchmarkSite(b *testing.B) {
	dir, tab := b.TempDir(), browser.Start(b)
	run(b, fmt.Sprintf("%s league rescue normal hard --seeds 1 --out %s/results", program, dir))
	for b.Loop() {
		run(b, fmt.Sprintf("cd %s && rm -rf site && %s site results --out site", dir, program))
	}
	pages, err := filepath.Glob(dir + "/site/matches/*.html")
	require.NoError(b, err)
	tab.Do(chromedp.Navigate("file://" + pages[0]))
	tab.WaitFor(`time.value !== ""`)
	for unit, figure := range map[string]string{
		"ms-to-start": tab.Value("performance.now()"),
		"B/replay":    run(b, "cd "+dir+"/site/replays && wc -c < $(ls -S | head -1)"),
	} {
		number, err := strconv.ParseFloat(strings.TrimSpace(figure), 64)
		require.NoError(b, err)
		b.ReportMetric(number, unit)
	}
}
