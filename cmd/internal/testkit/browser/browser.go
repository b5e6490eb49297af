// Package browser tests web pages in Chromium.
package browser

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

const phoneWidth, phoneHeight = 360, 740

// Tab is a tab of Chromium, the size of a phone.
type Tab struct {
	testing.TB
	Ctx context.Context
}

// Start opens a browser for the length of a test, which is skipped if there is none.
func Start(tb testing.TB) Tab {
	tb.Helper()
	chromium := needs.Program(tb, "chromium")
	temp, err := os.MkdirTemp("", "chromium") //nolint:usetesting // TempDir's path is too long for a socket
	require.NoError(tb, err)
	tb.Cleanup(func() {
		gone := func() bool { return os.RemoveAll(temp) == nil } // its children may still be writing
		assert.Eventually(tb, gone, time.Minute, 20*time.Millisecond)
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
	b := Tab{tb, ctx}
	b.Do(chromedp.EmulateViewport(phoneWidth, phoneHeight))
	return b
}

// Do takes steps.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.Ctx, steps...))
}

// Value returns a JavaScript expression as a string.
func (b Tab) Value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.Ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b, err)
	return value
}

// WaitFor waits until a JavaScript condition holds.
func (b Tab) WaitFor(condition string) {
	b.Helper()
	b.Do(chromedp.Poll[chromedp.Void](condition, chromedp.WithPollingInterval(20*time.Millisecond)))
}

// Follow clicks on a link, and checks that the page it leaves fits the phone.
func (b Tab) Follow(link string) {
	b.Helper()
	page := b.Value("location")
	assert.Equal(b, "true", b.Value("document.documentElement.scrollWidth <= innerWidth"), page)
	b.Click(link)
	arrived := chromedp.Evaluate[bool](fmt.Sprintf(`location.href !== %q && document.readyState === "complete"`, page))
	require.Eventually(b, func() bool {
		there, err := chromedp.Run(b.Ctx, arrived) // which fails while the page changes
		return err == nil && there
	}, time.Minute, 20*time.Millisecond, link)
}
