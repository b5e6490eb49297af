package render_test

import (
	"fmt"
	"maps"
	"math"
	"regexp"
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

func seaOf(g *grid.Grid) string { return strings.SplitN(g.String(), "\n", 2)[1] }

func TestTheSeaAloneShowsLoadDamageReadinessAndOwner(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		for heading := range sim.Heading(sim.Headings / 4) {
			view := calmView()
			view.Mode, view.Boats[0].Heading, view.Boats[0].Delivered = sim.Gale, heading, 1
			before := picture(view)
			assertShows := func(name string) {
				after := picture(view)
				assert.NotEmpty(t, changed(before, after), name)
				before = after
			}
			for name, change := range map[string]func(*sim.Boat){
				"a first passenger": func(b *sim.Boat) { b.Aboard = max(b.Aboard, 1) },
				"the fifth key":     func(b *sim.Boat) { b.Charge = 1 },
				"a hole":            func(b *sim.Boat) { b.Hull-- },
				"a second hole":     func(b *sim.Boat) { b.Hull-- },
				"a sprint":          func(b *sim.Boat) { b.Sprinting = true },
			} {
				change(&view.Boats[0])
				assertShows(name)
			}
			view.Boats[0].Aboard = 6
			assertShows("a half load")
		}
		// Without looking at any colour.
		before := seaOf(picture(galeView()))
		for other := range 3 {
			view := galeView()
			view.Boats[3], view.Boats[other] = view.Boats[other], view.Boats[3]
			assert.NotEqual(t, before, seaOf(picture(view)))
		}
	})
}

func TestAHullTouchesAReefOnlyWhenTheBoatDoes(t *testing.T) {
	reef := sim.Circle{Centre: at(30, 30), Radius: 4}
	for _, size := range [][2]int{{80, 24}, {120, 31}, {200, 55}} {
		scale := at(float64(size[0])/120, float64(size[1]-1)*2/60)
		// drawnGap is in pixels, from the reef to the middle of the nearest pixel of the hull.
		drawnGap := func(heading, side sim.Heading, gap float64) float64 {
			view := calmView()
			view.Reefs = []sim.Circle{reef}
			// Another boat presses it towards the reef.
			view.Boats[1].Position = reef.Centre.Add(side.Vec().Scale(reef.Radius + 6 + gap))
			view.Boats[0].Position = reef.Centre.Add(side.Vec().Scale(reef.Radius + 2 + gap))
			view.Boats[0].Heading = heading
			g, nearest := draw(size[0], size[1], view, render.Options{}), math.Inf(1)
			for x := range size[0] / 2 {
				for y := 2; y < 2*size[1]; y++ {
					if color := pixel(g, x, y); g.At(x, y/2).Glyph != "1" && (color == 0xffd700 || color == 0xffffff) {
						place := at((float64(x)+0.5)/scale.X, (float64(y)-1.5)/scale.Y)
						nearest = min(nearest, (place.Sub(reef.Centre).Len()-reef.Radius)*scale.X)
					}
				}
			}
			return nearest
		}
		for heading := range sim.Heading(5) {
			for side := sim.North; side < sim.Headings; side += 3 {
				where := fmt.Sprintf("%v, heading %d, side %d", size, heading, side)
				assert.InDelta(t, 0.5, drawnGap(heading, side, 0), 1.7, "touching: %s", where)
				assert.Positive(t, drawnGap(heading, side, 2), "passing: %s", where)
			}
		}
	}
}

