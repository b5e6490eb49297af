package player

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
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

// tool finds a program on the PATH. Its error stops the whole command.
func (b *Builder) tool(ctx context.Context, name string) (tool, error) {
	if isPython(name) {
		return b.findPython(ctx, name)
	}
	return b.tools.get(name, func() (tool, error) {
		path, err := process.Find(name, debianPackage(name))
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

func goSetting(ctx context.Context, name string) (string, error) {
	ask := exec.CommandContext(ctx, "go", "env", name)
	ask.Env = append(ask.Environ(), "GOTOOLCHAIN=local") // whatever go.mod lies in the current folder
	output, err := ask.Output()
	if err != nil {
		return "", fmt.Errorf("cannot compile Go players: go env: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}
