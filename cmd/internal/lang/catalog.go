package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message/catalog"
)

//go:embed pt/*.toml
var files embed.FS

// portuguese is read once and never changed, so that a hundred guests share it.
var portuguese = sync.OnceValue(func() *translations { //nolint:gochecknoglobals // a constant that is computed
	loaded, err := readTranslations(files)
	if err != nil {
		panic(err) // the files are part of the program, and a test reads them
	}
	return loaded
})

// translations holds each phrase twice: as it is, and compiled as a format.
type translations struct {
	phrases map[string]string
	formats *catalog.Builder
}

func readTranslations(folder fs.FS) (*translations, error) {
	all := &translations{phrases: map[string]string{}, formats: catalog.NewBuilder()}
	names, err := fs.Glob(folder, "pt/*.toml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if err := all.read(folder, name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, nil
}

// read adds a file. Two files may have the same phrase only if they agree on it.
func (t *translations) read(folder fs.FS, name string) error {
	content, err := fs.ReadFile(folder, name)
	if err != nil {
		return err
	}
	var phrases map[string]string
	if err := toml.Unmarshal(content, &phrases); err != nil {
		return err
	}
	for english, translated := range phrases {
		if earlier, known := t.phrases[english]; known && earlier != translated {
			return fmt.Errorf("%q is %q here, but %q in another file", english, translated, earlier)
		}
		t.phrases[english] = translated
		if err := t.formats.SetString(language.BrazilianPortuguese, english, translated); err != nil {
			return err
		}
	}
	return nil
}
