package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnotherSystemIsToldWhatToDoThere(t *testing.T) {
	for system, remedy := range map[string]string{"darwin": "On macOS", "windows": "WSL", "freebsd": "virtual"} {
		_, missing := findBubblewrap(system)
		assert.Contains(t, missing.Error(), remedy)
		assert.NotContains(t, missing.Error(), "apt")
	}
}
