package picture

import (
	"image"
	"unicode/utf8"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
	"github.com/castaways/castaways/render/grid"
)

// leg is one move of a car.
type leg struct {
	from, to track.Vec
	result   outcome
}

// outcome is what a move does to the car that makes it.
type outcome int

const (
	safe outcome = iota
	damaging
	fatal
)

func outcomeOf(before, after rules.Car) outcome {
	switch {
	case !after.OnTrack():
		return fatal
	case after.Damage > before.Damage:
		return damaging
	default:
		return safe
	}
}

// legs returns the moves that a car has made. A forfeit is one that goes nowhere.
func legs(frames []Frame, seat int) []leg {
	var legs []leg
	for i := 1; i < len(frames); i++ {
		before, after := frames[i-1].Cars[seat], frames[i].Cars[seat]
		if !before.OnTrack() {
			continue
		}
		switch {
		case after.Moves > before.Moves:
			legs = append(legs, leg{before.Position, before.Target(after.Acceleration), outcomeOf(before, after)})
		case !after.OnTrack():
			legs = append(legs, leg{before.Position, before.Position, fatal})
		}
	}
	return legs
}

// trail draws a car's moves as lines with a bead at each stop, and marks the
// places where it came to harm.
func (p painter) trail(seat int, legs []leg) {
	color := carColors[seat]
	for _, l := range legs {
		if !p.Pixels() {
			p.write(p.spot(l.from), [...]string{"o", "*"}[seat], grid.Style{Fg: color})
			continue
		}
		p.line(p.dot(l.from), p.dot(l.to), color)
		if p.zoom > 1 {
			for _, offset := range []image.Point{{1, 0}, {0, 1}, {1, 1}} {
				p.plot(p.dot(l.from).Add(offset), color)
			}
		}
	}
	for _, l := range legs {
		if look := looks[l.result]; l.result != safe {
			p.write(p.nearestShown(p.spot(l.to)), look.glyph, look.style(color, p.Pixels()))
		}
	}
}

// line plots the dots from one to another.
func (p painter) line(from, to image.Point, color grid.Color) {
	span := to.Sub(from)
	steps := max(1, span.X, -span.X, span.Y, -span.Y)
	for i := range steps + 1 {
		p.plot(from.Mul(steps).Add(span.Mul(i)).Add(image.Pt(steps/2, steps/2)).Div(steps), color)
	}
}

// plot adds a dot to the Braille pattern in its place, which has two columns
// and four rows of them. It leaves the options' marks and the line alone.
func (p painter) plot(dot image.Point, color grid.Color) {
	const noDots, allDots = '\u2800', '\u28ff'
	at := image.Pt(dot.X/2, dot.Y/4)
	under := p.grid.At(at.X, at.Y)
	if dot.X < 0 || dot.Y < 0 || under.Bold || isChequer(under.Fg) || isChequer(under.Bg) {
		return
	}
	pattern, _ := utf8.DecodeRuneInString(under.Glyph)
	if pattern < noDots || pattern > allDots {
		pattern = noDots
	}
	bits := [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	p.write(at, string(pattern|bits[dot.Y%4][dot.X%2]), grid.Style{Fg: color})
}

func isChequer(color grid.Color) bool { return color == chequerDark || color == chequerLight }
