package language

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// program is a compiler or an interpreter that a language needs.
type program struct {
	name          string
	otherNames    *regexp.Regexp // may be nil
	debianPackage string
	dryRun        []string // arguments with which it succeeds if it works; nil for a compiler
	leastMemoryMB int      // with less it may start, and then fail a correct player

	// locate, if set, takes the place of a plain search of the PATH.
	locate func(ctx context.Context, box *Toolbox, p program, name string) (Tool, error)
}

// Tool is a program as this machine has it.
type Tool struct {
	Name          string
	Path          string
	Parts         []string // its installation, which a sandbox must show
	OnPath        []string // its folder, for a command that calls it by name
	Env           []string // what it needs of the environment, in a sandbox
	DryRun        []string // a command that succeeds if it works; may be nil
	LeastMemoryMB int
}

// Toolbox looks for each tool once. Goroutines may share it.
type Toolbox struct {
	Sandboxed bool // the tools will run in a sandbox

	found jobs.Memo[Tool] // by name
}

// IsTool reports whether a name is that of some language's compiler or interpreter.
func IsTool(name string) bool { return programCalled(name).name != "" }

// IsNeeded is like IsTool, but accepts only the name that the arena itself uses: python3, and not python2.
func IsNeeded(name string) bool { return name != "" && programCalled(name).name == name }

// programCalled returns the zero program for a name that no language knows.
func programCalled(name string) program {
	for _, l := range table {
		for _, p := range l.programs {
			if p.name == name || p.otherNames != nil && p.otherNames.MatchString(name) {
				return p
			}
		}
	}
	return program{}
}

// Find returns the tool of a name that IsTool accepts. Its error is no player's fault.
func (box *Toolbox) Find(ctx context.Context, name string) (Tool, error) {
	return box.find(ctx, programCalled(name), name)
}

func (box *Toolbox) find(ctx context.Context, p program, name string) (Tool, error) {
	return box.found.Get(name, func() (Tool, error) {
		if p.locate != nil {
			return p.locate(ctx, box, p, name)
		}
		return p.onPath(name)
	})
}

func (p program) onPath(name string) (Tool, error) {
	path, err := process.Find(name, p.debianPackage)
	if err != nil {
		return Tool{}, err
	}
	t := p.at(name, path)
	t.OnPath = []string{filepath.Dir(path)}
	return t, nil
}

// followLinks locates a program that looks for its libraries beside its real file.
func followLinks(_ context.Context, _ *Toolbox, p program, name string) (Tool, error) {
	link, err := p.onPath(name)
	if err != nil {
		return Tool{}, err
	}
	path, err := filepath.EvalSymlinks(link.Path)
	t := p.at(name, path)
	t.Parts, t.OnPath = append(t.Parts, link.Parts...), link.OnPath
	return t, err
}

// ToolAt describes the program at a path, without running it.
func ToolAt(path string) Tool { return programCalled(filepath.Base(path)).at(path, path) }

func (p program) at(name, path string) Tool {
	t := Tool{Name: name, Path: path, Parts: installation(path), LeastMemoryMB: p.leastMemoryMB}
	if p.dryRun != nil {
		t.DryRun = append([]string{path}, p.dryRun...)
	}
	return t
}

// installation returns the folders that a program needs, and those of each program that it links to.
func installation(path string) (parts []string) {
	const maxLinks = 10
	for range maxLinks {
		prefix := filepath.Dir(filepath.Dir(path))
		if end := strings.LastIndex(path, "/lib/"); end > 0 { // as in PREFIX/lib/swipl/bin/swipl
			parts = append(parts, path[:end]+"/lib")
		}
		if filepath.Base(filepath.Dir(path)) == "bin" {
			for part := range strings.FieldsSeq("bin lib lib64 libexec include conf pyvenv.cfg") {
				parts = append(parts, filepath.Join(prefix, part))
			}
		}
		parts = append(parts, path)
		next := cmp.Or(linkTarget(path), basePython(prefix))
		if next == "" {
			break
		}
		path = next
	}
	return parts
}

func linkTarget(path string) string {
	target, err := os.Readlink(path)
	if err != nil || filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(filepath.Dir(path), target)
}
