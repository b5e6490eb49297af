package render_test

import (
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// In these tests a cell is 8 by 16 pixels, so at 120x31 a unit is 8 pixels.
func inImages(options render.Options) render.Options {
	options.Cell = image.Pt(8, 16)
	return options
}

// placed is an image, and the place on a sea of 120x31 cells where its anchor is.
type placed struct {
	image grid.Image
	at    physics.Vec
}

// placements paints nothing: it takes every image to be larger than the window.
func placements(g *grid.Grid) (all []placed) {
	huge := func(grid.Image) image.Rectangle { return image.Rect(-1e4, -1e4, 1e4, 1e4) }
	layer := -1
	for _, piece := range g.Layout().Pieces(image.Pt(8, 16), huge) {
		if anchor := piece.Area.Min.Sub(piece.From); piece.Layer != layer {
			all, layer = append(all, placed{piece.Image, at(float64(anchor.X)/8, float64(anchor.Y-16)/8)}), piece.Layer
		}
	}
	return all
}

func collage(view *sim.View, options render.Options) []placed {
	g := grid.New(120, 31)
	render.Draw(g, view, inImages(options))
	return placements(g)
}

// ofKind returns the images of one type, and their places.
func ofKind[Kind grid.Image](all []placed) (images []Kind, places []physics.Vec) {
	for _, p := range all {
		if picture, is := p.image.(Kind); is {
			images, places = append(images, picture), append(places, p.at)
		}
	}
	return images, places
}

// requireAt checks that the images of a type are at just these places, to the pixel.
func requireAt[Kind grid.Image](t *testing.T, all []placed, want ...physics.Vec) []Kind {
	t.Helper()
	images, places := ofKind[Kind](all)
	require.Len(t, places, len(want), "%T", images)
	for i, place := range places {
		require.Less(t, place.Sub(want[i]).Len(), 1.0/8, "%T %d is at %v, not %v", images, i, place, want[i])
	}
	return images
}

func TestGraphicsNeedTheSizeOfACell(t *testing.T) {
	for options, want := range map[render.Options]bool{
		inImages(render.Options{}):                        true,
		inImages(render.Options{Style: render.Graphics}):  true,
		inImages(render.Options{Depth: render.Colors256}): true,
		inImages(render.Options{Style: render.Pixel}):     false,
		inImages(render.Options{Style: render.Text}):      false,
		inImages(render.Options{Depth: render.NoColor}):   false,
		{Style: render.Graphics}:                          false,
	} {
		g := grid.New(80, 24)
		render.Draw(g, busyView(), options)
		assert.Equal(t, want, g.HasImages(), "%+v", options)
	}
}

func TestAHugeCrowdIsDrawnInPixels(t *testing.T) {
	view, g, inPixels := calmView(), grid.New(120, 31), grid.New(120, 31)
	view.Passengers = make([]sim.Passenger, 601)
	render.Draw(g, view, inImages(render.Options{}))
	render.Draw(inPixels, view, render.Options{})
	assert.False(t, g.HasImages())
	assert.Empty(t, changed(inPixels, g))
}

func TestTallCellsDoNotPullTheSeaOutOfShape(t *testing.T) {
	g, cell := grid.New(80, 60), image.Pt(10, 26)
	render.Draw(g, calmView(), render.Options{Cell: cell})
	waters, _ := ofKind[art.Water](placements(g))
	assert.InDelta(t, 1.3/2, float64(waters[0].Cells.Y*cell.Y)/float64(waters[0].Cells.X*cell.X), 0.02)
}

func TestEveryImageIsWhereTheViewSays(t *testing.T) {
	view, ghost := calmView(), sim.Boat{Position: at(40, 50), Heading: sim.North}
	view.Passengers = []sim.Passenger{{ID: 1, Position: at(7.3, 8.6)}, {ID: 2, Position: at(70, 9), Captain: true}}
	view.Icebergs = []sim.Iceberg{{Circle: sim.Circle{Centre: at(90, 50), Radius: 3.5}}}
	view.Rafts = []sim.Raft{{Circle: sim.Circle{Centre: at(40, 10), Radius: 2.5}, People: 6}}
	view.Boats[0].Aboard, view.Boats[1].Hull, view.Boats[1].Delivered = 7, 1, 3
	view.Boats = append(view.Boats, sim.Boat{Position: at(15, 50), State: sim.Sunk})
	first, second := view.Boats[0].Position, view.Boats[1].Position
	for _, palette := range render.Palettes() {
		for _, look := range sim.Looks() {
			t.Run(fmt.Sprint(palette, "/", look), func(t *testing.T) {
				view.Look = look
				options := render.Options{Palette: palette, Ghost: &ghost}
				all := collage(view, options)
				requireAt[art.Water](t, all, at(0, 0))
				requireAt[art.Ship](t, all, view.Ship.Centre)
				requireAt[art.Iceberg](t, all, at(90, 50))
				requireAt[art.Ghost](t, all, ghost.Position)
				requireAt[art.Wreck](t, all, at(15, 50))
				assert.Equal(t, 3, requireAt[art.Crowd](t, all, view.Ship.Centre)[0].People)
				assert.Equal(t, 6, requireAt[art.Raft](t, all, at(40, 10))[0].People)
				assert.True(t, requireAt[art.Damage](t, all, second)[0].Severe)
				assert.Equal(t, art.Captain, requireAt[art.Swimmer](t, all, at(7.3, 8.6), at(70, 9))[1].Face)
				requireAt[art.Hull](t, all, first, second)
				for player, trim := range requireAt[art.Trim](t, all, first, second) {
					assert.Equal(t, options.PlayerColor(sim.Player(player)), trim.Color)
					assert.Equal(t, player+1, trim.Number)
					assert.EqualValues(t, view.Boats[player].Heading*art.Turns/sim.Headings, trim.Turn)
				}
				_, seats := ofKind[art.Person](all)
				require.Len(t, seats, 7)
				for _, seat := range seats {
					assert.Less(t, seat.Sub(first).Len(), art.Stern*view.Rules.Boat.Radius)
				}
			})
		}
	}
}

func TestAHullSwingsBetweenHeadings(t *testing.T) {
	view := calmView()
	view.Boats[1].Swing = -0.25
	hulls, _ := ofKind[art.Hull](collage(view, render.Options{}))
	assert.EqualValues(t, art.Turns/4-1, hulls[1].Turn)
}

func TestAPaintedBowStopsAtTheReefThatStopsItsBoat(t *testing.T) {
	view := calmView()
	view.Reefs = []sim.Circle{{Centre: view.Boats[1].Position.Add(at(2+3, 0)), Radius: 3}}
	_, hulls := ofKind[art.Hull](collage(view, render.Options{}))
	assert.InDelta(t, view.Reefs[0].Centre.X-3, hulls[1].X+2*art.Bow, 0.25)
}

func TestImagesOfFogLeaveOnlyWhoIsNearALantern(t *testing.T) {
	view := calmView()
	view.Rules.Gale.LanternRange = 13
	view.Happenings = []sim.Happening{{Kind: sim.FogFalls, Start: 900, End: 1200}}
	view.Passengers = []sim.Passenger{{ID: 1, Position: at(25, 40)}, {ID: 2, Position: at(60, 5)}}
	all := collage(view, render.Options{})
	requireAt[art.Swimmer](t, all, at(25, 40))
	requireAt[art.Clearing](t, all, view.Boats[0].Position, view.Boats[1].Position)
}

func TestASwimmerAtTheShipsBowIsDrawnWhereTheyAre(t *testing.T) {
	view := calmView()
	view.Passengers = []sim.Passenger{{Position: view.Ship.Centre.Add(at(view.Ship.Radius+0.5, 0))}}
	requireAt[art.Swimmer](t, collage(view, render.Options{}), view.Passengers[0].Position)
}

func TestNoCourseLineLiesOnAReef(t *testing.T) {
	view := calmView()
	view.Boats = view.Boats[1:]
	dashes, _ := ofKind[art.Dash](collage(view, render.Options{}))
	require.NotEmpty(t, dashes)
	view.Reefs = []sim.Circle{{Centre: view.Boats[0].Position.Add(at(10, 0)), Radius: 4}}
	dashes, _ = ofKind[art.Dash](collage(view, render.Options{}))
	assert.Empty(t, dashes)
}

func TestAWordThatCannotBePaintedIsLeftToTheTerminal(t *testing.T) {
	view, g := calmView(), grid.New(120, 31)
	view.Boats[0].Aboard = 10
	render.Draw(g, view, inImages(render.Options{}))
	assert.NotContains(t, g.String(), "FULL")
	labels, _ := ofKind[art.Label](placements(g))
	assert.NotEmpty(t, labels)

	render.Draw(g, view, inImages(render.Options{Words: always("満員")}))
	assert.Contains(t, g.String(), "満員")
}

type always string

func (word always) Lookup(string) string { return string(word) }

func TestAGaleNeedsFewImagesAndMovesFewOfThem(t *testing.T) {
	views := playRound(t, sim.Setup{Mode: sim.Gale, Boats: 4})
	for _, steady := range []bool{false, true} {
		images, kinds, before, moves := map[grid.Image]bool{}, map[string]int{}, map[placed]bool{}, 0
		for _, view := range views {
			now := map[placed]bool{}
			for _, p := range collage(view, render.Options{Steady: steady}) {
				if !images[p.image] {
					kinds[reflect.TypeOf(p.image).Name()]++
				}
				if now[p], images[p.image] = true, true; !before[p] {
					moves++
				}
			}
			before = now
		}
		assert.Less(t, len(images), 1300, kinds)
		assert.Less(t, moves/len(views), 130, "placements that change in two ticks")
		assert.Equal(t, []int{1, 1}, []int{kinds["Water"], kinds["Islands"]}, "no shake or flash repaints these")
		for _, flash := range []string{"Flash", "Lightning", "Star"} {
			assert.Equal(t, !steady, slices.Contains(slices.Collect(maps.Keys(kinds)), flash), flash)
		}
	}
}

func TestEachIconHasImagesOfItsOwn(t *testing.T) {
	seen := map[string]render.Icon{}
	for icon := render.SwimmerIcon; icon <= render.AnchoredBoatIcon; icon++ {
		g := grid.New(13, 4)
		render.DrawIcon(g, icon, sim.Player1, inImages(render.Options{}))
		require.Greater(t, len(placements(g)), 1, "icon %d is only water", icon)
		picture := fmt.Sprintf("%#v", placements(g))
		require.NotContains(t, seen, picture)
		seen[picture] = icon
	}
}

func TestAnySeaInAnyWindowPaintsImagesOfBoundedSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := busyView()
		cell := image.Pt(rapid.IntRange(1, 4).Draw(t, "width"), rapid.IntRange(1, 8).Draw(t, "height"))
		view.Rules.Sea.Columns = rapid.SampledFrom([]int{10, 120, 20000}).Draw(t, "sea columns")
		view.Rules.Sea.Rows = rapid.SampledFrom([]int{5, 30, 5000}).Draw(t, "sea rows")
		view.Rules.Boat.Radius = rapid.SampledFrom([]float64{0.5, 2, 5}).Draw(t, "radius")
		view.Rules.Gale.LanternRange = rapid.SampledFrom([]float64{1, 13, 1000}).Draw(t, "lantern")
		view.Happenings = []sim.Happening{{Kind: rapid.SampledFrom(sim.HappeningKinds()).Draw(t, "kind"), End: 2000}}
		view.Look = rapid.SampledFrom(sim.Looks()).Draw(t, "look")
		g := grid.New(rapid.IntRange(0, 60).Draw(t, "columns"), rapid.IntRange(0, 20).Draw(t, "rows"))
		render.Draw(g, view, render.Options{Cell: cell})
		painted := map[grid.Image]image.Rectangle{}
		g.Layout().Pieces(cell, func(picture grid.Image) image.Rectangle {
			if _, known := painted[picture]; !known {
				painted[picture] = picture.Paint(cell).Rect
			}
			size := painted[picture].Size()
			require.LessOrEqual(t, max(size.X, size.Y), 2*60*max(cell.X, cell.Y), "%T", picture)
			return painted[picture]
		})
	})
}

func BenchmarkGraphics(b *testing.B) {
	views, g := playRound(b, sim.Setup{Mode: sim.Gale, Boats: 4}), grid.New(120, 31)
	for _, style := range []render.Style{render.Pixel, render.Graphics} {
		b.Run(string(style), func(b *testing.B) {
			var renderer render.Renderer
			for frame := 0; b.Loop(); frame++ {
				g.Reset(120, 31)
				renderer.Draw(g, views[frame%len(views)], inImages(render.Options{Style: style}))
			}
		})
	}
}
