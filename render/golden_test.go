package render_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the golden frames")
	os.Exit(m.Run())
}

func at(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// calmView has two idle boats and nobody to rescue. It sets every rule that
// shows, so that tuning the game changes no picture here.
func calmView() *sim.View {
	return &sim.View{
		Rules: sim.Rules{
			Sea:    sim.SeaRules{Columns: 120, Rows: 30},
			Boat:   sim.BoatRules{Radius: 2, Capacity: 10, Hull: 3},
			Rescue: sim.RescueRules{RoundSeconds: 180, UnloadRange: 2, UnloadSpeed: 4},
		},
		Tick: 1000,
		Ship: sim.Circle{Centre: at(60, 30), Radius: 5},
		Boats: []sim.Boat{
			{Position: at(25, 30), Heading: sim.West, Hull: 3},
			{Position: at(95, 30), Heading: sim.East, Hull: 3},
		},
	}
}

func busyView() *sim.View {
	view := calmView()
	view.Reefs = []sim.Circle{
		{Centre: at(20.3, 11.1), Radius: 4.4},
		{Centre: at(80.2, 50.6), Radius: 3.1},
		{Centre: at(104.7, 14.2), Radius: 2.1},
	}
	for i := range 40 {
		view.Passengers = append(view.Passengers, sim.Passenger{
			ID:       sim.PassengerID(i + 1),
			Position: at(float64(i*37%119)+0.3, float64(i*i*7%59)+0.6),
			Build:    sim.Build(i % 3),
		})
	}
	view.Boats = []sim.Boat{
		{Position: at(32.4, 42.7), Velocity: at(9, -4), Heading: 3, Oars: sim.Ahead, Hull: 3, Aboard: 7, Score: 70},
		{
			Position:  at(85.1, 48.3),
			Heading:   11,
			Oars:      sim.Astern,
			State:     sim.Aground,
			Hull:      1,
			Aboard:    4,
			Delivered: 40,
			Score:     1240,
		},
	}
	view.Events = []sim.Event{
		{Kind: sim.Crashed, Tick: 980, Player: sim.Player2, Position: at(85.1, 48.3), People: 4, Points: -40},
		{Kind: sim.PickedUp, Tick: 990, Position: at(30.9, 43.4), People: 1, Points: 10},
	}
	return view
}

// galeView has four boats, and nearly everything happening at once.
func galeView() *sim.View {
	view := busyView()
	view.Mode = sim.Gale
	view.Rules.Gale = sim.GaleRules{
		RoundSeconds:  90,
		FinaleFactor:  2,
		IcebergRadius: 3.5,
		RaftRadius:    2.5,
		LanternRange:  13,
	}
	view.Boats = append(view.Boats,
		sim.Boat{Position: at(42, 14), Heading: 6, Hull: 2, Aboard: 10, Score: 900, Charge: 1, Captain: true},
		sim.Boat{Position: at(92, 27), Heading: 13, Hull: 3, Score: 1200, Sprinting: true})
	view.Icebergs = []sim.Iceberg{{Circle: sim.Circle{Centre: at(12, 40), Radius: 3.5}}}
	view.Rafts = []sim.Raft{{Circle: sim.Circle{Centre: at(108, 45), Radius: 2.5}, People: 5}}
	view.Current, view.Passengers[20].Captain = at(0, 3), true
	view.Happenings = []sim.Happening{{Kind: sim.Finale, Start: view.Tick + 150}}
	return view
}

func draw(width, height int, view *sim.View, options render.Options) *grid.Grid {
	g := grid.New(width, height)
	render.Draw(g, view, options)
	return g
}

func TestGoldenFrames(t *testing.T) {
	names := [4]string{"Ana", "hard", "Zé", "Bo"}
	var plain, plainGale strings.Builder
	require.NoError(t, render.WriteASCII(&plainGale, galeView()))
	require.NoError(t, render.WriteASCII(&plain, busyView()))
	for name, picture := range map[string]string{
		"plain":        plain.String(),
		"plain-gale":   plainGale.String(),
		"gale-120x31":  withColors(draw(120, 31, galeView(), render.Options{Names: names})),
		"gale-ascii":   draw(80, 24, galeView(), render.Options{Depth: render.NoColor, ASCII: true}).String(),
		"pixel-120x30": withColors(draw(120, 30, busyView(), render.Options{Names: names})),
		"pixel-80x24":  withColors(draw(80, 24, busyView(), render.Options{Names: names, Depth: render.Colors256})),
		"text-120x30":  withColors(draw(120, 30, busyView(), render.Options{Names: names, Style: render.Text})),
		"ascii-80x23": draw(80, 23, busyView(),
			render.Options{Depth: render.NoColor, ASCII: true}).String(),
		"ascii-60x20": draw(60, 20, busyView(),
			render.Options{Names: names, Depth: render.NoColor, ASCII: true}).String(),
	} {
		assertGolden(t, name, picture)
	}
}

func assertGolden(t *testing.T, name, text string) {
	t.Helper()
	path := filepath.Join("..", "testdata", "render", name+".txt")
	if flag.Lookup("update").Value.String() == "true" {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	golden, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, string(golden), text, "%s; if the change is meant, run: go test ./render -update", name)
}

// withColors writes a grid's glyphs, then a letter for the colour of each half
// of each cell, then what the letters mean.
func withColors(g *grid.Grid) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	var text strings.Builder
	text.WriteString(g.String())
	var colors []grid.Color
	width, height := g.Size()
	for y := range 2 * height {
		for x := range width {
			color := pixel(g, x, y)
			if !slices.Contains(colors, color) {
				colors = append(colors, color)
			}
			text.WriteByte(letters[slices.Index(colors, color)])
		}
		text.WriteByte('\n')
	}
	for i, color := range colors {
		fmt.Fprintf(&text, "%q %06x\n", letters[i], color)
	}
	return text.String()
}

// pixel returns the background of the upper half of a cell, or the foreground of the lower.
func pixel(g *grid.Grid, x, y int) grid.Color {
	cell := g.At(x, y/2)
	if y%2 == 0 {
		return cell.Bg
	}
	return cmp.Or(cell.Fg, cell.Bg)
}
