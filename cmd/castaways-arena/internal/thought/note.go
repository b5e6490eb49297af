package thought

import (
	"encoding/json"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Limits on the notes of one recording.
const (
	// MaxWordBytes is for debug and standard error, shared evenly between the seats.
	MaxWordBytes = 16 << 20
	// MaxLogBytes is for one turn's standard error, of which the end is kept.
	MaxLogBytes = 2 << 10

	maxNoteBytes = 48 << 10 // of one, as JSON
	maxNotes     = 300_000  // an hour of rescue with four boats has 144,000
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
