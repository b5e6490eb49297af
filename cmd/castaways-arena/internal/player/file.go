package player

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

const crlfInScript = "its #! line must not end in CRLF; save it with Unix line ends"

func (b *Builder) prepareFileOrCommand(ctx context.Context, d *draft, p Player) error {
	if p.Shell != "" {
		d.Command = process.Shell(p.Shell)
		return b.findNamedTools(ctx, d, p, inShellCommand, p.Shell)
	}
	info, err := readable(p.Path)
	if err != nil {
		return err
	}
	lang := languageOf(p.Path)
	// A first line of #! has the say, except for these.
	byExtension := []string{python, golang, prolog, lisp}
	if lang == nil || isScript(p.Path, info) && !slices.Contains(byExtension, lang.name) {
		return b.prepareExecutable(ctx, d, p, info)
	}
	d.Language = lang.name
	if err := b.checkSize(p.Path, info.Size()); err != nil {
		return err
	}
	if !lang.compiled() { // it runs where it is
		return lang.plan(ctx, b, &project{draft: d, entry: p.Path})
	}
	// A compiler gets a folder of its own, and a name that it cannot stumble on.
	name := strings.TrimSuffix(filepath.Base(p.Path), filepath.Ext(p.Path))
	if !regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString(name) || strings.HasSuffix(name, "_test") {
		name = "player"
	}
	name += strings.ToLower(filepath.Ext(p.Path))
	d.visible = nil
	err = b.build(ctx, d, lang, submission.Files{name: {Data: readStart(p.Path, info.Size())}}, name)
	d.Command.Dir = ""
	return err
}

func (b *Builder) checkSize(name string, size int64) error {
	if size > b.MaxSourceBytes && !strings.EqualFold(filepath.Ext(name), ".jar") {
		return verdict.Invalid.Because("its source has %d bytes, and the limit is %d (%.80s)",
			size, b.MaxSourceBytes, filepath.Base(name))
	}
	return nil
}

// prepareExecutable finds first the faults that the system would explain badly.
func (b *Builder) prepareExecutable(ctx context.Context, d *draft, p Player, info os.FileInfo) error {
	d.Command.Args = []string{p.Path}
	line := firstLine(p.Path)
	const unknown = "its name does not end in .py, .go, .c, .cpp, .java, .jar, .js, .pl or .lisp"
	switch {
	case runtime.GOOS == "windows":
		if err := refuseUnixProgram(p.Name, p.Path); err != nil {
			return err
		}
		if _, err := exec.LookPath(p.Path); err != nil {
			return verdict.Crashed.Because("it is not a program for Windows, and " + unknown)
		}
		return nil
	case info.Mode()&0o111 == 0:
		return verdict.Crashed.Because("it is not executable (chmod +x), and " + unknown)
	case !strings.HasPrefix(line, "#!"):
		return nil
	case strings.HasSuffix(line, "\r"):
		return verdict.Crashed.Because(crlfInScript)
	}
	return b.findNamedTools(ctx, d, p, inScript, line)
}

// refuseUnixProgram stops the command on Windows, as the program may well be correct.
func refuseUnixProgram(name, path string) error {
	if runtime.GOOS == "windows" && isProgram(submission.File{Data: []byte(firstLine(path))}) {
		return fmt.Errorf("player %q is a program for Unix; run the arena there or in WSL, or leave it out", name)
	}
	return nil
}
