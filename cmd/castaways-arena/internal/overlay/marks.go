package overlay

import (
	"image"
	"math"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

const labelPaper grid.Color = 0x121212

// marker draws marks over a picture.
type marker struct {
	tui.Abilities
	grid  *grid.Grid
	place Film
}

// draw puts points over all lines, and labels over both.
func (m marker) draw(marks []notes.Mark) {
	for _, mark := range marks {
		if mark.To != nil {
			m.line(mark)
		}
	}
	for _, mark := range marks {
		if mark.To == nil {
			m.put(m.locate(mark.At), m.Glyph("✕", "X"), mark)
		}
	}
	for _, mark := range marks {
		m.label(mark)
	}
}

func (m marker) locate(p notes.Point) image.Point { return image.Pt(m.place.Locate(p[0], p[1])) }

func (m marker) bounds() image.Rectangle {
	width, height := m.grid.Size()
	return image.Rect(0, 0, width, height)
}

// line leaves out its start, which is mostly the player's own piece. It walks
// only as far as the picture goes, however far off the ends are.
func (m marker) line(mark notes.Mark) {
	from, to := m.locate(mark.At), m.locate(mark.To)
	span, size := to.Sub(from), m.bounds().Size()
	across, down := max(span.X, -span.X), max(span.Y, -span.Y)
	steps, start, direction, room := across, from.X, span.X, size.X
	if down > across {
		steps, start, direction, room = down, from.Y, span.Y, size.Y
	}
	for position := range room {
		step := position - start
		if direction < 0 {
			step = -step
		}
		if 0 < step && step <= steps {
			share := float64(step) / float64(steps)
			offset := image.Pt(int(math.Round(share*float64(span.X))), int(math.Round(share*float64(span.Y))))
			m.put(from.Add(offset), m.Glyph("•", "*"), mark)
		}
	}
}

// put keeps the colour of what is beneath, and spares the badges that name players.
func (m marker) put(at image.Point, glyph string, mark notes.Mark) {
	if at.In(m.bounds()) && !m.grid.At(at.X, at.Y).Reverse {
		style := m.style(mark)
		style.Bg = m.grid.At(at.X, at.Y).Bg
		m.grid.Print(at.X, at.Y, glyph, style)
	}
}

// label goes beside a point, or the end of a line, away from the line if there is room.
func (m marker) label(mark notes.Mark) {
	at := m.locate(mark.At)
	if mark.To != nil {
		at = m.locate(mark.To)
	}
	if !at.In(m.bounds()) {
		return
	}
	style, x, width := m.style(mark), at.X+2, grid.Width(mark.Label)
	if m.Shaded() {
		style.Bg = labelPaper
	}
	if x+width > m.bounds().Dx() || at.X < m.locate(mark.At).X && at.X > width {
		x = max(at.X-1-width, 0)
	}
	m.grid.Print(x, at.Y, mark.Label, style)
}

func (m marker) style(mark notes.Mark) grid.Style {
	if !m.Shaded() {
		return grid.Style{Bold: true}
	}
	return grid.Style{Fg: mark.Ink(), Bold: true}
}
