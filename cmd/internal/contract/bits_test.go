package contract_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/needs"
)

func TestOtherProcessorsGiveTheSameFingerprint(t *testing.T) {
	for name, processor := range map[string]struct {
		emulator, options string
		env               []string
	}{
		"amd64 v1": {"qemu-x86_64", "", []string{"GOARCH=amd64", "GOAMD64=v1"}},
		"amd64 v3": {"qemu-x86_64", " -cpu max", []string{"GOARCH=amd64", "GOAMD64=v3"}},
		"arm64":    {"qemu-aarch64", "", []string{"GOARCH=arm64"}},
	} {
		t.Run(name, func(t *testing.T) {
			emulator := needs.Program(t, processor.emulator) + processor.options
			output := goTool(t, append(processor.env, "CGO_ENABLED=0"),
				"test", "-v", "-vet=off", "-count=1", "-exec", emulator, "./cmd/internal/contract/fingerprint")
			assert.Contains(t, output, "--- PASS: TestFingerprintOfTheSimulation")
			assert.Contains(t, output, "--- PASS: TestFingerprintOfTheBots")
		})
	}
}

// A fingerprint covers only the code that its round runs, and a last bit that
// differs may take many rounds to matter. This looks at every instruction.
func TestNoProductIsFusedWithASum(t *testing.T) {
	assembly := goTool(t, []string{"GOARCH=arm64", "CGO_ENABLED=0"},
		"build", "-gcflags=-S", "./markov", "./physics", "./sim/...")
	assert.Contains(t, assembly, "FMULD")
	assert.Empty(t, regexp.MustCompile(`\w+\.go:\d+\)\s+FN?M(ADD|SUB)D`).FindAllString(assembly, -1),
		"round the product with float64(a*b)")
}
