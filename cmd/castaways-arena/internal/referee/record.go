package referee

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/thought"
	"github.com/castaways/castaways/cmd/internal/recording"
)

const maxNotedReason = 1000 // characters

// sideRecorder records as far as it can: no failure of its own stops a match.
type sideRecorder struct {
	file    game.Recorder // nil if there is none
	err     error         // the first, after which it takes no more frames
	onError func(error)

	turns, wordBytes []int // noted so far, by seat
}

func (r rules[V, M]) record(match game.Match[V, M], f Fixture, seats []*seat) *sideRecorder {
	side := &sideRecorder{onError: f.OnRecordError}
	side.turns, side.wordBytes = make([]int, len(seats)), make([]int, len(seats))
	if f.Record == "" {
		return side
	}
	header := recording.Header{Game: r.name, Seed: f.Seed}
	for _, s := range seats {
		header.Players = append(header.Players, s.Name)
	}
	if side.file, side.err = match.Record(f.Record, header); side.err != nil {
		side.file = nil
	}
	return side
}

func (s *sideRecorder) active() bool { return s.file != nil && s.err == nil }

func (s *sideRecorder) snap() {
	if s.active() {
		s.err = s.file.Snap()
	}
}

// note keeps a seat's turn: its move or its forfeit, and its words while there is room for them.
func (s *sideRecorder) note(step int, place game.Seat, player *seat, move json.RawMessage) {
	s.turns[place]++
	note := thought.Note{Step: step, Seat: place.Number(), Turn: s.turns[place], Move: move}
	note.Say(player.debug, player.takeLog())

	room := thought.MaxWordBytes/len(s.turns) - s.wordBytes[place]
	if room > 0 {
		s.wordBytes[place] += note.WordBytes()
	} else if note.WordBytes() > 0 && player.fault == nil {
		note.Say(thought.Debug{Text: "(the recording is full)"}, "")
	}
	if fault := player.fault; fault != nil {
		note.Move, note.Verdict, note.Reason = nil, fault.Verdict, fmt.Sprintf("%.*s", maxNotedReason, fault.Reason)
	}
	text, _ := json.Marshal(note) // it is plain data
	s.file.Note(text)
}

// discard leaves an older recording in place of a match that was cut short. After close it does nothing.
func (s *sideRecorder) discard() {
	if s.file != nil {
		s.file.Discard()
	}
}

func (s *sideRecorder) close() {
	if s.file != nil {
		s.err = cmp.Or(s.err, s.file.Close())
	}
	if s.err != nil && s.onError != nil {
		s.onError(s.err)
	}
}
