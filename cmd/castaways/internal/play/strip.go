package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const freshTicks = 2 * sim.TicksPerSecond // a new caption stands out this long

// strip is what is written along the edge of a running round: a caption, or else the keys.
type strip struct {
	lines  []grid.Line
	paper  grid.Style
	source stripSource
	since  sim.Tick // when the caption changed
}

// stripSource is all that the lines of a strip depend on.
type stripSource struct {
	caption  string
	fresh    bool
	keyboard *Keyboard
	width    int
	look     render.Options
}

// layOutStrip renews the strip if it has changed. That costs more than the sea, so it is kept.
func (s *Stage) layOutStrip(width int) {
	strip := &s.strip
	if s.Caption != strip.source.caption {
		strip.since = s.View.Tick
	}
	fresh := s.View.Tick < strip.since+freshTicks
	source := stripSource{s.Caption, fresh, s.Keyboard, width, s.Session.Look(s.Loop.Abilities())}
	if source == strip.source {
		return
	}
	strip.source, strip.paper = source, s.Theme().Strong
	if s.Caption == "" {
		strip.lines = s.reminders(width)
		return
	}
	if fresh {
		strip.paper = s.Theme().Gold.Reversed()
	}
	strip.lines = grid.Line{strip.paper.Say(s.Caption)}.Wrap(min(width, maxPlateWidth))
}

// reminders says in a line for each person what their keys do.
func (s *Stage) reminders(width int) (lines []grid.Line) {
	keys := ui.Keys{Theme: s.Theme(), Words: s.Session.Words()} // none lights up
	for _, boat := range s.Keyboard.boats {
		guide := keys.Guide(boat, s.Keyboard.layout[boat], s.View.Mode)
		lines = append(lines, ui.Flow(guide, keys.Plain.Say("  "), width)...)
	}
	return ui.Flow(lines, keys.Plain.Say("      "), width)
}

// drawStrip writes along the bottom of the sea, or along the top if one of the person's boats is down there.
func (s *Stage) drawStrip(g *grid.Grid) {
	const belowBanners = 2
	width, height := g.Size()
	s.layOutStrip(width - 2)
	rows, bottom, hulls := len(s.strip.lines), s.seaBottom(g), s.hulls(g)
	if s.Caption != "" {
		bottom = height - height/10 // nearer to where one looks
	}
	for _, top := range []int{bottom - rows, belowBanners} {
		band := ui.Box{Y: top - 1, Width: width, Height: rows + 2}
		if !slices.ContainsFunc(s.Keyboard.boats, func(boat sim.Player) bool { return hulls[boat].Overlaps(band) }) {
			drawPlate(g, top, s.strip.lines, s.strip.paper)
			return
		}
	}
}
