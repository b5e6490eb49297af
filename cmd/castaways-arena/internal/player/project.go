package player

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
)

// project is a player's files on the disk. A language fills in how to build and run them.
type project struct {
	*draft
	files submission.Files // nil for a file that runs where it is
	root  string           // where they were written
	entry string           // absolute
	out   string           // an empty folder, for what the build makes

	compile []string // runs in the entry's folder; nil if there is nothing to build
	env     []string // for the build
	cache   []string // folders that the build shares with others, as it runs none of the player's code
}

// use finds a tool that the project needs, and returns its path.
func (p *project) use(ctx context.Context, b *Builder, name string) (string, error) {
	t, err := b.tool(ctx, name)
	p.tools = append(p.tools, t)
	return t.path, err
}

// entryName is the entry's path among the project's files.
func (p *project) entryName() string {
	name, _ := filepath.Rel(p.root, p.entry) // it lies below the root
	return filepath.ToSlash(name)
}

// argument spells a file's path for a compiler, so that it is never taken for an option.
func (p *project) argument(name string) string {
	relative, _ := filepath.Rel(filepath.Dir(p.entry), filepath.Join(p.root, name)) // both are absolute
	if strings.HasPrefix(relative, "-") || strings.HasPrefix(relative, "@") {
		return "./" + relative
	}
	return relative
}

// withEntry returns the entry and the other wanted files, as arguments.
func (p *project) withEntry(wanted func(name string, source []byte) bool) []string {
	args := []string{p.argument(p.entryName())}
	for _, name := range p.files.Names() {
		if name != p.entryName() && wanted(name, p.files[name].Data) {
			args = append(args, p.argument(name))
		}
	}
	return args
}
