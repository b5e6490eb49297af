package player

import (
	"context"
	"path"
	"slices"
	"strings"
)

// The languages that other files here ask for by name.
const (
	python     = "Python"
	golang     = "Go"
	java       = "Java"
	javaScript = "JavaScript"
	plainC     = "C"
	cPlusPlus  = "C++"
	prolog     = "Prolog"
	lisp       = "Lisp"
)

// language is a way to run sources.
type language struct {
	name         string
	extensions   []string
	loadsModules bool   // from beside the source, while it runs
	sample       string // a correct program, if the language is compiled
	main         string // a pattern for the main function, likewise
	plan         func(context.Context, *Builder, *project) error
}

func languages() []language {
	return []language{
		{name: python, extensions: []string{".py"}, loadsModules: true, plan: planPython},
		{name: javaScript, extensions: []string{".js", ".mjs", ".cjs"}, loadsModules: true, plan: planJavaScript},
		{name: prolog, extensions: []string{".pl"}, loadsModules: true, plan: planAdaptable},
		{name: lisp, extensions: []string{".lisp", ".lsp"}, loadsModules: true, plan: planAdaptable},
		{name: golang, extensions: []string{".go"}, sample: goSample, main: goMain, plan: planGo},
		{name: plainC, extensions: []string{".c"}, sample: cSample, main: cMain, plan: planC},
		{name: cPlusPlus, extensions: []string{".cpp", ".cc", ".cxx"}, sample: cSample, main: cMain, plan: planC},
		{name: java, extensions: []string{".java"}, sample: javaSample, main: javaMain, plan: planJava},
		{name: java, extensions: []string{".jar"}, plan: planJar},
	}
}

// languageOf returns nil for a file that is no source.
func languageOf(name string) *language {
	extension := strings.ToLower(path.Ext(name))
	for _, lang := range languages() {
		if slices.Contains(lang.extensions, extension) {
			return &lang
		}
	}
	return nil
}

func (l *language) compiled() bool { return l.sample != "" }

// needsUTF8 reports whether a file goes to a compiler or to Node, which take no UTF-16 and perhaps no byte-order mark.
func (l *language) needsUTF8(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (l.compiled() || l.name == javaScript) && (slices.Contains(l.extensions, extension) || isHeader(name))
}
