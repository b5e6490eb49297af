package language

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var java = &Language{
	Name:       "Java",
	Extensions: []string{".java"},
	Main:       regexp.MustCompile(`\bvoid\s+main\s*\(`),
	Sample:     "public class Sample { public static void main(String[] args) { System.out.println(1); } }\n",
	Plan:       planJava,
	programs:   []program{javac, jvm},
	implied:    []string{".class"},
	reports: []report{
		{ // the library's frames have a slash
			error: lines(`^Exception in thread ".*?" (?P<error>.*)$`),
			place: lines(`^\tat [^/(]+\((?P<file>.+\.java):(?P<line>\d+)\)`),
		},
		{error: lines(`^(?P<file>.+\.java):(?P<line>\d+): error: (?P<error>.*)$`)},
	},
}

var jar = &Language{Name: "Java", Extensions: jars, Packed: true, Plan: planJar, programs: []program{jvm}}

var (
	javac = program{name: "javac", debianPackage: "default-jdk-headless"}
	jvm   = program{
		name: "java", debianPackage: "default-jre-headless", dryRun: []string{"-version"}, leastMemoryMB: 128,
	}

	jars = []string{".jar"}
)

func planJar(ctx context.Context, p *Project) error {
	machine, err := p.use(ctx, jvm)
	p.Run = []string{machine, "-jar", p.EntryPath()}
	return err
}

func planJava(ctx context.Context, p *Project) error {
	compiler, err := p.use(ctx, javac)
	if err != nil {
		return err
	}
	machine, err := p.use(ctx, jvm)
	if err != nil {
		return err
	}
	main, err := p.nameAfterClass()
	if err != nil {
		return err
	}
	classPath := []string{p.Out}
	for _, library := range p.Files.Matching(func(name string) bool { return hasExtension(name, jars) }) {
		classPath = append(classPath, filepath.Join(p.Root, library))
	}
	joined := strings.Join(classPath, string(os.PathListSeparator))

	// The sources are those below the folder where the entry's package begins.
	top := path.Join(p.Entry, strings.Repeat("../", 1+strings.Count(main, ".")))
	sources := p.withEntry(func(name string, source []byte) bool {
		inside := top == "." || strings.HasPrefix(top, "..") || strings.HasPrefix(name, top+"/")
		return inside && path.Ext(name) == ".java" && path.Base(name) != path.Base(p.Entry) &&
			path.Base(name) != "module-info.java" && !strings.Contains(string(source), "org.junit")
	})
	p.Build = append([]string{
		compiler, "-encoding", "UTF-8", "-cp", joined, "-d", p.Out,
		// Otherwise a jar among the files could run during the build.
		"-proc:none",
		// Otherwise each + on texts is linked when it first runs, which is on a move's clock.
		"-XDstringConcat=inline",
		// These suit a short run.
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
	}, sources...)
	p.Run = []string{machine, "-cp", joined, main}
	return nil
}

const javaClass = `(?:final\s+)?class\s+([\pL\pN_]{1,100})`

var (
	javaCommentOrText = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*"`)
	classBeforeMain   = lines(`(?s).*^(?:public\s+)?` + javaClass + `.*?\bvoid\s+main\b`) // the last such
	publicClass       = lines(`(?:^|;\s*)public\s+` + javaClass)
	javaPackage       = regexp.MustCompile(`\bpackage\s+([\pL\pN_.]+)\s*;`)
)

// nameAfterClass renames the entry as Java demands, and returns its class's full name.
func (p *Project) nameAfterClass() (string, error) {
	source := javaCommentOrText.ReplaceAllString(string(p.Files[p.Entry].Data), " ")
	name := strings.TrimSuffix(path.Base(p.Entry), path.Ext(p.Entry))
	for _, class := range []*regexp.Regexp{classBeforeMain, publicClass} {
		if found := class.FindStringSubmatch(source); found != nil {
			name = found[1]
		}
	}
	err := p.renameEntry(name + ".java")
	if found := javaPackage.FindStringSubmatch(source); found != nil {
		name = fmt.Sprintf("%.200s.%s", found[1], name)
	}
	return name, err
}
