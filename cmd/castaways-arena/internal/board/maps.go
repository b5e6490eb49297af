package board

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/internal/files"
)

// Row is one line of a map drawing.
type Row struct {
	Line int // in the file, counted from 1, for error messages
	Text string
}

// CommentMark begins a comment, which runs to the end of its line.
const CommentMark = ";"

// Rows splits a drawing into rows, leaving out comments, blank lines and trailing spaces.
func Rows(drawing string) []Row {
	var rows []Row
	for i, line := range strings.Split(drawing, "\n") {
		line, _, _ = strings.Cut(line, CommentMark)
		if text := strings.TrimRightFunc(line, unicode.IsSpace); text != "" {
			rows = append(rows, Row{Line: i + 1, Text: text})
		}
	}
	return rows
}

// builtInMaps matches the drawings that a game embeds.
const builtInMaps = "maps/*.txt"

// Names lists a game's own maps, which it embeds as maps/NAME.txt, in alphabetical order.
func Names(builtIn fs.FS) []string {
	names, _ := fs.Glob(builtIn, builtInMaps) // fails only for a malformed pattern
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".txt")
	}
	return names
}

// Load returns the drawing of the built-in map with that name, in any letter
// case, or else of the file at that path.
func Load(builtIn fs.FS, nameOrPath string) (string, error) {
	if drawing, err := fs.ReadFile(builtIn, "maps/"+strings.ToLower(nameOrPath)+".txt"); err == nil {
		return string(drawing), nil
	}
	drawing, err := files.ReadText(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("map %q is neither a file nor one of %s", nameOrPath, strings.Join(Names(builtIn), ", "))
	}
	return drawing, err
}
