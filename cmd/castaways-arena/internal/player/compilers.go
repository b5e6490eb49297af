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
	p.Command.Args = []string{filepath.Join(p.out, binaryName)}
	p.compile = []string{compiler, "build", "-buildmode=exe", "-buildvcs=false", "-o", p.Command.Args[0]}
	p.compile = append(append(p.compile, "-ldflags=-compressdwarf=false"), sources...) // which links sooner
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

// planC compiles C or C++. It leaves out a source with a main of its own, such
// as a test, and one that another includes.
func planC(ctx context.Context, b *Builder, p *project) error {
	name, plain := "g++", languageOf(p.entry).name == "C"
	if plain {
		name = "gcc"
	}
	compiler, err := p.use(ctx, b, name)
	if err != nil {
		return err
	}
	p.Command.Args = []string{filepath.Join(p.out, binaryName)}
	p.compile = []string{compiler, "-O2", "-o", p.Command.Args[0]}
	if !plain {
		p.compile = append(p.compile, "-std=gnu++20")
	}

	include := regexp.MustCompile(`#\s*include\s*"([^"]+)"`)
	included, folders := map[string]bool{}, []string{"."}
	for _, name := range p.files.Names() {
		for _, found := range include.FindAllSubmatch(p.files[name].Data, -1) {
			included[path.Base(string(found[1]))] = true
		}
		if isHeader(name) {
			folders = append(folders, path.Dir(name))
		}
	}
	const maxFolders = 100 // as a command's length is limited
	folders = slices.Compact(folders)
	for _, folder := range folders[:min(len(folders), maxFolders)] {
		p.compile = append(p.compile, "-idirafter", p.argument(folder))
	}

	hasMain := regexp.MustCompile(cMain)
	for _, source := range p.withEntry(func(name string, source []byte) bool {
		kind := languageOf(name)
		return kind != nil && (kind.name == "C" || kind.name == "C++" && !plain) &&
			!included[path.Base(name)] && !hasMain.Match(source)
	}) {
		// Left alone, the compiler takes .C for C++, and g++ takes .c for it too.
		p.compile = append(p.compile, "-x", strings.ToLower(languageOf(source).name), source)
	}
	p.compile = append(p.compile, "-lm", "-pthread")
	return p.reportCrashes(ctx, compiler)
}

// reportCrashes has a crash name its line, if the compiler comes with libbacktrace, as Debian's does.
func (p *project) reportCrashes(ctx context.Context, compiler string) error {
	for _, part := range []string{"libbacktrace.a", "include/backtrace.h"} {
		found, _ := exec.CommandContext(ctx, compiler, "-print-file-name="+part).Output() // or else the bare name
		if runtime.GOOS != "linux" || !filepath.IsAbs(string(found)) {
			return nil
		}
	}
	source := filepath.Join(p.out, "crash.c")
	p.compile = append(p.compile, "-g1", "-fdebug-prefix-map="+p.root+"=/own", source, "-lbacktrace")
	return os.WriteFile(source, crashReporter, 0o600)
}

func planJava(ctx context.Context, b *Builder, p *project) error {
	compiler, err := p.use(ctx, b, "javac")
	if err != nil {
		return err
	}
	machine, err := p.use(ctx, b, "java")
	if err != nil {
		return err
	}
	main, err := p.nameAfterClass()
	if err != nil {
		return err
	}
	classPath := []string{p.out}
	for _, jar := range matching(p.files, isJar) {
		classPath = append(classPath, filepath.Join(p.root, jar))
	}
	joined := strings.Join(classPath, string(os.PathListSeparator))

	// The sources are those below the folder where the entry's package begins.
	top := path.Join(p.entryName(), strings.Repeat("../", 1+strings.Count(main, ".")))
	sources := p.withEntry(func(name string, source []byte) bool {
		inside := top == "." || strings.HasPrefix(top, "..") || strings.HasPrefix(name, top+"/")
		return inside && path.Ext(name) == ".java" && path.Base(name) != filepath.Base(p.entry) &&
			path.Base(name) != "module-info.java" && !strings.Contains(string(source), "org.junit")
	})
	// Without -proc:none, a jar among the files could run during the build.
	p.compile = []string{compiler, "-encoding", "UTF-8", "-proc:none", "-cp", joined, "-d", p.out}
	p.compile = append(p.compile, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC") // as suits a short run
	// Otherwise each + on texts is linked when it first runs, which is on a move's clock.
	p.compile = append(append(p.compile, "-XDstringConcat=inline"), sources...)
	p.Command.Args = []string{machine, "-cp", joined, main}
	return nil
}

// nameAfterClass renames the entry as Java demands, and returns its class's full name.
func (p *project) nameAfterClass() (string, error) {
	file := p.files[p.entryName()]
	source := regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*"`).ReplaceAllString(string(file.Data), " ")
	find := func(pattern, otherwise string) string {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(source); found != nil {
			return found[1]
		}
		return otherwise
	}
	const class = `(?:final\s+)?class\s+([\pL\pN_]{1,100})`
	name := strings.TrimSuffix(filepath.Base(p.entry), filepath.Ext(p.entry))
	name = find(`(?ms).*^(?:public\s+)?`+class+`.*?\bvoid\s+main\b`, name) // the last that begins before main
	name = find(`(?m)(?:^|;\s*)public\s+`+class, name)

	before := p.entry
	delete(p.files, p.entryName())
	p.entry = filepath.Join(filepath.Dir(before), name+".java")
	p.files[p.entryName()] = file
	return strings.TrimPrefix(find(`\bpackage\s+([\pL\pN_.]{1,200})\s*;`, "")+"."+name, "."), os.Rename(before, p.entry)
}
