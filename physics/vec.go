package physics

import "math"

// Vec is a position or a velocity, with X east and Y south.
//
// Its methods round every product on the spot. Without those float64
// conversions some processors would fuse a product with the next sum, round
// once instead of twice, and play a different game from the same seed.
type Vec struct{ X, Y float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times a factor.
func (v Vec) Scale(factor float64) Vec { return Vec{float64(v.X * factor), float64(v.Y * factor)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Right returns v turned a quarter turn clockwise, as seen on the screen.
func (v Vec) Right() Vec { return Vec{-v.Y, v.X} }

// Unit returns the vector of length 1 along v, or zero if v has no length.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// isFinite is false for NaN, and for a length too great to square.
func (v Vec) isFinite() bool { return v.Dot(v) <= math.MaxFloat64 }
