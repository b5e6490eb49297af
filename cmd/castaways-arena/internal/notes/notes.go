// Package notes keeps each player's turns in a replay: its move or its forfeit, and what it said for its author.
package notes

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/sim/replay/container"
)

// Limits on the notes of one replay.
const (
	// MaxWordBytes is for debug and standard error, shared evenly between the seats.
	MaxWordBytes = 16 << 20

	maxLogBytes  = 2 << 10  // of one turn's standard error, from its end
	maxNotes     = 300_000  // an hour of rescue with four boats has 144,000
	maxNoteBytes = 64 << 10 // of one, as JSON
	maxReadBytes = 40 << 20 // the words and the moves
)

// Note is one turn of one seat. It has a Move, or else a Verdict and its Reason.
type Note struct {
	Step int `json:"step"` // turns of the match that were over, whoever moved in them
	Seat int `json:"seat"` // from 1
	Turn int `json:"turn"` // the seat's own count, as in the protocol

	Move    json.RawMessage `json:"move,omitempty"`
	Debug   json.RawMessage `json:"debug,omitempty"` // for ParseDebug
	Log     string          `json:"stderr,omitempty"`
	Verdict verdict.Verdict `json:"verdict,omitempty"`
	Reason  string          `json:"reason,omitempty"`
}

// Say sets the note's Debug and Log.
func (n *Note) Say(debug Debug, log string) {
	n.Debug, n.Log = nil, strings.ToValidUTF8(log[max(len(log)-maxLogBytes, 0):], "?")
	if debug.Text != "" || len(debug.Marks) > 0 {
		n.Debug, _ = json.Marshal(debug) // it came from JSON
	}
}

// WordBytes returns the size of the Debug and the Log, as a replay writes them.
func (n Note) WordBytes() int {
	log, _ := json.Marshal(n.Log)
	return len(n.Debug) + len(log) - len(`""`)
}

func (n Note) bytes() int {
	return len(n.Move) + len(n.Debug) + len(n.Log) + len(n.Verdict) + len(n.Reason)
}

// Read returns a replay's header and its notes, in the order of their steps.
// A replay from before there were notes has none.
func Read(ctx context.Context, path string) (header film.Header, notes []Note, err error) {
	notes, err = film.ReadFile(path, func(in io.Reader) ([]Note, error) {
		file, err := container.NewReader(in)
		if err != nil {
			return nil, err
		}
		header = file.Header
		if err := file.Measure(container.Limits{}); err != nil {
			return nil, err
		}
		r := reader{seats: len(header.Players)}
		err = container.Notes(file, func(note Note) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return r.add(note)
		})
		return r.notes, err
	})
	return header, notes, err
}

// reader gathers notes from a file that may have been edited.
type reader struct {
	seats int
	notes []Note
	step  int
	bytes int
}

func (r *reader) add(note Note) error {
	r.bytes += note.bytes()
	switch {
	case note.Seat < 1 || note.Seat > r.seats || note.Step < r.step || note.Step > maxNotes:
		return fmt.Errorf("note %d is damaged: it has no place in the match", len(r.notes)+1)
	case len(r.notes) == maxNotes || note.bytes() > maxNoteBytes || r.bytes > maxReadBytes:
		return fmt.Errorf("its notes pass the limit of %d turns, %d KB each or %d MB in all",
			maxNotes, maxNoteBytes>>10, maxReadBytes>>20)
	}
	r.notes, r.step = append(r.notes, note), note.Step
	return nil
}
