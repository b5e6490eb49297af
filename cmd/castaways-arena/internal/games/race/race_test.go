//go:build unix

package race_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/commands"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

const testdata = "../../../../../testdata"

func TestMain(m *testing.M) {
	termtest.Serve(arena)
	testscript.Main(m, map[string]func(){"castaways-arena": arena})
}

func arena() {
	os.Exit(cli.Run(commands.Root(commands.Catalog{Refereed: []referee.Referee{referee.For(race.Game())}})))
}

func shared(tb testing.TB, path string) string {
	tb.Helper()
	absolute, err := filepath.Abs(filepath.Join(testdata, path))
	require.NoError(tb, err)
	return absolute
}

// runScripts runs the scripts that match a pattern, with only the given
// programs on the PATH. $RACE is the folder of the players and tracks that
// they share, and $START and $MOVE are limits that a busy machine will not trip.
func runScripts(t *testing.T, pattern string, programs ...string) {
	t.Helper()
	t.Parallel()
	bin := t.TempDir()
	for _, name := range append(programs, "castaways-arena", "sh") {
		require.NoError(t, os.Symlink(needs.Program(t, name), filepath.Join(bin, name)))
	}
	files, err := filepath.Glob(shared(t, "race/"+pattern))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Files: files,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin)
			// python3 may be a script that needs others.
			env.Setenv("WHOLE_PATH", os.Getenv("PATH"))
			env.Setenv("XDG_CACHE_HOME", cache) // for Go, as a cold one is slow
			env.Setenv("RACE", shared(t, "race"))
			env.Setenv("SQUARE", shared(t, "formats/race-track-v1.txt"))
			env.Setenv("START", "--start-limit=1m")
			env.Setenv("MOVE", "--move-limit=1m")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"resave": resave, "samemoves": sameMoves},
	})
}

// resave is the script command "resave latin1|bom|utf16 FROM TO". It copies a
// file as an editor on Windows would, with CRLF.
func resave(script *testscript.TestScript, _ bool, args []string) {
	encodings := map[string]encoding.Encoding{
		"latin1": charmap.ISO8859_1,
		"bom":    unicode.UTF8BOM,
		"utf16":  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	}
	text, err := encodings[args[0]].NewEncoder().String(strings.ReplaceAll(script.ReadFile(args[1]), "\n", "\r\n"))
	script.Check(err)
	script.Check(os.WriteFile(script.MkAbs(args[2]), []byte(text), 0o600))
}

// sameMoves is the script command "samemoves RECORDING RECORDING".
func sameMoves(script *testscript.TestScript, _ bool, args []string) {
	first, err := film.Load[picture.Frame](context.Background(), script.MkAbs(args[0]), "race", nil)
	script.Check(err)
	second, err := film.Load[picture.Frame](context.Background(), script.MkAbs(args[1]), "race", nil)
	script.Check(err)
	if !slices.Equal(first.Frames, second.Frames) {
		script.Fatalf("the races differ:\n%v\n%v", first.Frames, second.Frames)
	}
}

func TestEveryScriptIsRun(t *testing.T) {
	scripts, err := filepath.Glob(shared(t, "race/*.txtar"))
	require.NoError(t, err)
	for _, script := range scripts {
		assert.Regexp(t, `^(bare|prolog|lisp|kits)-`, filepath.Base(script))
	}
}

func TestWithNoInterpreter(t *testing.T) { runScripts(t, "bare-*.txtar") }
func TestProlog(t *testing.T)            { runScripts(t, "prolog-*.txtar", "swipl", "bwrap") }
func TestCLISP(t *testing.T)             { runScripts(t, "lisp-*.txtar", "clisp", "bwrap") }
func TestSBCL(t *testing.T)              { runScripts(t, "lisp-*.txtar", "sbcl", "bwrap") }

func TestKits(t *testing.T) {
	runScripts(t, "kits-*.txtar", "python3", "go", "swipl", "clisp", "bwrap")
}

func TestWatchingARace(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Width: 80, Height: 24}, "replay", shared(t, "formats/race-v1.replay"))
	s.WaitFor("race-track-v1", "hard", "quit")
	s.Send(termtest.End)
	s.WaitFor("move 15/40", "hard wins", "severe damage")
	s.Send("q")
	assert.Zero(t, s.Wait())
	s.AssertRestored()
}
