package player

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// source is a submission that is ready to be built.
type source struct {
	files    submission.Files
	entry    string
	language *language.Language
	lone     bool     // the command line named the entry, and the other files only lay beside it
	leftOut  []string // what its author may have expected to be run
}

// newSource decides how an entry is started, and checks the size of the sources.
func (b *Builder) newSource(files submission.Files, entry string, lone bool) (source, error) {
	for _, name := range files.Matching(isText) {
		if size := int64(len(files[name].Data)); size > b.MaxSourceBytes && (name == entry || !lone) {
			return source{}, verdict.Invalid.Because("its source has %d bytes, and the limit is %d (%.80s)",
				size, b.MaxSourceBytes, path.Base(name))
		}
	}
	lang, line := language.Of(entry), shebang(files[entry])
	isScript := lone && files[entry].Executable && line != "" && !strings.HasSuffix(line, "\r")
	switch {
	case isManifest(entry):
		lang = &language.Language{Name: manifestName, Plan: planManifest}
	case lang == nil:
		lang = &language.Language{Plan: planExecutable}
	case isScript && !lang.IgnoresShebang: // Perl ends in .pl too
		lang = &language.Language{Extensions: lang.Extensions, Plan: planExecutable}
	}
	return source{files: files, entry: entry, language: lang, lone: lone}, nil
}

func isEntryName(name string) bool {
	base := path.Base(name)
	return strings.EqualFold(strings.TrimSuffix(base, path.Ext(base)), "player")
}

func isSource(name string) bool {
	return language.Of(name) != nil && !strings.Contains("/"+name, "/node_modules/")
}

func isPacked(name string) bool { return isSource(name) && language.Of(name).Packed }

func isText(name string) bool { return isSource(name) && !isPacked(name) }

func isNamedSource(name string) bool { return isText(name) && isEntryName(name) }

func isProgram(file submission.File) bool {
	return bytes.HasPrefix(file.Data, []byte("#!")) || bytes.HasPrefix(file.Data, []byte("\x7fELF"))
}

// findEntry returns the file that a submission starts from.
func findEntry(files submission.Files) (string, error) {
	const remedy = "call its main file player.py, Player.java or the like, or add a player.toml"
	sources := files.Matching(isText)
	isNamedProgram := func(name string) bool {
		return isEntryName(name) && (isPacked(name) || isProgram(files[name]))
	}
	for _, candidates := range [][]string{
		shallowest(files, isManifest),
		shallowest(files, isNamedSource),
		shallowest(files, isNamedProgram),
		onlyMain(files, sources),
		sources,
		files.Matching(isPacked),
		files.Matching(func(name string) bool { return isProgram(files[name]) }),
	} {
		switch {
		case len(candidates) == 1:
			return candidates[0], nil
		case len(candidates) > 1 && isEntryName(candidates[0]):
			return "", verdict.Invalid.Because("it could start from any of %s; keep one", someOf(candidates))
		case len(candidates) > 1:
			return "", verdict.Invalid.Because("it could start from any of %s; %s", someOf(candidates), remedy)
		}
	}
	if len(files) == 0 {
		return "", verdict.Invalid.Because("its submission is empty")
	}
	names := files.Names()
	return "", verdict.Invalid.Because("it has no source in a known language, only %s; %s",
		someOf(names), cmp.Or(submission.RemedyFor(names[0]), remedy))
}

// onlyMain returns the one source that has a main function, if all are of languages that need one.
func onlyMain(files submission.Files, sources []string) (found []string) {
	for _, name := range sources {
		main := language.Of(name).Main
		if main == nil {
			return nil
		}
		if main.Match(files[name].Data) {
			found = append(found, name)
		}
	}
	if len(found) > 1 {
		return nil
	}
	return found
}

// shallowest returns the matching files that lie in the fewest folders.
func shallowest(files submission.Files, wanted func(name string) bool) (found []string) {
	for _, name := range files.Matching(wanted) {
		switch depth := strings.Count(name, "/"); {
		case len(found) == 0 || depth < strings.Count(found[0], "/"):
			found = []string{name}
		case depth == strings.Count(found[0], "/"):
			found = append(found, name)
		}
	}
	return found
}

// hasEntry reports whether a submission says where it starts, so that its archives need no unpacking.
func hasEntry(files submission.Files) bool {
	return len(files.Matching(isManifest)) > 0 || len(files.Matching(isNamedSource)) > 0
}

// shebang returns a file's first line if it begins with #!, and otherwise "".
func shebang(file submission.File) string {
	const maxBytes = 4 << 10
	line, _, _ := strings.Cut(string(file.Data[:min(len(file.Data), maxBytes)]), "\n")
	if !strings.HasPrefix(line, "#!") {
		return ""
	}
	return line
}
