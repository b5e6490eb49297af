package lang

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryPhraseOnTheSeaIsTranslated(t *testing.T) {
	phrases, err := os.ReadFile("../../../testdata/render/phrases.txt")
	require.NoError(t, err)
	for english := range strings.SplitSeq(strings.TrimSpace(string(phrases)), "\n") {
		_, known := portuguese().phrases[english]
		assert.True(t, known, "no Portuguese for %q", english)
	}
}
