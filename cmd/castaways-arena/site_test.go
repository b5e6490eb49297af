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

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/browser"
)

func TestAStudentGoesFromTheStandingsToAReplayInChromium(t *testing.T) {
	t.Parallel()
	b, dir := browser.Start(t), t.TempDir()
	const name = `<img src=x onerror=console.error(1)> & a name so long that no phone has room for it`
	run(t, fmt.Sprintf(`cp %[2]scrashes.sh '%[1]s/%[3]s' && cd %[1]s &&
		echo 'rescue.duration = 4' > short.toml &&
		%[4]s league rescue easy hard './%[3]s' --map short.toml --seeds 1 --out results \
			--no-sandbox %[5]s &&
		%[4]s site results --out site &&
		%[4]s replay results/matches/*easy-vs-hard.replay --export alone.html --to 2s &&
		%[4]s league race easy hard --seeds 1 --out races && %[4]s site races --out race`,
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
	assert.Contains(t, b.Value(`performance.getEntriesByType("resource").map(file => file.name)`), "/site/sprites/")
	b.Press("forward") // which pauses
	b.Do(chromedp.KeyEvent(kb.End))
	b.WaitFor(`time.value === "0:04 / 0:04"`)
	assert.Regexp(t, `^1\s+easy\s+\d+\s+2\s+hard\s+\d+$`, b.Value("scores.innerText"))
	b.CheckReadable("match")
	b.Follow(`//a[. = "hard"]`)
	b.CheckReadable("player")
	b.Follow(`//nav/a`)
	b.CheckReadable("standings")

	// A class is too large for its cross-table to fit on paper.
	b.Value(`[...document.querySelectorAll("#cross-table tr")].map(row =>
		row.append(...Array.from({length: 40}, () => row.children[2].cloneNode(true))))`)
	b.CheckReadable("class")

	b.Do(chromedp.Navigate(server.URL + "/race/index.html"))
	b.Follow(`//table[@id="standings"]//a[. = "hard"]`)
	assert.Regexp(t, `won\s+\d+ moves, .*\sagainst \d+ moves`, b.Value("document.body.innerText"))
	b.CheckReadable("driver")
	b.Follow(`//a[. = "Watch"]`)
	b.WaitFor(`/^move [1-9]\d*\/\d+$/.test(time.value)`)
	b.CheckReadable("race")

	b.Do(chromedp.Navigate("file://" + dir + "/alone.html"))
	b.WaitFor(`document.getElementById("seek").value > 2`)

	b.Value(`console.log("the end")`)
	for message, err := range console {
		require.NoError(t, err)
		require.Equal(t, "the end", message.Text, "the first message on the console")
		break
	}
}

// BenchmarkSite publishes gales of four that last three minutes, on two seas, and opens one. A replay's
// bytes are its script and every sprite that the other does not use, even if a third would.
func BenchmarkSite(b *testing.B) {
	dir, tab := b.TempDir(), browser.Start(b)
	run(b, fmt.Sprintf(`cd %s && echo 'gale.duration = 180' > gale.toml &&
		%[2]s league rescue normal hard --seeds 1 --out results && seed=1 && for replay in results/matches/*.replay; do
			%[2]s match rescue hard hard normal normal --mode gale --map gale.toml \
				--seed $((seed += 1)) --record $replay
		done`, dir, program))
	for b.Loop() {
		run(b, fmt.Sprintf("cd %s && rm -rf site && %s site results --out site", dir, program))
	}
	pages, err := filepath.Glob(dir + "/site/matches/*.html")
	require.NoError(b, err)
	_, err = chromedp.Call(tab.Ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `setInterval(() => globalThis.time?.value && (globalThis.started ??= performance.now()), 10)`,
	})
	require.NoError(b, err)
	tab.Do(chromedp.Navigate("file://" + pages[0]))
	tab.WaitFor(`globalThis.started && time.value.endsWith("/ 3:00") && scores.children.length === 4`)
	const sprites = `grep -oh 'sprites/[0-9a-f]*.png'`
	size := func(files string) string {
		return run(b, "cd "+dir+"/site && set -- $(ls -S replays/*) && cat "+files+" | wc -c")
	}
	for unit, figure := range map[string]string{
		"ms-to-start": tab.Value("started"),
		"pictures/s":  tab.Value("castawaysReel.perSecond"),
		"B/script":    size("$1"),
		"B/replay":    size(`$1 $(` + sprites + ` $1 | grep -vF "$(` + sprites + ` $2)" | sort -u)`),
		"B-sprites":   size("sprites/*"),
	} {
		number, err := strconv.ParseFloat(strings.TrimSpace(figure), 64)
		require.NoError(b, err)
		b.ReportMetric(number, unit)
	}
}
