package files_test

import (
	"io/fs"
	"os"
	"path/filepath"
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
		newest.Folder, newest.Pattern = t.TempDir(), "?.x"
		for age, name := range []string{"1.x", "2.x", "3.x", "4.x", "mine"} {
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
