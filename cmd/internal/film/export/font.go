package export

import (
	"fmt"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// missingLetter stands for a character that no font has.
const missingLetter = '□'

// letter returns where a character lies in its cell, and its mask. Inconsolata is sharpest, but has only
// Latin letters, so Greek and Cyrillic come from Go Mono. An accent that neither has is left off.
func letter(r rune, bold bool) (box image.Rectangle, mask image.Image, origin image.Point, known bool) {
	sharp, wide := inconsolata.Regular8x16, gomono.TTF
	if bold {
		sharp, wide = inconsolata.Bold8x16, gomonobold.TTF
	}
	const size = 13 // at which Go Mono is a cell wide
	// The font is compiled in, so neither call can fail.
	outlines, _ := opentype.Parse(wide)
	smooth, _ := opentype.NewFace(outlines, &opentype.FaceOptions{Size: size, DPI: 72})

	bare, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
	for _, char := range []rune{r, bare, missingLetter} {
		for _, face := range []font.Face{sharp, smooth} {
			if box, mask, origin, _, known = face.Glyph(fixed.P(0, cellHeight-sharp.Descent), char); known {
				return box, mask, origin, char != missingLetter
			}
		}
	}
	return box, mask, origin, false
}

// replaceUnwritable puts P1, P2 and so on in place of the names that have letters which no font has.
func replaceUnwritable(names []string) {
	isMissing := func(r rune) bool {
		if r < utf8.RuneSelf || !unicode.IsLetter(r) {
			return false
		}
		_, _, _, known := letter(r, false)
		return !known
	}
	for seat, name := range names {
		if strings.ContainsFunc(name, isMissing) {
			names[seat] = fmt.Sprint("P", seat+1)
		}
	}
}
