package player

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
