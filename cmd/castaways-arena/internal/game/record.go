package game

import (
	"encoding/json"

	"github.com/castaways/castaways/cmd/internal/film"
)

// Recorder keeps a match for watching later.
type Recorder interface {
	// Snap adds a frame of the match as it stands.
	Snap() error
	// Note adds a value to the next frame's "notes".
	Note(json.RawMessage)
	// Close puts the recording in its place, and Discard leaves what was there.
	Close() error
	Discard()
}

// RecordFrames returns the Recorder that suits most games: setup goes into
// the header as JSON, and every Snap appends what frame returns.
func RecordFrames[S, F any](path string, header film.Header, setup S, frame func() F) (Recorder, error) {
	var err error
	if header.Setup, err = json.Marshal(setup); err != nil {
		return nil, err
	}
	writer, err := film.Create[F](path, header)
	if err != nil {
		return nil, err
	}
	return frameRecorder[F]{writer, frame}, nil
}

type frameRecorder[F any] struct {
	*film.Recorder[F]
	frame func() F
}

func (r frameRecorder[F]) Snap() error { return r.Append(r.frame()) }
