package widget

import (
	"github.com/gdamore/tcell/v2"

	"github.com/castaways/castaways/render/grid"
)

// Theme is how widgets look.
type Theme struct {
	Plain    grid.Style // text, labels, borders, and the paper
	Faint    grid.Style // secondary text and placeholders; only its Fg counts
	Field    grid.Style // input fields, buttons and modals; only its Bg counts
	Selected grid.Style // always drawn in reverse video, which needs no colours
	Unicode  bool       // else borders are ASCII
}

func tcellStyle(style grid.Style) tcell.Style {
	return tcell.StyleDefault.Foreground(Color(style.Fg)).Background(Color(style.Bg)).
		Bold(style.Bold).Reverse(style.Reverse)
}

// Color returns a colour of ours for tview's setters.
func Color(color grid.Color) tcell.Color {
	if color == grid.Default {
		return tcell.ColorDefault
	}
	return tcell.NewHexColor(int32(color))
}

// style turns tview's standard colours into the theme's: white paper is the selection, blue a field, and so on.
func (t Theme) style(drawn tcell.Style) grid.Style {
	fg, bg, attributes := drawn.Decompose()
	if bg == tcell.ColorWhite || fg == tcell.ColorBlack {
		t.Selected.Reverse = true
		return t.Selected
	}
	style := t.Plain
	style.Bold, style.Reverse = attributes&tcell.AttrBold != 0, attributes&tcell.AttrReverse != 0
	switch {
	case fg.IsRGB():
		style.Fg = grid.Color(fg.Hex())
	case fg == tcell.ColorGreen, fg == tcell.ColorNavy:
		style.Fg = t.Faint.Fg
	}
	switch {
	case bg.IsRGB():
		style.Bg = grid.Color(bg.Hex())
	case bg == tcell.ColorBlue, bg == tcell.ColorGreen:
		style.Bg = t.Field.Bg
	}
	return style
}

// glyph replaces what tview draws by itself, if the terminal has only ASCII.
func (t Theme) glyph(drawn string) string {
	switch {
	case t.Unicode:
		return drawn
	case drawn == "─", drawn == "═":
		return "-"
	case drawn == "│", drawn == "║":
		return "|"
	case drawn == "…":
		return "."
	case "─" <= drawn && drawn <= "╿":
		return "+"
	}
	return drawn
}
