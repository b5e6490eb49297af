// Package contract_test holds the project to what docs/architecture.md
// promises: who may import whom, no mutable globals, and the same bits on every processor.
package contract_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/castaways/castaways/"
	root   = "../../../.."
)

// tryGo runs the go command at the top of the module.
func tryGo(t *testing.T, env []string, args ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env = root, append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// goTool is tryGo for a command that must succeed.
func goTool(t *testing.T, env []string, args ...string) string {
	t.Helper()
	output, err := tryGo(t, env, args...)
	require.NoError(t, err, output)
	return output
}

// imports maps each of our packages to what its non-test files import.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	all := map[string][]string{}
	for line := range strings.Lines(goTool(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		names := strings.Fields(strings.ReplaceAll(line, module, "./"))
		all[names[0]] = names[1:]
	}
	return all
}

func TestPublicPackagesImportOnlyWhatTheyMay(t *testing.T) {
	// Nothing here reads a clock, does I/O or knows of a terminal.
	pure := []string{
		"bufio", "bytes", "cmp", "errors", "fmt", "image", "io", "iter", "maps", "math", "math/bits", "reflect",
		"slices", "strconv", "strings", "unicode", "unicode/utf8",
	}
	allowed := map[string][]string{
		"./markov":    nil,
		"./physics":   nil,
		"./sim":       {"./markov", "./physics", "golang.org/x/exp/rand"},
		"./sim/round": {"./sim"},
		"./sim/bots":  {"./sim", "./physics", "golang.org/x/exp/rand"},
		"./sim/replay": {
			"./sim", "./sim/round", "./sim/replay/container", "./physics",
			"encoding/binary", "encoding/json", "hash/crc32",
		},
		"./sim/replay/container": {"compress/flate", "compress/gzip", "encoding/binary", "encoding/json", "hash/crc32"},
		"./render/grid":          {"github.com/rivo/uniseg"},
		"./render":               {"./sim", "./physics", "./render/grid", "./render/art"},
		"./render/art": {
			"./physics", "./render/grid", "encoding/binary", "image/draw",
			"golang.org/x/image/vector", "golang.org/x/image/math/fixed",
			"golang.org/x/image/font", "golang.org/x/image/font/sfnt", "golang.org/x/image/font/gofont/gobold",
		},
		"./input": {"./sim", "./physics", "time"},
	}
	for name, imported := range imports(t) {
		if strings.HasPrefix(name, "./cmd/") {
			continue
		}
		require.Contains(t, allowed, name, "a new public package")
		assert.Subset(t, append(allowed[name], pure...), imported, name)
	}
}

func TestRulesAndMatchesKnowNoScreen(t *testing.T) {
	patterns := []string{
		"./cmd/castaways/internal/match", "./cmd/castaways/internal/career",
		"./cmd/castaways-arena/internal/game", "./cmd/castaways-arena/internal/referee",
		"./cmd/castaways-arena/internal/league", "./cmd/castaways-arena/internal/games/.../rules",
	}
	listing := goTool(t, nil, append([]string{"list", "-f", `{{.ImportPath}} {{join .Deps " "}}`}, patterns...)...)
	for line := range strings.Lines(listing) {
		names := strings.Fields(line)
		assert.False(t, slices.Contains(names, "github.com/gdamore/tcell/v2"), "%s depends on tcell", names[0])
	}
}

func TestOnlyTheWidgetsKnowTview(t *testing.T) {
	for name, imported := range imports(t) {
		if slices.Contains(imported, "github.com/rivo/tview") {
			assert.Contains(t, []string{"./cmd/internal/tui/widget", "./cmd/castaways/internal/ui"}, name)
		}
	}
}

func TestTheCoreBuildsForWebAssembly(t *testing.T) {
	goTool(t, []string{"GOOS=js", "GOARCH=wasm"}, "build", "./sim/...")
}

func TestVetCatchesACopiedWorld(t *testing.T) {
	output, err := tryGo(t, nil, "vet", "./cmd/internal/testkit/contract/testdata/copied")
	assert.Error(t, err)
	assert.Contains(t, output, "assignment copies lock value to twin")
}
