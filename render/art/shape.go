package art

import (
	"math"
	"slices"
)

// shape is a polygon. Curves are made of enough corners to look round.
type shape []vec

// poly joins points that are given as x, y, x, y...
func poly(coordinates ...float64) shape {
	s := make(shape, len(coordinates)/2)
	for i := range s {
		s[i] = xy(coordinates[2*i], coordinates[2*i+1])
	}
	return s
}

// trace returns the points of a function as its argument goes from 0 to 1.
func trace(steps int, point func(t float64) vec) shape {
	s := make(shape, steps+1)
	for i := range s {
		s[i] = point(float64(i) / float64(steps))
	}
	return s
}

// arc runs clockwise round the origin, between two shares of a turn from north.
func arc(radius, from, to float64) shape {
	return trace(int(math.Abs(to-from)*48)+2, func(t float64) vec { return polar(radius, lerp(from, to, t)) })
}

func oval(x, y, halfWidth, halfHeight float64) shape {
	return trace(28, func(t float64) vec {
		on := polar(1, t)
		return xy(x+on.X*halfWidth, y+on.Y*halfHeight)
	})
}

func disc(x, y, radius float64) shape { return oval(x, y, radius, radius) }

// box is a rectangle with round corners.
func box(left, top, right, bottom, radius float64) (s shape) {
	left, top, right, bottom = left+radius, top+radius, right-radius, bottom-radius
	for i, centre := range poly(right, top, right, bottom, left, bottom, left, top) {
		s = append(s, trace(6, func(t float64) vec { return centre.Add(polar(radius, (float64(i)+t)/4)) })...)
	}
	return s
}

// star has its points at a radius of 1, and its notches at another.
func star(points int, notch float64) shape {
	s := make(shape, 2*points)
	for i := range s {
		s[i] = polar(lerp(1, notch, float64(i%2)), float64(i)/float64(len(s)))
	}
	return s
}

// line is a stroke through points that are given as for poly.
func line(width float64, coordinates ...float64) shape { return poly(coordinates...).stroke(width) }

// stroke returns the outline of a line along the points, with round ends.
func (s shape) stroke(width float64) shape { return s.ribbon(func(float64) float64 { return width }) }

// brush is a stroke that swells from nothing, and thins to nothing again.
func (s shape) brush(width float64) shape {
	return s.ribbon(func(t float64) float64 { return width * math.Sin(t*math.Pi) })
}

// ribbon is a stroke whose width depends on how far along it is, from 0 to 1.
func (s shape) ribbon(width func(t float64) float64) shape {
	last := len(s) - 1
	var out, back shape
	for i, point := range s {
		ahead := s[min(i+1, last)].Sub(s[max(i-1, 0)]).Unit().Scale(width(float64(i)/float64(last)) / 2)
		right := ahead.Right()
		aheadRight, aheadLeft := ahead.Add(right).Scale(0.7), ahead.Sub(right).Scale(0.7)
		if i == 0 {
			out = append(out, point.Sub(aheadLeft), point.Sub(ahead), point.Sub(aheadRight))
		}
		out, back = append(out, point.Sub(right)), append(back, point.Add(right))
		if i == last {
			out = append(out, point.Add(aheadLeft), point.Add(ahead), point.Add(aheadRight))
		}
	}
	slices.Reverse(back)
	return append(out, back...)
}

// outline is a stroke all the way round.
func (s shape) outline(width float64) shape { return append(slices.Clone(s), s[0]).stroke(width) }

// rounded cuts the corners of a polygon until it is a blob.
func (s shape) rounded() shape {
	for range 2 {
		cut := make(shape, 0, 2*len(s))
		for i, point := range s {
			quarter := s[(i+1)%len(s)].Sub(point).Scale(0.25)
			cut = append(cut, point.Add(quarter), point.Add(quarter.Scale(3)))
		}
		s = cut
	}
	return s
}

func (s shape) mapped(move func(vec) vec) shape {
	moved := make(shape, len(s))
	for i, point := range s {
		moved[i] = move(point)
	}
	return moved
}

func (s shape) moved(x, y float64) shape {
	return s.mapped(func(v vec) vec { return xy(v.X+x, v.Y+y) })
}

func (s shape) scaled(x, y float64) shape {
	return s.mapped(func(v vec) vec { return xy(v.X*x, v.Y*y) })
}

// mirrored closes the east half of a shape with its mirror image.
func (s shape) mirrored() shape {
	west := s.scaled(-1, 1)
	slices.Reverse(west)
	return slices.Concat(s, west)
}
