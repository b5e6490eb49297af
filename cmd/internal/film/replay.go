package film

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim/replay/container"
)

// arenaVersion is the newest format of the games that are read with Load.
const arenaVersion = 1

// Header is the first line of a replay.
type Header = container.Header

// Limits are the most that a game's recorder writes.
type Limits = container.Limits

// Limited is a type of frame whose game never comes near the default Limits.
type Limited interface{ ReplayLimits() Limits }

// Bounded is a frame that can tell when it holds more than its game ever records in one.
type Bounded interface{ Oversized() bool }

// Replay is a file's header and its frames of type F.
type Replay[F any] struct {
	Header
	Frames    []F  // at least one
	Truncated bool // the file was cut short or is damaged after the last of Frames
}

// ReadHeader reads only the first line, which names the game.
func ReadHeader(path string) (Header, error) {
	return ReadFile(path, func(in io.Reader) (Header, error) {
		file, err := container.NewReader(in)
		if err != nil {
			return Header{}, err
		}
		return file.Header, nil
	})
}

// Load reads a replay of the given game, as far as it goes. It stops when ctx
// ends, and tells progress, unless that is nil, what share is done.
func Load[F any](ctx context.Context, path, game string, progress func(float64)) (Replay[F], error) {
	var limits Limits
	if frame, ok := any(new(F)).(Limited); ok {
		limits = frame.ReplayLimits()
	}
	return ReadFile(path, func(in io.Reader) (r Replay[F], err error) {
		file, err := container.NewReader(in)
		if err != nil {
			return r, err
		}
		if err := file.Expect(game, arenaVersion); err != nil {
			return r, err
		}
		if err := file.Measure(limits); err != nil {
			return r, err
		}
		r = Replay[F]{file.Header, make([]F, 0, file.FrameCount), file.Truncated}
		err = container.Frames(file, func(frame F) error {
			if bounded, ok := any(&frame).(Bounded); ok && bounded.Oversized() {
				return fmt.Errorf("frame %d is damaged: a list or a text in it is past the game's limit",
					len(r.Frames)+1)
			}
			r.Frames = append(r.Frames, frame)
			if progress != nil {
				progress(float64(len(r.Frames)) / float64(file.FrameCount))
			}
			return ctx.Err()
		})
		return r, err
	})
}

// ReadFile hands a file to read, and names the path in any error.
func ReadFile[T any](path string, read func(io.Reader) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return result, fmt.Errorf("%s is a folder, not a replay", path)
	}
	if result, err = read(file); err == nil {
		return result, nil
	}
	return result, fmt.Errorf("%s: %w", path, err)
}

// ReplayKind lets a replay replace only another replay, of whichever game.
func ReplayKind() files.Kind {
	return files.Kind{Name: "a replay", Is: func(older io.Reader) bool {
		_, err := container.NewReader(older)
		return err == nil
	}}
}

// Recorder adds frames of type F to a file. An older replay there stays until Close.
type Recorder[F any] struct {
	*container.Writer[F]
	file *files.File
}

// Create starts a replay at path.
func Create[F any](path string, header Header) (*Recorder[F], error) {
	file, err := files.Create(path, ReplayKind())
	if err != nil {
		return nil, err
	}
	frames, err := container.NewWriter[F](file, header)
	if err != nil {
		file.Discard()
		return nil, err
	}
	return &Recorder[F]{frames, file}, nil
}

// Close marks the replay as whole, and puts it in its place.
func (w *Recorder[F]) Close() error {
	unfinished := w.Writer.Close()
	unsaved := w.file.Commit()
	return cmp.Or(unfinished, unsaved)
}

// Discard leaves the path as it was before Create. After Close it does nothing.
func (w *Recorder[F]) Discard() { w.file.Discard() }
