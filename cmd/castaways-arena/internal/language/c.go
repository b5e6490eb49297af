package language

import (
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
)

var c = &Language{
	Name:       "C",
	Extensions: cExtensions,
	Main:       cMain,
	Sample:     cSample,
	Plan:       planC,
	programs:   []program{gcc, {name: "make", debianPackage: "make"}}, // a player.toml may call make
	included:   headers,
	reports: []report{ // these serve C++ too
		{error: lines(`^(?P<file>.+?):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: (?P<error>.*)$`)},
		{ // the linker
			error: lines(`^.*?(?P<file>[^\s:]+):(?:(?P<line>\d+):?)?(?:\(\.text.*\):)? ` +
				`(?P<error>(?:undefined|multiple) \w+ \w+ .*)$`),
		},
		{error: lines(`^[^:\n]+: (?P<file>.+?):(?P<line>\d+): .*: (?P<error>Assertion .*)$`)},
		{
			error: lines(`^terminate called after throwing an instance of '(?P<error>.*)'` +
				`(?:\n +what\(\):(?P<detail>.*))?$`),
			place: crashFrame,
		},
		{error: lines(`^(?P<detail>.+)\nFatal signal: (?P<error>Aborted)$`), place: crashFrame},
		{error: lines(`Fatal signal: (?P<error>.*)$`), place: crashFrame},
	},
}

var cPlusPlus = &Language{
	Name:       "C++",
	Extensions: cPlusPlusExtensions,
	Main:       cMain,
	Sample:     cSample,
	Plan:       planCPlusPlus,
	programs:   []program{gPlusPlus},
	included:   slices.Concat(headers, cExtensions),
}

const cSample = "#include <stdio.h>\nint main(void) { return puts(\"1\") < 0; }\n"

var (
	gcc       = program{name: "gcc", debianPackage: "gcc"}
	gPlusPlus = program{name: "g++", debianPackage: "g++"}

	cExtensions         = []string{".c"}
	cPlusPlusExtensions = []string{".cpp", ".cc", ".cxx"}
	headers             = []string{".h", ".hpp", ".hh"}

	cMain      = lines(`(?:^|[;}])\s*(?:int|void|auto)?\s*main\s*\(`)
	cInclude   = regexp.MustCompile(`#\s*include\s*"([^"]+)"`)
	crashFrame = lines(`^    from (?P<file>.+):(?P<line>\d+)$`) // as crashReporter prints it
)

//go:embed support/crash.c
var crashReporter []byte

func planC(ctx context.Context, p *Project) error { return p.compileWith(ctx, gcc, cExtensions) }

func planCPlusPlus(ctx context.Context, p *Project) error {
	return p.compileWith(ctx, gPlusPlus, slices.Concat(cPlusPlusExtensions, cExtensions), "-std=gnu++20")
}

// compileWith plans a build of the sources that have some extensions.
func (p *Project) compileWith(ctx context.Context, needed program, extensions []string, options ...string) error {
	compiler, err := p.use(ctx, needed)
	if err != nil {
		return err
	}
	p.Run = []string{p.binary()}
	compile := []string{compiler, "-O2"}
	for _, folder := range p.headerFolders() {
		compile = append(compile, "-idirafter", p.argument(folder))
	}
	var objects, sources []string
	for i, source := range p.cSources(extensions) {
		// Left alone, the compiler takes .C for C++, and g++ takes .c for it too.
		switch {
		case !hasExtension(source, cExtensions):
			sources = append(sources, "-x", "c++", source)
		case len(options) == 0:
			sources = append(sources, "-x", "c", source)
		default: // clang refuses C together with the options of C++
			object := filepath.Join(p.Out, strconv.Itoa(i)+".o")
			step := slices.Concat(compile, []string{"-c", "-o", object, "-x", "c", source})
			p.BuildFirst, objects = append(p.BuildFirst, step), append(objects, object)
		}
	}
	p.Build = slices.Concat(compile, options, []string{"-o", p.binary()}, objects, sources)
	p.Build = append(p.Build, "-lm", "-pthread")
	return p.reportCrashes(ctx, compiler)
}

func (p *Project) headerFolders() []string {
	const maxFolders = 100 // as a command's length is limited
	folders := []string{"."}
	for _, header := range p.Files.Matching(func(name string) bool { return hasExtension(name, headers) }) {
		folders = append(folders, path.Dir(header))
	}
	folders = slices.Compact(folders)
	return folders[:min(len(folders), maxFolders)]
}

// cSources leaves out a source with a main of its own, such as a test, and one that another includes.
func (p *Project) cSources(extensions []string) []string {
	included := map[string]bool{}
	for _, file := range p.Files {
		for _, found := range cInclude.FindAllSubmatch(file.Data, -1) {
			included[path.Base(string(found[1]))] = true
		}
	}
	return p.withEntry(func(name string, source []byte) bool {
		return hasExtension(name, extensions) && !included[path.Base(name)] && !cMain.Match(source)
	})
}

// reportCrashes has a crash name its line, if the compiler comes with libbacktrace, as Debian's does.
func (p *Project) reportCrashes(ctx context.Context, compiler string) error {
	if runtime.GOOS != "linux" {
		return nil
	}
	for _, part := range []string{"libbacktrace.a", "include/backtrace.h"} {
		found, _ := exec.CommandContext(ctx, compiler, "-print-file-name="+part).Output() // or else the bare name
		if !filepath.IsAbs(string(found)) {
			return nil
		}
	}
	source := filepath.Join(p.Out, "crash.c")
	p.Build = append(p.Build, "-g1", "-fdebug-prefix-map="+p.Root+"=/own", source, "-lbacktrace")
	return os.WriteFile(source, crashReporter, 0o600)
}
