package player

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
)

// Identity tells one version of a player from another. A built-in bot has none.
type Identity struct {
	Digest  string // of its file, of the files that its command names, or of the whole submission
	Modules string // of what such files load from beside them; a submission has none

	// Likeness is the same for copies, whatever their names, line ends and reports.
	Likeness string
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

// NoModules is the Modules of a file that loads none.
const NoModules = "none"

// identity is that of a file or a command, given its modules.
func (p Player) identity(modules []string) Identity {
	id := Identity{Digest: Digest(p.files()...), Modules: NoModules}
	if len(modules) > 0 {
		id.Modules = Digest(modules...)
	}
	if p.Path != "" {
		files := submission.Files{}
		for _, path := range append(p.files(), modules...) {
			files[path] = submission.File{Data: readStart(path, submission.MaxBytes)}
		}
		id.Likeness = likeness(files)
	}
	return id
}

func likeness(files submission.Files) string {
	report := regexp.MustCompile(`(?i)^(readme|leiame)|\.(md|pdf|docx?|odt|html?)$`)
	var sums []string
	for name, file := range files {
		text := bytes.ReplaceAll(toUTF8(file.Data), []byte("\r\n"), []byte("\n"))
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

// files returns a player's own file, or those that its command mentions.
func (p Player) files() []string {
	if p.Path != "" {
		return []string{p.Path}
	}
	return slices.DeleteFunc(shellWords(p.Shell), func(word string) bool { return !isRegular(word) })
}
