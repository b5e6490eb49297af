package lang

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render"
)

func TestEveryPhraseOnTheSeaIsTranslated(t *testing.T) {
	for _, english := range render.Phrases() {
		_, known := portuguese().phrases[english]
		assert.True(t, known, "no Portuguese for %q", english)
	}
}
