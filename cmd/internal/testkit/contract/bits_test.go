package contract_test

import (
	"regexp"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/sys/cpu"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
)

func TestOtherProcessorsGiveTheSameFingerprint(t *testing.T) {
	isAMD64 := runtime.GOARCH == "amd64"
	for name, processor := range map[string]struct {
		env      []string
		isNative bool
		emulator string
	}{
		// cpu.all=off keeps the runtime and package math from using what a newer processor has.
		"amd64 v1": {[]string{"GOARCH=amd64", "GOAMD64=v1", "GODEBUG=cpu.all=off"}, isAMD64, "qemu-x86_64"},
		"amd64 v3": {[]string{"GOARCH=amd64", "GOAMD64=v3", "QEMU_CPU=max"}, cpu.X86.HasAVX2, "qemu-x86_64"},
		"arm64":    {[]string{"GOARCH=arm64"}, runtime.GOARCH == "arm64", "qemu-aarch64"},
	} {
		t.Run(name, func(t *testing.T) {
			args := []string{"test", "-v", "-vet=off", "-count=1"}
			if !processor.isNative {
				args = append(args, "-exec", needs.Program(t, processor.emulator))
			}
			args = append(args, "./cmd/internal/testkit/contract/fingerprint")
			output := goTool(t, append(processor.env, "CGO_ENABLED=0"), args...)
			for _, subject := range []string{"TheSimulation", "TheBots", "TheModesAndTheLadder"} {
				assert.Contains(t, output, "--- PASS: TestFingerprintOf"+subject)
			}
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