func TestTheCourseLineWarnsOfEveryCrashAndOfNoClearPass(t *testing.T) {
	rules, crashes, passes := sim.DefaultRules(), 0, 0
	rules.Passengers.ArrivalsPerSecond = 0
	for offset := 0.0; offset < 9; offset += 0.75 {
		world, err := sim.Start(sim.Setup{Rules: rules, Boats: 1, Scene: &sim.Scene{
			Reefs: []sim.Circle{{Centre: at(50, 10+offset), Radius: 4}},
			Boats: []sim.Boat{{Position: at(10, 10), Heading: sim.East, Hull: 3}},
		}})
		require.NoError(t, err)
		var view sim.View
		warnedFor := 0.0
		for world.View(&view); len(view.Events) == 0 && view.Tick < 330; world.View(&view) {
			if view.Tick%6 == 0 && strings.Contains(draw(80, 24, &view, render.Options{}).String(), "!") {
				warnedFor += 0.1
			}
			world.Step(sim.Commands{{Oars: sim.Ahead}})
		}
		if len(view.Events) == 0 {
			passes++
			assert.Zero(t, warnedFor, offset)
		} else if view.Events[0].Kind == sim.Crashed {
			crashes++
			assert.Greater(t, warnedFor, 1.0, offset)
		}
	}
	assert.Greater(t, min(crashes, passes), 2)
}

func TestPopUpsNeverOverlap(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		for apart := range 6 {
			view := calmView()
			for i := range 4 {
				place := at(30+float64(i*apart), 45)
				delivery := sim.Event{Kind: sim.Delivered, Tick: view.Tick - 25, Position: place, Points: 77}
				delivery.Player = sim.Player(i % 2)
				view.Events = append(view.Events, delivery)
			}
			popUps := regexp.MustCompile(`\+*\+7[+7]*|7+`).FindAllString(seaOf(picture(view)), -1)
			require.Greater(t, len(popUps), 1)
			for _, popUp := range popUps {
				assert.Equal(t, "+77", popUp)
			}
		}
	})
}

func TestEachHappeningIsAnnouncedAndThenNamed(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		for kind, name := range []string{
			"ICEBERGS", "CURRENT", "RAFT", "CAPTAIN", "FOG", "THE ASIMOV SAILS", "FINALE",
		} {
			view := calmView()
			view.Happenings = []sim.Happening{
				{Kind: sim.HappeningKinds()[kind], Start: view.Tick + 170, Position: at(40, 20)},
			}
			assert.Contains(t, picture(view).String(), name+" in 3 - ")
			view.Tick, view.Rafts = view.Tick+200, galeView().Rafts
			assert.Contains(t, picture(view).String(), name+" - ")
		}
	})
}

func TestTwoHappeningsOfAKindAreNamedOnce(t *testing.T) {
	view := calmView()
	view.Happenings = []sim.Happening{{Kind: sim.CurrentRuns}, {Kind: sim.CurrentRuns, Start: 1}}
	assert.Equal(t, 1, strings.Count(draw(120, 31, view, render.Options{}).String(), "CURRENT"))
}

func TestAnEmptyRaftIsNotNamed(t *testing.T) {
	view := calmView()
	view.Happenings, view.Rafts = []sim.Happening{{Kind: sim.RaftAppears, Start: view.Tick - 1}}, galeView().Rafts
	assert.Equal(t, 2, strings.Count(draw(120, 31, view, render.Options{}).String(), "RAFT"))
	view.Rafts[0].People = 0
	assert.NotContains(t, draw(120, 31, view, render.Options{}).String(), "RAFT")
	view.Rafts = nil
	assert.NotContains(t, draw(120, 31, view, render.Options{}).String(), "RAFT")
}

func TestATieForTheLeadHasNoBadge(t *testing.T) {
	view := calmView()
	view.Boats[0].Score, view.Boats[1].Score, view.Boats[0].Delivered = 90, 90, 3
	status, _, _ := strings.Cut(draw(120, 31, view, render.Options{}).String(), "\n")
	assert.NotContains(t, status, "+")
}

func TestARoundThatIsOverAnnouncesNothing(t *testing.T) {
	view := calmView()
	view.EndedEarly = true
	plain := draw(120, 31, view, render.Options{})
	view.Happenings = []sim.Happening{{Kind: sim.CurrentRuns}, {Kind: sim.RaftAppears, Start: view.Tick + 60}}
	assert.Empty(t, changed(plain, draw(120, 31, view, render.Options{})))
}

