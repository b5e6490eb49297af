package langtest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/testkit/langtest"
)

func TestOnlyATextThatStartsAndDoesNotEndIsClipped(t *testing.T) {
	const long = "Leve os náufragos até o Asimov."
	texts := []string{long, "Leve os remos", "Never drawn"}
	for screen, want := range map[string][]string{
		"| Leve os náufragos até o Asimov. |":            nil,
		"| Leve os náufragos |\n| até o Asimov.     |":   nil,
		"| Leve os remos |":                              nil,
		"| Leve os remos | Leve os náufragos até o Asi|": {long, "Leve os remos"},
		"| Leve os náufragos |\n+-------------------+":   {long, "Leve os remos"},
	} {
		assert.ElementsMatch(t, want, langtest.Clipped(screen, texts), screen)
	}
}
