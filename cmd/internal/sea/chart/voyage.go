package chart

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/castaways/castaways/cmd/internal/files"
)

// The files are named NUMBER-NAME.toml, in the order of the story.
//
//go:embed voyage/*.toml
var voyageFiles embed.FS

// builtIn is a chart of the voyage, which is parsed once, when it is first needed.
type builtIn struct {
	name  string
	chart func() *Chart
}

var voyage = listVoyage()

func listVoyage() (charts []builtIn) {
	paths, _ := fs.Glob(voyageFiles, "voyage/*") // the pattern is valid
	for _, path := range paths {
		_, name, _ := strings.Cut(strings.TrimSuffix(path, ".toml"), "-")
		charts = append(charts, builtIn{name, sync.OnceValue(func() *Chart {
			text, _ := voyageFiles.ReadFile(path) // it is embedded
			c, _, err := parse(path, string(text))
			if err != nil {
				panic(err) // the tests read every one
			}
			return c
		})})
	}
	return charts
}

// Names lists the charts of the voyage, in order.
func Names() (names []string) {
	for _, entry := range voyage {
		names = append(names, entry.name)
	}
	return names
}

// All returns the charts of the voyage, in order. They are shared, so nobody may change one.
func All() (charts []*Chart) {
	for _, entry := range voyage {
		charts = append(charts, entry.chart())
	}
	return charts
}

// Find returns the chart of the voyage with a name, in any letter case, or else the one in a file.
func Find(nameOrPath string) (*Chart, error) {
	for _, entry := range voyage {
		if strings.EqualFold(strings.TrimSpace(nameOrPath), entry.name) {
			return entry.chart(), nil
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
