package player

// What follows judges files by their looks, where nothing says which of them are players.

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/files"
)

var (
	copyName = regexp.MustCompile(`(?i)(^|/)player( ?\(\d+\)|[-_ ]?v?\d+| copy)\.\w+$`)
	mainName = regexp.MustCompile(`(?i)(^|/)(main|__main__)\.\w+$|^index\.[cm]?js$`)
	testName = regexp.MustCompile(
		`(?i)(^|/)(tests?/|teste?s?[_.-]|conftest\.py|setup\.py|__init__\.py)|[_.-](teste?s?|spec)\.\w+$`)

	readsInput  = regexp.MustCompile(`(?i)stdin|\binput\(\)|System\.in|\bcin\b|\bscanf\(|\bread(_line|-line| -r| \w+;)`)
	namesTurn   = regexp.MustCompile(`["']turn\\?["']|\bturn:`)
	racesAsTold = regexp.MustCompile(`(?im)^inic1\(|\(defun pos-acel\b`)
)

// speakers lists the sources and scripts that hold a conversation with the referee.
func speakers(files submission.Files) []string {
	return files.Matching(func(name string) bool {
		text := files[name].Data
		isCode := isText(name) || shebang(files[name]) != ""
		return isCode && !testName.MatchString(name) &&
			(readsInput.Match(text) && namesTurn.Match(text) || racesAsTold.Match(text))
	})
}

// chooseEntry is findEntry, for files that may not follow its rules. A player.py may
// well be only a module, with the class that main.py imports.
func chooseEntry(files submission.Files) (string, error) {
	entry, err := findEntry(files)
	entry = cmp.Or(entry, likelyEntry(files))
	if entry == "" || language.IsModule(entry, files[entry].Data) {
		programs := maps.Clone(files)
		maps.DeleteFunc(programs, func(name string, f submission.File) bool { return language.IsModule(name, f.Data) })
		other := likelyEntry(programs)
		if other != "" && (entry == "" || language.Of(other).Compiled() && language.Of(entry).Compiled() ||
			mentions(files[other], entry)) {
			entry = other
		}
	}
	if entry == "" {
		return "", err
	}
	return entry, nil
}

func mentions(file submission.File, module string) bool {
	return bytes.Contains(files.ToUTF8(file.Data), []byte(strings.TrimSuffix(path.Base(module), path.Ext(module))))
}

// withoutTxt gives back their names to the sources that an editor saved as text, such as player.py.txt.
func withoutTxt(files submission.Files) submission.Files {
	renamed := submission.Files{}
	for name, file := range files {
		if meant, isTxt := strings.CutSuffix(name, ".txt"); isTxt && (isText(meant) || isManifest(meant)) {
			renamed[meant] = file
		}
	}
	files = maps.Clone(files)
	files.Add(renamed)
	return files
}

// likelyEntry returns the one of several sources that a person would start, or "" if that is not plain.
func likelyEntry(files submission.Files) string {
	if len(files.Matching(isManifest))+len(files.Matching(isNamedSource)) > 0 {
		return "" // its author has named more than one
	}
	isOwn := func(name string) bool { return isText(name) && !testName.MatchString(name) }
	for _, candidates := range [][]string{
		shallowest(files, func(name string) bool { return isOwn(name) && copyName.MatchString(name) }),
		shallowest(files, func(name string) bool { return isOwn(name) && mainName.MatchString(name) }),
	} {
		if len(candidates) > 0 {
			return only(candidates)
		}
	}
	own := files.Matching(isOwn)
	talking := speakers(files)
	talks := func(name string) bool { _, found := slices.BinarySearch(talking, name); return found }
	if speaker := only(shallowest(files, talks)); speaker != "" && len(own) > 1 {
		// One that another source names may be only its module.
		namesIt := func(name string) bool { return !talks(name) && mentions(files[name], speaker) }
		if bytes.Contains(files[speaker].Data, []byte("__main__")) || !slices.ContainsFunc(own, namesIt) {
			return speaker
		}
	}
	return only(own)
}

func only(names []string) string {
	if len(names) != 1 {
		return ""
	}
	return names[0]
}

// leftOut lists the other players in a submission, and the folders that were passed over.
func (s Starters) leftOut(work submission.Work, entry string) []string {
	talking, isStarter := speakers(work.Files), s.has(work.Files[entry])
	names := work.Files.Matching(func(name string) bool {
		switch {
		case name == entry || name == entry+".txt" || isManifest(entry):
			return false
		case isStarter && (submission.IsArchive(name) || submission.RemedyFor(name) != ""):
			return true // the real work may be in there
		case submission.IsArchive(name):
			return len(work.Files.Inside(name).Matching(isText)) > 0
		}
		_, talks := slices.BinarySearch(talking, name)
		isPlayer := isNamedSource(name) && !language.IsModule(name, work.Files[name].Data)
		return isPlayer || talks && slices.Contains(talking, entry)
	})
	for _, folder := range work.Environments {
		names = append(names, "the environment in "+path.Base(folder)+"/")
	}
	return names
}

// ownsFolder reports whether a file's name says that all beside it is its own.
func ownsFolder(name string) bool { return isEntryName(name) || mainName.MatchString(name) }

// holdsPlayers reports whether some files are those of more than one player, besides the kit that it began as.
func (s Starters) holdsPlayers(files submission.Files) bool {
	players := len(slices.DeleteFunc(speakers(files), func(name string) bool {
		return strings.HasPrefix(strings.ToLower(name), "player") && s.has(files[name])
	}))
	for _, archive := range files.Matching(submission.IsArchive) {
		if players < 2 {
			players += len(speakers(files.Inside(archive)))
		}
	}
	return players > 1 || files.IsDownload()
}
