package commands

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConfigPrintsTheRulesInForce(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	folder, _ := runWithoutScreen("config", "--path")
	own, other := filepath.Join(strings.TrimSpace(folder), "rules.toml"), filepath.Join(t.TempDir(), "other.toml")

	defaults, code := runWithoutScreen("config")
	require.Zero(t, code)
	for _, table := range []string{"sea", "gale", "survival", "crew"} {
		assert.Contains(t, defaults, "\n["+table+"]\n")
	}
	assert.NoDirExists(t, filepath.Dir(own), "the game never writes the rules")

	require.NoError(t, os.Mkdir(filepath.Dir(own), 0o700))
	require.NoError(t, os.WriteFile(own, []byte("[boat]\ncapacity = 77"), 0o600))
	changed, _ := runWithoutScreen("config")
	assert.Contains(t, changed, "\ncapacity = 77\n")

	require.NoError(t, os.WriteFile(other, []byte(defaults), 0o600))
	again, _ := runWithoutScreen("config", "--config", other)
	assert.Equal(t, defaults, again)

	require.NoError(t, os.WriteFile(own, []byte("[boat]\ncapacity = nan"), 0o600))
	complaint, code := runWithoutScreen("config")
	assert.Equal(t, 2, code)
	assert.Contains(t, complaint, own+":2: boat.capacity must be a whole number from 1 to")

	_, code = runWithoutScreen("config", "--path")
	assert.Zero(t, code, "a broken file can still be found")
}
