package render

import (
	"image"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Options choose a look. The zero Options give the best one, for a terminal
// with 24-bit colour and Unicode.
type Options struct {
	Style   Style
	Palette Palette
	Depth   Depth
	ASCII   bool                 // the terminal shows nothing else
	Cell    image.Point          // a cell's size in pixels where images are shown, and else zero
	Names   [sim.MaxBoats]string // any text; an empty name is shown as P1 to P4

	Words  Translator // nil for English
	Steady bool       // nothing shakes or flashes
	Ghost  *sim.Boat  // a boat from another round, drawn faintly
}

// A Translator puts the few words of a picture into another language. It is
// asked for them in every frame, so it should not allocate.
type Translator interface {
	// Lookup returns a short phrase, such as "UNLOAD HERE", in the other language,
	// or unchanged if it does not know it. A later release may ask for new ones.
	Lookup(english string) string
}

// Style is what the sea is drawn with. An unknown Style counts as Auto.
type Style string

// The styles. Graphics need [Options.Cell], and give way to pixels without it.
// Pixels need colour and Unicode, and give way to text without them.
const (
	Auto     Style = "auto"     // graphics if they can be shown, else pixels from 256 colours up, else text
	Pixel    Style = "pixel"    // half-blocks: two square pixels to a cell
	Text     Style = "text"     // characters
	Graphics Style = "graphics" // images, placed with [grid.Grid.Place]
)

// Styles lists the styles, the default first.
func Styles() []Style { return []Style{Auto, Graphics, Pixel, Text} }

// Depth is how many colours a terminal has.
type Depth int

// The depths, from best to worst.
const (
	TrueColor Depth = iota
	Colors256
	Colors8
	NoColor
)

// DepthOf returns the depth of a terminal with the given number of colours.
func DepthOf(colors int) Depth {
	switch {
	case colors > 256:
		return TrueColor
	case colors == 256:
		return Colors256
	case colors >= 8:
		return Colors8
	}
	return NoColor
}

// Palette names a set of colours. An unknown Palette counts as Ocean.
type Palette string

// The palettes.
const (
	Ocean    Palette = "ocean"    // amber and cyan boats, which colour-blind players tell apart too
	Night    Palette = "night"    // dim, for a dark room
	Lagoon   Palette = "lagoon"   // green water
	Contrast Palette = "contrast" // pure colours on black
)

// Palettes lists the palettes, the default first.
func Palettes() []Palette { return []Palette{Ocean, Night, Lagoon, Contrast} }

// PlayerColor returns the colour of a player's boat, for labels and plots.
// It is bright, so it wants a dark background, or dark text on it.
func (o Options) PlayerColor(player sim.Player) grid.Color {
	return o.theme().players[player]
}

// Graphics reports whether the sea is drawn in images.
func (o Options) Graphics() bool {
	return o.Cell.X > 0 && o.Cell.Y > 0 && o.Style != Pixel && o.Style != Text && o.pixels()
}

func (o Options) pixels() bool {
	if o.ASCII || o.Depth == NoColor || o.Style == Text {
		return false
	}
	return o.Style == Pixel || o.Depth != Colors8
}
