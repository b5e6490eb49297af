package player

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
)

// A manifest says how to build and run a submission.
const (
	manifestName    = "player.toml"
	manifestVersion = 1
)

func isManifest(name string) bool { return strings.EqualFold(path.Base(name), manifestName) }

func planManifest(ctx context.Context, b *Builder, p *project) error {
	build, run, err := readManifest(p.entry)
	if err != nil {
		return verdict.Invalid.Because("%.300s", strings.ReplaceAll(err.Error(), p.root+string(os.PathSeparator), ""))
	}
	if strings.TrimSpace(run) == "" {
		return verdict.Invalid.Because(`%s lacks the command that plays, as in run = "./bot"`, filepath.Base(p.entry))
	}
	p.Command.Args = process.Shell(run).Args
	if build != "" {
		p.compile = process.Shell(build).Args
	}
	for _, line := range []string{build, run} {
		words := shellWords(line)
		// A missing compiler of ours is the machine's fault. Any other word may be a slip of the author's.
		if len(words) > 0 && debianPackage(words[0]) != "" {
			if _, err := b.tool(ctx, words[0]); err != nil {
				return err
			}
		}
		if err := b.findToolsOnPath(ctx, p.draft, words); err != nil {
			return err
		}
	}
	return nil
}

func readManifest(path string) (build, run string, _ error) {
	settings, err := tomlfile.Read(path, manifestVersion, []string{"build", "run"})
	if err != nil {
		return "", "", err
	}
	for _, setting := range settings {
		const maxBytes = 4000
		line, ok := setting.Text()
		if !ok || len(line) > maxBytes || strings.ContainsRune(line, 0) {
			return "", "", setting.MustBe("a shell command in quotes, of at most 4000 bytes")
		}
		if setting.Key == "build" {
			build = line
		} else {
			run = line
		}
	}
	return build, run, nil
}
