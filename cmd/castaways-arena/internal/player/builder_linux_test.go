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

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/adapter"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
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
		{"python3", "PLAYER.PY", "náu = 'á'\nprint(ord(náu))\n"},
		{"go", "PLAYER.GO", "package main\nfunc main() { náu := 'á'; println(náu) }\n"},
		{"node", "player.js", "const náu = 'á';\nconsole.log(náu.charCodeAt(0));\n"},
		{"gcc", "PLAYER.C", "#include <stdio.h>\nint main() { int náu = L'á'; printf(\"%d\", náu); }\n"},
		{"swipl", "player.pl", "main :- Náu = á, char_code(Náu, Code), print(Code).\n"},
		{"sbcl", "player.lisp", "(let ((náu #\\á)) (princ (char-code náu)))\n"},
	} {
		c.source = strings.Repeat("\n", 2000) + c.source // past where a guess from the first bytes would look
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
				assert.Equal(t, "225", outcome(t, b, filepath.Join(folder(t, name, source), name)))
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
		"python9: not found":                     {"player.toml", "run = 'python9 bot.py'"},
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
	source := folder(t, "a.java", `public class Bot { static byte[] kept; int n`+"\xe1"+`u;
		public static void main(String[] a) { int arrays = Integer.parseInt(String.join("", a));
		for (int i = 0; i < arrays; i++) kept = new byte[100000];
		System.out.println(java.util.UUID.randomUUID().version()); }}`)
	assert.Regexp(t, `^java.lang.NumberFormatException: .* \(Bot.java:2\)$`, outcome(t, b, source+"/a.java"))

	built, _ := filepath.Glob(b.Dir + "/*/built")
	t.Chdir(built[0])
	assert.Equal(t, "4", outcome(t, sandboxed(t, 128), "exec:java Bot 5000"))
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

func TestAPythonModuleIsDecodedOnce(t *testing.T) {
	needs.Program(t, "python3")
	for _, first := range []string{"", "# coding: utf-8", "# -*- coding: latin-1 -*-"} {
		dir := folder(t, "player.py", "import brain", "brain.py", first+"\nprint(ord('\xe1'))")
		assert.Equal(t, "225", outcome(t, plain(t), dir), first)
	}
}

const needsNeighbours = "import brain; print(brain.word, open('data/' + 'word').read())"

func TestALoneFileGetsTheModulesAndDataBesideIt(t *testing.T) {
	needs.Program(t, "python3")
	t.Chdir(folder(t, "my bot.py", needsNeighbours, "brain.py", "word = 'own'", "data/word", "data"))
	require.NoError(t, os.Symlink("/", "everything"))
	for _, arg := range []string{"my bot.py", `exec:python3 -B my\ bot.py 2>log`} {
		assert.Equal(t, "own data", outcome(t, plain(t), arg), arg)
		assert.Equal(t, "own data", outcome(t, sandboxed(t, 2048), arg), arg)

		identity := func() Identity {
			programs, err := prepare(t, plain(t), arg)
			require.NoError(t, err)
			return programs[0].Identity
		}
		require.NoError(t, os.WriteFile("data/weights", nil, 0o600))
		before := identity()
		require.NoError(t, os.WriteFile("data/weights", []byte("1"), 0o600))
		assert.NotEqual(t, before, identity(), arg)
	}
}

func TestALoneFileInASharedFolderPlaysWithoutItsNeighbours(t *testing.T) {
	const lists = "#!/bin/sh\nls"
	root := folder(t, "home/a", lists, "home/tax", "", "Downloads/a", lists, "Downloads/tax", "",
		"class/a", lists, "class/bia/b", "", "work/a", lists, "work/grades", "", "own/a", lists, "own/data", "",
		"own/.secret", "", "own/env/pyvenv.cfg", "")
	t.Chdir(root)
	t.Setenv("HOME", filepath.Join(root, "home"))
	b := plain(t)
	b.Results = "work/results"
	for _, args := range [][]string{{"home/a"}, {"Downloads/a"}, {"class/a", "class/bia"}, {"work/a"}} {
		assert.Equal(t, "a", outcome(t, b, args...), args)
	}
	assert.Equal(t, "a\ndata", outcome(t, b, "own/a", "own/a", "class/a"))
}

func TestAFileThatIsDeniedItsModulesIsToldSo(t *testing.T) {
	needs.Program(t, "python3")
	t.Chdir(folder(t, "ana.py", "import brain", "bia.py", "", "brain.py", ""))
	b, warnings := plain(t), []string{}
	b.Warn = func(message string) { warnings = append(warnings, message) }
	assert.Contains(t, outcome(t, b, "ana.py", "bia.py"), "No module named 'brain'")
	assert.Contains(t, warnings, "ana.py lies among other players, so it is not given brain.py; "+
		"if it needs more files, give it a folder of its own")
}

func TestALoneFileIsBuiltWithItsNeighboursUnlessTheyClash(t *testing.T) {
	needs.Program(t, "gcc")
	t.Parallel()
	dir := folder(t, "row.c", "#include <stdio.h>\nint row(void) { return puts(\"module\") < 0; }",
		"a.c", "int row(void);\nint main() { return row(); }",
		"b.c", "#include <stdio.h>\nint row(void) { return puts(\"own\") < 0; }\nint main() { return row(); }")
	assert.Equal(t, "module", outcome(t, plain(t), filepath.Join(dir, "a.c")))
	assert.Equal(t, "own", outcome(t, plain(t), filepath.Join(dir, "b.c")))
}

func TestLispIsTheSameInEveryGame(t *testing.T) {
	needs.Program(t, "sbcl")
	needs.Program(t, "clisp")
	file := filepath.Join(folder(t, "a.lisp", "(princ (lisp-implementation-type))"), "a.lisp")
	assert.Equal(t, "SBCL", outcome(t, plain(t), file))
	adapted, err := adapter.Player(t.TempDir(), file)
	require.NoError(t, err)
	assert.Equal(t, "sbcl", filepath.Base(adapted.DryRun[0]))
}

func TestAMachinesFailureIsNoFaultHoweverItIsWrapped(t *testing.T) {
	_, err := process.Run(t.Context(), process.Command{Args: []string{"/no/such/compiler"}}, time.Minute)
	require.ErrorAs(t, err, new(*process.Failure))
	assert.NotErrorAs(t, fmt.Errorf("trying it: %w", err), new(*verdict.Fault))
}
