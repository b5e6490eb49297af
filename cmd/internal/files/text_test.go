package files_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/files"
)

func read(t *testing.T, content string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return files.ReadText(path)
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for _, saved := range []string{
		"é\n", "é\r\n", "é\r", "\xe9\r\n", "\ufeffé\n", "\xff\xfe\xe9\x00\r\x00\n\x00", "\xfe\xff\x00\xe9\x00\n",
	} {
		text, err := read(t, saved)
		require.NoError(t, err)
		assert.Equal(t, "é\n", text, "%q", saved)
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	_, err := read(t, strings.Repeat("x", files.MaxTextBytes+1))
	assert.ErrorContains(t, err, "file.txt is larger than the limit")
}
