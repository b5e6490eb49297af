// Package lang gives the screens their words, in English or Brazilian
// Portuguese. The English phrase is the key, and the files in pt/ translate it;
// a chart carries its own translation. A test fails on a phrase in the code that has none.
package lang

import (
	"cmp"
	"strings"
)

// Language is a choice of language.
type Language string

// The languages.
const (
	Auto       Language = "auto" // that of the locale
	English    Language = "en"
	Portuguese Language = "pt"
)

// Languages lists the choices, the default first.
func Languages() []Language { return []Language{Auto, English, Portuguese} }

// Parse returns the language of a name such as pt, pt-BR or pt_BR.UTF-8.
func Parse(name string) (language Language, ok bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	if end := strings.IndexAny(name, "_-.@"); end >= 0 {
		name = name[:end]
	}
	switch language := Language(name); language {
	case Auto, English, Portuguese:
		return language, true
	}
	return English, false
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
	if language, _ := Parse(cmp.Or(l.All, l.Messages, l.Lang)); language == Portuguese {
		return Portuguese
	}
	return English
}
