// Package tui says what a terminal can show. The packages below it drive terminals and run screens on them.
package tui

import (
	"image"
	"slices"
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// The numbers of colours that terminals have.
const (
	BasicColors   = 8
	IndexedColors = 256
	TrueColors    = 1 << 24
)

// Abilities says what a terminal can show.
type Abilities struct {
	Unicode bool // half-blocks and arrows, one column wide; otherwise only ASCII
	Colors  int  // 0 (also with NO_COLOR), or one of the numbers above
	// Cell is a cell's size in pixels, if the terminal shows images, and else zero.
	Cell image.Point
	// SlowLink asks for the cheapest style, text: the link cannot carry pixels in time.
	SlowLink bool
	// Touch says that the person has a stick under their thumb, and no keys.
	Touch bool
}

// Shaded reports whether there are colours enough for backgrounds and faint
// text. With 8 or 16, a colour can come out the same as its background.
func (can Abilities) Shaded() bool { return can.Colors >= IndexedColors }

// Pixels reports whether a cell can show two pixels, as [grid.Halves] does.
func (can Abilities) Pixels() bool { return can.Unicode && can.Shaded() }

// Images reports whether what [grid.Grid.Place] places is shown.
func (can Abilities) Images() bool { return can.Cell != image.Point{} }

// Glyph returns the first of two texts that the terminal can show.
func (can Abilities) Glyph(unicode, ascii string) string {
	if can.Unicode {
		return unicode
	}
	return ascii
}

// Bar shows a value out of full. It rounds up, so that only zero looks empty.
func (can Abilities) Bar(value, full, width int, filled, empty grid.Style) grid.Line {
	columns := (min(max(value, 0), full)*width + full - 1) / full
	return grid.Line{
		filled.Say(strings.Repeat(can.Glyph("━", "="), columns)),
		empty.Say(strings.Repeat(can.Glyph("·", "."), width-columns)),
	}
}

// AbilitiesOf judges a terminal, local or distant, by its variables. It never looks the name
// up in terminfo: that runs a program for an unknown name, and a guest chooses the name.
func AbilitiesOf(getenv func(string) string) Abilities {
	return Abilities{Unicode: speaksUTF8(getenv) && getenv("RUNEWIDTH_EASTASIAN") != "1", Colors: colorsOf(getenv)}
}

// speaksUTF8 assumes the best of a client that names no locale, as on Windows.
func speaksUTF8(getenv func(string) string) bool {
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		locale := strings.ToLower(getenv(name))
		if locale == "" {
			continue
		}
		namesCharset := strings.Contains(locale, ".") || locale == "c" || locale == "posix"
		return !namesCharset || strings.Contains(locale, "utf")
	}
	return true
}

func colorsOf(getenv func(string) string) int {
	words := strings.Split(strings.ToLower(getenv("TERM")), "-")
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch {
	case getenv("NO_COLOR") != "", has("vt52", "vt100", "vt102", "vt220", "vt320", "vt400", "vt420", "mono"):
		return 0
	case inGNUScreen(getenv):
		return IndexedColors
	case getenv("COLORTERM") == "truecolor", getenv("COLORTERM") == "24bit",
		has("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty"):
		return TrueColors
	case !has("256color") && has("linux", "ansi", "cons25", "rxvt", "color", "16color"):
		return BasicColors
	}
	return IndexedColors
}

// inGNUScreen matters because its programs inherit the outer terminal's
// COLORTERM, while version 4 makes stripes of 24-bit colours.
func inGNUScreen(getenv func(string) string) bool {
	return getenv("STY") != "" || strings.HasPrefix(getenv("TERM"), "screen") && getenv("TMUX") == ""
}
