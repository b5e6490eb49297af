package recording

import (
	"cmp"
	"io"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim/replay/container"
)

// Kind lets a recording replace only another recording, of whichever game.
func Kind() files.Kind {
	return files.Kind{Name: "a recording", Is: func(older io.Reader) bool {
		_, err := container.NewReader(older)
		return err == nil
	}}
}

// Writer adds frames of type F to a file. An older recording there stays until Close.
type Writer[F any] struct {
	*container.Writer[F]
	file *files.File
}

// Create starts a recording at path.
func Create[F any](path string, header Header) (*Writer[F], error) {
	file, err := files.Create(path, Kind())
	if err != nil {
		return nil, err
	}
	frames, err := container.NewWriter[F](file, header)
	if err != nil {
		file.Discard()
		return nil, err
	}
	return &Writer[F]{frames, file}, nil
}

// Close marks the recording as whole, and puts it in its place.
func (w *Writer[F]) Close() error { return cmp.Or(w.Writer.Close(), w.file.Commit()) }

// Discard leaves the path as it was before Create. After Close it does nothing.
func (w *Writer[F]) Discard() { w.file.Discard() }
