// Package lang gives the programs their words. The English phrase is the key, and a file such as pt.toml
// translates it; a chart carries its own translations. A test fails on a phrase in the code that has none.
//
// To add a language, write its file and give it a row in the table of languages.
package lang

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message/catalog"
)

// Language is a choice of language: Auto, or a code that is also the name of its file.
type Language string

// The choices that code and tests name.
const (
	Auto       Language = "auto" // that of the locale
	English    Language = "en"
	Portuguese Language = "pt"
)

// entry is a row of the table of languages.
type entry struct {
	code Language
	name string       // in the language itself
	tag  language.Tag // for plurals and numbers
	load func() phrasebook
}

// Count is how many languages there are.
const Count = len(languages)

var languages = [...]entry{
	{English, "English", language.English, func() phrasebook { return phrasebook{formats: catalog.NewBuilder()} }},
	translated(Portuguese, "português", language.BrazilianPortuguese),
}

//go:embed *.toml
var files embed.FS

// phrasebook holds each translation twice: as it is, and compiled as a format.
type phrasebook struct {
	phrases map[string]string
	formats *catalog.Builder
}

// translated returns a language whose file is read once, when first needed, so that a hundred guests share it.
func translated(code Language, name string, tag language.Tag) entry {
	return entry{code, name, tag, sync.OnceValue(func() phrasebook {
		book, err := readPhrasebook(string(code)+".toml", tag)
		if err != nil {
			panic(err) // the file is part of the program, and a test reads it
		}
		return book
	})}
}

func readPhrasebook(path string, tag language.Tag) (phrasebook, error) {
	book := phrasebook{formats: catalog.NewBuilder()}
	content, err := files.ReadFile(path)
	if err != nil {
		return book, err
	}
	if err := toml.Unmarshal(content, &book.phrases); err != nil {
		return book, fmt.Errorf("%s: %w", path, err)
	}
	for english, translation := range book.phrases {
		if err := book.formats.SetString(tag, english, translation); err != nil {
			return book, fmt.Errorf("%s: %w", path, err)
		}
	}
	return book, nil
}

// Spoken lists the languages, English first.
func Spoken() (codes []Language) {
	for _, row := range languages {
		codes = append(codes, row.code)
	}
	return codes
}

// Languages lists the choices, the default first.
func Languages() []Language { return append([]Language{Auto}, Spoken()...) }

// Codes is Languages as they are typed.
func Codes() (codes []string) {
	for _, choice := range Languages() {
		codes = append(codes, string(choice))
	}
	return codes
}

// row returns English for any choice that is not a language.
func (l Language) row() entry { return languages[max(slices.Index(Spoken(), l), 0)] }

// Name returns what a language calls itself.
func (l Language) Name() string { return l.row().name }

// Parse returns the choice of a name such as pt, pt-BR or pt_BR.UTF-8.
func Parse(name string) (choice Language, ok bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	if end := strings.IndexAny(name, "_-.@"); end >= 0 {
		name = name[:end]
	}
	if !slices.Contains(Languages(), Language(name)) {
		return English, false
	}
	return Language(name), true
}

// Locale is what one person's environment says about their language.
type Locale struct {
	All, Messages, Lang string // LC_ALL, LC_MESSAGES and LANG
}

// LocaleOf reads a locale from an environment: a process's, or a guest's.
func LocaleOf(getenv func(name string) string) Locale {
	return Locale{All: getenv("LC_ALL"), Messages: getenv("LC_MESSAGES"), Lang: getenv("LANG")}
}

// Language follows POSIX: the first of the three that is set decides.
func (l Locale) Language() Language {
	named, _ := Parse(cmp.Or(l.All, l.Messages, l.Lang))
	return named.row().code
}
