package player

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

func planJar(ctx context.Context, b *Builder, p *project) error {
	machine, err := p.use(ctx, b, "java")
	p.Command.Args = []string{machine, "-jar", p.entry}
	return err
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
	p.compile = append([]string{
		compiler, "-encoding", "UTF-8", "-cp", joined, "-d", p.out,
		// Otherwise a jar among the files could run during the build.
		"-proc:none",
		// Otherwise each + on texts is linked when it first runs, which is on a move's clock.
		"-XDstringConcat=inline",
		// These suit a short run.
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
	}, sources...)
	p.Command.Args = []string{machine, "-cp", joined, main}
	return nil
}

// nameAfterClass renames the entry as Java demands, and returns its class's full name.
func (p *project) nameAfterClass() (string, error) {
	file := p.files[p.entryName()]
	commentOrText := regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*"`)
	source := commentOrText.ReplaceAllString(string(file.Data), " ")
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
	if inPackage := find(`\bpackage\s+([\pL\pN_.]+)\s*;`, ""); inPackage != "" {
		name = fmt.Sprintf("%.200s.%s", inPackage, name)
	}
	return name, os.Rename(before, p.entry)
}
