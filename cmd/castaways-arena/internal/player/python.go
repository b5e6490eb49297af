package player

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
)

//go:embed launch.py
var pythonLauncher string

// python is an installation of it.
type python struct {
	executable string
	parts      []string
}

func (w *Workshop) interpretPython(ctx context.Context, path string) (_ Program, err error) {
	if w.python == nil {
		if w.python, err = findPython(ctx); err != nil {
			return Program{}, err
		}
	}
	return Program{
		Command:     process.Command{Args: []string{w.python.executable, "-B", "-c", pythonLauncher, path}},
		Needs:       append([]string{path}, w.python.parts...),
		Interpreter: Interpreter{w.python.executable, []string{w.python.executable, "-B", "-c", "import json"}},
	}, nil
}

// findPython asks Python where it really lives: what is on the PATH is often a
// slow shim, or part of an environment that a sandbox would hide.
func findPython(ctx context.Context) (*python, error) {
	onPath, err := game.Interpreter("python3", "python3")
	if err != nil {
		return nil, err
	}
	const where = "import json, sys; print(json.dumps([sys.executable, sys.base_prefix, sys.prefix]))"
	var paths [3]string
	output, err := exec.CommandContext(ctx, onPath, "-I", "-c", where).Output()
	if err == nil {
		err = json.Unmarshal(output, &paths)
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not work: %w", onPath, err)
	}
	found := &python{executable: paths[0]}
	for _, prefix := range paths[1:] {
		for _, part := range []string{"bin", "lib", "lib64", "pyvenv.cfg"} {
			found.parts = append(found.parts, filepath.Join(prefix, part))
		}
	}
	return found, nil
}
