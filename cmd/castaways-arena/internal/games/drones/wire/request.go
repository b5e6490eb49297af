// Package wire is the text that drones and their server exchange: one message
// a line, with semicolons between its fields. Lines here have no line feed.
package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// Verb is the first field of a request: one of these, or a [rules.Action].
type Verb string

// The requests that are not actions.
const (
	AskSenses   Verb = "o"
	AskStatus   Verb = "q"
	AskClock    Verb = "g"
	AskPosition Verb = "p"
	AskScores   Verb = "u"
	SetName     Verb = "name"
	SetColor    Verb = "color"
	Say         Verb = "say"
	Quit        Verb = "quit"
)

// Action returns the action that v asks for, if it is one.
func (v Verb) Action() (rules.Action, bool) {
	switch action := rules.Action(v); action {
	case rules.Forward, rules.Backward, rules.TurnLeft, rules.TurnRight, rules.Take, rules.Shoot:
		return action, true
	}
	return "", false
}

// Color is a drone's red, green and blue.
type Color [3]uint8

// Request is one line from a client. The zero Request is a blank line.
type Request struct {
	Verb  Verb
	Text  string // of SetName and Say: clean, and never empty
	Color Color  // of SetColor
}

// padding is what clients leave around a field: blanks, the CR of a CRLF, the
// NUL that ends a C string, and the byte-order mark that .NET begins with.
const padding = " \t\r\x00\ufeff"

// ParseRequest reads any bytes. The text of its error is safe to send back.
func ParseRequest(line string) (Request, error) {
	word, rest, _ := strings.Cut(line, ";")
	word = strings.Trim(word, padding)
	request := Request{Verb: Verb(strings.ToLower(word))}
	var err error
	switch request.Verb {
	case "", AskSenses, AskStatus, AskClock, AskPosition, AskScores, Quit:
		return request, nil
	case SetName:
		request.Text, err = parseText(request.Verb, rest, MaxName)
	case Say:
		request.Text, err = parseText(request.Verb, rest, MaxChat)
	case SetColor:
		request.Color, err = parseColor(rest)
	default:
		if _, ok := request.Verb.Action(); !ok {
			err = fmt.Errorf("unknown command '%s': use w s a d t e o q g p u name color say quit",
				Clean(word, MaxName))
		}
	}
	if err != nil {
		return Request{}, err
	}
	return request, nil
}

func parseText(verb Verb, field string, limit int) (string, error) {
	text := Clean(strings.Trim(field, padding+";"), limit)
	if text == "" {
		return "", fmt.Errorf("%s needs some text after a semicolon", verb)
	}
	return text, nil
}

func parseColor(text string) (Color, error) {
	var color Color
	malformed := errors.New("color needs three whole numbers from 0 to 255")
	fields := strings.Split(strings.TrimRight(text, padding+";"), ";")
	if len(fields) != len(color) {
		return Color{}, malformed
	}
	for i, field := range fields {
		level, err := strconv.ParseUint(strings.TrimSpace(field), 10, 8)
		if err != nil {
			return Color{}, malformed
		}
		color[i] = uint8(level)
	}
	return color, nil
}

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
