// Package adapter runs race players and tracks that are written as Prolog
// modules or Lisp packages. A small program in each language loads the source
// as it is, and speaks JSON lines for it.
package adapter

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/internal/files"
)

//go:embed adapter.pl
var prologAdapter []byte

//go:embed adapter.lisp
var lispAdapter []byte

// role is what an adapter is to make of a source file.
type role string

const (
	asPlayer role = "player"
	asTrack  role = "track"
	asDryRun role = "dryrun" // there is no source, and it ends at once
)

// language writes its adapter into a folder and returns the command that runs it.
type language func(dir string) (command []string, err error)

func languageOf(source string) language {
	switch strings.ToLower(filepath.Ext(source)) {
	case ".pl":
		return prolog
	case ".lsp", ".lisp":
		return lisp
	default:
		return nil
	}
}

// Knows reports whether a file is Prolog or Lisp, by its name.
func Knows(source string) bool { return languageOf(source) != nil }

func prolog(dir string) ([]string, error) {
	swipl, err := interpreter("swipl", "swi-prolog-nox")
	if err != nil {
		return nil, err
	}
	script := filepath.Join(dir, "adapter.pl")
	command := []string{swipl, "--quiet", "--no-packs", "-f", "none", script, "--"}
	return command, os.WriteFile(script, prologAdapter, 0o644)
}

func lisp(dir string) ([]string, error) {
	script := filepath.Join(dir, "adapter.lisp")
	if err := os.WriteFile(script, lispAdapter, 0o644); err != nil {
		return nil, err
	}
	clisp, noCLISP := interpreter("clisp", "clisp")
	if noCLISP == nil {
		return []string{clisp, "-norc", "-E", "UTF-8", script}, nil
	}
	sbcl, err := interpreter("sbcl", "sbcl")
	if err != nil {
		return nil, fmt.Errorf("%w; sbcl, in the package sbcl, would do as well", noCLISP)
	}
	// Left alone, SBCL reserves more memory than the sandbox allows. As a
	// runtime option, --script would make a full stack fatal rather than an error.
	return []string{
		sbcl, "--noinform", "--disable-ldb", "--dynamic-space-size", "512MB",
		"--end-runtime-options", "--script", script,
	}, nil
}

// interpreter follows links, as a sandbox may show a program but not a link to it.
func interpreter(program, debianPackage string) (path string, err error) {
	if path, err = process.Find(program, debianPackage); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Player returns how to play a file that Knows accepts. Its commands need dir,
// where the adapter is written, for as long as they are in use.
func Player(dir, source string) (*game.Adapted, error) { return adapt(dir, source, asPlayer) }

func adapt(dir, source string, as role) (*game.Adapted, error) {
	if runtime.GOOS == "windows" {
		return nil, fmt.Errorf("%s: the race runs Prolog and Lisp only on Unix, or in WSL", source)
	}
	encoding, err := encodingOf(source)
	if err != nil {
		return nil, err
	}
	run, err := languageOf(source)(dir)
	if err != nil {
		return nil, err
	}
	// The shell opens the source, as the interpreters stumble on accents and
	// wildcards in a path. To the shell the path is only ever an argument.
	opener := []string{"/bin/sh", "-c", `LC_ALL=C.UTF-8 exec "$@" 5<"$0"`, source}
	return &game.Adapted{
		Command: slices.Concat(opener, run, []string{string(as), encoding}),
		DryRun:  slices.Concat(run, []string{string(asDryRun), encoding}),
	}, nil
}

// encodingOf names a file's encoding. Any bytes at all are good Latin-1.
func encodingOf(source string) (string, error) {
	file, err := os.Open(source)
	if err != nil {
		return "", err
	}
	defer file.Close()

	text, err := io.ReadAll(io.LimitReader(file, files.MaxTextBytes))
	switch {
	case utf8.Valid(text):
		return "UTF-8", err
	case bytes.HasPrefix(text, []byte{0xFF, 0xFE}):
		return "UTF-16LE", err
	case bytes.HasPrefix(text, []byte{0xFE, 0xFF}):
		return "UTF-16BE", err
	default:
		return "ISO-8859-1", err
	}
}
