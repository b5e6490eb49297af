package export

import (
	"image/color"
	"maps"
	"math"
	"slices"
)

// distance says how unlike two colours are. It is a square, and weighs the channels roughly as the eye does.
func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	alpha := int(a.A) - int(b.A)
	return 2*red*red + 3*green*green + blue*blue + 6*alpha*alpha
}

// choosePalette picks at most so many colours to stand for some that were counted, and returns
// the index of the one nearest to each. It takes in turn the colour whose dots are worst off, so
// flat areas come out exact and need no dithering, while blended edges share what is left.
// If not all fit, it stops once no colour's dots are further off, all together, than the tolerance.
func choosePalette(counts map[color.RGBA]int, most, tolerance int) (palette []color.RGBA, nearest map[color.RGBA]int) {
	const extraDots = 15 // are added to each colour's count, so that a rare one is not left far off
	type candidate struct {
		color                  color.RGBA
		count, nearest, offset int
	}
	order := func(c color.RGBA) int { return int(c.A)<<24 | int(c.R)<<16 | int(c.G)<<8 | int(c.B) } // clear comes first
	var candidates []candidate
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return order(a) - order(b) }) {
		candidates = append(candidates, candidate{color: c, count: extraDots + counts[c], offset: math.MaxInt32})
	}
	for worst := 0; len(palette) < min(most, len(candidates)); {
		picked, worstError := candidates[worst].color, 0
		palette = append(palette, picked)
		for i := range candidates {
			c := &candidates[i]
			if offset := distance(c.color, picked); offset < c.offset {
				c.nearest, c.offset = len(palette)-1, offset
			}
			if c.count*c.offset > worstError {
				worst, worstError = i, c.count*c.offset
			}
		}
		if worstError <= tolerance && len(candidates) > most {
			break
		}
	}
	nearest = make(map[color.RGBA]int, len(candidates))
	for _, c := range candidates {
		nearest[c.color] = c.nearest
	}
	return palette, nearest
}
