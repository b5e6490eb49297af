package art

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/castaways/castaways/render/grid"
)

// pen paints shapes on a paper, in coordinates of its own: "its 1" is the length of their unit.
// The methods that move, turn or scale it return another pen on the same paper.
type pen struct {
	paper               *image.RGBA
	raster              *vector.Rasterizer
	origin, east, south vec // where its 0, its x and its y lie, in pixels
	light               ink
}

// maxReach bounds a paper, in pixels each way from its anchor, whatever the rules and the window.
const maxReach = 4096

func newPen(bounds image.Rectangle, size vec, light ink) pen {
	paper := image.NewRGBA(bounds.Intersect(image.Rect(-maxReach, -maxReach, maxReach, maxReach)))
	return pen{paper: paper, raster: new(vector.Rasterizer), east: xy(size.X, 0), south: xy(0, size.Y), light: light}
}

func (p pen) pixel(v vec) vec { return p.origin.Add(p.east.Scale(v.X)).Add(p.south.Scale(v.Y)) }

// size returns about how many pixels its 1 is.
func (p pen) size() float64 { return (p.east.Len() + p.south.Len()) / 2 }

func (p pen) at(v vec) pen {
	p.origin = p.pixel(v)
	return p
}

func (p pen) scaled(x, y float64) pen {
	p.east, p.south = p.east.Scale(x), p.south.Scale(y)
	return p
}

func (p pen) zoomed(factor float64) pen { return p.scaled(factor, factor) }

func (p pen) turned(turn float64) pen {
	sin, cos := math.Sincos(turn * tau)
	p.east, p.south = p.east.Scale(cos).Add(p.south.Scale(sin)), p.south.Scale(cos).Sub(p.east.Scale(sin))
	return p
}

// level undoes any turn, for people, who sit upright however their boat lies.
func (p pen) level() pen {
	size := p.size()
	p.east, p.south = xy(size, 0), xy(0, size)
	return p
}

// raised paints at a height above the water, which is up the screen however the pen is turned.
func (p pen) raised(height float64) pen {
	p.origin.Y -= height * p.size()
	return p
}

// cast paints where the shadow of something at a height falls.
func (p pen) cast(height float64) pen {
	p.origin = p.origin.Add(xy(0.8, 0.9).Scale(height * p.size()))
	return p
}

// shining paints in colours that the hour does not dim.
func (p pen) shining() pen {
	p.light = white
	return p
}

// floodlit is for what the players look for, which the hour dims only a little.
func (p pen) floodlit() pen {
	p.light = p.light.mix(white, 0.6)
	return p
}

// fill paints shapes in one colour.
func (p pen) fill(color ink, shapes ...shape) { p.through(p.mask(0, shapes), color, color) }

// model paints shapes as if they were round: lit in the north-west and shaded in the south-east.
func (p pen) model(color ink, shapes ...shape) {
	p.through(p.mask(0, shapes), color.lighter(0.3), color.darker(0.25))
}

// edged is model with a dark edge of a width, which sets a thing off from any background.
func (p pen) edged(color ink, width float64, s shape) {
	p.fill(color.darker(0.72), s.outline(2*width))
	p.model(color, s)
}

// soft paints shapes out of focus.
func (p pen) soft(color ink, blur float64, shapes ...shape) {
	radius := max(int(blur*p.size()/2+0.5), 1)
	mask := p.mask(2*radius, shapes)
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	for range 2 {
		smear(mask.Pix, height, width, width, 1, radius)
		smear(mask.Pix, width, 1, height, width, radius)
	}
	p.through(mask, color, color)
}

// smear replaces each value by the mean of those within a radius along its line.
func smear(values []uint8, lines, lineStep, length, step, radius int) {
	sums := make([]int, length+1)
	for line := range lines {
		for i := range length {
			sums[i+1] = sums[i] + int(values[line*lineStep+i*step])
		}
		for i := range length {
			sum := sums[min(i+radius+1, length)] - sums[max(i-radius, 0)]
			values[line*lineStep+i*step] = uint8(sum / (2*radius + 1))
		}
	}
}

