package player

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// speaks makes a source look like a whole player.
const speaks = "# answers each \"turn\" from stdin\n"

func zipped(t *testing.T, namesAndContents ...string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	require.NoError(t, archive.AddFS(os.DirFS(folder(t, namesAndContents...))))
	require.NoError(t, archive.Close())
	return packed.String()
}

func TestWhatStudentsHandInPlays(t *testing.T) {
	needs.Program(t, "python3")
	t.Parallel()
	const plays, imports = "print('plays')", "import brain"
	const defines = "def play(): " + plays
	const loads = "import zipfile; print(zipfile.ZipFile('model.zip').read('policy').decode())"
	b, model, code := plain(t), zipped(t, "policy", "plays"), zipped(t, "player.py", plays)
	for _, c := range []struct {
		entry          string
		files, leftOut []string
	}{
		{"agent.py", []string{"agent.py", loads, "model.zip", model}, nil},
		{"agent.py", []string{"agent.py", "print(open('model/policy').read())", "model.zip", model}, nil},
		{"code/player.py", []string{"code.zip", zipped(t, "player.py", loads), "model.zip", model}, nil},
		{"player.py", []string{"player.py", plays, "final.zip", zipped(t, "a.py", "")}, []string{"final.zip"}},
		{"agent.py", []string{"agent.py", speaks + plays, "model.zip", "a pickle"}, nil},
		{"a.py", []string{"a.py", speaks + plays, "old/a.py", speaks}, []string{"old/a.py"}},
		{"a.py", []string{"a.py", plays, ".tox/b/player.py", ""}, nil},
		{"a.py", []string{"renamed.tar (1).gz", zipped(t, "a.py", plays)}, nil},
		{"player.py", []string{"code.zip", code, "code (1).zip", code}, nil},
		{"main.py", []string{"main.py", imports, "brain.py", plays}, nil},
		{"player (1).py", []string{"player (1).py", imports, "brain.py", plays}, nil},
		{"main.py", []string{"main.py", "import player\nplayer.play()", "player.py", defines}, nil},
		{"run.py", []string{"run.py", "from brain import play\nplay()", "brain.py", speaks + defines}, nil},
		{"player.py", []string{"player.py", "_ = " + plays, "plot.py", "print('plot')"}, nil},
		{"player.py", []string{"player.py.txt", plays}, nil},
		{"bot/__main__.py", []string{"bot/__main__.py", "import bot.brain", "bot/brain.py", plays}, nil},
		{"a/b/player.py", []string{
			"a/__init__.py", "", "a/brain.py", plays, "a/b/__init__.py", "", "a/b/player.py", "from .. import brain",
		}, nil},
		{"agent.py", []string{"agent.py", speaks + imports, "brain.py", plays}, nil},
		{"bot.py", []string{"bot.py", plays, "test_bot.py", ""}, nil},
		{"a.py", []string{"a.py", plays, "e/pyvenv.cfg", "", "e/lib/player.py", ""}, []string{"the environment in e/"}},
		{"a.py", []string{"a.py", plays, "pyvenv.cfg", "", "Lib/player.py", ""}, []string{"the environment in ./"}},
		{"bot.py", []string{"bot.py", "print(open('estratégia').read())", "estrate\u0301gia", "plays"}, nil},
	} {
		dir := folder(t, c.files...)
		assert.Equal(t, "plays", outcome(t, b, dir), c.files[0])
		programs, err := prepare(t, b, dir)
		require.NoError(t, err)
		assert.Equal(t, c.entry, programs[0].Entry)
		assert.ElementsMatch(t, c.leftOut, programs[0].LeftOut)
	}
	assert.Contains(t, outcome(t, b, folder(t, "y.ipynb", "{}")), "export the notebook")
}

func TestAnUntouchedStarterGivesWayToItsAuthorsOwnPlayer(t *testing.T) {
	needs.Program(t, "python3")
	t.Parallel()
	const kit, own = speaks + "print('starter')", speaks + "print('own')"
	b := plain(t)
	b.Starters = StartersOf([]game.Kit{{File: "player.py", Source: kit}})
	for _, c := range [][]string{
		{"own", "final.zip", zipped(t, "player.py", own)},
		{"own", "final.zip", zipped(t, "v2/agent.py", own, "v2/player.py", kit)},
		{"own", "mine/player.py", own},
		{"own", "player (1).py", "print('own')"},
		{"own", "agent.py", own},
		{"starter", "plot.py", "print('plot')"},
		{"starter", "final.zip", "damaged"},
		{"starter", "final.zip", zipped(t, "player.py", kit)},
	} {
		saved := strings.ReplaceAll(kit, "\n", "\r\n")
		assert.Equal(t, c[0], outcome(t, b, folder(t, "player.py", saved, c[1], c[2])), c[1])
	}
	programs, err := prepare(t, b, folder(t, "player.py", kit, "final.rar", "", "final.zip", "damaged", "a.pdf", ""))
	require.NoError(t, err)
	assert.Equal(t, []string{"final.rar", "final.zip"}, programs[0].LeftOut)
	edited := folder(t, "player.py", kit+"\nprint('edited')", "final.zip", zipped(t, "player.py", own))
	assert.Equal(t, "starter\nedited", outcome(t, b, edited))
}

