package player

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
)

func inClass(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(file), 0o600))
	}
}

func names(t *testing.T, args ...string) (names []string) {
	t.Helper()
	players, err := Parse(args, []string{"easy"})
	require.NoError(t, err)
	for _, p := range players {
		names = append(names, p.Name)
	}
	return names
}

func TestFilesAreNamedFromTheFolderThatHoldsThemAll(t *testing.T) {
	inClass(t, "class/ana/p.py", "class/anabel/p.py", "class/easy")
	assert.Equal(t, []string{"p.py", "easy", "exec:./x y"}, names(t, "class/ana/p.py", "EASY", "exec:./x y"))
	assert.Equal(t, []string{"ana/p.py", "anabel/p.py"}, names(t, "class/ana/p.py", "./class//anabel/p.py"))
	assert.Equal(t, []string{"./easy", "easy"}, names(t, "class/easy", "easy"))
}

func TestNamesInOldEncodingsStayApart(t *testing.T) {
	assert.Equal(t, `jo\xe3o.py`, escapeBytes("jo\xe3o.py"))
	assert.Equal(t, "joão.py", escapeBytes("joão.py"))
}

func TestACommandsFilesAreThoseThatItReads(t *testing.T) {
	inClass(t, "my bot.js", "lib/a.js", "log")
	p := Player{Shell: `node 'my bot.js' --fast <"lib/a.js" lib missing 2> log`}
	assert.Equal(t, []string{"my bot.js", "lib/a.js"}, p.files())

	before := Digest(p.files()...)
	require.NoError(t, os.WriteFile("log", nil, 0o600))
	assert.Equal(t, before, Digest(p.files()...))
	require.NoError(t, os.WriteFile("lib/a.js", nil, 0o600))
	assert.NotEqual(t, before, Digest(p.files()...))
}

func TestSubmissionsGetCleanNamesThatStayApart(t *testing.T) {
	inClass(t, "a/bot/x", "b/bot/x", "easy/x", "Ana Lima_7_assignsubmission_file/x", "zips/Bia.ZIP", "a/p.py")
	assert.Equal(t, []string{"bot", "bot", "./easy", "Ana Lima", "Bia", "p.py"},
		names(t, "a/bot", "a/bot/", "./easy", "Ana Lima_7_assignsubmission_file", "zips/Bia.ZIP", "a/p.py"))
	assert.Equal(t, []string{"a/bot", "b/bot"}, names(t, "a/bot", "b/bot"))
}

func TestAPatternIsExpandedOrRefused(t *testing.T) {
	inClass(t, "class [1]/ana/p.py", "class [1]/bia/p.py")
	assert.Equal(t, []string{"ana/p.py", "bia/p.py"}, names(t, "class [1]/*/p.py"))
	_, err := Parse([]string{"class/*/q.py"}, nil)
	assert.EqualError(t, err, `the pattern "class/*/q.py" matches no file`)
}

func TestModulesAreFollowedAndNeighboursAreNot(t *testing.T) {
	inClass(t, "deep.py", "pkg/__init__.py", "pkg/inner.py", "lib/extra.py", "bia.py", "lib/util.js", "bia.js")
	for name, source := range map[string]string{
		"ana.py": "import os, helper as h\nfrom pkg import (\n  inner,\n)\n" +
			"sys.path.append('lib')\nimport extra\nbia = 1\n# import bia",
		"helper.py": "def f():\n    import deep",
		"ana.js":    "const util = require('./lib/util');\nlet bia;",
	} {
		require.NoError(t, os.WriteFile(name, []byte(source), 0o600))
	}
	want := []string{"helper.py", "deep.py", "pkg/__init__.py", "pkg/inner.py", "lib/extra.py"}
	assert.ElementsMatch(t, want, Player{Path: "ana.py"}.modules())
	assert.ElementsMatch(t, append(want, "ana.py"), Player{Shell: "python3 -m ana"}.modules())
	assert.Equal(t, []string{"lib/util.js"}, Player{Shell: "node ana.js"}.modules())
}

func TestALaterDownloadReplacesOnlyAStudentWithAnID(t *testing.T) {
	const ana = "/Ana_1_assignsubmission_file/"
	inClass(t, "first"+ana+"old.py", "first/bia.py", "late"+ana+"new.py", "other/bia.py")
	var warning string
	players, err := Entrants{Classes: []string{"first", "late"}}.Parse(nil, func(message string) { warning = message })
	require.NoError(t, err)
	require.Len(t, players, 2)
	files, err := players[0].Submission.Read(func(submission.Files) bool { return true })
	require.NoError(t, err)
	assert.Equal(t, []string{"new.py"}, files.Names())
	assert.Equal(t, "late replaces the earlier submissions of Ana", warning)

	_, err = Entrants{Classes: []string{"first", "other"}}.Parse(nil, nil)
	assert.ErrorContains(t, err, `"bia" is in an earlier class too`)
}

func TestACopyIsAlikeHoweverItWasSaved(t *testing.T) {
	assert.Equal(t, likeness(submission.Files{"player.py": {Data: []byte("a\nb")}}),
		likeness(submission.Files{
			"bot.py": {Data: []byte("\xff\xfea\x00\r\x00\n\x00b\x00")}, "README": {Data: []byte("Ana")},
		}))
}
