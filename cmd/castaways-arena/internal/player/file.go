package player

import (
	"bytes"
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

// These find the installed program that a player starts with. Any other path,
// such as one on its author's own machine, is the player's own affair.
const (
	installedProgram = `((?:/bin/|/usr/bin/|/usr/local/bin/)?\w[\w.+-]*)(?:\s|$)`
	inShellCommand   = `^\s*` + installedProgram
	inScript         = `^#!\s*(?:/usr/bin/env\s+(?:-S\s+)?)?` + installedProgram
)

const crlfInScript = "its #! line must not end in CRLF; save it with Unix line ends"

func (b *Builder) launchFileOrCommand(ctx context.Context, l *launch, p Player) error {
	if p.Shell != "" {
		l.Command = process.Shell(p.Shell)
		return b.findNamedTools(ctx, l, p, inShellCommand, p.Shell)
	}
	info, err := readable(p.Path)
	if err != nil {
		return err
	}
	language := languageOf(p.Path)
	// A first line of #! has the say, except for these.
	byExtension := []string{python, golang, prolog, lisp}
	if language == nil || isScript(p.Path, info) && !slices.Contains(byExtension, language.name) {
		return b.launchExecutable(ctx, l, p, info)
	}
	l.Language = language.name
	if err := b.checkSize(p.Path, info.Size()); err != nil {
		return err
	}
	if !language.compiled() { // it runs where it is
		return language.plan(ctx, b, &project{launch: l, entry: p.Path})
	}
	// A compiler gets a folder of its own, and a name that it cannot stumble on.
	name := strings.TrimSuffix(filepath.Base(p.Path), filepath.Ext(p.Path))
	if !regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString(name) || strings.HasSuffix(name, "_test") {
		name = "player"
	}
	name += strings.ToLower(filepath.Ext(p.Path))
	l.visible = nil
	err = b.build(ctx, l, language, submission.Files{name: {Data: readStart(p.Path, info.Size())}}, name)
	l.Command.Dir = ""
	return err
}

func (b *Builder) checkSize(name string, size int64) error {
	if size > b.MaxSourceBytes && !strings.EqualFold(filepath.Ext(name), ".jar") {
		return verdict.Invalid.Because("its source has %d bytes, and the limit is %d (%.80s)",
			size, b.MaxSourceBytes, filepath.Base(name))
	}
	return nil
}

func readable(path string) (os.FileInfo, error) {
	if !isRegular(path) {
		return nil, verdict.Crashed.Because("it is not a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, verdict.Crashed.Because("it cannot be read: %v", err)
	}
	defer file.Close()
	return file.Stat()
}

// isScript reports whether the system can run a file by its first line.
func isScript(path string, info os.FileInfo) bool {
	return info.Mode()&0o111 != 0 && strings.HasPrefix(firstLine(path), "#!")
}

func firstLine(path string) string {
	const maxBytes = 4 << 10
	line, _, _ := bytes.Cut(readStart(path, maxBytes), []byte("\n"))
	return string(line)
}

// launchExecutable finds first the faults that the system would explain badly.
func (b *Builder) launchExecutable(ctx context.Context, l *launch, p Player, info os.FileInfo) error {
	l.Command.Args = []string{p.Path}
	line := firstLine(p.Path)
	const unknown = "its name does not end in .py, .go, .c, .cpp, .java, .jar, .js, .pl or .lisp"
	switch {
	case runtime.GOOS == "windows":
		if err := checkSystem(p.Name, p.Path); err != nil {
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
	return b.findNamedTools(ctx, l, p, inScript, line)
}

// checkSystem stops the command for a program that may be correct, but that Windows cannot run.
func checkSystem(name, path string) error {
	if runtime.GOOS == "windows" && isProgram(submission.File{Data: []byte(firstLine(path))}) {
		return fmt.Errorf("player %q is a program for Unix; run the arena there or in WSL, or leave it out", name)
	}
	return nil
}

// findNamedTools makes sure that the machine has the program that a pattern finds
// in a line, so that nobody forfeits for the lack of it. In the sandbox the line
// gets the same Python, Java or Node as outside.
func (b *Builder) findNamedTools(ctx context.Context, l *launch, p Player, pattern, line string) error {
	if found := regexp.MustCompile(pattern).FindStringSubmatch(line); found != nil {
		name := found[1]
		if !process.ShellKnows(ctx, name) {
			return fmt.Errorf("player %q needs %s, which is not installed, or not on the PATH; "+
				"install it, or leave the player out", p.Name, name)
		}
		// A Python on the PATH may be only a shim, or an advertisement.
		if isPython(name) && !strings.Contains(name, "/") {
			ask := func() (tool, error) { return askPython(ctx, name) }
			if _, err := b.tools.get("as "+name, ask); err != nil {
				return err
			}
		}
		lookUp := []string{"/bin/sh", "-c", `command -v "$0" || ! echo not found`, name}
		l.tools = append(l.tools, tool{name: name, dryRun: lookUp})
		if strings.Contains(name, "/") { // and so among the system's programs
			l.tools = append(l.tools, toolAt(name, name))
		}
	}
	if b.Sandbox == nil {
		return nil
	}
	words := shellWords(strings.TrimPrefix(line, "#!"))
	for _, word := range words {
		// A script's author may point at an environment, but at nothing else of the machine's.
		trusted := p.Shell != "" || filepath.IsAbs(word) && basePython(filepath.Dir(filepath.Dir(word))) != ""
		if t := toolAt(word, word); trusted && strings.Contains(word, "/") && t.dryRun != nil && isRegular(word) {
			l.tools = append(l.tools, t)
		}
	}
	return b.findToolsOnPath(ctx, l, words)
}

// findToolsOnPath adds the languages' tools that some words call by name.
func (b *Builder) findToolsOnPath(ctx context.Context, l *launch, words []string) error {
	for _, word := range words {
		if strings.Contains(word, "/") || debianPackage(word) == "" && !isPython(word) {
			continue
		}
		if _, err := exec.LookPath(word); err != nil { // it may be only an argument
			continue
		}
		t, err := b.tool(ctx, word)
		if err != nil {
			return err
		}
		l.tools = append(l.tools, t)
	}
	return nil
}
