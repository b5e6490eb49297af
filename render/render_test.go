package render_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// eachLook runs a test in the main looks, at the sizes of common windows.
func eachLook(t *testing.T, test func(t *testing.T, picture func(*sim.View) *grid.Grid)) {
	t.Helper()
	for name, options := range map[string]render.Options{
		"pixel": {},
		"text":  {Style: render.Text},
		"eight": {Depth: render.Colors8},
		"ascii": {Depth: render.NoColor, ASCII: true},
	} {
		for _, size := range [][2]int{{60, 20}, {80, 23}, {120, 30}, {210, 55}} {
			t.Run(fmt.Sprint(name, size), func(t *testing.T) {
				var renderer render.Renderer
				test(t, func(view *sim.View) *grid.Grid {
					g := grid.New(size[0], size[1])
					renderer.Draw(g, view, options)
					return g
				})
			})
		}
	}
}

// locate returns the cell nearest to a place, in a picture of the grid's size.
func locate(g *grid.Grid, view *sim.View, place physics.Vec) (column, row int) {
	var renderer render.Renderer
	renderer.Draw(grid.New(g.Size()), view, render.Options{})
	last := view.Rules.Sea.Size().Sub(at(0.01, 0.01)) // the far edges are off the sea
	return renderer.Locate(at(min(place.X, last.X), min(place.Y, last.Y)))
}

// changed lists the cells below the status row in which two pictures differ.
func changed(a, b *grid.Grid) (cells []physics.Vec) {
	_, height := a.Size()
	for y := 1; y < height; y++ {
		before, after := a.Row(y), b.Row(y)
		for x := range before {
			if before[x] != after[x] {
				cells = append(cells, at(float64(x), float64(y)))
			}
		}
	}
	return cells
}

func anyView(t *rapid.T) *sim.View {
	view := calmView()
	number := func(name string, low, high int) int { return rapid.IntRange(low, high).Draw(t, name) }
	view.Rules.Sea = sim.SeaRules{Columns: number("columns", 10, 300), Rows: number("rows", 5, 100)}
	view.Rules.Boat = sim.BoatRules{
		Radius:   float64(number("radius", 1, 10)) / 2,
		Capacity: number("capacity", 1, 100),
		Hull:     number("hull", 1, 9),
	}
	size := view.Rules.Sea.Size()
	place := func() physics.Vec {
		return at(rapid.Float64Range(0, size.X).Draw(t, "x"), rapid.Float64Range(0, size.Y).Draw(t, "y"))
	}
	view.Tick = sim.Tick(number("tick", 0, 20000))
	view.Ship = sim.Circle{Centre: size.Scale(0.5), Radius: float64(number("ship", 0, 20))}
	for range number("reefs", 0, 3) {
		view.Reefs = append(view.Reefs, sim.Circle{Centre: place(), Radius: float64(number("reef", 1, 40)) / 2})
	}
	for id := range number("passengers", 0, 8) {
		view.Passengers = append(view.Passengers, sim.Passenger{
			ID: sim.PassengerID(id), Position: place(), Build: sim.Build(id % 3), Spilled: id == 5,
		})
	}
	view.Mode, view.Rules.Gale = rapid.SampledFrom(sim.Modes()).Draw(t, "mode"), galeView().Rules.Gale
	view.Look = rapid.SampledFrom(append(sim.Looks(), "", "unknown")).Draw(t, "look")
	view.Goal, view.Current = number("goal", 0, 1)*40, place().Sub(place()).Scale(0.1)
	for range number("happenings", 0, 2) {
		view.Happenings = append(view.Happenings, sim.Happening{
			Kind:  rapid.SampledFrom(sim.HappeningKinds()).Draw(t, "happening"),
			Start: view.Tick + sim.Tick(number("start", -300, 300)), Position: place(), Velocity: view.Current,
		})
		view.Icebergs = append(view.Icebergs, sim.Iceberg{Circle: sim.Circle{Centre: place(), Radius: 4}})
		view.Rafts = append(view.Rafts, sim.Raft{Circle: sim.Circle{Centre: place(), Radius: 1}, People: 100})
	}
	view.Boats = make([]sim.Boat, number("boats", 0, sim.MaxBoats))
	for player := range view.Boats {
		view.Boats[player] = sim.Boat{
			Charge: float64(player % 2), Captain: player == 1, Sprinting: player == 2, Anchored: player == 3,
			Position: place(), Velocity: place().Sub(place()), Heading: sim.Heading(number("heading", 0, 15)),
			Oars: sim.Oars(number("oars", -1, 1)), State: sim.BoatState(number("state", 0, 3)), Safe: player == 0,
			Hull: number("left", 0, 9), Aboard: number("aboard", 0, 100), Score: number("score", -100, 1e7),
		}
		view.Events = append(view.Events, sim.Event{
			Kind:     sim.EventKind(number("kind", 0, int(sim.Eliminated))),
			Tick:     view.Tick - sim.Tick(number("age", 0, 119)),
			Player:   sim.Player(player),
			Position: place(),
			Points:   number("points", -1e5, 1000),
		})
	}
	return view
}

