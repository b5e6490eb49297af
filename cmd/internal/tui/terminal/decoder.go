package terminal

import (
	"bytes"
	"image"
	"strings"
	"time"
	"unicode/utf8"
)

// maxPasteBytes is how much of a paste is kept.
const maxPasteBytes = 4096

const (
	escape           = '\x1b'
	maxSequenceBytes = 64  // far above any key
	cellReport       = 6   // the first number of the answer to queryCell
	fullTilt         = 100 // is added to each number of a stick, as none can be negative
	stringEnd        = "\x1b\\"
	pasteStart       = "\x1b[200~"
	pasteEnd         = "\x1b[201~"

	// How long the rest of something that a slow link has split is waited for.
	escapeWait   = 150 * time.Millisecond // after this, a lone escape is the Esc key
	sequenceWait = 2 * time.Second
)

// Kinds of event that go no further than the keyboard.
const (
	suspendAsked = Interrupted + 1 + iota // Ctrl-Z
	identified                            // the answer to queryIdentity
)

// decoder turns a terminal's bytes into events. It has no clock: its caller
// asks for its timeout, and calls giveUp when that has passed.
type decoder struct {
	emit     func(Event)
	hear     func(answer)
	releases releases
	console  console

	unfinished  []byte // the start of something that was split across reads
	afterEscape bool   // the last thing was a lone escape that was given up on
	pasting     bool
	paste       []byte
}

func (d *decoder) decode(chunk []byte) {
	if d.afterEscape && tokenLength(append([]byte{escape}, chunk...)) > 2 {
		d.unfinished = []byte{escape} // that escape began a sequence, which must not be read as letters
	}
	d.afterEscape, d.console.justDown = false, ""
	d.unfinished = decodeTokens(append(d.unfinished, chunk...), func(token []byte) {
		if body, isSequence := bytes.CutPrefix(token, []byte("\x1b[")); isSequence && token[len(token)-1] == '_' {
			d.decodeConsole(strings.Split(string(body[:len(body)-1]), ";"))
		} else {
			d.decodeToken(token)
		}
	})
}

// decodeTokens calls decode for each whole token, and returns what is left.
func decodeTokens(data []byte, decode func(token []byte)) []byte {
	for n := tokenLength(data); n > 0; n = tokenLength(data) {
		decode(data[:n])
		data = data[n:]
	}
	return data
}

// timeout returns how long to wait for more bytes before giveUp, or 0 if none are missing.
func (d *decoder) timeout() time.Duration {
	switch {
	case d.pasting, len(d.unfinished) > 1 && !d.mayBeEscAndKey():
		return sequenceWait
	case len(d.unfinished) == 0:
		return 0
	case d.unfinished[0] == escape && d.releases.reported: // such a terminal sends Esc as a whole sequence
		return sequenceWait / 2
	}
	return escapeWait
}

// giveUp makes what it can of something whose end has not come.
func (d *decoder) giveUp() {
	switch {
	case d.pasting:
		d.decodeToken([]byte(pasteEnd))
	case d.mayBeEscAndKey():
		d.decodeToken(d.unfinished[:1])
		d.decodeToken(d.unfinished[1:])
	case len(d.unfinished) == 1:
		d.decodeToken(d.unfinished)
		d.afterEscape = d.unfinished[0] == escape
	}
	d.unfinished, d.console.wrapped = nil, nil
}

// mayBeEscAndKey reports whether what is unfinished is as likely two keys as the start of an answer.
func (d *decoder) mayBeEscAndKey() bool { return len(d.unfinished) == 2 && beginsString(d.unfinished) }

func beginsString(data []byte) bool { return data[0] == escape && (data[1] == 'P' || data[1] == '_') }

