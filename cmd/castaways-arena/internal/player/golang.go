package player

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/textfile"
)

// compileGo builds a player of one file. It builds a copy, in a folder of its
// own and without C or downloads, so that compiling gives the source no more
// reach than a sandbox would.
func (w *Workshop) compileGo(ctx context.Context, path string) (Program, error) {
	if binary, ok := w.built[path]; ok {
		return executable(binary), nil
	}
	compiler, err := game.Interpreter("go", "golang-go")
	if err != nil {
		return Program{}, err
	}
	source, err := textfile.Read(path)
	if err != nil {
		return Program{}, verdict.Invalid.Because("%v", err)
	}
	dir, err := os.MkdirTemp(w.Dir, "go")
	if err != nil {
		return Program{}, err
	}
	if err := os.WriteFile(filepath.Join(dir, "player.go"), []byte(source), 0o600); err != nil {
		return Program{}, err
	}

	binary := filepath.Join(dir, "player.exe") // as Windows insists, and others allow
	build := exec.CommandContext(ctx, compiler, "build", "-buildmode=exe", "-o", binary, "player.go")
	build.Dir = dir
	build.Env = append(build.Environ(), "CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off", "GOOS=", "GOARCH=")
	if output, err := build.CombinedOutput(); err != nil {
		return Program{}, blameBuild(string(output), err)
	}
	if w.built == nil {
		w.built = map[string]string{}
	}
	w.built[path] = binary
	return executable(binary), nil
}

// blameBuild tells a bad source from a compiler that does not work.
func blameBuild(output string, err error) error {
	for line := range strings.Lines(output) {
		// Messages about the source name its file or its package; "#" heads a list of them.
		aboutSource := strings.Contains(line, ".go:") || strings.Contains(line, "main") || strings.Contains(line, "command-line-arguments")
		if aboutSource && !strings.HasPrefix(line, "#") {
			return verdict.Crashed.Because("it does not compile: %.200s", strings.TrimPrefix(strings.TrimSpace(line), "./"))
		}
	}
	return fmt.Errorf("go build does not work (%w): %s", err, strings.TrimSpace(output))
}
