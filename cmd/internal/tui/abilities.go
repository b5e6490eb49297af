// Package tui says what a terminal can show. The packages below it drive terminals and run screens on them.
package tui

import (
	"slices"
	"strings"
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
	Colors  int  // 0 (also with NO_COLOR), 8, 16, 256 or 1<<24
	// SlowLink asks for the cheapest style, text: the link cannot carry pixels in time.
	SlowLink bool
}

// AbilitiesOf judges a distant terminal by the variables that came from it. It
// never looks the name up: tcell would run a program for an unknown one.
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
	case getenv("NO_COLOR") != "", has("vt100", "vt102", "vt220", "vt320", "mono"):
		return 0
	case InGNUScreen(getenv):
		return IndexedColors
	case getenv("COLORTERM") == "truecolor", getenv("COLORTERM") == "24bit",
		has("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty"):
		return TrueColors
	case !has("256color") && has("linux", "ansi", "cons25", "rxvt", "color", "16color"):
		return BasicColors
	}
	return IndexedColors
}

// InGNUScreen matters because its programs inherit the outer terminal's
// COLORTERM, while version 4 makes stripes of 24-bit colours.
func InGNUScreen(getenv func(string) string) bool {
	return getenv("STY") != "" || strings.HasPrefix(getenv("TERM"), "screen") && getenv("TMUX") == ""
}
