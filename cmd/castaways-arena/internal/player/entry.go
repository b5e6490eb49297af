package player

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
)

// A manifest says how to build and run a submission.
const (
	manifestName    = "player.toml"
	manifestVersion = 1
)

func (b *Builder) launchSubmission(ctx context.Context, l *launch, p Player) error {
	files, err := p.Submission.Read(func(files submission.Files) bool {
		return len(shallowest(files, isManifest)) > 0 || len(shallowest(files, isNamedSource)) > 0
	})
	if err != nil {
		// The reason stands for the content, so that a corrected submission counts as changed.
		l.Digest = submission.Files{"refused": {Data: []byte(err.Error())}}.Digest()
		return verdict.Invalid.Because("its submission was refused: %v", err)
	}
	l.Digest, l.Likeness = files.Digest(), likeness(files)
	entry, err := findEntry(files)
	if err != nil {
		return err
	}
	for name, file := range files {
		if isSource(name) {
			if err := b.checkSize(name, int64(len(file.Data))); err != nil {
				return err
			}
		}
		// A zip from Windows does not say what may be run.
		file.Executable = file.Executable || isProgram(file)
		files[name] = file
	}
	language := languageOf(entry)
	switch {
	case isManifest(entry):
		language = &languageKind{name: manifestName, plan: planManifest}
	case language == nil:
		language = &languageKind{plan: func(ctx context.Context, b *Builder, unpacked *project) error {
			return cmp.Or(checkSystem(p.Name, unpacked.entry), planExecutable(ctx, b, unpacked))
		}}
	}
	l.Language = language.name
	return b.build(ctx, l, language, files, entry)
}

func isManifest(name string) bool { return strings.EqualFold(path.Base(name), manifestName) }

func isEntryName(name string) bool {
	base := path.Base(name)
	return strings.EqualFold(strings.TrimSuffix(base, path.Ext(base)), "player")
}

func isSource(name string) bool {
	return languageOf(name) != nil && !strings.Contains("/"+name, "/node_modules/")
}

func isJar(name string) bool { return strings.EqualFold(path.Ext(name), ".jar") }

func isNamedSource(name string) bool { return isSource(name) && isEntryName(name) && !isJar(name) }

func isProgram(file submission.File) bool {
	return bytes.HasPrefix(file.Data, []byte("#!")) || bytes.HasPrefix(file.Data, []byte("\x7fELF"))
}

// findEntry returns the file that a submission starts from.
func findEntry(files submission.Files) (string, error) {
	const remedy = "call its main file player.py, Player.java or the like, or add a player.toml"
	sources := matching(files, func(name string) bool { return isSource(name) && !isJar(name) })
	isNamedProgram := func(name string) bool { return isEntryName(name) && (isJar(name) || isProgram(files[name])) }
	for _, candidates := range [][]string{
		shallowest(files, isManifest),
		shallowest(files, isNamedSource),
		shallowest(files, isNamedProgram),
		onlyMain(files, sources),
		sources,
		matching(files, isJar),
		matching(files, func(name string) bool { return isProgram(files[name]) }),
	} {
		switch {
		case len(candidates) == 1:
			return candidates[0], nil
		case len(candidates) > 1 && isEntryName(candidates[0]):
			return "", verdict.Invalid.Because("it could start from any of %s; keep one", someOf(candidates))
		case len(candidates) > 1:
			return "", verdict.Invalid.Because("it could start from any of %s; %s", someOf(candidates), remedy)
		}
	}
	if len(files) == 0 {
		return "", verdict.Invalid.Because("its submission is empty")
	}
	return "", verdict.Invalid.Because("it has no source in a known language, only %s; %s",
		someOf(files.Names()), remedy)
}

// onlyMain returns the one source that has a main function, if all are of languages that need one.
func onlyMain(files submission.Files, sources []string) (found []string) {
	for _, name := range sources {
		main := languageOf(name).main
		if main == "" {
			return nil
		}
		if regexp.MustCompile(main).Match(files[name].Data) {
			found = append(found, name)
		}
	}
	if len(found) > 1 {
		return nil
	}
	return found
}

func matching(files submission.Files, wanted func(name string) bool) []string {
	return slices.DeleteFunc(files.Names(), func(name string) bool { return !wanted(name) })
}

// shallowest returns the matching files that lie in the fewest folders.
func shallowest(files submission.Files, wanted func(name string) bool) (found []string) {
	for _, name := range matching(files, wanted) {
		switch depth := strings.Count(name, "/"); {
		case len(found) == 0 || depth < strings.Count(found[0], "/"):
			found = []string{name}
		case depth == strings.Count(found[0], "/"):
			found = append(found, name)
		}
	}
	return found
}

// planExecutable leaves a missing interpreter to the player: the name is its own choice.
func planExecutable(ctx context.Context, b *Builder, p *project) error {
	p.Command.Args = []string{p.entry}
	if line := firstLine(p.entry); strings.HasPrefix(line, "#!") {
		if strings.HasSuffix(line, "\r") {
			return verdict.Crashed.Because(crlfInScript)
		}
		return b.findToolsOnPath(ctx, p.launch, shellWords(line))
	}
	return nil
}

func planManifest(ctx context.Context, b *Builder, p *project) error {
	lines, err := readManifest(p.entry)
	if err != nil {
		return verdict.Invalid.Because("%.300s", strings.ReplaceAll(err.Error(), p.root+string(os.PathSeparator), ""))
	}
	if strings.TrimSpace(lines["run"]) == "" {
		return verdict.Invalid.Because(`%s lacks the command that plays, as in run = "./bot"`, filepath.Base(p.entry))
	}
	p.Command.Args = process.Shell(lines["run"]).Args
	if lines["build"] != "" {
		p.compile = process.Shell(lines["build"]).Args
	}
	for _, line := range []string{lines["build"], lines["run"]} {
		words := shellWords(line)
		// A missing compiler of ours is the machine's fault. Any other word may be a slip of the author's.
		if len(words) > 0 && debianPackage(words[0]) != "" {
			if _, err := b.tool(ctx, words[0]); err != nil {
				return err
			}
		}
		if err := b.findToolsOnPath(ctx, p.launch, words); err != nil {
			return err
		}
	}
	return nil
}

func readManifest(path string) (map[string]string, error) {
	settings, err := tomlfile.Read(path, manifestVersion, []string{"build", "run"})
	if err != nil {
		return nil, err
	}
	lines := map[string]string{}
	for _, setting := range settings {
		const maxBytes = 4000
		line, ok := setting.Text()
		if !ok || len(line) > maxBytes || strings.ContainsRune(line, 0) {
			return nil, setting.MustBe("a shell command in quotes, of at most 4000 bytes")
		}
		lines[setting.Key] = line
	}
	return lines, nil
}