func TestALoneBoatIsNotMarkedAsTheLeader(t *testing.T) {
	view := calmView()
	view.Boats = view.Boats[:1]
	view.Boats[0].Score = 7
	row := draw(120, 31, view, render.Options{Depth: render.NoColor}).Row(0)
	assert.False(t, row[slices.IndexFunc(row, func(cell grid.Cell) bool { return cell.Glyph == "7" })].Reverse)
}

func TestFogHidesSwimmersButForThoseNearABoat(t *testing.T) {
	eachLook(t, func(t *testing.T, picture func(*sim.View) *grid.Grid) {
		t.Helper()
		for place, seen := range map[physics.Vec]bool{at(25, 38): true, at(50, 50): false} {
			view := calmView()
			view.Rules.Gale.LanternRange = 13
			view.Happenings = []sim.Happening{{Kind: sim.FogFalls, End: 2 * view.Tick}}
			empty := picture(view)
			view.Passengers = []sim.Passenger{{Position: place, Captain: true}}
			assert.Equal(t, seen, len(changed(empty, picture(view))) > 0, place)
		}
	})
}

func TestASteadyPictureNeitherShakesNorFlashes(t *testing.T) {
	view := calmView()
	before := draw(120, 31, view, render.Options{})
	view.Events = []sim.Event{{Kind: sim.Rammed, Tick: view.Tick - 1, Position: view.Boats[0].Position}}
	steady := draw(120, 31, view, render.Options{Steady: true})
	assert.Greater(t, len(changed(before, draw(120, 31, view, render.Options{}))), 500)
	assert.Less(t, len(changed(before, steady)), 80)
	assert.Equal(t, before.Row(0), steady.Row(0))
	assert.Contains(t, steady.String(), "RAMMED")
}

func TestAGhostShowsWithItsScore(t *testing.T) {
	for _, style := range []render.Style{render.Pixel, render.Text} {
		plain := draw(120, 31, calmView(), render.Options{Style: style})
		ghost := &sim.Boat{Position: at(30, 10), Score: 420}
		haunted := draw(120, 31, calmView(), render.Options{Style: style, Ghost: ghost})
		assert.Contains(t, haunted.String(), "ghost 420")
		assert.Greater(t, len(changed(plain, haunted)), len("ghost 420"))
	}
}

func TestTheWayToTheShipIsSignedOnlyUntilSomebodyHasBeenThere(t *testing.T) {
	view := calmView()
	view.Boats[0].Aboard = 10
	assert.Contains(t, draw(80, 24, view, render.Options{}).String(), "UNLOAD HERE")
	view.Boats[1].Delivered = 1
	assert.NotContains(t, draw(80, 24, view, render.Options{}).String(), "UNLOAD HERE")
}

// In every crowd of a real gale, each boat keeps its number and most of its paint, and the top row its load.
func TestEachOfFourBoatsIsFoundInASmallWindow(t *testing.T) {
	var renderer render.Renderer
	g, options := grid.New(80, 24), render.Options{Steady: true}
	for i, view := range playRound(t, sim.Setup{Mode: sim.Gale, Boats: 4}) {
		if i%5 != 0 {
			continue
		}
		renderer.Draw(g, view, options)
		status, _, _ := strings.Cut(g.String(), "\n")
		loads := regexp.MustCompile(`(\d+)/10`).FindAllStringSubmatch(status, -1)
		for player, boat := range view.Boats {
			require.Equal(t, fmt.Sprint(boat.Aboard), loads[player][1])
			if boat.State == sim.Sunk || boat.Safe {
				continue
			}
			color, numbers, paint := options.PlayerColor(sim.Player(player)), 0, 0
			column, row := renderer.Locate(boat.Position)
			for p := range grid.Points(grid.Rect(column-9, row-5, 19, 11).Intersect(grid.Rect(0, 1, 80, 23))) {
				cell := g.At(p.X, p.Y)
				if cell.Bold && cell.Bg == color && cell.Glyph == fmt.Sprint(player+1) {
					numbers++
				} else if !cell.IsText() && (cell.Fg == color || cell.Bg == color) {
					paint++
				}
			}
			require.Equal(t, 1, numbers, "boat %d at tick %d", player+1, view.Tick)
			require.GreaterOrEqual(t, paint, 3, "boat %d at tick %d", player+1, view.Tick)
		}
	}
}

