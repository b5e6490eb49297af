package process

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxCauseCharacters = 200

// report is how one kind of runtime or compiler says what went wrong. Each
// pattern has some of the groups error, detail, file, line and function.
type report struct {
	error, place string
	lastFirst    bool // the innermost error and frame come last
}

func reports() []report {
	const (
		nativeFrame = `^    from (?P<file>.+):(?P<line>\d+)$` // as the arena's own crash reporter prints it
		linkerPlace = `^.*?(?P<file>[^\s:]+):(?:(?P<line>\d+):?)?(?:\(\.text.*\):)? `
		sbclError   = `^Unhandled \S+ in thread (?s:.*?)>:\s+(?P<error>(?s:.*?))\n+(?:Backtrace for:|\z)`
	)
	return []report{
		{ // Python
			error:     `^ .*\n(?P<error>(?:\w+\.)*[A-Z]\w*(?:: .*)?)$`,
			place:     `^  File "(?P<file>[^<].*)", line (?P<line>\d+)`,
			lastFirst: true,
		},
		{ // Java; the library's frames have a slash
			error: `^Exception in thread ".*?" (?P<error>.*)$`,
			place: `^\tat [^/(]+\((?P<file>.+\.java):(?P<line>\d+)\)`,
		},
		{ // Go
			error: `^(?P<error>(?:panic|fatal error): .*)$`,
			place: `^(?:main\.|[\w./-]+/[\w-]+\.).*\n\t(?P<file>.+\.go):(?P<line>\d+)`,
		},
		{ // JavaScript
			error: `^(?P<error>\w*Error\b.*)$`,
			place: `^(?:    at (?:.*\()?)?(?P<file>[^\s(][^(\n]*\.[cm]?js):(?P<line>\d+)(?::\d+\)?)?$`,
		},
		{ // gcc and javac
			error: `^(?P<file>.+?):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<error>.*)$`,
		},
		{ // the linker
			error: linkerPlace + `(?P<error>(?:undefined|multiple) \w+ \w+ .*)$`,
		},
		{ // go build
			error: `^(?P<file>.+\.go):(?P<line>\d+):\d+: (?P<error>.*)$`,
		},
		{ // an assertion in C
			error: `^[^:\n]+: (?P<file>.+?):(?P<line>\d+): .*: (?P<error>Assertion .*)$`,
		},
		{ // an exception in C++
			error: `^terminate called after throwing an instance of '(?P<error>.*)'(?:\n +what\(\):(?P<detail>.*))?$`,
			place: nativeFrame,
		},
		{ // abort, after the C library's complaint
			error: `^(?P<detail>.+)\nFatal signal: (?P<error>Aborted)$`,
			place: nativeFrame,
		},
		{ // any other crash in C or C++
			error: `Fatal signal: (?P<error>.*)$`,
			place: nativeFrame,
		},
		{ // Prolog, while loading
			error: `^ERROR: (?P<file>.+\.pl):(?P<line>\d+):(?:\d+:)?\s+(?:Init.*:\s+)?(?:ERROR: +)?(?P<error>.*)$`,
		},
		{ // Prolog, while running
			error: `^ERROR: (?P<error>.*)$`,
			place: `^ERROR: +\[\d+\] .* at (?P<file>.+\.pl):(?P<line>\d+)$`,
		},
		{ // SBCL, which knows no lines; its own functions have a package
			error: sbclError,
			place: `^\d+: \((?P<function>[^\s():]+)[ )]`,
		},
		{error: sbclError},
		{ // CLISP
			error: `^\*\*\* - (?P<error>.*)$`,
		},
	}
}

// Cause picks out of a failed program's log the error and its place. In a log
// of no kind that it knows, that is the last line.
func Cause(log string) string {
	log = strings.ReplaceAll(log, "\r\n", "\n")
	for _, r := range reports() {
		if cause := r.read(log); cause != "" {
			return cause
		}
	}
	log = strings.TrimSpace(log)
	return fmt.Sprintf("%.*s", maxCauseCharacters, strings.TrimSpace(log[strings.LastIndex(log, "\n")+1:]))
}

// read returns "" for a log that is not of this kind.
func (r report) read(log string) string {
	found := r.find(r.error, log)
	place := found
	if found != nil && r.place != "" {
		place = r.find(r.place, log)
	}
	if place == nil {
		return ""
	}
	cause := strings.TrimSuffix(found["error"]+": "+found["detail"], ": ")
	cause = fmt.Sprintf("%.*s", maxCauseCharacters, strings.Join(strings.Fields(cause), " "))
	file := place["file"][strings.LastIndexAny(place["file"], `/\`)+1:]
	switch {
	case place["line"] != "":
		return fmt.Sprintf("%s (%.80s:%s)", cause, file, place["line"])
	case place["function"] != "":
		return fmt.Sprintf("%s (in %.80s)", cause, place["function"])
	case file != "":
		return fmt.Sprintf("%s (%.80s)", cause, file)
	}
	return cause
}

// find returns the groups of the first match that does not lie in a library.
func (r report) find(pattern, log string) map[string]string {
	expression := regexp.MustCompile("(?m)" + pattern)
	matches := expression.FindAllStringSubmatch(log, -1)
	if r.lastFirst {
		slices.Reverse(matches)
	}
	for _, match := range matches {
		groups := map[string]string{}
		for i, name := range expression.SubexpNames() {
			groups[name] = match[i]
		}
		if !inLibrary(groups["file"], groups["function"]) {
			return groups
		}
	}
	return nil
}

func inLibrary(file, function string) bool {
	library := regexp.MustCompile(`(?i)[/\\]lib[/\\]python|\\lib\\|/src/(runtime|internal)/|node_modules|swi-?p\w*/`)
	lispItself := []string{"ERROR", "CERROR", "INVOKE-DEBUGGER", "LOAD", "EVAL", "EVAL-TLF"}
	return library.MatchString(file) || slices.Contains(lispItself, function)
}
