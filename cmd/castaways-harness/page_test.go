package main

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/testkit/browser"
)

func TestAReportCanBeReadOnAPhoneInTheDarkAndOnPaper(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	open := func(name, flags string) {
		page := filepath.Join(t.TempDir(), "report.html")
		harness(t, "stats --seed 1 --duration 3s --report "+page+" "+flags)
		b.Do(chromedp.Navigate("file://" + page))
		b.CheckReadable(name)
	}
	open("one-sea", "")
	open("sweeps", "--seeds=2 --sweep=sea.reefs=0,6 --sweep=passengers.speed_spread=0.125,0.25 "+
		"--sweep=passengers.heavy_mass=1.5,2.25,3 --sweep=passengers.speed=2.5")

	distinct := func(part string) string {
		return b.Value(`new Set([...document.querySelector(".legend").children].map(entry => ` + part + `)).size`)
	}
	assert.Equal(t, "6", distinct(`entry.innerText`), "names")
	assert.Equal(t, "6", distinct(`getComputedStyle(entry.querySelector("path")).strokeDasharray`), "strokes")
}
