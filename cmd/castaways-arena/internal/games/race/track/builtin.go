package track

import (
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

//go:embed maps
var maps embed.FS

const defaultName = "oval"

// Names lists the built-in tracks, the default first.
func Names() []string {
	others := slices.DeleteFunc(board.Names(maps), func(name string) bool { return name == defaultName })
	return append([]string{defaultName}, others...)
}

// Load reads a built-in track, or the drawing in a file.
func Load(nameOrPath string) (*Motions, error) {
	text, err := board.Load(maps, nameOrPath)
	if err != nil {
		return nil, err
	}
	motions, err := Parse(NameOf(nameOrPath), text)
	if err != nil {
		return nil, fmt.Errorf("track %s: %w", nameOrPath, err)
	}
	return motions, nil
}

// NameOf returns the name of the track in a file.
func NameOf(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