// mask returns how much of each pixel the shapes cover, with a margin round them.
func (p pen) mask(margin int, shapes []shape) *image.Alpha {
	var area image.Rectangle
	for _, s := range shapes {
		for _, point := range s {
			at := p.pixel(point)
			x, y := int(math.Floor(at.X)), int(math.Floor(at.Y))
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	mask := image.NewAlpha(area.Inset(-margin).Intersect(p.paper.Rect))
	if mask.Rect.Empty() {
		return mask
	}
	corner := xy(float64(mask.Rect.Min.X), float64(mask.Rect.Min.Y))
	p.raster.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	for _, s := range shapes {
		for i, point := range s {
			if at := p.pixel(point).Sub(corner); i == 0 {
				p.raster.MoveTo(float32(at.X), float32(at.Y))
			} else {
				p.raster.LineTo(float32(at.X), float32(at.Y))
			}
		}
		p.raster.ClosePath()
	}
	p.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// through paints a mask, in one colour at its top left that turns into another at its bottom right.
func (p pen) through(mask *image.Alpha, first, last ink) {
	const shades = 8 // few enough to pack well, and too many to see
	width, height := mask.Rect.Dx(), mask.Rect.Dy()
	for y := range height {
		for x, cover := range mask.Pix[y*width:][:width] {
			if cover > 1 {
				color := first.mix(last, float64((x+y)*shades/(width+height))/(shades-1))
				p.dab(mask.Rect.Min.X+x, mask.Rect.Min.Y+y, color.thin(float64(cover)/255))
			}
		}
	}
}

// wash paints every pixel within a reach of the origin in the colour that a function gives for its place.
// The pen must not be turned.
func (p pen) wash(reach float64, color func(place vec) ink) {
	for at := range grid.Points(p.within(reach)) {
		p.dab(at.X, at.Y, color(p.place(at)))
	}
}

// within returns the pixels within a reach of the origin. The pen must not be turned.
func (p pen) within(reach float64) image.Rectangle {
	first, last := p.pixel(xy(-reach, -reach)), p.pixel(xy(reach, reach))
	return image.Rect(int(first.X), int(first.Y), int(last.X), int(last.Y)).Inset(-1).Intersect(p.paper.Rect)
}

// place is the reverse of pixel, for a pen that is not turned.
func (p pen) place(pixel image.Point) vec {
	return xy((float64(pixel.X)+0.5-p.origin.X)/p.east.X, (float64(pixel.Y)+0.5-p.origin.Y)/p.south.Y)
}

// glow paints a light that fades out at a radius.
func (p pen) glow(color ink, radius float64) {
	p.shining().wash(radius, func(place vec) ink {
		near := max(1-place.Len()/radius, 0)
		return color.thin(near * near)
	})
}

// dab lays ink over one pixel.
func (p pen) dab(x, y int, color ink) {
	const opacities = 48 // few enough to pack well
	cover := float64(int(min(color.a, 1)*opacities+0.5)) / opacities
	if cover <= 0 {
		return
	}
	pixel := p.paper.Pix[p.paper.PixOffset(x, y):][:4]
	for i, value := range [4]float64{color.r * p.light.r, color.g * p.light.g, color.b * p.light.b, 1} {
		pixel[i] = uint8(lerp(float64(pixel[i]), 255*value, cover) + 0.5)
	}
}

// done returns the paper without its empty margins.
func (p pen) done() *image.RGBA {
	var used image.Rectangle
	bounds := p.paper.Rect
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := p.paper.Pix[p.paper.PixOffset(bounds.Min.X, y):]
		left, right := 0, bounds.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		used = used.Union(image.Rect(bounds.Min.X+left, y, bounds.Min.X+right, y+1))
	}
	trimmed := image.NewRGBA(used)
	draw.Draw(trimmed, used, p.paper, used.Min, draw.Src)
	return trimmed
}
