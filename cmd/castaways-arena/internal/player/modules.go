package player

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
)

// These bound the search for one player's modules.
const (
	maxModules       = 200
	maxModuleWords   = 200 // in one file
	maxModuleFolders = 10
)

// modules returns the files that a file or a command loads, directly or not, as
// far as their text tells. It would rather list one too many.
func (p Player) modules() []string {
	found := p.files()
	named := len(found)
	add := func(paths []string) {
		for _, path := range paths {
			if len(found) < named+maxModules && !slices.Contains(found, path) {
				found = append(found, path)
			}
		}
	}
	words := shellWords(p.Shell)
	if at := slices.Index(words, "-m"); at >= 0 {
		add(resolve([]string{"."}, words[at+1:], ".py"))
	}
	add(p.classFiles())

	var folders []string
	for _, path := range found {
		folders = append(folders, filepath.Dir(path))
	}
	for i := 0; i < len(found); i++ { //nolint:intrange // it grows on the way
		extension := filepath.Ext(found[i])
		if lang := languageOf(found[i]); lang != nil && lang.loadsModules {
			here := append([]string{filepath.Dir(found[i])}, folders...)
			if lang.name == prolog || lang.name == lisp {
				here = append(here, ".")
			}
			add(resolve(here, importedWords(found[i]), extension))
		}
	}
	return found[named:]
}

// classFiles returns the compiled classes beside the one that a java command names.
func (p Player) classFiles() (paths []string) {
	for _, main := range resolve([]string{"."}, shellWords(p.Shell), ".class") {
		if filepath.Ext(main) != ".class" {
			continue
		}
		names, _ := fs.Glob(os.DirFS(filepath.Dir(main)), "*.class") // the pattern is sound
		for _, name := range names {
			paths = append(paths, filepath.Join(filepath.Dir(main), name))
		}
	}
	return paths
}

// importedWords returns the words of a source's statements that may load another.
func importedWords(path string) (words []string) {
	statement := regexp.MustCompile(`(?m)^[^#\n]*?\b(?:from|import(?:_module)?|require|load|consult|use_module|` +
		`ensure_loaded|include|sys\.path)\b(?:[^(\n]*\([^)]*\))?.*`)
	word := regexp.MustCompile(`[\pL\pN_./-]+`)
	source, _ := files.ReadText(path) // running it will say what is wrong
	for _, text := range statement.FindAllString(source, -1) {
		for _, found := range word.FindAllString(text, -1) {
			if len(words) < maxModuleWords && !slices.Contains(words, found) {
				words = append(words, found)
			}
		}
	}
	return words
}

// resolve returns the files with an extension that some words may name: in some
// folders, or in those that the words name too.
func resolve(folders, words []string, extension string) (paths []string) {
	folders = slices.Compact(slices.Clone(folders))
	for i := 0; i < min(len(folders), maxModuleFolders); i++ { //nolint:intrange // it grows on the way
		for _, word := range words {
			spellings := []string{word}
			if !strings.Contains(word, "/") { // as in "import lib.boats"
				spellings = append(spellings, strings.ReplaceAll(word, ".", "/"), strings.Split(word, ".")[0])
			}
			for _, spelling := range slices.Compact(spellings) {
				base := filepath.Join(folders[i], spelling)
				if info, err := os.Stat(base); err == nil && info.IsDir() && !slices.Contains(folders, base) {
					folders = append(folders, base)
				}
				paths = append(paths, moduleFiles(base, extension)...)
			}
		}
	}
	return paths
}

func moduleFiles(base, extension string) (paths []string) {
	for _, ending := range []string{"", extension, "/__init__.py", "/__main__.py", "/index.js"} {
		if path := filepath.Clean(base + ending); filepath.Ext(path) == extension && isRegular(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// findModules fills in what a file or a command consists of, and what the sandbox may show of that.
func (b *Builder) findModules(d *draft, p Player, everyone []Player) {
	modules := p.modules()
	own := p.ownModules(modules, everyone)
	d.Identity, d.visible = p.identity(modules), append(p.files(), own...)
	hidden := slices.DeleteFunc(modules, func(module string) bool { return slices.Contains(own, module) })
	if b.Sandbox != nil && len(hidden) > 0 {
		for i, module := range hidden {
			hidden[i] = filepath.Base(module)
		}
		b.warn("%s seems to load %s, which the sandbox hides; give a folder of its own as the player",
			p.Name, someOf(hidden))
	}
}

// ownModules picks those that the sandbox may show. They lie in the folder of a
// file called player.*, which holds no other player, and no link leads to them.
func (p Player) ownModules(modules []string, everyone []Player) []string {
	own := p.classFiles()
	for _, file := range p.files() {
		folder := filepath.Dir(file)
		if !isEntryName(filepath.ToSlash(file)) || len(modules) == 0 || p.sharesFolder(folder, everyone) {
			continue
		}
		realFolder, _ := filepath.EvalSymlinks(folder)
		for _, module := range modules {
			below, err := filepath.Rel(folder, module)
			target, _ := filepath.EvalSymlinks(module)
			if err == nil && filepath.IsLocal(below) && target == filepath.Join(realFolder, below) {
				own = append(own, module)
			}
		}
	}
	return own
}

func (p Player) sharesFolder(folder string, everyone []Player) bool {
	folder, _ = filepath.Abs(folder)
	for _, other := range everyone {
		for _, file := range other.files() {
			file, _ = filepath.Abs(file)
			if !p.sameAs(other) && strings.HasPrefix(file, folder+string(filepath.Separator)) {
				return true
			}
		}
	}
	return false
}