func anyOptions(t *rapid.T) render.Options {
	return render.Options{
		Style:   rapid.SampledFrom(render.Styles()).Draw(t, "style"),
		Palette: rapid.SampledFrom(render.Palettes()).Draw(t, "palette"),
		Depth:   render.DepthOf(rapid.SampledFrom([]int{0, 8, 16, 256, 1 << 24}).Draw(t, "colours")),
		ASCII:   rapid.Bool().Draw(t, "ascii"),
	}
}

func TestAnyViewFillsAnyWindowWithWhatTheTerminalCanShow(t *testing.T) {
	var renderer render.Renderer
	rapid.Check(t, func(t *rapid.T) {
		view, options := anyView(t), anyOptions(t)
		width, height := rapid.IntRange(0, 150).Draw(t, "width"), rapid.IntRange(0, 50).Draw(t, "height")
		g := grid.New(width, height)
		renderer.Draw(g, view, options)
		g.Fill(0, 0, width, height, grid.Cell{Glyph: "stale"})
		renderer.Draw(g, view, options)
		require.Equal(t, draw(width, height, view, options), g, "a renderer that has drawn other seas")
		for i := range width * height {
			cell := g.At(i%width, i/width)
			colored := cell.Fg != grid.Default || cell.Bg != grid.Default
			if len([]rune(cell.Glyph)) != 1 || options.ASCII && len(cell.Glyph) > 1 ||
				colored == (options.Depth == render.NoColor) {
				t.Fatalf("cell %d, %d is %+v", i%width, i/width, cell)
			}
		}
	})
}

func TestNothingButABoatHidesAPassenger(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		view := busyView()
		view.Passengers = nil
		empty := picture(view)
		// Corners, and the places of a wake, open water, a reef and the ship.
		for _, place := range []physics.Vec{
			at(0, 0), at(120, 0), at(0, 60), at(120, 60), at(24, 46), at(60, 41), at(20, 11), at(60, 34),
		} {
			view.Passengers = []sim.Passenger{{Position: place}}
			column, row := locate(empty, view, place)
			cells := changed(empty, picture(view))
			require.NotEmpty(t, cells, place)
			for _, cell := range cells {
				assert.Less(t, cell.Sub(at(float64(column), float64(row))).Len(), 3.0, place)
			}
		}
	})
}

func TestPassengersWhoShareACellAreAllShownInText(t *testing.T) {
	view := calmView()
	for i := range 6 {
		view.Passengers = append(view.Passengers, sim.Passenger{Position: at(10+float64(i%2), 9.6+float64(i/2))})
	}
	picture := draw(60, 20, view, render.Options{Style: render.Text}).String()
	assert.Equal(t, 6+1, strings.Count(picture, "@"), "one is in the legend")
}

func TestASwimmerDoesNotHideTheCaptainWhereThereIsNoOpenWater(t *testing.T) {
	view, place := calmView(), at(20, 10)
	view.Reefs = []sim.Circle{{Centre: place, Radius: 8}}
	view.Passengers = []sim.Passenger{{Position: place, Captain: true}, {Position: place}}
	assert.Contains(t, draw(120, 31, view, render.Options{Style: render.Text}).String(), "C@")
}

func TestEachHeadingPointsItsOwnWay(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		view := calmView()
		view.Boats[0] = view.Boats[1] // far away in the east
		without := picture(view)
		view.Boats[0].Position = at(30, 30)
		column, row := locate(without, view, at(30, 30))
		pictures := map[string]bool{}
		for heading := range sim.Heading(sim.Headings) {
			view.Boats[0].Heading = heading
			with := picture(view)
			var farthest physics.Vec
			for _, cell := range changed(without, with) {
				offset := at(cell.X-float64(column), 2*(cell.Y-float64(row)))
				if inWest := offset.X < float64(column); inWest && offset.Len() > farthest.Len() {
					farthest = offset
				}
			}
			assert.Greater(t, farthest.Unit().Dot(heading.Vec()), math.Cos(math.Pi/8), "heading %d", heading)
			pictures[with.String()] = true
		}
		assert.Len(t, pictures, sim.Headings)
	})
}

