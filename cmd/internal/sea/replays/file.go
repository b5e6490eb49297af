// Package replays keeps rounds of the rescue in files and in a folder of the latest, and shows one as a film.
package replays

import (
	"cmp"
	"context"
	"encoding/json"
	"io"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// Recorder writes a round to a file as it is played. A nil Recorder does
// nothing, so play can go on where a file could not be made.
type Recorder struct {
	frames *replay.Recorder
	file   *files.File
	round  *round.Round
	path   string
	folder *Folder // to prune, if the file is one of the latest rounds

	// EvenUnplayed keeps a replay of tick 0 alone, which is otherwise not worth having.
	EvenUnplayed bool
}

// Create starts to record a round that has not begun. An older replay at
// path stays until Close, and anything else there is refused.
func Create(path string, played *round.Round, names []string) (*Recorder, error) {
	file, err := files.Create(path, film.ReplayKind())
	if err != nil {
		return nil, err
	}
	frames, err := replay.Record(file, played, names)
	if err != nil {
		file.Discard()
		return nil, err
	}
	return &Recorder{frames: frames, file: file, round: played, path: path}, nil
}

// Path returns the file's name, or "" if there is none.
func (r *Recorder) Path() string {
	if r == nil {
		return ""
	}
	return r.path
}

// Forfeit stores why a player is out.
func (r *Recorder) Forfeit(player sim.Player, reason string) {
	if r != nil {
		r.frames.Forfeit(player, reason)
	}
}

// Note stores a value of the caller's own beside the round.
func (r *Recorder) Note(value json.RawMessage) {
	if r != nil {
		r.frames.Note(value)
	}
}

// Rest saves memory between ticks.
func (r *Recorder) Rest() {
	if r != nil {
		r.frames.Rest()
	}
}

// Err returns why the replay has stopped, if it has.
func (r *Recorder) Err() error {
	if r == nil {
		return nil
	}
	return r.frames.Err()
}

// Close puts the file in its place, unless no tick was played, and reports
// whatever went wrong. A replay that reached its limit is kept up to there.
func (r *Recorder) Close() error {
	if r == nil || r.file == nil {
		return nil
	}
	if r.round.View().Tick == 0 && !r.EvenUnplayed {
		r.Discard()
		return nil
	}
	unfinished, unsaved := r.frames.Close(), r.file.Commit()
	r.file = nil
	if unsaved != nil {
		r.path = ""
	} else if r.folder != nil {
		r.folder.named(givenName).Prune(r.path)
	}
	return cmp.Or(unsaved, unfinished)
}

// Discard leaves the path as it was before Create. After Close it does nothing.
func (r *Recorder) Discard() {
	if r != nil && r.file != nil {
		_ = r.frames.Close() // only to stop it following the round
		r.file.Discard()
		r.file, r.path = nil, ""
	}
}

// Read loads a replay without simulating it, which is enough for a ghost, or
// for Views. It stops when ctx ends. Progress, which may be nil, is told what share is done.
func Read(ctx context.Context, path string, progress func(share float64)) (*replay.Replay, error) {
	return read(ctx, path, progress, 1)
}

// Open is Read, and then Simulate: what a viewer needs.
func Open(ctx context.Context, path string, progress func(share float64)) (*replay.Replay, error) {
	const readingShare = 0.3
	r, err := read(ctx, path, progress, readingShare)
	if err != nil {
		return nil, err
	}
	return r, r.Simulate(stretch(ctx, progress, readingShare, 1))
}

func read(ctx context.Context, path string, progress func(float64), share float64) (*replay.Replay, error) {
	return film.ReadFile(path, func(in io.Reader) (*replay.Replay, error) {
		return replay.Load(in, stretch(ctx, progress, 0, share))
	})
}

// stretch reports one stage of the work as a part of the whole.
func stretch(ctx context.Context, progress func(float64), from, to float64) replay.Progress {
	return func(share float64) error {
		if progress != nil {
			progress(from + share*(to-from))
		}
		return ctx.Err()
	}
}