func TestNoHullHidesASwimmerWhomItHasNotReached(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 31}, {200, 55}} {
		for side := range sim.Heading(sim.Headings) {
			view := calmView()
			view.Boats, view.Passengers = view.Boats[:1], nil
			alone := draw(size[0], size[1], view, render.Options{})
			view.Passengers = []sim.Passenger{{Position: view.Boats[0].Position.Add(side.Vec().Scale(2.6))}}
			touched := changed(alone, draw(size[0], size[1], view, render.Options{}))
			assert.NotEmpty(t, touched, "%v, side %d", size, side)
		}
	}
}

func TestNoSwimmerShowsThroughALabel(t *testing.T) {
	view := calmView()
	view.Happenings = []sim.Happening{{Kind: sim.Finale, Start: view.Tick - 1}}
	banner := draw(120, 31, view, render.Options{}).Row(1)[50:70]
	view.Passengers = []sim.Passenger{{Position: at(58, 0.5)}, {Position: at(62, 1.5)}}
	assert.Equal(t, banner, draw(120, 31, view, render.Options{}).Row(1)[50:70])
}

func TestTheRescuedGatherOnDeck(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {120, 31}, {200, 55}} {
		var renderer render.Renderer
		view, decks := calmView(), map[string]bool{}
		for _, view.Boats[0].Delivered = range []int{0, 1, 10, 100} {
			g := grid.New(size[0], size[1])
			renderer.Draw(g, view, render.Options{})
			decks[withColors(g)] = true
		}
		assert.Len(t, decks, 4, size)
	}
}

func TestReefsThatTouchAreOneWall(t *testing.T) {
	view := calmView()
	for x := 12.0; x < 50; x += 4 {
		view.Reefs = append(view.Reefs, sim.Circle{Centre: at(x, 10), Radius: 2})
	}
	g := draw(120, 31, view, render.Options{})
	for p := range grid.Points(grid.Rect(12, 2+8, 36, 4)) {
		red, green, blue := pixel(g, p.X, p.Y).RGB()
		require.True(t, red == green && green == blue, "%v is not stone", p)
	}
}

func TestTheStatusRowHoldsTheEssentialsAtAnyWidth(t *testing.T) {
	options := render.Options{Names: [4]string{"[red]\x1b[2J and a very long name", "漢字漢字漢字漢字漢字"}}
	crew, survival, lesson, pair, four := galeView(), galeView(), busyView(), busyView(), galeView()
	pair.Friendly, four.Friendly, four.Goal = true, true, 50
	crew.Mode, crew.Friendly, crew.Rules.Crew = sim.Crew, true, sim.DefaultRules().Crew
	survival.Mode, survival.Rules.Survival = sim.Survival, sim.SurvivalRules{RoundSeconds: 60, Lives: 3, MaxLives: 5}
	survival.Boats[0].Lives = 2
	lesson.Boats, lesson.Untimed, lesson.Goal = lesson.Boats[1:], true, 50
	for view, want := range map[*sim.View]string{
		busyView(): `1 \[red\]\?.* 70 .*2:44 +\+1170 1240 .*2 漢字`,
		galeView(): `1.* 7/10 70 [ ▼]+2.* 4/10 1240 (\+40)? *1:14 +3.* 10/10 900 +4.* 0/10 1200`,
		crew:       fmt.Sprintf(`1.* 70 [ ▼]+2.* 1240 +1:14 .*3410/%d .*3.* 900 +4.* 1200`, crew.Quota()),
		survival:   `1.* (♥2|♥♥···) +(7/10 )?70 .* 1240 `,
		pair:       `^[^+]* 70 +2:44 +total 1310 +1240 [^+]*$`,
		four:       `1.* 70 .*2.* 1240 +1:14 +total 3410 .*40/50 .*3.* 900 .*4.* 1200`,
		lesson:     `^[^:]* 1240 [^:]*40/50[^:]*$`,
	} {
		pattern, g := regexp.MustCompile(want), new(grid.Grid)
		for width := 60; width <= 200; width++ {
			g.Reset(width, 20)
			render.Draw(g, view, options)
			status, _, _ := strings.Cut(g.String(), "\n")
			require.Regexp(t, pattern, status)
			require.Equal(t, width, grid.Width(status))
		}
	}
}

