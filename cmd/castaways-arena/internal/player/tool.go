package player

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
)

// Below these caps a runtime may start, and then fail a correct player.
const (
	leastJavaMB = 128
	leastNodeMB = 128
)

// tool is an installed interpreter or compiler.
type tool struct {
	name          string
	path          string
	parts         []string // its installation, which a sandbox must show
	onPath        []string // its folder, for a command that calls it by name
	dryRun        []string // a command that succeeds if it works; may be nil
	leastMemoryMB int
}

// debianPackage returns the package of a tool for one of the languages, or "" for any other program.
func debianPackage(name string) string {
	return map[string]string{
		"python3": "python3", "go": "golang-go", "gcc": "gcc", "g++": "g++", "make": "make", "node": "nodejs",
		"java": "default-jre-headless", "javac": "default-jdk-headless", "swipl": "swi-prolog-nox",
		"sbcl": "sbcl", "clisp": "clisp",
	}[name]
}

func isPython(name string) bool {
	return regexp.MustCompile(`^(python|pypy)[\d.]*$`).MatchString(filepath.Base(name))
}

// tool finds a program on the PATH. Its error stops the whole command.
func (b *Builder) tool(ctx context.Context, name string) (tool, error) {
	return b.tools.get(name, func() (tool, error) {
		if isPython(name) {
			return findPython(ctx, name)
		}
		path, err := game.Interpreter(name, debianPackage(name))
		if err != nil {
			return tool{}, err
		}
		t := toolAt(name, path)
		t.onPath = []string{filepath.Dir(path)}
		if name == "go" && b.Sandbox != nil {
			root, err := goSetting(ctx, "GOROOT")
			bin := filepath.Join(root, "bin")
			t.path, t.parts, t.onPath = filepath.Join(bin, "go"), []string{root}, []string{bin}
			return t, err
		}
		return t, nil
	})
}

// toolAt describes a program without running it.
func toolAt(name, path string) tool {
	t := tool{name: name, path: path, parts: installation(path)}
	switch base := filepath.Base(name); {
	case isPython(base):
		t.dryRun = []string{path, "-B", "-c", "import json"}
	case base == "java":
		t.dryRun, t.leastMemoryMB = []string{path, "-version"}, leastJavaMB
	case base == "node":
		t.dryRun, t.leastMemoryMB = []string{path, "-e", `require("fs").promises.stat(".")`}, leastNodeMB
	case base == "swipl":
		t.dryRun = []string{path, "-f", "none", "-g", "halt"}
	case base == "sbcl":
		t.dryRun = append(sbcl(path), os.DevNull)
	case base == "clisp":
		t.dryRun = []string{path, "-norc", os.DevNull}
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

// basePython returns the Python that a virtual environment was copied from, if prefix is one.
func basePython(prefix string) string {
	const maxBytes = 16 << 10
	settings := readStart(filepath.Join(prefix, "pyvenv.cfg"), maxBytes)
	home := regexp.MustCompile(`(?m)^home *= *(.+)`).FindSubmatch(settings)
	if home == nil {
		return ""
	}
	return filepath.Join(strings.TrimSpace(string(home[1])), "python3")
}

// findPython also tries the names that Python 3 has on Windows, where "python3"
// is often only an advertisement for the Store.
func findPython(ctx context.Context, name string) (tool, error) {
	t, err := askPython(ctx, name)
	if err != nil && name == "python3" && runtime.GOOS == "windows" {
		for _, other := range []string{"py", "python"} {
			if t, err := askPython(ctx, other); err == nil {
				return t, nil
			}
		}
		return tool{}, errors.New("no Python 3 that works is on the PATH, as python3, py or python; install it")
	}
	return t, err
}

// askPython asks Python where it really lives: what is on the PATH is often a
// slow shim, or part of an environment that a sandbox would hide.
func askPython(ctx context.Context, name string) (tool, error) {
	onPath, err := game.Interpreter(name, "python3")
	if err != nil {
		return tool{}, err
	}
	// The current folder may hold a student's json.py.
	const where = "import sys; sys.path = [p for p in sys.path if p]; import json; " +
		"print(json.dumps([sys.executable, getattr(sys, 'base_prefix', sys.prefix)]))"
	var paths [2]string
	output, err := exec.CommandContext(ctx, onPath, "-E", "-c", where).Output()
	if err == nil {
		err = json.Unmarshal(output, &paths)
	}
	if err != nil {
		return tool{}, fmt.Errorf("%s does not work: %w", onPath, err)
	}
	t := toolAt(name, paths[0])
	t.parts, t.onPath = append(t.parts, filepath.Join(paths[1], "lib")), []string{filepath.Dir(t.path)}
	t.dryRun = []string{t.path, "-B", "-c", "import json"}
	return t, nil
}

func goSetting(ctx context.Context, name string) (string, error) {
	ask := exec.CommandContext(ctx, "go", "env", name)
	ask.Env = append(ask.Environ(), "GOTOOLCHAIN=local") // whatever go.mod lies in the current folder
	output, err := ask.Output()
	if err != nil {
		return "", fmt.Errorf("cannot compile Go players: go env: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}

// sbcl returns the start of a command that runs a script. Left alone, SBCL
// reserves more memory than the sandbox allows.
func sbcl(path string) []string {
	return []string{
		path, "--noinform", "--disable-ldb", "--dynamic-space-size", "512MB", "--end-runtime-options", "--script",
	}
}
