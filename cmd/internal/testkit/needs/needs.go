// Package needs lets a test ask for a program that not every machine has.
package needs

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of the named program. Without it the test is
// skipped, except in CI, where nothing may be.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err == nil {
		return path
	}
	if os.Getenv("CI") == "true" {
		tb.Fatalf("CI must install %s: %v", name, err)
	}
	tb.Skipf("needs %s, which is not installed", name)
	return ""
}
