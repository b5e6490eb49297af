package player

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
)

func isPython(name string) bool {
	return regexp.MustCompile(`^(python|pypy)[\d.]*$`).MatchString(filepath.Base(name))
}

// findPython also tries the names that Python 3 has on Windows, where "python3"
// is often only an advertisement for the Store.
func (b *Builder) findPython(ctx context.Context, name string) (tool, error) {
	if name != "python3" || runtime.GOOS != "windows" {
		return b.python(ctx, name)
	}
	for _, name := range []string{"python3", "py", "python"} {
		if t, err := b.python(ctx, name); err == nil {
			return t, nil
		}
	}
	return tool{}, errors.New("no Python 3 that works is on the PATH, as python3, py or python; install it")
}

// python returns the Python of exactly this name, which is asked only once.
func (b *Builder) python(ctx context.Context, name string) (tool, error) {
	return b.tools.get(name, func() (tool, error) { return askPython(ctx, name) })
}

// askPython asks Python where it really lives: what is on the PATH is often a
// slow shim, or part of an environment that a sandbox would hide.
func askPython(ctx context.Context, name string) (tool, error) {
	onPath, err := process.Find(name, "python3")
	if err != nil {
		return tool{}, err
	}
	// The current folder may hold a student's json.py.
	const where = "import sys; sys.path = [p for p in sys.path if p]; import json; " +
		"print(json.dumps([sys.executable, getattr(sys, 'base_prefix', sys.prefix)]))"
	var paths [2]string
	// -S skips the start-up of installed packages, which may take longer than all the rest.
	output, err := exec.CommandContext(ctx, onPath, "-E", "-S", "-c", where).Output()
	if err == nil {
		err = json.Unmarshal(output, &paths)
	}
	if err != nil {
		return tool{}, fmt.Errorf("%s does not work: %w", onPath, err)
	}
	t := toolAt(name, paths[0])
	t.parts, t.onPath = append(t.parts, filepath.Join(paths[1], "lib")), []string{filepath.Dir(t.path)}
	return t, nil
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
