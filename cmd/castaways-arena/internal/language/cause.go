package language

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
)

// report is how one kind of runtime or compiler says what went wrong. Each
// pattern has some of the groups error, detail, file, line and function.
type report struct {
	error     *regexp.Regexp
	place     *regexp.Regexp // nil if error finds the place too
	library   *regexp.Regexp // finds the files and functions that are not the player's own; may be nil
	lastFirst bool           // the innermost error and frame come last
}

// lines compiles a pattern in which ^ and $ match at each line.
func lines(pattern string) *regexp.Regexp { return regexp.MustCompile("(?m)" + pattern) }

// Cause picks the error and its place out of a failed program's log, or returns "".
// Every language is tried, since a command may run any of them.
func Cause(log string) string {
	log = strings.ReplaceAll(log, "\r\n", "\n")
	for _, l := range table {
		for _, r := range l.reports {
			if cause := r.read(log); cause != "" {
				return cause
			}
		}
	}
	return ""
}

// read returns "" for a log that is not of this kind.
func (r report) read(log string) string {
	found := r.find(r.error, log)
	place := found
	if found != nil && r.place != nil {
		place = r.find(r.place, log)
	}
	if place == nil {
		return ""
	}
	cause := strings.TrimSuffix(found["error"]+": "+found["detail"], ": ")
	cause = fmt.Sprintf("%.*s", process.MaxCauseCharacters, strings.Join(strings.Fields(cause), " "))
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
func (r report) find(expression *regexp.Regexp, log string) map[string]string {
	matches := expression.FindAllStringSubmatch(log, -1)
	if r.lastFirst {
		slices.Reverse(matches)
	}
	for _, match := range matches {
		groups := map[string]string{}
		for i, name := range expression.SubexpNames() {
			groups[name] = match[i]
		}
		if r.library == nil || !r.library.MatchString(groups["file"]+groups["function"]) {
			return groups
		}
	}
	return nil
}
