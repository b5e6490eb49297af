package commands

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/cli"
)

func runWithoutScreen(args ...string) (output string, code int) {
	var text strings.Builder
	root := Root()
	root.SetArgs(args)
	root.SetOut(&text)
	root.SetErr(&text)
	code = cli.Run(root)
	return text.String(), code
}

func TestEveryListedChartPrintsAsAFileThatPlaysTheSame(t *testing.T) {
	output, code := runWithoutScreen("charts", "--format", "json")
	require.Zero(t, code, output)
	var listed []struct{ Name string }
	require.NoError(t, json.Unmarshal([]byte(output), &listed))
	require.GreaterOrEqual(t, len(listed), 15)
	table, _ := runWithoutScreen("charts")

	path := filepath.Join(t.TempDir(), "mine.toml")
	for _, entry := range listed {
		assert.Contains(t, table, entry.Name)
		text, _ := runWithoutScreen("charts", entry.Name)
		asWindowsSavesIt := "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n")
		require.NoError(t, os.WriteFile(path, []byte(asWindowsSavesIt), 0o600))

		ours, code := runWithoutScreen("snapshot", "--p1", "hard", "--frames", "2", "--chart", entry.Name)
		require.Zero(t, code, ours)
		copied, _ := runWithoutScreen("snapshot", "--p1", "hard", "--frames", "2", "--chart", path)
		assert.Equal(t, ours, copied)
	}

	require.NoError(t, os.WriteFile(path, []byte("\n\nmode = 7"), 0o600))
	output, code = runWithoutScreen("charts", path)
	assert.Equal(t, 2, code)
	assert.Contains(t, output, "mine.toml:3: mode must be")
}

func TestTheListOfChartsIsTheSameInEitherLanguage(t *testing.T) {
	for _, format := range []string{"text", "json"} {
		english, _ := runWithoutScreen("charts", "--format", format)
		portuguese, _ := runWithoutScreen("charts", "--format", format, "--lang", "pt")
		assert.Equal(t, english, portuguese)
	}
}
