package prefs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render"
)

func TestASlowLinkGetsASteadySeaInTextWhateverIsPreferred(t *testing.T) {
	p := prefs.Preferences{Style: render.Pixel, Effects: true}
	fast := tui.Abilities{Colors: 256, Unicode: true}
	assert.Equal(t, render.Options{Style: render.Pixel, Depth: render.Colors256}, p.Look(fast))

	slow := tui.Abilities{Colors: 256, Unicode: true, SlowLink: true}
	assert.Equal(t, render.Options{Style: render.Text, Depth: render.Colors256, Steady: true}, p.Look(slow))
}
