package player

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

//go:embed launch.py
var pythonLauncher string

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

// planAdaptable leaves the rest to interpret, which knows the game.
func planAdaptable(_ context.Context, _ *Builder, p *project) error {
	p.source = p.entry
	return nil
}

// interpret runs Prolog or Lisp through the game's adapter. In a game without
// one, the source speaks the protocol itself.
func (b *Builder) interpret(ctx context.Context, d *draft, adapter game.Adapter, adapterDir string) error {
	if d.source == "" || d.Fault != nil {
		return nil
	}
	if adapter != nil {
		adapted, err := adapter.Adapt(d.source)
		if err != nil {
			return err
		}
		if adapted != nil {
			interpreter := adapted.DryRun[0]
			d.Command.Args, d.Command.SideChannel = adapted.Command, true
			parts := append(installation(interpreter), adapterDir)
			d.tools = []tool{{name: interpreter, parts: parts, dryRun: adapted.DryRun}}
			return nil
		}
	}
	info, err := os.Stat(d.source)
	if err != nil {
		return verdict.Crashed.Because("it cannot be read: %v", err)
	}
	p := &project{draft: d, entry: d.source}
	switch {
	case isScript(d.source, info) && d.Command.Dir == "": // Perl ends in .pl too
		d.Language = ""
		return b.prepareExecutable(ctx, d, Player{Name: filepath.Base(d.source), Path: d.source}, info)
	case d.Language == prolog:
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

// sbcl returns the start of a command that runs a script. Left alone, SBCL
// reserves more memory than the sandbox allows.
func sbcl(path string) []string {
	return []string{
		path, "--noinform", "--disable-ldb", "--dynamic-space-size", "512MB", "--end-runtime-options", "--script",
	}
}
