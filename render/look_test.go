package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

func TestEachLookHasItsOwnPictureButForTheContrastPalette(t *testing.T) {
	for _, depth := range []render.Depth{render.TrueColor, render.Colors256} {
		for palette, want := range map[render.Palette]int{render.Ocean: len(sim.Looks()), render.Contrast: 1} {
			view, pictures := busyView(), map[string]bool{}
			for _, view.Look = range sim.Looks() {
				pictures[withColors(draw(80, 24, view, render.Options{Depth: depth, Palette: palette}))] = true
			}
			assert.Len(t, pictures, want, palette)
		}
	}
}

func TestAGaleIsAStormUnlessItsChartHasALook(t *testing.T) {
	picture := func(look sim.Look) string {
		view := galeView()
		view.Look = look
		return withColors(draw(80, 24, view, render.Options{}))
	}
	assert.Equal(t, picture(sim.Storm), picture(""))
	assert.Equal(t, picture(sim.Storm), picture("of a later release"))
	assert.NotEqual(t, picture(sim.Storm), picture(sim.Noon))
}

func TestLightningComesOnlyInTheFinaleAndNeverInASteadyPicture(t *testing.T) {
	flashes := func(view *sim.View, options render.Options) (count int) {
		before := draw(60, 20, view, options)
		for range 120 {
			view.Tick += 4
			after := draw(60, 20, view, options)
			if len(changed(before, after)) > 60*20/2 {
				count++
			}
			before = after
		}
		return count
	}
	finale := func() *sim.View {
		view := galeView()
		view.Happenings[0].Start = 0
		return view
	}
	early := galeView()
	early.Happenings = nil
	assert.Zero(t, flashes(early, render.Options{}))
	assert.Positive(t, flashes(finale(), render.Options{}))
	assert.Zero(t, flashes(finale(), render.Options{Steady: true}))
	assert.Zero(t, flashes(finale(), render.Options{Palette: render.Contrast}))
}
