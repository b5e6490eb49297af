package terminal

import "unicode/utf8"

// releases decides whether a terminal reports the release of keys. Its promise is
// not enough: some promise to, and then send keys in the old way. Believing
// them would leave a boat turning for ever.
type releases struct {
	reported bool // the answer
	promised bool

	lastPressed Key
	lastPlain   Key // the last key that came as a bare character

	// Which releases have come so far.
	seenAny       bool
	seenCharacter bool // that of a character, rather than of an arrow or the like
	seenPlain     bool // that of a key which was pressed as a bare character
}

// notePromise is told of the answer to queryFlags.
func (r *releases) notePromise(flags rune) {
	r.promised = flags&flagEventTypes != 0
	r.reported, r.lastPlain = r.promised, ""
}

// notePlain is told of a key that came as a bare character.
func (r *releases) notePlain(event Event) {
	if event.Text != 0 {
		r.reported, r.lastPlain = r.seenCharacter, event.Key
	}
}

// missesRelease reports whether a bare character, as from an input method, must be given a release of our own.
func (r *releases) missesRelease() bool { return r.reported && !r.seenPlain }

// noteSequence is told of a key that came as a sequence, which may be one that only kitty's protocol has.
func (r *releases) noteSequence(event Event, isKitty bool) {
	isCharacter := utf8.RuneCountInString(string(event.Key)) == 1
	switch {
	case event.Kind == KeyReleased: // proof enough, should the promise have been lost
		r.seenAny, r.seenCharacter = true, r.seenCharacter || isCharacter
		r.seenPlain = r.seenPlain || event.Key == r.lastPlain
		r.reported = r.reported || isCharacter || r.lastPlain == ""
	case isKitty && isCharacter:
		r.reported = r.reported || r.promised
	case !isKitty && event.Kind == KeyPressed && event.Key == r.lastPressed && !r.seenAny:
		r.reported = false // it went down twice, and never came up
	}
	r.lastPressed = event.Key
}
