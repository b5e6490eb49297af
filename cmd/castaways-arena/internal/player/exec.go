package player

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
)

// workFolder is where in its home a shell command starts.
const workFolder = "work"

// commandFiles is the submission that a shell command amounts to.
type commandFiles struct {
	files   submission.Files  // by their paths in its home
	program submission.Files  // the first that it names, with what lies beside it
	moved   map[string]string // the words that must become other paths
	visible []string          // what it reads in place
}

// prepareCommand runs a shell command among copies of what it names, at the paths that it names them by.
// The modules and data of its first program also lie where it starts, as a lone file's do.
func (b *Builder) prepareCommand(ctx context.Context, p Player, everyone []string) (d built, err error) {
	named, _ := parseShell(p.Shell).files() // as journals have it
	d.Identity = Identity{Digest: Digest(named...), Beside: NothingBeside}
	if d.home, err = os.MkdirTemp(b.Dir, "player"); err != nil {
		return d, err
	}
	c := b.gather(p, d.home, everyone)
	if len(c.files) > len(named) || len(c.program) > 1 {
		d.Beside = c.files.Digest()
	}
	c.files.Add(inFolder(workFolder, c.program))
	if b.Sandbox == nil {
		for _, output := range parseCommand(p.Shell).outputs {
			if filepath.IsLocal(output) { // a log is meant to be found
				c.moved[output] = placeOf(output)
			}
		}
	}

	text := replaceWords(p.Shell, c.moved)
	d.Command, d.visible = process.Shell(text), c.visible
	d.Command.Cause = language.Cause
	if len(c.files) == 0 { // it may find its way from the working folder, as "cargo run" does
		d.home = ""
	} else {
		d.Command.Dir = filepath.Join(d.home, workFolder)
		d.Command.Hide = []string{d.Command.Dir + string(os.PathSeparator), d.home + string(os.PathSeparator)}
		if err := errors.Join(os.Mkdir(d.Command.Dir, 0o700), c.files.Write(d.home)); err != nil {
			return d, err
		}
	}
	project := &language.Project{Toolbox: b.toolbox}
	err = findTools(ctx, project, p.Name, text, true)
	d.tools = project.Tools
	return d, err
}

// gather reads the files and the folders that a command names.
func (b *Builder) gather(p Player, home string, everyone []string) commandFiles {
	c := commandFiles{files: submission.Files{}, moved: map[string]string{}}
	named, implied := parseCommand(p.Shell).files()
	namesSource := len(implied) > 0 || slices.ContainsFunc(named, isSource)
	for i, file := range slices.Concat(named, implied) {
		isCode := isSource(file) || i >= len(named) || c.program == nil && !namesSource
		var files submission.Files
		var err error
		switch {
		case isInstalled(file):
		case isCode:
			files, err = b.readLone(file, p, everyone)
		case filepath.IsLocal(file):
			files, err = submission.ReadFile(file)
		}
		if files == nil || err != nil { // it may be too large to copy
			folder, _ := filepath.Abs(filepath.Dir(file)) // it was found from the working folder
			c.moved[file] = filepath.Join(folder, filepath.Base(file))
			c.visible = append(c.visible, c.moved[file])
			continue
		}
		if c.program == nil && isCode {
			c.program = files
		}
		folder := path.Join(workFolder, filepath.ToSlash(filepath.Dir(file)))
		if !filepath.IsLocal(file) {
			folder = strconv.Itoa(i)
			c.moved[file] = filepath.Join(home, folder, filepath.Base(file))
		}
		c.files.Add(inFolder(folder, files))
	}
	b.gatherFolders(c.files, p, everyone)
	return c
}

// gatherFolders adds the folders that a command names below the working folder, as in "cd mine".
func (b *Builder) gatherFolders(gathered submission.Files, p Player, everyone []string) {
	for _, word := range parseCommand(p.Shell).words {
		if info, err := os.Stat(word); err == nil && info.IsDir() && filepath.IsLocal(word) {
			files, shared, err := b.readFolder(realPath(word), p, everyone)
			if shared != "" {
				err = fmt.Errorf("it lies %s", shared)
			}
			if err != nil {
				b.warn("%s is given no copy of the folder %s: %v", p.Name, word, err)
				continue
			}
			gathered.Add(inFolder(path.Join(workFolder, filepath.ToSlash(word)), files))
		}
	}
}

// isInstalled reports whether a file is an interpreter or the like, which works only where it is.
func isInstalled(file string) bool {
	folder := filepath.Base(filepath.Dir(file))
	return !isSource(file) && (folder == "bin" || folder == "Scripts" || language.IsTool(filepath.Base(file)))
}

func inFolder(folder string, files submission.Files) submission.Files {
	moved := submission.Files{}
	for name, file := range files {
		moved[path.Join(folder, name)] = file
	}
	return moved
}
