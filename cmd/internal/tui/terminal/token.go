package terminal

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// A token is one character or one escape sequence of what a terminal sends.
const (
	escape           = '\x1b'
	maxSequenceBytes = 64 // far above any key

	// Two answers are strings, of any length.
	versionStart, statusStart = "\x1bP>|", "\x1b_G"
	stringEnd                 = "\x1b\\"
	maxStringBytes            = 1024

	// A terminal without decimal mouse reports sends this, and a byte each for the button, the column and the row.
	oldMouseStart = "\x1b[M"
	oldMouseBytes = len(oldMouseStart) + 3
)

// decodeTokens calls decode for each whole token, and returns what is left.
func decodeTokens(data []byte, decode func(token []byte)) []byte {
	for n := tokenLength(data); n > 0; n = tokenLength(data) {
		decode(data[:n])
		data = data[n:]
	}
	return data
}

// tokenLength returns the length of the character or escape sequence that data
// starts with, or 0 if more of it is still to come. An escape before a letter is
// the Esc key, not Alt: with two people typing, that is the likelier reading.
func tokenLength(data []byte) int {
	switch {
	case !utf8.FullRune(data):
		return 0
	case data[0] != escape:
		_, size := utf8.DecodeRune(data)
		return size
	case len(data) == 1:
		return 0
	case bytes.HasPrefix(data, []byte(oldMouseStart)):
		if len(data) < oldMouseBytes {
			return 0
		}
		return oldMouseBytes
	case beginsString(data):
		return stringLength(data)
	case data[1] != '[' && data[1] != 'O':
		return 1
	}
	for i := 2; i < len(data); i++ {
		switch b := data[i]; {
		case b < ' ' || i == maxSequenceBytes:
			return 1 // not a sequence after all
		case i == 2 && bytes.HasPrefix(data, []byte("\x1b[[")): // the Linux console adds a letter
		case b >= '@' || b == '$': // rxvt ends some keys with a dollar
			return i + 1
		}
	}
	return 0
}

func beginsString(data []byte) bool { return data[0] == escape && (data[1] == 'P' || data[1] == '_') }

// stringLength is tokenLength for data that begins with an escape and P or _.
// Unless one of the two answers follows, the escape is the Esc key.
func stringLength(data []byte) int {
	if !bytes.HasPrefix(data, []byte(versionStart)) && !bytes.HasPrefix(data, []byte(statusStart)) {
		if strings.HasPrefix(versionStart, string(data)) || strings.HasPrefix(statusStart, string(data)) {
			return 0 // too short to tell
		}
		return 1
	}
	text := data[1:min(len(data), maxStringBytes)]
	control := slices.IndexFunc(text, func(b byte) bool { return b < ' ' })
	switch {
	case control < 0 && len(data) < maxStringBytes:
		return 0
	case control < 0:
		return maxStringBytes
	}
	length := 1 + control
	switch rest := data[length:]; {
	case bytes.HasPrefix(rest, []byte(stringEnd)):
		return length + len(stringEnd)
	case string(rest) == string(escape): // perhaps the first half of stringEnd
		return 0
	}
	return length // cut short, as by a Ctrl-C, which must be heard
}
