package player

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/files"
)

// Identity tells one version of a player from another. A built-in bot has none.
type Identity struct {
	Digest string // of the folder, zip or file that was given, or of the files that a command names
	Beside string // of the files that a lone file or a command gets as well

	// Contents is a digest that is the same for copies, whatever their names, line ends and reports.
	Contents string
}

// NothingBeside is the Beside of a file or a command that gets no other files.
const NothingBeside = "none"

// read turns a path into a source. Even a player that is refused has an identity,
// so that it counts as changed once it is corrected.
func (b *Builder) read(p Player, everyone []string) (src source, id Identity, err error) {
	if p.Submission != nil {
		return b.readSubmission(*p.Submission)
	}
	id = Identity{Digest: Digest(p.Path), Beside: NothingBeside}
	if !isRegular(p.Path) {
		return src, id, verdict.Crashed.Because("it is not a plain file")
	}
	files, err := b.readLone(p.Path, p, everyone)
	if err != nil {
		return src, id, verdict.Crashed.Because("%v", err)
	}
	if len(files) > 1 {
		id.Beside = files.Digest()
	}
	id.Contents = contentsOf(files)
	src, err = b.newSource(files, filepath.Base(p.Path), true)
	return src, id, err
}

func (b *Builder) readSubmission(s submission.Submission) (src source, id Identity, err error) {
	work, err := s.Read(hasEntry)
	if err != nil && !s.AsBefore { // an archive beside a player may be one that only the player can open
		work, err = s.Read(func(files submission.Files) bool { return hasEntry(files) || len(speakers(files)) > 0 })
	}
	if err != nil {
		id.Digest = submission.Files{"refused": {Data: []byte(err.Error())}}.Digest()
		return src, id, verdict.Invalid.Because("its submission was refused: %v", err)
	}
	entry, err := findEntry(work.Files)
	if !s.AsBefore {
		entry, err = chooseEntry(work.Files)
		if entry == "" || path.Ext(entry) == ".txt" {
			work.Files = withoutTxt(work.Files)
			entry, err = chooseEntry(work.Files)
		}
		if entry == "" || b.Starters.has(work.Files[entry]) {
			if unpacked, own := b.Starters.ownWork(s); own != "" {
				work, entry = unpacked, own
			}
		}
	}
	id = Identity{Digest: work.Files.Digest(), Contents: contentsOf(work.Files)}
	if entry == "" {
		return src, id, err
	}
	src, err = b.newSource(work.For(entry, isText), entry, false)
	src.leftOut = b.Starters.leftOut(work, entry)
	return src, id, err
}

// readLone returns one of a player's files with the modules and data beside it, if its
// folder is the player's own. Otherwise it returns the file alone, which may well play.
func (b *Builder) readLone(file string, p Player, everyone []string) (submission.Files, error) {
	files, err := submission.ReadFile(file)
	if err != nil {
		return nil, err
	}
	name, folder := filepath.Base(file), realPath(filepath.Dir(file))
	beside, shared, err := b.readFolder(folder, p, everyone)
	if shared == "" && err == nil && !ownsFolder(name) && b.Starters.holdsPlayers(beside) {
		shared = amongPlayers
	}
	switch {
	case shared != "":
		if modules := modulesBeside(folder, file, everyone); len(modules) > 0 {
			b.warn("%s lies %s, so it is not given %s; if it needs more files, give it a folder of its own",
				name, shared, someOf(modules))
		}
	case err != nil:
		b.warn("%s is given none of the files in its folder: %v", name, err)
	default:
		files.Add(beside)
	}
	return files, nil
}

// readFolder returns what a player may have of a folder, or else where that lies which is not all its own.
func (b *Builder) readFolder(folder string, p Player, everyone []string) (_ submission.Files, shared string, _ error) {
	if shared = b.whyShared(folder, placesOf(p), everyone); shared != "" {
		return nil, shared, nil
	}
	skipped := []string{realPath(b.Dir)}
	for _, output := range parseCommand(p.Shell).outputs {
		skipped = append(skipped, placeOf(output))
	}
	files, err := submission.ReadFolder(folder, func(path string) bool { return slices.Contains(skipped, path) })
	return files, "", err
}

const amongPlayers = "among other players"

// whyShared says where a folder is, if what it holds is not all one player's, and otherwise returns "".
func (b *Builder) whyShared(folder string, own, everyone []string) string {
	home, _ := os.UserHomeDir() // there may be none
	common := []string{xdg.UserDirs.Download, xdg.UserDirs.Desktop, xdg.UserDirs.Documents, os.TempDir()}
	isFolder := func(path string) bool { return realPath(path) == folder }
	isOtherPlayer := func(place string) bool { return holds(folder, place) && !slices.Contains(own, place) }
	switch {
	case home != "" && holds(folder, realPath(home)):
		return "in a home folder"
	case strings.EqualFold(filepath.Base(folder), "downloads") || slices.ContainsFunc(common, isFolder):
		return "in a folder for all kinds of files"
	case slices.ContainsFunc(everyone, isOtherPlayer):
		return amongPlayers
	case b.Results != "" && holds(folder, realPath(b.Results)) || submission.HoldsLeague(folder):
		return "beside the league's results"
	}
	return ""
}

// modulesBeside lists the sources in a folder that are in a file's language, and are no players.
func modulesBeside(folder, file string, everyone []string) (names []string) {
	entries, _ := os.ReadDir(folder) // this is only for a warning
	for _, entry := range entries {
		_, isPlayer := slices.BinarySearch(everyone, filepath.Join(folder, entry.Name()))
		if lang := language.Of(entry.Name()); lang != nil && lang == language.Of(file) && !isPlayer {
			names = append(names, entry.Name())
		}
	}
	return names
}

// placesOf returns, in order, the files and folders that some players come from.
func placesOf(players ...Player) (places []string) {
	for _, p := range players {
		named, implied := parseCommand(p.Shell).files()
		for _, path := range slices.Concat(named, implied, []string{p.Path, p.class}) {
			if path != "" {
				places = append(places, placeOf(path))
			}
		}
	}
	slices.Sort(places)
	return places
}

// placeOf returns where a file lies, even if it is a link to another.
func placeOf(path string) string {
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

// realPath returns a path that is absolute, and free of links as far as it exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // without a working folder, no relative path can be read either
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if filepath.Dir(path) == path {
		return path
	}
	return placeOf(path)
}

// holds reports whether a path is a folder, or lies below it.
func holds(folder, path string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Digest returns the SHA-256 of some files' contents, or "" for no files.
// What cannot be read counts as empty: running it will say what is wrong.
func Digest(paths ...string) string {
	if len(paths) == 0 {
		return ""
	}
	hash := sha256.New()
	for _, path := range paths {
		if !isRegular(path) { // opening a pipe would block
			continue
		}
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(hash, file)
			file.Close()
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

var report = regexp.MustCompile(`(?i)^(readme|leiame)|\.(md|pdf|docx?|odt|html?)$`)

// contentsOf returns the Identity.Contents of some files.
func contentsOf(work submission.Files) string {
	var sums []string
	for name, file := range work {
		text := bytes.ReplaceAll(files.ToUTF8(file.Data), []byte("\r\n"), []byte("\n"))
		if text = bytes.TrimSpace(text); len(text) > 0 && !report.MatchString(path.Base(name)) {
			sums = append(sums, fmt.Sprintf("%x", sha256.Sum256(text)))
		}
	}
	if len(sums) == 0 {
		return ""
	}
	slices.Sort(sums)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(sums, ""))))
}
