package player

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
)

// An executable and a manifest say for themselves how they start, as a shell command does.

// planExecutable finds first the faults that the system would explain badly.
func planExecutable(ctx context.Context, p *language.Project) error {
	p.Run = []string{p.EntryPath()}
	file, name := p.Files[p.Entry], path.Base(p.Entry)
	line := shebang(file)
	unknown := "its name ends in none of " + strings.Join(language.Extensions(), ", ")
	switch {
	case runtime.GOOS == "windows" && isProgram(file): // which may well be correct, so nobody forfeits
		return fmt.Errorf("%q is a program for Unix; run the arena there or in WSL, or leave its player out", name)
	case runtime.GOOS == "windows":
		if _, err := exec.LookPath(p.EntryPath()); err != nil {
			return verdict.Crashed.Because("it is not a program for Windows, and %s", unknown)
		}
		return nil
	case !file.Executable:
		return verdict.Crashed.Because("it is not executable (chmod +x), and %s", unknown)
	case strings.HasSuffix(line, "\r"):
		return verdict.Crashed.Because("its #! line must not end in CRLF; save it with Unix line ends")
	case p.Lone:
		return findTools(ctx, p, name, envPrefix.ReplaceAllString(line, ""), false)
	}
	// In a folder or an archive, a missing interpreter is its author's mistake.
	return findToolsOnPath(ctx, p, parseShell(strings.TrimPrefix(line, "#!")).words)
}

var (
	envPrefix = regexp.MustCompile(`^#!\s*(?:/usr/bin/env\s+(?:-S\s+)?)?`)

	// installedProgram finds the program that a line starts with. Any other path,
	// such as one on its author's own machine, is the player's own affair.
	installedProgram = regexp.MustCompile(`^\s*((?:/bin/|/usr/bin/|/usr/local/bin/)?\w[\w.+-]*)(?:\s|$)`)
)

// findTools makes sure that the machine has the program that a line starts with, so that nobody
// forfeits for the lack of it. In the sandbox the line gets the same Python, Java or Node as outside.
// Only a trusted line, which the arena's user typed, may name a tool at any path.
func findTools(ctx context.Context, p *language.Project, playerName, line string, trusted bool) error {
	if found := installedProgram.FindStringSubmatch(line); found != nil {
		if err := needProgram(ctx, p, playerName, found[1]); err != nil {
			return err
		}
		if path, err := exec.LookPath(found[1]); err == nil && trusted && !language.IsTool(found[1]) {
			own := language.ToolAt(path)
			own.OnPath = []string{filepath.Dir(path)}
			p.Tools = append(p.Tools, own)
		}
	}
	if !p.Toolbox.Sandboxed {
		return nil
	}
	words := parseShell(line).words
	for _, word := range words {
		allowed := trusted || filepath.IsAbs(word) && language.InEnvironment(word)
		if t := language.ToolAt(word); allowed && strings.Contains(word, "/") && t.DryRun != nil && isRegular(word) {
			p.Tools = append(p.Tools, t)
		}
	}
	return findToolsOnPath(ctx, p, words)
}

// needProgram adds the program that a player starts with to its tools.
func needProgram(ctx context.Context, p *language.Project, playerName, name string) error {
	if !process.ShellKnows(ctx, name) {
		return fmt.Errorf("player %q needs %s, which is not installed, or not on the PATH; "+
			"install it, or leave the player out", playerName, name)
	}
	lookUp := []string{"/bin/sh", "-c", `command -v "$0" || ! echo not found`, name}
	p.Tools = append(p.Tools, language.Tool{Name: name, DryRun: lookUp})
	if strings.Contains(name, "/") { // and so among the system's programs
		p.Tools = append(p.Tools, language.ToolAt(name))
	}
	return findToolsOnPath(ctx, p, []string{name}) // a Python on the PATH may not work
}

// findToolsOnPath adds the languages' tools that some words call by name.
func findToolsOnPath(ctx context.Context, p *language.Project, words []string) error {
	for _, word := range words {
		if !language.IsTool(word) {
			continue
		}
		if _, err := exec.LookPath(word); err != nil { // it may be only an argument
			continue
		}
		t, err := p.Toolbox.Find(ctx, word)
		if err != nil {
			return err
		}
		p.Tools = append(p.Tools, t)
	}
	return nil
}

// A manifest says how to build and run a submission.
const (
	manifestName    = "player.toml"
	manifestVersion = 1
)

func isManifest(name string) bool { return strings.EqualFold(path.Base(name), manifestName) }

func planManifest(ctx context.Context, p *language.Project) error {
	build, run, err := readManifest(p.EntryPath())
	if err != nil {
		return verdict.Invalid.Because("%.300s", strings.ReplaceAll(err.Error(), p.Root+string(os.PathSeparator), ""))
	}
	if strings.TrimSpace(run) == "" {
		return verdict.Invalid.Because(`%s lacks the command that plays, as in run = "./bot"`, path.Base(p.Entry))
	}
	p.Run = process.Shell(run).Args
	if build != "" {
		p.Build = process.Shell(build).Args
	}
	for _, line := range []string{build, run} {
		words := parseShell(line).words
		// A missing compiler of ours is the machine's fault. Any other word may be a slip of the author's.
		if len(words) > 0 && language.IsNeeded(words[0]) {
			if _, err := p.Toolbox.Find(ctx, words[0]); err != nil {
				return err
			}
		}
		if err := findToolsOnPath(ctx, p, words); err != nil {
			return err
		}
	}
	return nil
}

func readManifest(path string) (build, run string, _ error) {
	settings, err := tomlfile.Read(path, manifestVersion, []string{"build", "run"})
	if err != nil {
		return "", "", err
	}
	for _, setting := range settings {
		const maxBytes = 4000
		line, ok := setting.Text()
		if !ok || len(line) > maxBytes || strings.ContainsRune(line, 0) {
			return "", "", setting.MustBe("a shell command in quotes, of at most 4000 bytes")
		}
		if setting.Key == "build" {
			build = line
		} else {
			run = line
		}
	}
	return build, run, nil
}
