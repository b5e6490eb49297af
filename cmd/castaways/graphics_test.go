//go:build unix

package main

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/cmd/internal/tui/kitty"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// recordRivals returns the replay of a round between four of them.
func recordRivals(tb testing.TB, mode sim.Mode, seed uint64, seconds float64) (file string, loaded *replay.Replay) {
	tb.Helper()
	setup := sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Mode: mode, Boats: sim.MaxBoats}
	setup.Rules.Rescue.RoundSeconds = seconds
	var pilots []round.Pilot
	for player := range sim.Player(setup.Boats) {
		pilots = append(pilots, bots.New(bots.Hard, player, seed))
	}
	played, err := round.New(setup, pilots...)
	require.NoError(tb, err)
	var written bytes.Buffer
	recorder, err := replay.Record(&written, played, []string{"a", "b", "c", "d"})
	require.NoError(tb, err)
	played.Finish()
	require.NoError(tb, recorder.Close())
	file = written.String()
	loaded, err = replay.Load(&written, nil)
	require.NoError(tb, err)
	return file, loaded
}

// showsView reports whether every boat and swimmer is where a view says, in a terminal of 120x31.
func showsView(g *termtest.Gallery, view *sim.View) bool {
	placed := g.Placed()
	if len(placed) == 0 {
		return false
	}
	water, size := placed[0].Area, view.Rules.Sea.Size()
	pixelOf := func(place physics.Vec) image.Point {
		return water.Min.Add(image.Pt(int(place.X/size.X*float64(water.Dx())), int(place.Y/size.Y*float64(water.Dy()))))
	}
	for _, swimmer := range view.Passengers {
		if swimmer.Position.Sub(view.Ship.Centre).Len() < 2*view.Ship.Radius {
			continue // it is drawn aside, clear of the bow and the stern
		}
		at := pixelOf(swimmer.Position)
		if !slices.ContainsFunc(placed, func(p termtest.Placed) bool {
			dot := at.Sub(p.Area.Min).Add(p.From)
			_, _, _, alpha := p.Image.At(dot.X, dot.Y).RGBA()
			return at.In(p.Area) && p.Image.Bounds().Dx() < 6*g.Cell.X && alpha == 0xffff
		}) {
			return false
		}
	}
	picture := g.Compose(120, 31)
	for player, boat := range view.Boats {
		paint := render.Options{}.PlayerColor(sim.Player(player))
		if countColor(picture, pixelOf(boat.Position), 3*g.Cell.X, paint) < 20 {
			return false
		}
	}
	return true
}

// countColor counts the pixels around a point that have nearly a colour.
func countColor(picture *image.RGBA, around image.Point, reach int, color grid.Color) (count int) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 24 }
	r, g, b := color.RGB()
	for p := range grid.Points(image.Rectangle{around, around}.Inset(-reach)) {
		if dot := picture.RGBAAt(p.X, p.Y); near(dot.R, r) && near(dot.G, g) && near(dot.B, b) {
			count++
		}
	}
	return count
}

func TestInGraphicsBoatsAndSwimmersAreWhereTheViewSays(t *testing.T) {
	t.Parallel()
	file, played := recordRivals(t, sim.Calm, 7, 20)
	options := termtest.Options{Height: 31, Version: termtest.Kitty, Home: homeWith(t, "round", file)}
	s := termtest.Start(t, options, "replay", "round")
	s.WaitForImages("the sea", (*termtest.Gallery).Any)
	s.Send(" ")
	var view, before sim.View
	for _, tenths := range []sim.Tick{2, 7} {
		view.CopyTo(&before)
		played.View(played.End()*tenths/10, &view)
		require.NotEmpty(t, view.Passengers)
		s.Send(string(rune('0' + tenths)))
		s.WaitForImages("all to be in place", func(g *termtest.Gallery) bool { return showsView(g, &view) })
	}
	s.Images(func(g *termtest.Gallery) { assert.False(t, showsView(g, &before), "they have moved since") })
	s.Send("q")
	s.AssertRestored()
}

func TestGraphicsNeedBothTheTerminalAndTheStyle(t *testing.T) {
	t.Parallel()
	for style, version := range map[string]string{"graphics": "XTerm(379)", "pixel": termtest.Kitty} {
		s := openSea(t, termtest.Options{Version: version}, "--style", style)
		s.WaitFor("▀", "2:59")
		s.Images(func(g *termtest.Gallery) { assert.Zero(t, g.Uploads) })
		assert.Equal(t, version == termtest.Kitty, strings.Contains(s.Output(), termtest.ImageCommand))
	}
}

func TestAGameWhoseImagesAreRefusedGoesOnInPixels(t *testing.T) {
	t.Parallel()
	s := openSea(t, termtest.Options{Version: termtest.Kitty, RefusesImages: true})
	s.WaitUntil("an upload", func(string) bool { return strings.Contains(s.Output(), "f=100") })
	s.WaitUntil("the pixel sea", func(screen string) bool { return strings.Count(screen, "▀") > 100 })
}

