package chart

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
)

// The files are named NUMBER-NAME.toml, in the order of the story.
//
//go:embed voyage/*.toml
var voyage embed.FS

// Names lists the charts of the voyage, in order.
func Names() []string {
	files, _ := voyage.ReadDir("voyage") // it is embedded
	names := make([]string, len(files))
	for i, file := range files {
		_, names[i], _ = strings.Cut(strings.TrimSuffix(file.Name(), ".toml"), "-")
	}
	return names
}

// All returns the charts of the voyage, in order.
func All() []*Chart {
	var charts []*Chart
	for index, name := range Names() {
		charts = append(charts, embedded(index, name))
	}
	return charts
}

func embedded(index int, name string) *Chart {
	path := fmt.Sprintf("voyage/%02d-%s.toml", index+1, name)
	text, unread := voyage.ReadFile(path)
	c, err := parse(path, string(text))
	if err = errors.Join(unread, err); err != nil {
		panic(err) // the tests read every one
	}
	return c
}

// Find returns the chart of the voyage with a name, in any letter case, or else the one in a file.
func Find(nameOrPath string) (*Chart, error) {
	for index, name := range Names() {
		if strings.EqualFold(strings.TrimSpace(nameOrPath), name) {
			return embedded(index, name), nil
		}
	}
	text, err := files.ReadText(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the chart %.80q is neither a file nor one of %s", nameOrPath,
			strings.Join(Names(), ", "))
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the chart: %w", err)
	}
	return Parse(nameOrPath, text)
}
