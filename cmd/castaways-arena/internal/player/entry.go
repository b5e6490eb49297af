package player

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

func (b *Builder) prepareSubmission(ctx context.Context, d *draft, p Player) error {
	files, err := p.Submission.Read(func(files submission.Files) bool {
		return len(shallowest(files, isManifest)) > 0 || len(shallowest(files, isNamedSource)) > 0
	})
	if err != nil {
		// The reason stands for the content, so that a corrected submission counts as changed.
		d.Digest = submission.Files{"refused": {Data: []byte(err.Error())}}.Digest()
		return verdict.Invalid.Because("its submission was refused: %v", err)
	}
	d.Digest, d.Likeness = files.Digest(), likeness(files)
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
	lang := languageOf(entry)
	switch {
	case isManifest(entry):
		lang = &language{name: manifestName, plan: planManifest}
	case lang == nil:
		lang = &language{plan: func(ctx context.Context, b *Builder, unpacked *project) error {
			return cmp.Or(refuseUnixProgram(p.Name, unpacked.entry), planExecutable(ctx, b, unpacked))
		}}
	}
	d.Language = lang.name
	return b.build(ctx, d, lang, files, entry)
}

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
		return b.findToolsOnPath(ctx, p.draft, shellWords(line))
	}
	return nil
}