// startGale plays four rivals in a terminal of 120x31 that shows images.
func startGale(b *testing.B, style render.Style) *termtest.Session {
	b.Helper()
	options := termtest.Options{Height: 31, Version: termtest.Kitty, Env: []string{"COLORTERM=truecolor"}}
	return termtest.Start(b, options, "play", "--mode", "gale", "--seed", "5", "--style", string(style),
		"--p1", "rival8", "--p2", "rival8", "--p3", "rival9", "--p4", "rival10")
}

// BenchmarkGraphics plays a gale in graphics and in pixels side by side. The rates count from
// the end of the countdown, and the processor's time from the start, with all the painting.
func BenchmarkGraphics(b *testing.B) {
	const sampleTime, goalBytesPerSecond, goalTimesPixel = 80 * time.Second, 400e3, 3
	for b.Loop() {
		graphics, pixel := startGale(b, render.Graphics), startGale(b, render.Pixel)
		graphics.WaitFor("1:29")
		before := len(graphics.Output())
		time.Sleep(sampleTime)
		sent := graphics.Output()[before:]
		graphics.Images(func(g *termtest.Gallery) { b.ReportMetric(float64(g.Uploads), "uploads") })
		graphics.Send(termtest.CtrlC)
		pixel.Send(termtest.CtrlC)
		rate, times := float64(len(sent))/sampleTime.Seconds(), graphics.CPUTime().Seconds()/pixel.CPUTime().Seconds()
		b.ReportMetric(float64(framesIn(sent))/sampleTime.Seconds(), "frames/s")
		b.ReportMetric(rate/1000, "KB/s")
		b.ReportMetric(graphics.CPUTime().Seconds(), "cpu-s")
		b.ReportMetric(times, "x-pixel-cpu")
		b.ReportMetric(max(rate/goalBytesPerSecond, times/goalTimesPixel), "of-goal")
	}
}

// BenchmarkFirstPicture times the start, and a resize, until a terminal shows every boat and swimmer.
func BenchmarkFirstPicture(b *testing.B) {
	file, played := recordRivals(b, sim.Gale, 5, 20)
	var view sim.View
	played.View(0, &view)
	var start, resize time.Duration
	for b.Loop() {
		began := time.Now()
		options := termtest.Options{Height: 31, Version: termtest.Kitty, Home: homeWith(b, "round", file)}
		s := termtest.Start(b, options, "replay", "round")
		s.WaitFor("0:00")
		s.Send(" 0")
		s.WaitForImages("the picture", func(g *termtest.Gallery) bool { return showsView(g, &view) })
		start += time.Since(began)

		began = time.Now()
		s.Resize(110, 29)
		s.WaitForImages("the new picture", func(g *termtest.Gallery) bool {
			return g.Any() && g.Placed()[0].Area.Dx() <= 110*g.Cell.X && showsView(g, &view)
		})
		resize += time.Since(began)
		s.Send("q")
	}
	b.ReportMetric(start.Seconds()/float64(b.N), "start-s")
	b.ReportMetric(resize.Seconds()/float64(b.N), "resize-s")
	b.ReportMetric(max(start, resize).Seconds()/float64(b.N), "of-goal")
}

// BenchmarkImagesHeld shows a gale of three minutes for each iteration, so that -benchtime 20x is
// an hour. It takes a picture a second, in a 4K window that changes its size in every third round.
func BenchmarkImagesHeld(b *testing.B) {
	cell := image.Pt(16, 32)
	window := termtest.NewLoneWindow(b, termtest.Options{Width: 240, Height: 67, Cell: cell})
	stage := kitty.NewStage(kitty.Options{
		Cache: new(kitty.Cache), Go: func(paint func()) { paint() },
		Wake: func() {}, Fail: func() { b.Error("the images were given up") },
	})
	var renderer render.Renderer
	var mostImages, mostPixels int
	for rounds := 0; b.Loop(); rounds++ {
		if rounds%3 == 0 {
			window.Receive(stage.Clear())
		}
		_, played := recordRivals(b, sim.Gale, uint64(rounds), 180)
		for view := range played.Views(sim.TicksPerSecond + 1) {
			g := grid.New(240-rounds/3, 67)
			renderer.Draw(g, view, render.Options{Cell: cell})
			uploads, moves := stage.Show(g.Layout(), cell)
			window.Receive(append(uploads, moves...))
			window.Images(func(g *termtest.Gallery) {
				images, pixels := g.Held()
				mostImages, mostPixels = max(mostImages, images), max(mostPixels, pixels)
			})
		}
	}
	b.ReportMetric(float64(mostImages), "images")
	b.ReportMetric(4*float64(mostPixels)/1e6, "MB")
	b.ReportMetric(float64(mostPixels)/kitty.MaxPixels, "of-goal")
}
