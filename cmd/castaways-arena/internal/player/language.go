package player

import (
	"context"
	_ "embed"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

//go:embed launch.py
var pythonLauncher string

// The languages that other files here ask for by name.
const (
	python = "Python"
	golang = "Go"
	java   = "Java"
	prolog = "Prolog"
	lisp   = "Lisp"
)

// languageKind is a way to run sources.
type languageKind struct {
	name         string
	extensions   []string
	loadsModules bool   // from beside the source, while it runs
	sample       string // a correct program, if the language is compiled
	main         string // a pattern for the main function, likewise
	plan         func(context.Context, *Builder, *project) error
}

func languages() []languageKind {
	return []languageKind{
		{name: python, extensions: []string{".py"}, loadsModules: true, plan: planPython},
		{name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, loadsModules: true, plan: planJavaScript},
		{name: prolog, extensions: []string{".pl"}, loadsModules: true, plan: planAdaptable},
		{name: lisp, extensions: []string{".lisp", ".lsp"}, loadsModules: true, plan: planAdaptable},
		{name: golang, extensions: []string{".go"}, sample: goSample, main: goMain, plan: planGo},
		{name: "C", extensions: []string{".c"}, sample: cSample, main: cMain, plan: planC},
		{name: "C++", extensions: []string{".cpp", ".cc", ".cxx"}, sample: cSample, main: cMain, plan: planC},
		{name: java, extensions: []string{".java"}, sample: javaSample, main: javaMain, plan: planJava},
		{name: java, extensions: []string{".jar"}, plan: planJar},
	}
}

// languageOf returns nil for a file that is no source.
func languageOf(name string) *languageKind {
	extension := strings.ToLower(path.Ext(name))
	for _, kind := range languages() {
		if slices.Contains(kind.extensions, extension) {
			return &kind
		}
	}
	return nil
}

func (k *languageKind) compiled() bool { return k.sample != "" }

// needsUTF8 reports whether a file goes to a compiler, which takes no UTF-16 and perhaps no byte-order mark.
func (k *languageKind) needsUTF8(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	compiledOrParsed := k.compiled() || slices.Contains(k.extensions, ".js")
	return compiledOrParsed && (slices.Contains(k.extensions, extension) || isHeader(name))
}

// use finds a tool that the project needs, and returns its path.
func (p *project) use(ctx context.Context, b *Builder, name string) (string, error) {
	t, err := b.tool(ctx, name)
	p.tools = append(p.tools, t)
	return t.path, err
}

func planPython(ctx context.Context, b *Builder, p *project) error {
	interpreter, err := p.use(ctx, b, "python3")
	p.Command.Args = []string{interpreter, "-B", "-c", pythonLauncher, p.entry}
	if p.files != nil {
		p.Command.Args = append(p.Command.Args, filepath.Dir(p.entry), p.root)
	}
	return err
}

func planJavaScript(ctx context.Context, b *Builder, p *project) error {
	node, err := p.use(ctx, b, "node")
	p.Command.Args = []string{node, p.entry}
	return err
}

func planJar(ctx context.Context, b *Builder, p *project) error {
	runtime, err := p.use(ctx, b, "java")
	p.Command.Args = []string{runtime, "-jar", p.entry}
	return err
}

// planAdaptable leaves the rest to interpret, which knows the game.
func planAdaptable(_ context.Context, _ *Builder, p *project) error {
	p.source = p.entry
	return nil
}

// interpret runs Prolog or Lisp through the game's adapter. In a game without
// one, the source speaks the protocol itself.
func (b *Builder) interpret(ctx context.Context, l *launch, adapter game.Adapter, adapterDir string) error {
	if l.source == "" || l.Fault != nil {
		return nil
	}
	if adapter != nil {
		adapted, err := adapter.Adapt(l.source)
		if err != nil {
			return err
		}
		if adapted != nil {
			interpreter := adapted.DryRun[0]
			l.Command.Args, l.Command.SideChannel = adapted.Command, true
			parts := append(installation(interpreter), adapterDir)
			l.tools = []tool{{name: interpreter, parts: parts, dryRun: adapted.DryRun}}
			return nil
		}
	}
	info, err := os.Stat(l.source)
	if err != nil {
		return verdict.Crashed.Because("it cannot be read: %v", err)
	}
	p := &project{launch: l, entry: l.source}
	switch {
	case isScript(l.source, info) && l.Command.Dir == "": // Perl ends in .pl too
		l.Language = ""
		return b.launchExecutable(ctx, l, Player{Name: filepath.Base(l.source), Path: l.source}, info)
	case l.Language == prolog:
		return planProlog(ctx, b, p)
	}
	return planLisp(ctx, b, p)
}

func planProlog(ctx context.Context, b *Builder, p *project) error {
	// Without a terminal, Prolog would still prompt for each line on standard output.
	const goal = "prompt(_, ''), current_prolog_flag(argv, Words), last(Words, File), set_prolog_flag(argv, []), " +
		"use_module(library(prolog_stack)), load_files(user:File, []), (current_predicate(user:main/0) -> " +
		"catch_with_backtrace(user:main, Error, (print_message(error, Error), halt(1))) ; true)"
	swipl, err := p.use(ctx, b, "swipl")
	p.Command.Args = []string{swipl, "--quiet", "--no-packs", "-f", "none", "-g", goal, "-t", "halt", "--", p.entry}
	return err
}

func planLisp(ctx context.Context, b *Builder, p *project) error {
	if _, err := b.tool(ctx, "sbcl"); err != nil {
		if clisp, noCLISP := p.use(ctx, b, "clisp"); noCLISP == nil {
			p.Command.Args = []string{clisp, "-norc", "-E", "UTF-8", p.entry}
			return nil
		}
	}
	interpreter, err := p.use(ctx, b, "sbcl")
	p.Command.Args = append(sbcl(interpreter), p.entry)
	return err
}
