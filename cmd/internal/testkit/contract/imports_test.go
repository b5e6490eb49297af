// Package contract_test holds the project to what docs/architecture.md
// promises: who may import whom, and the same bits on every processor.
package contract_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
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
		"bufio", "bytes", "cmp", "errors", "fmt", "io", "iter", "maps", "math", "math/bits", "reflect", "slices",
		"strconv", "strings", "unicode", "unicode/utf8",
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
		"./sim/replay/container": {"compress/gzip", "encoding/json"},
		"./render/grid":          {"github.com/rivo/uniseg"},
		"./render":               {"./sim", "./physics", "./render/grid"},
		"./input":                {"./sim", "./physics", "time"},
	}
	for name, imported := range imports(t) {
		if strings.HasPrefix(name, "./cmd/") {
			continue
		}
		require.Contains(t, allowed, name, "a new public package")
		assert.Subset(t, append(allowed[name], pure...), imported, name)
	}
}

func TestOnlyTheTerminalAndTheGamesScreensKnowTcell(t *testing.T) {
	for name, imported := range imports(t) {
		if slices.Contains(imported, "github.com/gdamore/tcell/v2") {
			assert.Regexp(t, `^\./cmd/(internal/(terminal|screen|widget|viewer)|castaways/internal/)`, name)
		}
	}
}

func TestNoPublicPackageHasAGoroutineOrAPackageVariable(t *testing.T) {
	for _, name := range []string{"markov", "physics", "sim", "sim/*", "sim/*/*", "render", "render/*", "input"} {
		paths, err := filepath.Glob(filepath.Join(root, name, "*.go"))
		require.NoError(t, err)
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			for node := range ast.Preorder(file) {
				_, starts := node.(*ast.GoStmt)
				assert.False(t, starts, "%s starts a goroutine", path)
			}
			for _, declaration := range file.Decls {
				general, ok := declaration.(*ast.GenDecl)
				assert.False(t, ok && general.Tok == token.VAR, "%s has a package variable", path)
			}
		}
	}
}

func TestTheCoreBuildsForWebAssembly(t *testing.T) {
	goTool(t, []string{"GOOS=js", "GOARCH=wasm"}, "build", "./sim/...")
}

func TestFewPackagesKnowCobra(t *testing.T) {
	var importers []string
	for name, imported := range imports(t) {
		if slices.Contains(imported, "github.com/spf13/cobra") {
			importers = append(importers, name)
		}
	}
	assert.LessOrEqual(t, len(importers), 12, "%v", importers)
}
