package player

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
)

// shellLine is what can be told of a shell command without running it.
type shellLine struct {
	words   []string // its programs, their arguments, and the files that it reads with <
	outputs []string // the files that it writes with >

	spans map[string][][2]uint // where in the line each of those begins and ends
}

// parseShell leaves out a word that depends on a variable or on another command. A line
// that is not well formed has no words: the shell will say what is wrong.
func parseShell(line string) shellLine { return parseShellOf(runtime.GOOS, line) }

// parseCommand is parseShell for a line that the arena's user typed, in which ~ and variables are that user's.
func parseCommand(line string) shellLine { return parseShellOf(runtime.GOOS, line, os.Environ()...) }

func parseShellOf(system, line string, variables ...string) (parsed shellLine) {
	if system == "windows" {
		line = hideFromParser.Replace(line)
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(line), "")
	if err != nil {
		return parsed
	}
	config := &expand.Config{NoUnset: true, Env: expand.ListEnviron(variables...)}
	parsed.spans = map[string][][2]uint{}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			parsed.words = append(parsed.words, parsed.unquote(config, node.Args...)...)
		case *syntax.Redirect:
			if node.Op == syntax.RdrIn {
				parsed.words = append(parsed.words, parsed.unquote(config, node.Word)...)
			} else if slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob}, node.Op) {
				parsed.outputs = append(parsed.outputs, parsed.unquote(config, node.Word)...)
			}
		}
	}
	return parsed
}

// replaceWords returns a line in which some words have become paths.
func replaceWords(line string, paths map[string]string) string {
	type edit struct {
		span [2]uint
		path string
	}
	var edits []edit
	for word, spans := range parseCommand(line).spans {
		for _, span := range spans {
			if path, changes := paths[word]; changes && path != line[span[0]:span[1]] {
				edits = append(edits, edit{span, path})
			}
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(b.span[0], a.span[0]) })
	for _, e := range edits {
		quoted := "'" + strings.ReplaceAll(e.path, "'", `'\''`) + "'"
		if runtime.GOOS == "windows" {
			quoted = `"` + e.path + `"`
		}
		line = line[:e.span[0]] + quoted + line[e.span[1]:]
	}
	return line
}

// Windows' shell gives no meaning to these characters, which its paths may hold.
// While the line is parsed, characters that no path holds stand for them.
var (
	hideFromParser = strings.NewReplacer(`\`, "\x1c", `'`, "\x1d", `$`, "\x1e", `#`, "\x1f")
	showAgain      = strings.NewReplacer("\x1c", `\`, "\x1d", `'`, "\x1e", `$`, "\x1f", `#`)
)

func (l shellLine) unquote(config *expand.Config, words ...*syntax.Word) (texts []string) {
	for _, word := range words {
		for text, err := range expand.FieldsSeq(config, word) {
			if err == nil {
				text = showAgain.Replace(text)
				texts = append(texts, text)
				l.spans[text] = append(l.spans[text], [2]uint{word.Pos().Offset(), word.End().Offset()})
			}
			break // {1..999999} would go on and on
		}
	}
	return texts
}

// files returns the existing files that the line names, in full or as "java Bot" names Bot.class.
func (l shellLine) files() (named, implied []string) {
	for i, word := range l.words {
		if isRegular(word) {
			named = append(named, word)
			continue
		}
		for _, path := range language.Implied(word) {
			if i > 0 && isRegular(path) {
				implied = append(implied, path)
			}
		}
	}
	return named, implied
}
