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
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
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
func traffic(tb testing.TB, played *round.Round, look sim.Look, seconds float64) (bytes []int) {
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

	picture := grid.New(120, 30)
	for range sim.Ticks(seconds) / 2 {
		played.Advance(2)
		view := *played.View()
		view.Look = look
		render.Draw(picture, &view, render.Options{})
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
	assert.Less(t, mean(traffic(t, accidents(t), sim.Storm, 10)), float64(goalBytesPerFrame))
}

// BenchmarkBytesPerFrame has four rivals row a whole gale in each look.
func BenchmarkBytesPerFrame(b *testing.B) {
	for _, look := range sim.Looks() {
		b.Run(string(look), func(b *testing.B) {
			var bytes []int
			for b.Loop() {
				bytes = traffic(b, gale(b), look, sim.DefaultRules().Gale.RoundSeconds)
			}
			b.ReportMetric(mean(bytes), "mean-B/frame")
			b.ReportMetric(float64(bytes[len(bytes)*99/100]), "p99-B/frame")
			b.ReportMetric(float64(bytes[len(bytes)-1]), "max-B/frame")
			b.ReportMetric(mean(bytes)/goalBytesPerFrame, "of-5KB")
		})
	}
}

func gale(tb testing.TB) *round.Round {
	tb.Helper()
	const seed = 7
	played, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Mode: sim.Gale, Boats: 4},
		bots.New("rival8", sim.Player1, seed), bots.New("rival8", sim.Player2, seed),
		bots.New("rival9", sim.Player3, seed), bots.New("rival10", sim.Player4, seed))
	require.NoError(tb, err)
	return played
}
