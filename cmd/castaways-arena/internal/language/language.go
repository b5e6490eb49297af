// Package language knows how to build and start programs in each language, and
// how to read their errors. A language is one file here, and one row of the table.
package language

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/files"
)

// table is also the order in which a log is searched for each language's errors.
var table = []*Language{python, java, jar, golang, javaScript, c, cPlusPlus, prolog, lisp}

// Language is all that the arena knows about one kind of source.
type Language struct {
	Name       string
	Extensions []string // in lower case
	Packed     bool     // its files are archives, and not text

	Main   *regexp.Regexp // finds the main function; nil if a program needs none
	Sample string         // a correct program, if the language is compiled
	Advice string         // what to add if that fails

	// IgnoresShebang is set if even a script is started by Plan, and not by its #! line.
	IgnoresShebang bool

	// Plan fills in how to build and start a project.
	Plan func(context.Context, *Project) error

	programs    []program      // the compilers and interpreters that it needs
	reports     []report       // how they word an error
	acts        *regexp.Regexp // finds, where there is no Main, what makes a source more than definitions
	included    []string       // extensions of other files that its compiler reads
	implied     []string       // endings that a command leaves off a file's name, as in "java Bot"
	ownEncoding *regexp.Regexp // finds a source's own statement that it is not UTF-8

	// script returns the command that runs a script, if a game's adapter can be written in the language.
	script func(ctx context.Context, p *Project, path string) ([]string, error)
}

// Of returns a file's language by its name, or nil if it is no source.
func Of(name string) *Language {
	for _, l := range table {
		if hasExtension(name, l.Extensions) {
			return l
		}
	}
	return nil
}

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// IsModule reports whether a source only defines things for another, and would do nothing if it were started.
func IsModule(name string, source []byte) bool {
	l := Of(name)
	if l == nil {
		return false
	}
	start := cmp.Or(l.Main, l.acts)
	return start != nil && !start.Match(files.ToUTF8(source))
}

// Names lists the languages, for people.
func Names() (names []string) {
	for _, l := range table {
		names = append(names, l.Name)
	}
	return slices.Compact(names)
}

// Extensions lists the usual extension of each language.
func Extensions() (extensions []string) {
	for _, l := range table {
		extensions = append(extensions, l.Extensions[0])
	}
	return extensions
}

// Implied returns the files that a word of a command may stand for, as "Bot" does for Bot.class.
func Implied(word string) (paths []string) {
	for _, l := range table {
		for _, ending := range l.implied {
			paths = append(paths, strings.ReplaceAll(word, ".", "/")+ending)
		}
	}
	return paths
}

// Compiled reports whether the language's programs are built before they run.
func (l *Language) Compiled() bool { return l.Sample != "" }

// Script returns the command that runs a script in Prolog or Lisp. Its own arguments may follow.
func Script(ctx context.Context, path string) ([]string, error) {
	return Of(path).script(ctx, &Project{Toolbox: &Toolbox{}}, path)
}

// Decode returns a file as its compiler or interpreter must get it: a source in UTF-8, and all else unchanged.
func (l *Language) Decode(name string, data []byte) []byte {
	isSource := !l.Packed && hasExtension(name, slices.Concat(l.Extensions, l.included))
	if !isSource || l.ownEncoding != nil && l.ownEncoding.Match(data) {
		return data
	}
	return files.ToUTF8(data)
}

// Project is a submission on the disk, and the commands that build and start it.
type Project struct {
	Files   submission.Files
	Entry   string // its name among the files
	Lone    bool   // the entry was named by itself, and the other files only lay beside it
	Root    string // the folder that the files were written to
	Out     string // an empty folder, for what the build makes
	Toolbox *Toolbox

	// A Plan fills in the rest. All commands run in the entry's folder.
	Build      []string   // nil if there is nothing to build
	BuildFirst [][]string // commands that make what Build needs
	BuildEnv   []string
	Cache      []string // folders that the build shares with others, as it runs none of the player's code
	Run        []string
	Tools      []Tool
}

// EntryPath returns where the entry is on the disk.
func (p *Project) EntryPath() string { return filepath.Join(p.Root, filepath.FromSlash(p.Entry)) }

// binary returns where a compiler puts the program. Only Windows needs the extension.
func (p *Project) binary() string { return filepath.Join(p.Out, "player.exe") }

// use finds a program that the project needs, and returns its path.
func (p *Project) use(ctx context.Context, needed program) (string, error) {
	t, err := p.Toolbox.find(ctx, needed, needed.name)
	if err != nil {
		return "", err
	}
	p.Tools = append(p.Tools, t)
	return t.Path, nil
}

// renameEntry gives the entry a name that its compiler accepts.
func (p *Project) renameEntry(base string) error {
	file, before := p.Files[p.Entry], p.EntryPath()
	delete(p.Files, p.Entry)
	p.Entry = path.Join(path.Dir(p.Entry), base)
	p.Files[p.Entry] = file
	return os.Rename(before, p.EntryPath())
}

// argument spells a file's path for a compiler, so that it is never taken for an option.
func (p *Project) argument(name string) string {
	relative, _ := filepath.Rel(filepath.Dir(p.EntryPath()), filepath.Join(p.Root, name)) // both are absolute
	if strings.HasPrefix(relative, "-") || strings.HasPrefix(relative, "@") {
		return "./" + relative
	}
	return relative
}

// withEntry returns the entry and the other wanted files, as arguments.
func (p *Project) withEntry(wanted func(name string, source []byte) bool) []string {
	args := []string{p.argument(p.Entry)}
	for _, name := range p.Files.Names() {
		if name != p.Entry && wanted(name, p.Files[name].Data) {
			args = append(args, p.argument(name))
		}
	}
	return args
}
