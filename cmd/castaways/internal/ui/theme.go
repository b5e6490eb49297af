// Package ui holds what the game's screens are made of: colours, panels, tables,
// choices with their keys, dialogs and large letters.
package ui

import (
	"strings"

	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Theme is the styles that a terminal can show. Each brings its own paper, so a
// light background changes nothing.
type Theme struct {
	Plain, Faint, Strong, Good, Alarm, Gold grid.Style
	Players                                 [sim.MaxBoats]grid.Style
	Unicode                                 bool
	Pixels                                  bool // the terminal can show half-blocks in colour
}

// NewTheme returns the theme that goes with a look of the sea.
func NewTheme(look render.Options) Theme {
	const paper, plain, strong = 0x121212, 0xd0d0d0, 0xffffff
	faint, good, alarm, gold := grid.Color(0x9e9e9e), grid.Color(0x87ff87), grid.Color(0xff5f5f), grid.Color(0xffd75f)
	if look.Depth == render.Colors8 {
		faint, good, alarm, gold = plain, 0x008000, 0x800000, 0x808000
	}
	bold := func(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: paper, Bold: true} }
	t := Theme{
		Plain:   grid.Style{Fg: plain, Bg: paper},
		Faint:   grid.Style{Fg: faint, Bg: paper},
		Strong:  bold(strong),
		Good:    bold(good),
		Alarm:   bold(alarm),
		Gold:    bold(gold),
		Unicode: !look.ASCII,
		Pixels:  !look.ASCII && look.Depth <= render.Colors256 && look.Style != render.Text,
	}
	for player := range t.Players {
		t.Players[player] = bold(look.PlayerColor(sim.Player(player)))
	}
	return t
}

// Either returns the first text if the terminal can show it, else the second.
func (t Theme) Either(unicode, ascii string) string {
	if t.Unicode {
		return unicode
	}
	return ascii
}

// Stars returns so many stars.
func (t Theme) Stars(count int) string { return strings.Repeat(t.Either("★", "*"), count) }

// Name returns a player's name in their colour, clipped to a width.
func (t Theme) Name(player sim.Player, name string, width int) grid.Span {
	return t.Players[player].Say(grid.Clip(name, width))
}