func TestABowShowsEvenInACorner(t *testing.T) {
	for place, headings := range map[physics.Vec][2]sim.Heading{
		at(2, 2): {sim.North, sim.West}, at(118, 58): {sim.South, sim.East},
	} {
		for _, heading := range headings {
			view := calmView()
			view.Boats[0].Position, view.Boats[0].Heading, view.Boats[1].State = place, heading, sim.Sunk
			picture := draw(60, 20, view, render.Options{Style: render.Text}).String()
			assert.Regexp(t, "[↑→↓←]", picture, heading)
		}
	}
}

func TestAPixelBoatShowsItsWhiteBowAtAnyEdgeAndInACrowd(t *testing.T) {
	whitePixels := func(view *sim.View) (count int) {
		g := draw(80, 24, view, render.Options{})
		for i := range 80 * 46 {
			if pixel(g, i%80, 2+i/80) == 0xffffff {
				count++
			}
		}
		return count
	}
	for player := range 2 {
		for heading := range sim.Heading(sim.Headings) {
			view := calmView()
			view.Boats[1-player].State = sim.Sunk
			boat := &view.Boats[player]
			boat.Heading = heading
			inTheOpen := whitePixels(view)
			require.Positive(t, inTheOpen)
			for _, corner := range []physics.Vec{at(2, 2), at(118, 58)} {
				boat.Position = corner
				assert.GreaterOrEqual(t, whitePixels(view), (inTheOpen+1)/2, "heading %d at %v", heading, corner)
			}
		}
	}
	view := calmView()
	alone := whitePixels(view)
	view.Passengers = []sim.Passenger{{Position: view.Boats[0].Position.Add(at(-4.5, 1.5))}}
	assert.Equal(t, alone, whitePixels(view), "a swimmer's head goes under the bow")
}

func TestTheSeaSaysWhatMatters(t *testing.T) {
	blow := func(kind sim.EventKind) func(*sim.View) {
		return func(v *sim.View) {
			v.Events = []sim.Event{{Kind: kind, Tick: v.Tick - 5, Position: v.Boats[0].Position, Points: -30}}
		}
	}
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		calm := seaOf(picture(calmView()))
		for words, change := range map[string]func(*sim.View){
			"DROP ANCHOR": func(v *sim.View) {
				v.Mode, v.Boats[0] = sim.Survival, sim.Boat{Position: at(52, 30), Aboard: 1}
			},
			"RAISE ANCHOR": func(v *sim.View) { v.Boats[0].Anchored = true },
			"CAPTAIN":      func(v *sim.View) { v.Boats[0].Captain = true },
			"UNLOAD HERE":  func(v *sim.View) { v.Boats[1].Aboard = 1 },
			"FULL":         func(v *sim.View) { v.Boats[0].Aboard = 10 },
			"AGROUND":      func(v *sim.View) { v.Boats[0].State = sim.Aground },
			"SUNK":         func(v *sim.View) { v.Boats[1].State = sim.Sunk },
			"SLOW DOWN": func(v *sim.View) {
				v.Boats[0] = sim.Boat{Position: at(52, 30), Velocity: at(0, 5), Aboard: 1}
			},
			"+10": func(v *sim.View) {
				v.Events = []sim.Event{{Kind: sim.PickedUp, Tick: v.Tick, Points: 10}}
			},
			"+20": func(v *sim.View) {
				v.Events = []sim.Event{{Kind: sim.Delivered, Tick: v.Tick, Points: 20}}
			},
			"CRASH -30":  blow(sim.Crashed),
			"RAMMED -30": blow(sim.Rammed),
			"SUNK -30":   blow(sim.Wrecked),
		} {
			assert.NotContains(t, calm, words)
			view := calmView()
			change(view)
			assert.Contains(t, seaOf(picture(view)), words)
		}
	})
}

func TestEveryEventShowsAndIsOverBeforeItLeavesTheView(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		calm := picture(calmView())
		for kind := range sim.Eliminated + 1 {
			if kind == sim.Sprinted {
				continue // the boat shows it
			}
			view := calmView()
			view.Events = []sim.Event{{Kind: kind, Tick: view.Tick - 10, Position: at(25, 30)}}
			assert.NotEmpty(t, changed(calm, picture(view)), kind)
			view.Events[0].Tick = view.Tick - sim.EventTicks + 1
			assert.Empty(t, changed(calm, picture(view)), kind)
		}
	})
}

func TestASafeBoatBlinks(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		view, blinks := calmView(), 0
		for view.Tick = range sim.Tick(16) {
			view.Boats[0].Safe = false
			exposed := picture(view)
			view.Boats[0].Safe = true
			blinks += min(len(changed(exposed, picture(view))), 1)
		}
		assert.Equal(t, 8, blinks)
	})
}

