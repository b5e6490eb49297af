//go:build unix

package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/files"
)

func note() files.Kind { return files.Kind{Name: "a note", Is: files.StartsWith("note")} }

// folderWith moves into a fresh folder that has the file "f".
func folderWith(t *testing.T, content string, permissions fs.FileMode) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("f", []byte(content), permissions))
	require.NoError(t, os.Chmod("f", permissions))
}

// contents lists what the folder's files hold, by name.
func contents(t *testing.T) (all []string) {
	t.Helper()
	names, err := filepath.Glob("*")
	require.NoError(t, err)
	for _, name := range names {
		content, err := os.ReadFile(name)
		require.NoError(t, err)
		all = append(all, string(content))
	}
	return all
}

func start(t *testing.T, path string) *files.File {
	t.Helper()
	f, err := files.Create(path, note())
	require.NoError(t, err)
	_, err = f.Write([]byte("note 2"))
	require.NoError(t, err)
	return f
}

func TestAnotherKindOfFileIsRefused(t *testing.T) {
	folderWith(t, "print(1)", 0o644)
	err := files.Write("f", note(), []byte("note"))
	assert.ErrorIs(t, err, files.ErrOtherKind)
	assert.ErrorContains(t, err, "cannot write f: it is not a note")
	assert.ErrorIs(t, files.Check("f", note()), files.ErrOtherKind)
	assert.ErrorContains(t, files.Check(".", note()), "it is a folder")
	assert.ErrorContains(t, files.Check("no/f", note()), "there is no folder no")
	assert.Equal(t, []string{"print(1)"}, contents(t))
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	folderWith(t, "note 1", 0o444)
	assert.ErrorIs(t, files.Write("f", note(), []byte("note 2")), fs.ErrPermission)
	assert.Equal(t, []string{"note 1"}, contents(t))
}

func TestTheOlderFileStaysUntilCommitAndLendsItsPermissions(t *testing.T) {
	folderWith(t, "note 1", 0o662)
	f := start(t, "f")
	assert.Equal(t, []string{"note 1", "note 2"}, contents(t), "what a killed program leaves")
	require.NoError(t, f.Commit())
	f.Discard()
	assert.Equal(t, []string{"note 2"}, contents(t))
	info, err := os.Stat("f")
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o662), info.Mode())
}

func TestDiscardLeavesThingsAsTheyWere(t *testing.T) {
	for _, older := range []string{"note 1", ""} {
		folderWith(t, older, 0o644)
		start(t, "f").Discard()
		start(t, "new").Discard()
		assert.Equal(t, []string{older}, contents(t))
	}
}

func TestDiscardSparesWhatAnotherWriterHasCommitted(t *testing.T) {
	folderWith(t, "", 0o644)
	for _, path := range []string{"f", "new"} {
		first := start(t, path)
		require.NoError(t, files.Write(path, note(), []byte("note 3")))
		first.Discard()
	}
	assert.Equal(t, []string{"note 3", "note 3"}, contents(t))
}

func TestAFileThatChangedItsKindMeanwhileIsKept(t *testing.T) {
	folderWith(t, "note 1", 0o644)
	f := start(t, "f")
	require.NoError(t, os.WriteFile("f", []byte("print(1)"), 0o644))
	assert.ErrorContains(t, f.Commit(), "the new file is kept as f.unfinished-")
	assert.Equal(t, []string{"print(1)", "note 2"}, contents(t))
}

func TestLinksSurvive(t *testing.T) {
	for _, target := range []string{"f", "missing"} {
		folderWith(t, "note 1", 0o644)
		require.NoError(t, os.Mkdir("sub", 0o755))
		require.NoError(t, os.Symlink("../"+target, "sub/near"))
		require.NoError(t, os.Symlink("sub/near", "far"))
		require.NoError(t, files.Write("far", note(), []byte("note 3")))
		content, err := os.ReadFile(target)
		require.NoError(t, err)
		assert.Equal(t, "note 3", string(content))
		for _, link := range []string{"far", "sub/near"} {
			_, err = os.Readlink(link)
			assert.NoError(t, err)
		}
	}
}

func TestEmptyFilesLongNamesAndClosedFoldersWork(t *testing.T) {
	folderWith(t, "", 0o600)
	require.NoError(t, files.Write("f", note(), []byte("note 1")))
	require.NoError(t, files.Write(strings.Repeat("ã", 127), note(), []byte("note 3")))
	require.NoError(t, os.Chmod(".", 0o555))
	defer os.Chmod(".", 0o755) //nolint:errcheck // removing the folder reports it
	require.NoError(t, start(t, "f").Commit())
	assert.Equal(t, []string{"note 2", "note 3"}, contents(t))
}

func TestDevicesAndPipesWork(t *testing.T) {
	require.NoError(t, files.Write(os.DevNull, note(), []byte("note")))
	t.Chdir(t.TempDir())
	require.NoError(t, syscall.Mkfifo("pipe", 0o600))
	read := make(chan []byte)
	go func() {
		content, _ := os.ReadFile("pipe")
		read <- content
	}()
	require.NoError(t, files.Check("pipe", note()))
	require.NoError(t, start(t, "pipe").Commit())
	assert.Equal(t, "note 2", string(<-read))
}

func TestAFullDiskIsReported(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	assert.ErrorIs(t, files.Write("/dev/full", note(), []byte("note")), syscall.ENOSPC)
}