func (d *decoder) decodeToken(token []byte) {
	switch {
	case d.pasting:
		d.decodePasted(token)
	case string(token) == pasteStart:
		d.pasting = true
	case token[0] != escape || len(token) == 1:
		s := charStroke(firstChar(token))
		d.noteReleases(func() { d.releases.notePlain(s.Event) })
		d.emitStroke(s)
		if s.Key != "" && !s.control && d.releases.missesRelease() {
			d.emit(Event{Kind: KeyReleased, Key: s.Key})
		}
	case bytes.HasPrefix(token, []byte(oldMouseStart)):
		d.decodeMouse(rune(token[3])-' ', rune(token[4])-' ', rune(token[5])-' ')
	case beginsString(token):
		d.decodeString(string(token))
	case token[1] == 'O':
		d.decodeStroke(applicationStroke(token[len(token)-1]), false)
	default:
		d.decodeSequence(string(token[2:len(token)-1]), token[len(token)-1])
	}
}

func (d *decoder) decodePasted(token []byte) {
	switch {
	case string(token) == pasteEnd:
		d.emit(Event{Kind: Pasted, Paste: strings.ToValidUTF8(string(d.paste), "?")})
		d.pasting, d.paste = false, nil
	case len(d.paste)+len(token) <= maxPasteBytes:
		d.paste = append(d.paste, token...)
	}
}

// decodeSequence reads CSI body final.
func (d *decoder) decodeSequence(body string, final byte) {
	body, isAnswer := strings.CutPrefix(body, "?")
	body, isMouse := strings.CutPrefix(body, "<")
	p := parameters(strings.Split(body, ";"))
	switch {
	case isMouse && final == 'M':
		d.decodeMouse(p.at(0, 0), p.at(1, 0), p.at(2, 0))
	case isAnswer && final == 'c':
		d.emit(Event{Kind: identified})
	case isAnswer && final == 'u':
		d.noteReleases(func() { d.releases.notePromise(p.at(0, 0)) })
	case isAnswer, isMouse, body == "[": // the last is a function key of the Linux console
	case final == 't' && p.at(0, 0) == cellReport:
		d.hear(answer{cell: image.Pt(int(p.at(2, 0)), int(p.at(1, 0)))})
	case final == 'j': // a web page's own
		d.emit(Event{Kind: Tilted, At: image.Pt(int(p.at(0, 0))-fullTilt, int(p.at(1, 0))-fullTilt)})
	case final == 'O':
		clear(d.console.down)
		d.emit(Event{Kind: FocusLost})
	case final == 'u' && p.at(0, 0) == 0:
		d.decodeComposed(p)
	default:
		d.decodeStroke(sequenceStroke(p, final), final == 'u')
	}
}

// decodeComposed reads text that no one key typed, and for which no release will come.
func (d *decoder) decodeComposed(p parameters) {
	for part := 0; p.at(2, part) != 0; part++ {
		if s := charStroke(p.at(2, part)); s.Text != 0 {
			d.emit(s.Event)
			d.emit(Event{Kind: KeyReleased, Key: s.Key})
		}
	}
}

func (d *decoder) decodeStroke(s stroke, isKitty bool) {
	if s.Key != "" {
		d.noteReleases(func() { d.releases.noteSequence(s.Event, isKitty) })
		d.emitStroke(s)
	}
}

// noteReleases calls note, and announces a change of what is reported ahead of the key that brought it.
func (d *decoder) noteReleases(note func()) {
	before := d.releases.reported
	note()
	if d.releases.reported != before {
		d.emit(Event{Kind: Changed})
	}
}

func (d *decoder) emitStroke(s stroke) {
	// Not every terminal says which Latin key a Cyrillic one shares its place with.
	switch command := s.control && s.Kind == KeyPressed; {
	case command && (s.Key == "c" || s.Key == "с"):
		d.emit(Event{Kind: Interrupted})
	case command && (s.Key == "z" || s.Key == "я"):
		d.emit(Event{Kind: suspendAsked})
	case s.control && s.Key != "":
		d.emit(Event{Kind: s.Kind, Key: s.Key})
	case s.Key != "":
		d.emit(s.Event)
	}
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
