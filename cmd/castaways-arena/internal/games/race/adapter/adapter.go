// Package adapter runs race players and tracks that are written as Prolog
// modules or Lisp packages. A small program in each language loads the source
// as it is, and speaks JSON lines for it.
package adapter

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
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

// adapters has each adapter's source, by the name of its language.
var adapters = map[string][]byte{"Prolog": prologAdapter, "Lisp": lispAdapter}

// Knows reports whether a file is Prolog or Lisp, by its name.
func Knows(source string) bool {
	lang := language.Of(source)
	return lang != nil && adapters[lang.Name] != nil
}

// Player returns how to play a file in UTF-8 that Knows accepts. Its commands need
// dir, where the adapter is written, for as long as they are in use.
func Player(dir, source string) (*game.Adapted, error) {
	return adapt(context.Background(), dir, source, asPlayer)
}

func adapt(ctx context.Context, dir, source string, as role) (*game.Adapted, error) {
	if runtime.GOOS == "windows" {
		return nil, fmt.Errorf("%s: the race runs Prolog and Lisp only on Unix, or in WSL", filepath.Base(source))
	}
	lang := language.Of(source)
	script := filepath.Join(dir, "adapter"+lang.Extensions[0])
	if err := os.WriteFile(script, adapters[lang.Name], 0o600); err != nil {
		return nil, err
	}
	run, err := language.Script(ctx, script)
	if err != nil {
		return nil, err
	}
	// The shell opens the source, as the interpreters stumble on accents and
	// wildcards in a path. To the shell the path is only ever an argument.
	opener := []string{"/bin/sh", "-c", `LC_ALL=C.UTF-8 exec "$@" 5<"$0"`, source}
	return &game.Adapted{
		Command: slices.Concat(opener, run, []string{string(as)}),
		DryRun:  slices.Concat(run, []string{string(asDryRun)}),
	}, nil
}
