package player

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

// folder writes names and contents, given by turns.
func folder(t *testing.T, namesAndContents ...string) string {
	t.Helper()
	files, dir := submission.Files{}, t.TempDir()
	for i := 0; i < len(namesAndContents); i += 2 {
		files[namesAndContents[i]] = submission.File{Data: []byte(namesAndContents[i+1])}
	}
	require.NoError(t, files.Write(dir))
	return dir
}

func plain(t *testing.T) *Builder {
	t.Helper()
	return &Builder{Dir: t.TempDir(), MaxSourceBytes: 1 << 20, BuildLimit: 2 * time.Minute}
}

func sandboxed(t *testing.T, memoryMB int) *Builder {
	t.Helper()
	needs.Program(t, "bwrap")
	box, err := sandbox.New(t.Context())
	require.NoError(t, err)
	b := plain(t)
	b.Sandbox, b.MemoryMB = box, memoryMB
	return b
}

func prepare(t *testing.T, b *Builder, args ...string) ([]Program, error) {
	t.Helper()
	players, err := Parse(args, nil)
	require.NoError(t, err)
	return b.Prepare(t.Context(), players, nil, "")
}

// outcome returns what a player prints, or why it fails to.
func outcome(t *testing.T, b *Builder, args ...string) string {
	t.Helper()
	programs, err := prepare(t, b, args...)
	require.NoError(t, err)
	if programs[0].Fault != nil {
		return programs[0].Fault.Reason
	}
	log, err := process.Run(t.Context(), programs[0].Command, 2*time.Minute)
	if err != nil {
		return err.Error()
	}
	return strings.TrimSpace(log)
}

func TestAReasonNamesTheErrorAndItsPlace(t *testing.T) {
	t.Parallel()
	b := plain(t)
	for _, c := range []struct{ program, file, source, reason string }{
		{"python3", "a.py", "import json\n\njson.loads('')", `JSONDecodeError: Expecting value: .* \(a.py:3\)$`},
		{"python3", "a.py", "\nif True\n    pass", `^SyntaxError: .* \(a.py:2\)$`},
		{"python3", "a.py", "def f():\n    assert False\nf()", `^AssertionError \(a.py:2\)$`},
		{"node", "a.js", "\nnull.x;", `^TypeError: .* \(a.js:2\)$`},
		{"node", "a.js", "\nlet let;", `^SyntaxError: .* \(a.js:2\)$`},
		{"node", "a.js", "\nrequire('./absent');", `^Error: Cannot find module './absent' \(a.js:2\)$`},
		{"go", "a.go", "package main\nfunc main() { row() }", `^it does not compile: undefined: row \(a.go:2\)$`},
		{"go", "a.go", "package player", `^it does not compile`},
		{"go", "a.go", "package main\nimport \"C\"", `^it does not compile: go: no Go source`},
		{"go", "a.go", "package main\nfunc main() { panic(`sunk`) }", `^panic: sunk \(a.go:2\)$`},
		{"gcc", "a.c", "#include <assert.h>\nint main() { assert(0); }", `^Assertion .0' failed. \(a.c:2\)$`},
		{"gcc", "a.c", "int row(void);\nint main() { row(); }",
			`^it does not compile: undefined reference to .row' \(a.c:2\)$`},
		{"gcc", "a.c", "int *volatile oar;\nint main() { return *oar; }", `^Segmentation fault \(a.c:2\)$`},
		{"gcc", "a.c", "\nint row(volatile int n) { return row(n + 1) + n; }\nint main() { row(0); }",
			`fault \(a.c:2\)$`},
		{"g++", "a.cpp", "#include <new>\nint main() { throw std::bad_alloc(); }", `^std::bad_alloc: .* \(a.cpp:2\)$`},
		{"swipl", "a.pl", "main :- halt(1).\nbroken(.\n", `^Syntax error: .* \(a.pl:2\)$`},
		{"swipl", "a.pl", ":- initialization(main).\nmain :- _ is a.", `^Arithmetic: .* \(a.pl:1\)$`},
		{"swipl", "a.pl", "boat.\nmain :- row(1), nl.\n", `^Unknown procedure: row/1 \(a.pl:2\)$`},
		{"sbcl", "a.lisp", "(error \"out of oars\")", `^out of oars$`},
		{"sbcl", "a.lisp", "(defun row (x) (car x)) (row 3)", `^The value 3 is not of type LIST \(in ROW\)$`},
	} {
		t.Run(c.file, func(t *testing.T) {
			needs.Program(t, c.program)
			t.Parallel()
			assert.Regexp(t, c.reason, outcome(t, b, filepath.Join(folder(t, c.file, c.source), c.file)))
		})
	}
}

func TestSourcesRunHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	b := plain(t)
	for _, c := range []struct{ program, file, source string }{
		{"python3", "PLAYER.PY", "# náufragos\nprint('rowing')\n"},
		{"go", "PLAYER.GO", "// náufragos\npackage main\nfunc main() { println(`rowing`) }\n"},
	} {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.source)
		require.NoError(t, err)
		for form, source := range map[string]string{
			"Latin-1 and CRLF": strings.NewReplacer("á", "\xe1", "\n", "\r\n").Replace(c.source),
			"BOM":              "\uFEFF" + c.source,
			"UTF-16":           utf16,
		} {
			t.Run(c.program+" "+form, func(t *testing.T) {
				needs.Program(t, c.program)
				name := "-João's $(best) " + c.file
				assert.Equal(t, "rowing", outcome(t, b, filepath.Join(folder(t, name, source), name)))
			})
		}
	}
}

func TestASubmissionStartsFromItsEntryOrSaysWhyNot(t *testing.T) {
	const script = "#!/bin/sh\necho $0 | sed 's/.*source.//'"
	for want, files := range map[string][]string{
		"^src/PLAYER.sh$": {
			"src/PLAYER.sh", script, "src/old/player.sh", script, "report.pdf", "",
		},
		"^made$": {
			"Player.TOML", "\uFEFFBuild = 'echo made >f'\r\nrun = 'cat f'\r\n", "player.py", "",
		},
		"^row$":                                  {"row", script, "report.pdf", ""},
		"any of a.py, b.py; call its main":       {"a.py", "", "b.py", ""},
		"any of player.c, player.py; keep one":   {"player.py", "", "player.c", ""},
		"no source in a known .* only work.rar;": {"work.rar", ""},
		"is empty":                               {".DS_Store", ""},
		"^player.toml:2: rnu is not a setting":   {"player.toml", "\nrnu = 'x'"},
		"^player.toml:1: run must be a shell":    {"player.toml", "run = ['x']"},
		"lacks the command that plays":           {"player.toml", "build = 'true'"},
		"^its build failed: .*mkae: .*not found": {"player.toml", "build = 'mkae'\nrun = 'true'"},
		`limit is 1048576 \(big.py\)`:            {"player.py", "", "big.py", strings.Repeat("#", 1<<20+1)},
	} {
		assert.Regexp(t, want, outcome(t, plain(t), folder(t, files...)))
	}
}

func TestABuildIsLimitedAndConfined(t *testing.T) {
	t.Parallel()
	secret := filepath.Join(folder(t, "grades.csv", "ana,10"), "grades.csv")
	building := func(line string) string { return folder(t, "player.toml", "run = 'cat made'\nbuild = '"+line+"'") }
	assert.Equal(t, "ana,10", outcome(t, plain(t), building("cp "+secret+" made")))
	assert.Contains(t, outcome(t, sandboxed(t, 64), building("cp "+secret+" made")), "No such file")
	assert.Equal(t, "2097152", outcome(t, plain(t), building("ulimit -d >made")))
	assert.Equal(t, "2097152", outcome(t, sandboxed(t, 64), building("ulimit -d >made")))
	assert.Equal(t, "its build failed: it wrote more than the limit of 256 MB",
		outcome(t, sandboxed(t, 64), building("truncate -s 200M a b; sleep 600")))
	for _, swap := range []string{"ln -s /root", "mkfifo"} {
		assert.Equal(t, "its build failed: it did away with its own folder",
			outcome(t, sandboxed(t, 64), building("cd ..; rm -r source; "+swap+" source")))
	}
	hurried := plain(t)
	hurried.BuildLimit = 50 * time.Millisecond
	assert.Equal(t, "its build failed: it did not end within 50ms", outcome(t, hurried, building("sleep 600")))
}

func TestOfSeveralCompiledSourcesTheOneWithAMainIsTheEntry(t *testing.T) {
	files := submission.Files{
		"Brain.java": {Data: []byte("class Brain {}")},
		"Main.java":  {Data: []byte("class Main { public static void main(String[] a) {} }")},
	}
	entry, err := findEntry(files)
	require.NoError(t, err)
	assert.Equal(t, "Main.java", entry)

	for _, other := range []string{"Old.java", "bot.py"} {
		files[other] = files["Main.java"]
		_, err = findEntry(files)
		assert.ErrorContains(t, err, "it could start from any of", other)
		delete(files, other)
	}

	entry, err = findEntry(submission.Files{"a.c": {}, "b.c": {Data: []byte("int row(void); int main() {}")}})
	require.NoError(t, err)
	assert.Equal(t, "b.c", entry)
}

