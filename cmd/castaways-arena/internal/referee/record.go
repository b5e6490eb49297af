package referee

import (
	"cmp"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/recording"
)

// sideRecorder records as far as it can: no failure of its own stops a match.
type sideRecorder struct {
	file    game.Recorder // nil if there is none
	err     error         // the first, after which it takes no more frames
	onError func(error)
}

func (r rules[V, M]) record(match game.Match[V, M], f Fixture, seats []*seat) *sideRecorder {
	side := &sideRecorder{onError: f.OnRecordError}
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

func (s *sideRecorder) snap() {
	if s.file != nil && s.err == nil {
		s.err = s.file.Snap()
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
