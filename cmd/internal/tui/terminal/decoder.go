package terminal

import (
	"bytes"
	"image"
	"strings"
	"time"
)

// maxPasteBytes is how much of a paste is kept.
const maxPasteBytes = 4096

const (
	cellReport = 6   // the first number of the answer to queryCell
	fullTilt   = 100 // a page adds it to a stick's tilt, as a sequence has no negative numbers
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"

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
		body, isSequence := bytes.CutPrefix(token, []byte("\x1b["))
		body, isFromConsole := bytes.CutSuffix(body, []byte("_"))
		if isSequence && isFromConsole {
			d.decodeConsole(strings.Split(string(body), ";"))
		} else {
			d.decodeToken(token)
		}
	})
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
	case final == 'j': // a stick, which only our web page sends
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

// decodeMouse reads the press of a button, at a column and row that count from 1.
func (d *decoder) decodeMouse(button, column, row rune) {
	const modifiers, left, wheelUp, wheelDown = 0b11100, 0, 64, 65
	at := image.Pt(int(column)-1, int(row)-1)
	if at.X < 0 || at.Y < 0 {
		return
	}
	switch button &^ modifiers {
	case left:
		d.emit(Event{Kind: Clicked, At: at})
	case wheelUp:
		d.emit(Event{Kind: Scrolled, Key: Up, At: at})
	case wheelDown:
		d.emit(Event{Kind: Scrolled, Key: Down, At: at})
	}
}

// decodeString reads the terminal's version, or what it says of an image.
func (d *decoder) decodeString(token string) {
	token, isWhole := strings.CutSuffix(token, stringEnd)
	version, isVersion := strings.CutPrefix(token, versionStart)
	switch _, status, _ := strings.Cut(token, ";"); {
	case isWhole && isVersion && version != "":
		d.hear(answer{version: version})
	case isWhole && status != "":
		d.hear(answer{status: status})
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
