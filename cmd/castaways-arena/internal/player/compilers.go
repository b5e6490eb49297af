package player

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
	"strings"
)

//go:embed support/crash.c
var crashReporter []byte

const (
	goSample   = `package main; import ("encoding/json"; "os"); func main() { json.NewEncoder(os.Stdout).Encode(1) }`
	cSample    = "#include <stdio.h>\nint main(void) { return puts(\"1\") < 0; }\n"
	javaSample = "public class Sample { public static void main(String[] args) { System.out.println(1); } }\n"

	goMain   = `(?m)^func main\(`
	cMain    = `(?m)(?:^|[;}])\s*(?:int|void|auto)?\s*main\s*\(`
	javaMain = `\bvoid\s+main\s*\(`

	// binaryName ends as Windows insists, and others allow.
	binaryName = "player.exe"
)

// planGo builds without C or downloads, so that compiling runs none of the player's code.
func planGo(ctx context.Context, b *Builder, p *project) error {
	compiler, err := p.use(ctx, b, "go")
	if err != nil {
		return err
	}
	anotherProgram := regexp.MustCompile(goMain + `|^//go:build ignore`)
	sources := p.withEntry(func(name string, source []byte) bool {
		return path.Dir(name) == path.Dir(p.entryName()) && path.Ext(name) == ".go" &&
			!strings.HasSuffix(name, "_test.go") && !anotherProgram.Match(source)
	})
	binary := filepath.Join(p.out, binaryName)
	p.Command.Args = []string{binary}
	p.compile = append([]string{
		compiler, "build", "-buildmode=exe", "-buildvcs=false", "-o", binary,
		"-ldflags=-compressdwarf=false", // which links sooner
	}, sources...)
	p.env = []string{"CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOOS=", "GOARCH="}
	if b.Sandbox == nil {
		return nil
	}
	// Without the user's cache, each player would compile the standard library again.
	cache, err := goSetting(ctx, "GOCACHE")
	if err == nil && filepath.IsAbs(cache) && os.MkdirAll(cache, 0o777) == nil {
		p.cache, p.env = []string{cache}, append(p.env, "GOCACHE="+cache)
	}
	return err
}

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hpp", ".hh"}, strings.ToLower(path.Ext(name)))
}

// planC compiles C or C++.
func planC(ctx context.Context, b *Builder, p *project) error {
	name, options := "gcc", []string{"-O2"}
	if languageOf(p.entry).name == cPlusPlus {
		name, options = "g++", []string{"-O2", "-std=gnu++20"}
	}
	compiler, err := p.use(ctx, b, name)
	if err != nil {
		return err
	}
	binary := filepath.Join(p.out, binaryName)
	p.Command.Args = []string{binary}
	p.compile = append([]string{compiler, "-o", binary}, options...)
	for _, folder := range p.headerFolders() {
		p.compile = append(p.compile, "-idirafter", p.argument(folder))
	}
	for _, source := range p.cSources() {
		// Left alone, the compiler takes .C for C++, and g++ takes .c for it too.
		p.compile = append(p.compile, "-x", strings.ToLower(languageOf(source).name), source)
	}
	p.compile = append(p.compile, "-lm", "-pthread")
	return p.reportCrashes(ctx, compiler)
}

func (p *project) headerFolders() []string {
	const maxFolders = 100 // as a command's length is limited
	folders := []string{"."}
	for _, header := range matching(p.files, isHeader) {
		folders = append(folders, path.Dir(header))
	}
	folders = slices.Compact(folders)
	return folders[:min(len(folders), maxFolders)]
}

// cSources leaves out a source with a main of its own, such as a test, and one that another includes.
func (p *project) cSources() []string {
	include, hasMain := regexp.MustCompile(`#\s*include\s*"([^"]+)"`), regexp.MustCompile(cMain)
	included := map[string]bool{}
	for _, file := range p.files {
		for _, found := range include.FindAllSubmatch(file.Data, -1) {
			included[path.Base(string(found[1]))] = true
		}
	}
	own := languageOf(p.entry).name
	return p.withEntry(func(name string, source []byte) bool {
		lang := languageOf(name)
		return lang != nil && (lang.name == own || lang.name == plainC) &&
			!included[path.Base(name)] && !hasMain.Match(source)
	})
}

// reportCrashes has a crash name its line, if the compiler comes with libbacktrace, as Debian's does.
func (p *project) reportCrashes(ctx context.Context, compiler string) error {
	if runtime.GOOS != "linux" {
		return nil
	}
	for _, part := range []string{"libbacktrace.a", "include/backtrace.h"} {
		found, _ := exec.CommandContext(ctx, compiler, "-print-file-name="+part).Output() // or else the bare name
		if !filepath.IsAbs(string(found)) {
			return nil
		}
	}
	source := filepath.Join(p.out, "crash.c")
	p.compile = append(p.compile, "-g1", "-fdebug-prefix-map="+p.root+"=/own", source, "-lbacktrace")
	return os.WriteFile(source, crashReporter, 0o600)
}
