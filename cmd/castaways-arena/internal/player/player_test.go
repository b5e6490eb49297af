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
	inClass(t, "my bot.js", "lib/a.js", "log", "boats/Bot.class", "ana.py")
	for _, bot := range []string{`'my bot.js'`, `"my bot.js"`, `my\ bot.js`, `my" "bot.js`} {
		line := parseShellOf("linux", "node "+bot+` --fast <"lib/a.js" lib missing "$UNSET"log 2> log`)
		named, _ := line.files()
		assert.Equal(t, []string{"my bot.js", "lib/a.js"}, named, bot)
		assert.Equal(t, []string{"log"}, line.outputs)
	}
	_, implied := parseShell("java boats.Bot | python3 -m ana").files()
	assert.Equal(t, []string{"boats/Bot.class", "ana.py"}, implied)
}

func TestAWindowsPathKeepsItsBackslashes(t *testing.T) {
	assert.Equal(t, []string{"py", `C:\O'Neil\$new\bot.py`, `\\host\my class\`},
		parseShellOf("windows", `py C:\O'Neil\$new\bot.py "\\host\my class\" 2>NUL`).words)
}

func FuzzParseShell(f *testing.F) {
	for _, line := range []string{`a\ b "c" <d 2>&1`, "a $(b) <(c) `d` {1..999999999} $((1/0)) ${a:=b} ~x <<E", "'"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		parsed := parseShellOf("linux", line)
		assert.LessOrEqual(t, len(parsed.words)+len(parsed.outputs), len(line))
	})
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

func TestALaterDownloadReplacesOnlyAStudentWithAnID(t *testing.T) {
	const ana = "/Ana_1_assignsubmission_file/"
	inClass(t, "first"+ana+"old.py", "first/bia.py", "late"+ana+"new.py", "other/bia.py")
	var warning string
	players, err := Entrants{Classes: []string{"first", "late"}}.Parse(nil, func(message string) { warning = message })
	require.NoError(t, err)
	require.Len(t, players, 2)
	work, err := players[0].Submission.Read(func(submission.Files) bool { return true })
	require.NoError(t, err)
	assert.Equal(t, []string{"new.py"}, work.Files.Names())
	assert.Equal(t, "late replaces the earlier submissions of Ana", warning)

	_, err = Entrants{Classes: []string{"first", "other"}}.Parse(nil, nil)
	assert.ErrorContains(t, err, `"bia" is in an earlier class too`)
}

func TestACopyIsAlikeHoweverItWasSaved(t *testing.T) {
	assert.Equal(t, contentsOf(submission.Files{"player.py": {Data: []byte("a\nb")}}),
		contentsOf(submission.Files{
			"bot.py": {Data: []byte("\xff\xfea\x00\r\x00\n\x00b\x00")}, "README": {Data: []byte("Ana")},
		}))
}
