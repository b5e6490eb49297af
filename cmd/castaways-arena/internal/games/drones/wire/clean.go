package wire

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// The lengths, in characters, past which users' text is cut.
const (
	MaxName = 32
	MaxChat = 200
)

// Clean turns any bytes into at most limit characters that every client can
// read as one field: printable ASCII without ';' or '#'. Letters lose their
// accents, so that "João" stays recognisable.
func Clean(text string, limit int) string {
	if !utf8.ValidString(text) {
		// The Java kit sends Latin-1, which any bytes decode as.
		text, _ = charmap.ISO8859_1.NewDecoder().String(text)
	}
	text = strings.TrimSpace(strings.Map(plain, norm.NFD.String(text)))
	return strings.TrimSpace(text[:min(len(text), limit)])
}

func plain(r rune) rune {
	const drop = -1
	switch {
	case r == ';':
		return ','
	case r == '#':
		return '_'
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn):
		return drop
	case r > unicode.MaxASCII:
		return '?'
	}
	return r
}