func TestTheStoredManifestStillOpens(t *testing.T) {
	manifest, err := os.ReadFile("../../../../testdata/formats/player-v1.toml")
	require.NoError(t, err)
	dir := folder(t, manifestName, string(manifest), "bot.in", "echo depth $2")
	assert.Equal(t, "depth 3", outcome(t, plain(t), dir))
}

func TestInTheSandboxASubmissionMayChangeItsOwnFilesForOneMatch(t *testing.T) {
	b := sandboxed(t, 64)
	dir := folder(t, "src/player.sh", "#!/bin/sh\necho new >>../notes; touch $0.log && cat ../notes", "notes", "old ")
	for range 2 {
		assert.Equal(t, "old new", outcome(t, b, dir))
	}
}

func TestAPlayerIsBuiltOnceForAllMapsAndSeats(t *testing.T) {
	count := filepath.Join(t.TempDir(), "count")
	b, dir := plain(t), folder(t, "player.toml", fmt.Sprintf("build = 'echo once >>%s'\nrun = 'cat %[1]s'", count))
	for range 2 {
		assert.Equal(t, "once", outcome(t, b, dir, dir))
	}
}

// One program serves all these checks, as javac is slow.
func TestJavaNamesItsErrorAndPlaysInTheSandboxOrTheCommandStops(t *testing.T) {
	needs.Program(t, "javac")
	b := plain(t)
	// It fills and drops more than the cap, as any player does in time.
	source := folder(t, "a.java", "\uFEFF"+`public class Bot { static byte[] kept;
		public static void main(String[] a) { int arrays = Integer.parseInt(String.join("", a));
		for (int i = 0; i < arrays; i++) kept = new byte[100000];
		System.out.println(java.util.UUID.randomUUID().version()); }}`)
	assert.Regexp(t, `^java.lang.NumberFormatException: .* \(Bot.java:2\)$`, outcome(t, b, source+"/a.java"))

	built, _ := filepath.Glob(b.Dir + "/*/built")
	t.Chdir(built[0])
	assert.Equal(t, "4", outcome(t, sandboxed(t, leastJavaMB), "exec:java Bot 5000"))
	_, err := prepare(t, sandboxed(t, 32), "exec:java Bot 5000")
	assert.EqualError(t, err,
		"java does not work in the sandbox with 32 MB of memory: raise --memory-limit to 128 or more")
}

func TestTooSmallACapForACompiledPlayerStopsTheCommand(t *testing.T) {
	needs.Program(t, "go")
	t.Parallel()
	_, err := prepare(t, sandboxed(t, 16), folder(t, "player.go", "package main\nfunc main() {}"))
	assert.ErrorContains(t, err, "raise --memory-limit")
}

func TestAVirtualEnvironmentWorksInTheSandbox(t *testing.T) {
	python := needs.Program(t, "python3")
	t.Chdir(folder(t, "bot.py", "import oars; print(oars.word)"))
	require.NoError(t, exec.Command(python, "-m", "venv", "--without-pip", "env").Run())
	packages, _ := filepath.Glob("env/lib/python*/site-packages")
	require.NoError(t, os.WriteFile(packages[0]+"/oars.py", []byte("word = 'own'"), 0o600))
	bin, _ := filepath.Abs("env/bin")
	require.NoError(t, os.WriteFile("script", []byte("#!"+bin+"/python\nimport oars; print(oars.word)"), 0o700))

	b := sandboxed(t, 2048)
	for _, arg := range []string{"exec:env/bin/python bot.py", "exec:" + bin + "/python3 bot.py", "script"} {
		assert.Equal(t, "own", outcome(t, b, arg), arg)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	b = sandboxed(t, 2048)
	for _, arg := range []string{"exec:python bot.py", "bot.py"} {
		assert.Equal(t, "own", outcome(t, b, arg), arg)
	}
}

func TestTheSandboxShowsAPlayerItsOwnModulesAndNoRivals(t *testing.T) {
	needs.Program(t, "python3")
	const source = "import brain; print(brain.word)"
	t.Chdir(folder(t, "ana/player.py", source, "ana/brain.py", "word = 'own'", "ana/bia.py", source,
		"shared/player.py", source, "shared/brain.py", "word = 'a rival'"))
	b, warning := sandboxed(t, 2048), ""
	b.Warn = func(message string) { warning = message }
	assert.Equal(t, "own", outcome(t, b, "ana/player.py"))
	assert.Empty(t, warning)
	assert.Contains(t, outcome(t, b, "shared/player.py", "shared/brain.py"), "No module named 'brain'")
	assert.Contains(t, outcome(t, b, "ana/bia.py"), "No module named 'brain'")
	assert.Regexp(t, "^bia.py seems to load brain.py, which the sandbox hides", warning)
}
