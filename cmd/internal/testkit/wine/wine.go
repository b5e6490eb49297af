// Package wine runs the Windows build of a program under Wine, for tests.
package wine

import (
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// Program is a Windows program, and a Wine to run it in.
type Program struct {
	Dir string // where it runs; "" for the current folder

	wine, prefix, path string
}

// Build compiles the main package in a folder for Windows.
func Build(t *testing.T, dir string) Program {
	t.Helper()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs wine on linux/amd64")
	}
	wine := needs.Program(t, "wine")
	source, err := filepath.Abs(dir)
	require.NoError(t, err)
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	// A prefix takes seconds to make and fills hundreds of megabytes, so all tests keep one.
	// The program stays beside it, where go build need not link it again while it is up to date.
	cache = filepath.Join(cache, "castaways-tests")
	name := fmt.Sprintf("%s-%08x.exe", filepath.Base(source), crc32.ChecksumIEEE([]byte(source)))
	p := Program{wine: wine, prefix: filepath.Join(cache, "wine"), path: filepath.Join(cache, name)}
	require.NoError(t, os.MkdirAll(p.prefix, 0o700))

	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", p.path, dir)
	build.Env = append(build.Environ(), "GOOS=windows", "CGO_ENABLED=0")
	mustRun(t, build)

	lock := flock.New(p.prefix + ".lock")
	require.NoError(t, lock.Lock())
	defer lock.Close()
	library := filepath.Join(p.prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		require.NoError(t, p.command(t, "wineboot", "--init").Run())
		supply(t, library)
	}
	return p
}

// supply gives Wine 8 the library that Go's runtime takes its random numbers
// from. It only forwards to an older function of Wine's own.
func supply(t *testing.T, library string) {
	t.Helper()
	if _, err := os.Stat(library); err == nil {
		return
	}
	definition := filepath.Join(t.TempDir(), "library.def")
	const exports = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
	require.NoError(t, os.WriteFile(definition, []byte(exports), 0o600))
	mustRun(t, exec.Command(needs.Program(t, "ld"), "-m", "i386pep", "--shared", "-e", "0", "-o", library, definition))
}

// Run runs the program in Dir, and returns all that it printed.
func (p Program) Run(t *testing.T, args ...string) (output string, exitCode int) {
	t.Helper()
	// Wine's own services outlive the program, and would hold a pipe open.
	file, err := os.CreateTemp(t.TempDir(), "")
	require.NoError(t, err)
	defer file.Close()
	cmd := p.command(t, append([]string{p.path}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.Dir, file, file
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // the exit code says how it ended
	printed, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	return string(printed), cmd.ProcessState.ExitCode()
}

func (p Program) command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), p.wine, args...)
	cmd.Env = append(cmd.Environ(), "WINEPREFIX="+p.prefix,
		"WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "DISPLAY=")
	return cmd
}

func mustRun(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
}
