//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

// Where files are, under a test's home folder.
const (
	preferencesFile = ".config/castaways/preferences.toml"
	rulesFile       = ".config/castaways/rules.toml"
	scoresFile      = ".local/share/castaways/scores.json"
	replaysFolder   = ".local/share/castaways/replays"
)

const (
	menuText   = "How to play"
	resultText = "rematch"
)

func TestMain(m *testing.M) {
	termtest.Serve(main)
	termtest.RunAllAtOnce()
	os.Exit(m.Run())
}

// homeWith returns a home folder with files, given as a name, a content, and so on.
func homeWith(tb testing.TB, files ...string) string {
	tb.Helper()
	home := tb.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(home, files[i])
		require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(tb, os.WriteFile(path, []byte(files[i+1]), 0o600))
	}
	return home
}

func contentOf(t *testing.T, home, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(home, name))
	require.NoError(t, err)
	return string(content)
}

// runPiped runs the program with no terminal.
func runPiped(t *testing.T, home string, args ...string) (stdout, stderr string, exitCode int) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.Command(os.Args[0], args...)
	command.Env, command.Stdout, command.Stderr = termtest.Environment(t, home), &out, &errs
	if err := command.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}