func TestANameThatTheSystemRefusesCostsAtMostItsPlayer(t *testing.T) {
	for _, name := range []string{"why?.txt", "Icon\r"} {
		assert.False(t, canExist("windows", name))
		assert.True(t, canExist("linux", name))
	}
	assert.ErrorAs(t, blameName(&fs.PathError{Path: "a", Err: syscall.EILSEQ}), new(*verdict.Fault))
	assert.NotErrorAs(t, blameName(&fs.PathError{Path: "a", Err: syscall.ENOSPC}), new(*verdict.Fault))
}

// onPath puts a script first on the PATH.
func onPath(t *testing.T, name, script string) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func TestCIsNeverCompiledWithTheOptionsOfCPlusPlus(t *testing.T) {
	onPath(t, "g++", `case "$*" in *-std=*"-x c "*) exit 1;; esac; exec `+needs.Program(t, "g++")+` "$@"`)
	assert.Equal(t, "C", outcome(t, plain(t), folder(t,
		"a.cpp", "extern \"C\" int row();\nint main() { return row(); }",
		"b.c", "#include <stdio.h>\nint row(void) { int new = puts(\"C\"); return new < 0; }")))
}

func TestAGoThatIsTooOldForTheKitsBlamesNobody(t *testing.T) {
	onPath(t, "go", `! grep -q '"cmp"' *.go`)
	_, err := prepare(t, plain(t), folder(t, "player.go", "package main\nimport \"cmp\""))
	assert.ErrorContains(t, err, "Go 1.21 or later")
}

func TestGoBuildsInACacheOfItsOwn(t *testing.T) {
	onPath(t, "go", `echo "$GOCACHE"; ! grep -q sunk *.go`)
	caches := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", caches)
	assert.Contains(t, outcome(t, plain(t), folder(t, "player.go", "sunk")), caches+"/castaways/go-build")
}

func TestEveryKindOfPlayerRunsInAFreshCopyWithItsData(t *testing.T) {
	const script = "#!/bin/sh\necho new >>data; cat data; echo >>\"${0%/*}/cache\"; wc -l <\"${0%/*}/cache\""
	root := folder(t, "a/player.sh", script, "a/data", "old ")
	t.Chdir(root)
	t.Setenv("HOME", root)
	for _, builder := range []func() *Builder{
		func() *Builder { return plain(t) }, func() *Builder { return sandboxed(t, 64) },
	} {
		b := builder()
		for _, arg := range []string{
			"a", "a/player.sh", "exec:sh a/player.sh", "exec:sh '" + root + "/a/player.sh'",
			"exec:cd a && sh ./player.sh", "exec:sh ~/a/player.sh",
		} {
			for range 2 {
				assert.Equal(t, "old new\n1", outcome(t, b, arg), arg)
			}
		}
	}
	assert.NoFileExists(t, "a/cache")
}

func TestWithoutTheSandboxACommandsLogIsKept(t *testing.T) {
	t.Chdir(folder(t, "a/bot.sh", "echo rowing >&2"))
	outcome(t, plain(t), "exec:sh a/bot.sh 2>log")
	assert.FileExists(t, "log")
}

func TestAFileNamedAloneIsNotHandedItsClassmates(t *testing.T) {
	needs.Program(t, "python3")
	const lists = speaks + "import os; print(*sorted(os.listdir()))"
	for _, classmate := range [][]string{
		{"bia.py", speaks}, {"bia/player.py", speaks}, {"bia.zip", zipped(t, "player.py", speaks)},
	} {
		dir := folder(t, append(classmate, "ana.py", lists, "weights", "")...)
		assert.Equal(t, "ana.py", outcome(t, plain(t), dir+"/ana.py"), classmate[0])
	}
	own := folder(t, "player.py", lists, "old.py", speaks)
	assert.Equal(t, "old.py player.py", outcome(t, plain(t), own+"/player.py"))

	b := plain(t)
	b.Starters = StartersOf([]game.Kit{{File: "player.py", Source: speaks}})
	besideKit := folder(t, "mine.py", lists, "player.py", speaks)
	assert.Equal(t, "mine.py player.py", outcome(t, b, besideKit+"/mine.py"))
}

func TestPackagesOfTheUsersOwnPythonWorkInTheSandbox(t *testing.T) {
	needs.Program(t, "python3")
	t.Setenv("PYTHONUSERBASE", t.TempDir())
	site := outcome(t, plain(t), folder(t, "a.py", "import site; print(site.ENABLE_USER_SITE and site.USER_SITE)"))
	if !filepath.IsAbs(site) {
		t.Skip("this Python has no packages of the user's")
	}
	require.NoError(t, os.CopyFS(site, os.DirFS(folder(t, "oars.py", "print('own')"))))
	assert.Equal(t, "own", outcome(t, sandboxed(t, 2048), folder(t, "a.py", "import oars")))
}
