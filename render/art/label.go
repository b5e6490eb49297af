package art

import (
	"image"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/castaways/castaways/render/grid"
)

// typeface is only read. It is compiled in, so it cannot fail to parse.
var typeface, _ = sfnt.Parse(gobold.TTF)

// symbols are the signs that the typeface lacks, each in a square of side 1 round the origin.
var symbols = map[rune]shape{
	'★': star(5, 0.45).scaled(0.52, 0.52),
	'▶': poly(-0.3, -0.36, 0.38, 0, -0.3, 0.36),
	'♥': heart,
	'♡': heart.scaled(0.88, 0.88).outline(0.09),
}

var heart = poly(0, -0.2, 0.1, -0.36, 0.27, -0.39, 0.41, -0.28, 0.43, -0.1, 0.32, 0.1, 0, 0.4).mirrored()

// canWrite reports whether there is a shape for every character of a text.
func canWrite(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		if ' ' <= r && r <= '~' || symbols[r] != nil {
			return false
		}
		glyph, err := typeface.GlyphIndex(nil, r)
		return glyph == 0 || err != nil
	})
}

// lettering returns the outlines of a text in type of size 1, from x = 0 on, with capitals centred on y = 0.
func lettering(text string) (outlines []shape, width float64) {
	const em, baseline = 1 << 14, 0.37
	var buffer sfnt.Buffer
	for _, r := range text {
		if symbol := symbols[r]; symbol != nil {
			outlines, width = append(outlines, symbol.moved(width+0.47, 0)), width+0.94
			continue
		}
		// A character that the typeface lacks comes out as its empty box.
		glyph, _ := typeface.GlyphIndex(&buffer, r)
		segments, _ := typeface.LoadGlyph(&buffer, glyph, em, nil)
		point := func(p fixed.Point26_6) vec { return xy(width+float64(p.X)/em, baseline+float64(p.Y)/em) }
		for _, segment := range segments {
			if segment.Op == sfnt.SegmentOpMoveTo {
				outlines = append(outlines, nil)
			}
			outline, next := &outlines[len(outlines)-1], shape{point(segment.Args[0])}
			if segment.Op == sfnt.SegmentOpQuadTo {
				from, via, to := (*outline)[len(*outline)-1], next[0], point(segment.Args[1])
				next = trace(4, func(t float64) vec {
					return from.Scale((1 - t) * (1 - t)).Add(via.Scale(2 * t * (1 - t))).Add(to.Scale(t * t))
				})[1:]
			}
			*outline = append(*outline, next...)
		}
		advance, _ := typeface.GlyphAdvance(&buffer, glyph, em, font.HintingNone)
		width += float64(advance) / em
	}
	return outlines, width
}

// write centres a text on the origin.
func (p pen) write(color ink, text string) {
	outlines, width := lettering(text)
	p.at(xy(-width/2, 0)).fill(color, outlines...)
}

// Label is a line of text, a row high and hardly wider than its cells. Its anchor is its middle.
// A span with a background is on a badge of that colour, and one without has a dark edge.
type Label struct{ spans [6]grid.Span }

// NewLabel returns the label for a line, unless that has too many colours, or a character that cannot be painted.
func NewLabel(line grid.Line) (label Label, ok bool) {
	last := -1
	for _, span := range line {
		span.Style.Bold = false // all of it is
		if last < 0 || span.Style != label.spans[last].Style {
			last++
		}
		if last == len(label.spans) || !canWrite(span.Text) {
			return Label{}, false
		}
		label.spans[last] = span.Style.Say(label.spans[last].Text + span.Text)
	}
	return label, true
}

// Paint implements [grid.Image].
func (l Label) Paint(cell image.Point) *image.RGBA {
	const padding, half = 0.42, 0.64 // of a badge, beside its text and to its top
	var outlines [len(l.spans)][]shape
	var ends [len(l.spans) + 1]float64
	for i, span := range l.spans {
		var width float64
		if outlines[i], width = lettering(strings.TrimSpace(span.Text)); width > 0 {
			width += padding
		}
		ends[i+1] = ends[i] + width
	}
	width := ends[len(l.spans)]
	size := 0.76 * float64(cell.Y)
	if l.spans[0].Style.Bg == grid.Default { // no badge takes any of the row
		size *= 1.25
	}
	across := min(size, float64((grid.Line(l.spans[:]).Width()+3)*cell.X)/(width+padding))
	size = min(size, 1.1*across)
	reach := image.Pt(int(across*(width/2+1)), cell.Y)
	p := newPen(image.Rectangle{Min: reach.Mul(-1), Max: reach}, xy(across, size), white).at(xy(-width/2, 0))
	if l.spans[0].Style.Bg != grid.Default {
		p.cast(0.1).fill(shadow.thin(0.4), box(-padding/2, -half, width+padding/2, half, 0.45))
	}
	for i := len(l.spans) - 1; i >= 0; i-- { // each badge covers the round start of the next
		if bg := l.spans[i].Style.Bg; bg != grid.Default && ends[i+1] > ends[i] {
			left, right := ends[i]-2.2*padding, ends[i+1]
			if right == width {
				right += padding / 2
			}
			p.fill(paint(bg), box(max(left, -padding/2), -half, right, half, 0.45))
		}
	}
	for i, span := range l.spans {
		p := p.at(xy(ends[i]+padding/2, 0))
		if span.Style.Bg == grid.Default {
			for turn := range 8 {
				p.at(polar(0.11, float64(turn)/8)).fill(shadow.thin(0.8), outlines[i]...)
			}
		}
		p.fill(paint(span.Style.Fg), outlines[i]...)
	}
	return p.done()
}

// Title is a word in letters as large as some cells can hold. Its anchor is its middle.
type Title struct {
	text  string
	color grid.Color
	cells image.Point
}

// NewTitle returns the title for a text, unless that cannot be painted, or would be no larger than a label.
func NewTitle(text string, color grid.Color, cells image.Point) (title Title, ok bool) {
	return Title{text, color, cells}, canWrite(text) && 2*grid.Width(text) <= cells.X && cells.Y >= 2
}

// Paint implements [grid.Image].
func (t Title) Paint(cell image.Point) *image.RGBA {
	const depth, edge = 0.07, 0.045 // of the letters' sides, and of the dark line round them
	outlines, width := lettering(t.text)
	size := min(0.85*float64(t.cells.X*cell.X)/(width+0.3), 0.85*float64(min(t.cells.Y, 9)*cell.Y))
	reach := image.Pt(int(size*(width/2+0.3)), int(0.8*size))
	p := newPen(image.Rectangle{Min: reach.Mul(-1), Max: reach}, xy(size, size), white).at(xy(-width/2, -depth/2))
	var edges []shape
	for _, outline := range outlines {
		for i := range outline[1:] {
			edges = append(edges, outline[i:i+2].stroke(2*edge))
		}
	}
	color := paint(t.color)
	p.cast(depth+edge).soft(shadow.thin(0.5), edge, outlines...)
	p.fill(navy, edges...)
	p.raised(-depth).fill(navy, edges...)
	for _, below := range [...]float64{depth, depth * 2 / 3, depth / 3} {
		p.raised(-below).fill(color.mix(red, 0.3).darker(0.3), outlines...)
	}
	p.fill(color.lighter(0.75), outlines...)
	p.cast(0.01).fill(color, outlines...)
	return p.done()
}
