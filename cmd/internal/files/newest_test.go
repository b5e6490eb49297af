package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/files"
)

func TestPruningSparesTheNewestTheLatestAndWhatIsTheUsers(t *testing.T) {
	for want, newest := range map[string]files.Newest{
		"1.x 3.x 9.x mine":     {Count: 2},
		"3.x 4.x 9.x mine":     {Count: 2, ByName: true},
		"1.x 2.x 3.x 9.x mine": {Count: 9, MaxBytes: 30},
		"3.x 9.x mine":         {Count: 9, MaxBytes: 1},
		"1.x 2.x 3.x 4.x mine": {Folders: true},
	} {
		newest.Folder, newest.Names = t.TempDir(), regexp.MustCompile(`^\d\.x$`)
		for age, name := range []string{"1.x", "2.x", "3.x", "4.x", "mine", "2.x.unfinished-7"} {
			path := filepath.Join(newest.Folder, name)
			require.NoError(t, os.WriteFile(path, make([]byte, 10), 0o600))
			require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)))
		}
		require.NoError(t, os.MkdirAll(filepath.Join(newest.Folder, "9.x", "inside"), 0o700))
		newest.Prune(filepath.Join(newest.Folder, "3.x"))
		left, err := fs.Glob(os.DirFS(newest.Folder), "*")
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(left, " "))
	}
}

func TestTheLatestStaysNewerThanWhatWasWrittenUnderAFastClock(t *testing.T) {
	newest := files.Newest{Folder: t.TempDir(), Names: regexp.MustCompile(`^\w$`), Count: 2}
	for _, name := range []string{"c", "b", "a"} {
		path := filepath.Join(newest.Folder, name)
		require.NoError(t, os.WriteFile(path, nil, 0o600))
		if name == "c" {
			require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(3*time.Hour)))
		}
		newest.Prune(path)
	}
	left, err := fs.Glob(os.DirFS(newest.Folder), "*")
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b"}, left)
}

func TestLockingAFileClearsItsDraftsAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	stay := []string{"a.json", "a.json.lock", "a.json.unfinished-1 copy", "a.json.unfinished-x", "b.unfinished-1"}
	for _, name := range append(stay, "a.json.unfinished-4294967295") {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	unlock, err := files.Lock(filepath.Join(folder, "a.json"))
	require.NoError(t, err)
	unlock()
	left, err := fs.Glob(os.DirFS(folder), "*")
	require.NoError(t, err)
	assert.Equal(t, stay, left)
}
