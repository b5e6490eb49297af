package replays_test

import (
	"io"
	"slices"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const goalBytesPerFrame = 5000

// meter is a terminal of 120x30 that only counts what it is sent.
type meter struct{ bytes int }

func (m *meter) Write(p []byte) (int, error) { m.bytes += len(p); return len(p), nil }
func (*meter) Read([]byte) (int, error)      { return 0, io.EOF }
func (*meter) Start() error                  { return nil }
func (*meter) Stop() error                   { return nil }
func (*meter) Drain() error                  { return nil }
func (*meter) Close() error                  { return nil }
func (*meter) NotifyResize(func())           {}
func (*meter) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 120, Height: 30}, nil
}

// traffic returns the bytes that tcell sends for each frame but the first, in
// 24-bit colour, which costs the most. They are sorted.
func traffic(tb testing.TB, seconds float64) (bytes []int) {
	tb.Helper()
	tb.Setenv("TERM", "xterm-256color")
	tb.Setenv("COLORTERM", "truecolor")
	tb.Setenv("LC_ALL", "C.UTF-8")
	tb.Setenv("NO_COLOR", "")
	var link meter
	screen, err := tcell.NewTerminfoScreenFromTty(&link)
	require.NoError(tb, err)
	require.NoError(tb, screen.Init())
	defer screen.Fini()
	require.Equal(tb, 1<<24, screen.Colors())

	played := accidents(tb)
	picture := grid.New(120, 30)
	for range sim.Ticks(seconds) / 2 {
		played.Advance(2)
		render.Draw(picture, played.View(), render.Options{})
		for i := range 120 * 30 {
			cell := picture.At(i%120, i/120)
			style := tcell.StyleDefault.Background(tcell.NewHexColor(int32(cell.Bg))).Bold(cell.Bold)
			if cell.Fg != grid.Default {
				style = style.Foreground(tcell.NewHexColor(int32(cell.Fg)))
			}
			screen.Put(i%120, i/120, cell.Glyph, style)
		}
		link.bytes = 0
		screen.Show()
		bytes = append(bytes, link.bytes)
	}
	return slices.Sorted(slices.Values(bytes[1:]))
}

func mean(numbers []int) (mean float64) {
	for _, n := range numbers {
		mean += float64(n) / float64(len(numbers))
	}
	return mean
}

func TestAFrameOfPixelsTakesFewBytes(t *testing.T) {
	assert.Less(t, mean(traffic(t, 10)), float64(goalBytesPerFrame))
}

func BenchmarkBytesPerFrame(b *testing.B) {
	var bytes []int
	for b.Loop() {
		bytes = traffic(b, sim.DefaultRules().Rescue.RoundSeconds)
	}
	b.ReportMetric(mean(bytes), "mean-B/frame")
	b.ReportMetric(float64(bytes[len(bytes)*99/100]), "p99-B/frame")
	b.ReportMetric(float64(bytes[len(bytes)-1]), "max-B/frame")
	b.ReportMetric(mean(bytes)/goalBytesPerFrame, "of-5KB")
}
