package referee

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/notes"
	"github.com/castaways/castaways/cmd/internal/film"
)

const maxNotedReason = 1000 // characters

// matchRecorder records as far as it can: no failure of its own stops a match.
type matchRecorder struct {
	file    game.Recorder // nil if there is none
	err     error         // the first, after which it takes no more frames
	onError func(error)

	turns, wordBytes []int // noted so far, by seat
}

func (m typedMap[V, M]) record(match game.Match[V, M], f Fixture, seats []*seat) *matchRecorder {
	r := &matchRecorder{onError: f.OnRecordError}
	r.turns, r.wordBytes = make([]int, len(seats)), make([]int, len(seats))
	if f.Record == "" {
		return r
	}
	header := film.Header{Game: m.game.Info().Name, Seed: f.Seed}
	for _, s := range seats {
		header.Players = append(header.Players, s.Name)
	}
	if r.file, r.err = match.Record(f.Record, header); r.err != nil {
		r.file = nil
	}
	return r
}

func (r *matchRecorder) active() bool { return r.file != nil && r.err == nil }

func (r *matchRecorder) snap() {
	if r.active() {
		r.err = r.file.Snap()
	}
}

// note keeps a seat's turn: its move or its forfeit, and its words while there is room for them.
func (r *matchRecorder) note(step int, place game.Seat, s *seat, move json.RawMessage) {
	r.turns[place]++
	note := notes.Note{Step: step, Seat: place.Number(), Turn: r.turns[place], Move: move}
	note.Say(s.debug, s.takeLog())

	room := notes.MaxWordBytes/len(r.turns) - r.wordBytes[place]
	if room > 0 {
		r.wordBytes[place] += note.WordBytes()
	} else if note.WordBytes() > 0 && s.fault == nil {
		note.Say(notes.Debug{Text: "(the replay is full)"}, "")
	}
	if fault := s.fault; fault != nil {
		note.Move, note.Verdict, note.Reason = nil, fault.Verdict, fmt.Sprintf("%.*s", maxNotedReason, fault.Reason)
	}
	text, _ := json.Marshal(note) // it is plain data
	r.file.Note(text)
}

// discard leaves an older replay in place of a match that was cut short. After close it does nothing.
func (r *matchRecorder) discard() {
	if r.file != nil {
		r.file.Discard()
	}
}

func (r *matchRecorder) close() {
	if r.file != nil {
		closeErr := r.file.Close()
		r.err = cmp.Or(r.err, closeErr)
	}
	if r.err != nil && r.onError != nil {
		r.onError(r.err)
	}
}
