package language

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/internal/files"
)

var python = &Language{
	Name:           "Python",
	Extensions:     []string{".py"},
	IgnoresShebang: true,
	Plan:           planPython,
	programs:       []program{python3},
	acts:           lines(`__main__|^(?:if|for|while|try|with|raise)\b|^[\w.]+\(|^(?:import|from) .*;`),
	implied:        []string{".py", "/__main__.py"},
	ownEncoding:    regexp.MustCompile(`\A(?:#.*\n)?#.*coding[:=][ \t]*(?i:latin|iso|cp|windows|koi|euc|gb|shift|big)`),
	reports: []report{{
		error:     lines(`^ .*\n(?P<error>(?:\w+\.)*[A-Z]\w*(?:: .*)?)$`),
		place:     lines(`^  File "(?P<file>[^<].*)", line (?P<line>\d+)`),
		library:   regexp.MustCompile(`(?i)[/\\]lib[/\\]python|\\lib\\`),
		lastFirst: true,
	}},
}

var python3 = program{
	name:          "python3",
	otherNames:    regexp.MustCompile(`^(python|pypy)[\d.]*$`),
	debianPackage: "python3",
	dryRun:        []string{"-B", "-c", "import json"},
	locate:        askPython,
}

//go:embed launch.py
var pythonLauncher string

func planPython(ctx context.Context, p *Project) error {
	interpreter, err := usePython(ctx, p)
	p.Run = []string{interpreter, "-B", "-c", pythonLauncher, p.EntryPath()}
	if !p.Lone {
		p.Run = append(p.Run, filepath.Dir(p.EntryPath()), p.Root)
	}
	return err
}

// usePython also tries the names that Python 3 has on Windows, where "python3"
// often only opens the Store.
func usePython(ctx context.Context, p *Project) (string, error) {
	if runtime.GOOS != "windows" {
		return p.use(ctx, python3)
	}
	candidate := python3
	for _, name := range []string{"python3", "py", "python"} {
		candidate.name = name
		if path, err := p.use(ctx, candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Python 3 that works is on the PATH, as python3, py or python; install it")
}

// askPython asks Python where it really lives: what is on the PATH is often a
// slow shim, or part of an environment that a sandbox would hide.
func askPython(ctx context.Context, _ *Toolbox, p program, name string) (Tool, error) {
	onPath, err := process.Find(name, p.debianPackage)
	if err != nil {
		return Tool{}, err
	}
	// The current folder may hold a student's json.py.
	const where = "import sys; sys.path = [p for p in sys.path if p]; import json, site; " +
		"print(json.dumps([sys.executable, getattr(sys, 'base_prefix', sys.prefix), " +
		"site.getuserbase(), site.getusersitepackages()]))"
	var paths [4]string
	// -S skips the start-up of installed packages, which may take longer than all the rest.
	output, err := exec.CommandContext(ctx, onPath, "-E", "-S", "-c", where).Output()
	if err == nil {
		err = json.Unmarshal(output, &paths)
	}
	if err != nil {
		return Tool{}, fmt.Errorf("%s does not work: %w", onPath, err)
	}
	t := p.at(name, paths[0])
	t.Parts, t.OnPath = append(t.Parts, filepath.Join(paths[1], "lib")), []string{filepath.Dir(t.Path)}
	t.Parts, t.Env = append(t.Parts, paths[3]), []string{"PYTHONUSERBASE=" + paths[2]} // for pip install --user
	return t, nil
}

// InEnvironment reports whether a program belongs to a virtual environment of Python's.
func InEnvironment(path string) bool { return basePython(filepath.Dir(filepath.Dir(path))) != "" }

var environmentHome = regexp.MustCompile(`(?m)^home *= *(.+)`)

// basePython returns the Python that a virtual environment was copied from, if prefix is one.
func basePython(prefix string) string {
	settings, _ := files.ReadText(filepath.Join(prefix, "pyvenv.cfg")) // without it, prefix is none
	home := environmentHome.FindStringSubmatch(settings)
	if home == nil {
		return ""
	}
	return filepath.Join(strings.TrimSpace(home[1]), "python3")
}
