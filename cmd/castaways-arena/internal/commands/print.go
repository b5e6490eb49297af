package commands

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

// printLog shows a player's standard error without letting it steer the terminal.
func printLog(w io.Writer, prefix, log string) {
	for line := range strings.Lines(log) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		fmt.Fprintln(w, grid.Printable(prefix+line))
	}
}

// printLines lets no player's words steer the terminal.
func printLines(out io.Writer, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintln(&text, grid.Printable(line))
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// asArgument writes a path so that no shell splits it, and no program takes it for an option.
func asArgument(path string) string {
	path = filepath.ToSlash(path)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return cli.ShellWord(path)
}