// listener notes what it is asked to translate.
type listener struct{ heard map[string]bool }

func (l *listener) Lookup(english string) string {
	l.heard[english] = true
	return "ç" + english
}

func TestTheListForTranslatorsHoldsAllThatIsSaid(t *testing.T) {
	words := &listener{map[string]bool{}}
	say := func(change func(*sim.View)) {
		view := galeView()
		change(view)
		draw(200, 55, view, render.Options{Style: render.Text, Words: words, Ghost: &sim.Boat{}})
	}
	for _, kind := range sim.HappeningKinds() {
		say(func(v *sim.View) { v.Happenings[0].Kind = kind })
	}
	for kind := range sim.Eliminated + 1 {
		say(func(v *sim.View) { v.Events[0].Kind = kind })
	}
	say(func(v *sim.View) { v.Boats[1].Delivered = 0 })
	for _, boat := range []sim.Boat{
		{Aboard: 10}, {Anchored: true}, {Position: at(52, 30), Aboard: 1, Anchored: true},
		{Position: at(52, 30), Aboard: 1, Velocity: at(9, 0)},
	} {
		say(func(v *sim.View) { v.Boats[0], v.Goal = boat, 5 })
		say(func(v *sim.View) { v.Boats[0], v.Mode = boat, sim.Survival })
	}
	say(func(v *sim.View) { v.Friendly = true })
	say(func(v *sim.View) { v.Mode, v.Rules.Crew = sim.Crew, sim.DefaultRules().Crew })
	assertGolden(t, "phrases", strings.Join(slices.Sorted(maps.Keys(words.heard)), "\n")+"\n")
}

func TestEachIconHasAPictureOfItsOwn(t *testing.T) {
	for _, options := range []render.Options{{}, {Style: render.Text}} {
		pictures := map[string]render.Icon{}
		for icon := range render.AnchoredBoatIcon + 1 {
			g := grid.New(13, 4)
			render.DrawIcon(g, icon, sim.Player3, options)
			pictures[withColors(g)] = icon
		}
		assert.Len(t, pictures, int(render.AnchoredBoatIcon)+1, "%v", options.Style)
	}
}

func TestEachHappeningHasItsOwnAnnouncementAndAnUnknownOneHasNone(t *testing.T) {
	announce := func(kinds ...sim.HappeningKind) string {
		view := calmView()
		for _, kind := range kinds {
			view.Happenings = append(view.Happenings, sim.Happening{Kind: kind, Start: view.Tick + 60})
		}
		return draw(120, 31, view, render.Options{Style: render.Text}).String()
	}
	kinds, names := sim.HappeningKinds(), map[string]bool{}
	for _, kind := range kinds {
		name := regexp.MustCompile(`[A-Z][A-Z ]+ in 1 `).FindString(announce(kind))
		assert.NotEmpty(t, name, "%v has no row in happeningTable", kind)
		names[name] = true
	}
	assert.Len(t, names, len(kinds))
	assert.Equal(t, announce(), announce(sim.HappeningKind(len(kinds))))
}
