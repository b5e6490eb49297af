package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/textfile"
)

// compileGo builds a player of one file, once.
func (w *Workshop) compileGo(ctx context.Context, path string) (Program, error) {
	if binary, ok := w.built[path]; ok {
		return executable(binary), nil
	}
	source, err := textfile.Read(path)
	if err != nil {
		return Program{}, verdict.Invalid.Because("%v", err)
	}
	binary, complaint := w.build(ctx, source)
	if complaint != nil {
		// The player is to blame only if the compiler can build anything at all.
		if _, err := w.build(ctx, "package main; func main() {}"); err != nil {
			return Program{}, fmt.Errorf("cannot compile Go players: %w", err)
		}
		return Program{}, verdict.Crashed.Because("it does not compile: %.200s", complaint)
	}
	if w.built == nil {
		w.built = map[string]string{}
	}
	w.built[path] = binary
	return executable(binary), nil
}

// build works in a folder of its own and without C or downloads, so that
// compiling gives a source no more reach than a sandbox would.
func (w *Workshop) build(ctx context.Context, source string) (binary string, err error) {
	compiler, err := game.Interpreter("go", "golang-go")
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(w.Dir, "go")
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "player.go"), []byte(source), 0o600); err != nil {
		return "", err
	}

	binary = filepath.Join(dir, "player.exe") // as Windows insists, and others allow
	build := exec.CommandContext(ctx, compiler, "build", "-buildmode=exe", "-o", binary, "player.go")
	build.Dir = dir
	build.Env = append(build.Environ(), "CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off", "GOOS=", "GOARCH=")
	if output, err := build.CombinedOutput(); err != nil {
		return "", cmp.Or(firstComplaint(string(output)), err)
	}
	return binary, nil
}

func firstComplaint(output string) error {
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "#") { // which heads a list of them
			return errors.New(strings.TrimPrefix(strings.TrimSpace(line), "./"))
		}
	}
	return nil
}