func TestARendererLocatesPlacesOnTheSeaAndOffIt(t *testing.T) {
	var renderer render.Renderer
	g := grid.New(120, 31)
	renderer.Draw(g, calmView(), render.Options{})
	for place, want := range map[physics.Vec]image.Point{at(33.3, 47.1): {33, 24}, at(-0.5, -4.5): {-1, -2}} {
		assert.Equal(t, want, image.Pt(renderer.Locate(place)))
	}
}

func TestARendererFollowsAChangeOfRules(t *testing.T) {
	var renderer render.Renderer
	g, view := grid.New(120, 31), calmView()
	renderer.Draw(g, view, render.Options{})
	view.Rules.Rescue.UnloadRange = 9
	renderer.Draw(g, view, render.Options{})
	assert.Empty(t, changed(draw(120, 31, view, render.Options{}), g))
}

func TestAnEmptyViewAndAnEventOfNobodysAreDrawn(t *testing.T) {
	for _, view := range []*sim.View{{}, busyView()} {
		before := draw(60, 20, view, render.Options{})
		view.Events = append(view.Events, sim.Event{Kind: sim.FullLoad, Tick: view.Tick, Player: -1})
		assert.Empty(t, changed(before, draw(60, 20, view, render.Options{})))
	}
}

func TestABackdropIsAllSea(t *testing.T) {
	view, g := busyView(), grid.New(120, 30)
	view.Boats, view.Events = nil, nil
	new(render.Renderer).DrawSea(g, view, render.Options{Style: render.Text})
	assert.Equal(t, "@", g.At(0, 0).Glyph)
	assert.NotContains(t, g.String(), ":")

	new(render.Renderer).DrawSea(g, busyView(), render.Options{})
	assert.NotRegexp(t, `UNLOAD|CRASH|\+10`, g.String())
}

func TestDrawingAllocatesNothing(t *testing.T) {
	g, fog, crew := grid.New(120, 30), galeView(), galeView()
	fog.Happenings = []sim.Happening{{Kind: sim.FogFalls, End: 2 * fog.Tick}}
	crew.Goal, crew.Look, crew.Happenings[0].Start = 50, sim.Oil, 0
	for _, view := range []*sim.View{busyView(), galeView(), fog, crew} {
		for _, style := range render.Styles() {
			var renderer render.Renderer
			options := render.Options{Style: style, Names: [4]string{"Ana", "Zoë"}, Ghost: &sim.Boat{}}
			assert.Zero(t, testing.AllocsPerRun(3, func() { render.Draw(g, view, options) }), style)
			assert.Zero(t, testing.AllocsPerRun(3, func() { renderer.Draw(g, view, options) }), style)
		}
	}
}

// BenchmarkDraw draws every other tick of a round between good rivals. It also
// counts the cells that change, which is what a terminal is sent.
func BenchmarkDraw(b *testing.B) {
	for _, setup := range []sim.Setup{
		{Mode: sim.Calm, Boats: 2}, {Mode: sim.Gale, Boats: 2}, {Mode: sim.Gale, Boats: 4},
	} {
		b.Run(fmt.Sprint(setup.Mode, setup.Boats), func(b *testing.B) {
			views, g, before := playRound(b, setup), grid.New(120, 31), grid.New(120, 31)
			var renderer render.Renderer
			cells := 0
			for _, view := range views {
				renderer.Draw(g, view, render.Options{})
				cells += len(changed(before, g))
				before.Paste(0, 0, g)
			}
			for frame := 0; b.Loop(); frame++ {
				renderer.Draw(g, views[frame%len(views)], render.Options{})
			}
			b.ReportMetric(float64(cells)/float64(len(views)), "changed-cells/frame")
		})
	}
}

// playRound returns the view of every other tick.
func playRound(tb testing.TB, setup sim.Setup) (views []*sim.View) {
	tb.Helper()
	setup.Rules, setup.Seed = sim.DefaultRules(), 7
	world, err := sim.Start(setup)
	require.NoError(tb, err)
	var rivals []*bots.Bot
	for player := range sim.Player(setup.Boats) {
		rivals = append(rivals, bots.New("rival8", player, setup.Seed))
	}
	for {
		view := new(sim.View)
		if world.View(view); view.Over() {
			return views
		}
		if view.Tick%2 == 0 {
			views = append(views, view)
		}
		var commands sim.Commands
		for player, rival := range rivals {
			commands[player] = rival.Command(view)
		}
		world.Step(commands)
	}
}
