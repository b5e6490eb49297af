package language

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
)

var lisp = &Language{
	Name:       "Lisp",
	Extensions: []string{".lisp", ".lsp"},
	Plan:       planLisp,
	script:     lispScript,
	programs:   []program{sbcl, clisp},
	reports: []report{
		{ // SBCL knows no lines. Most of its own functions have a package.
			error:   sbclError,
			place:   lines(`^\d+: \((?P<function>[^\s():]+)[ )]`),
			library: regexp.MustCompile(`^(C?ERROR|INVOKE-DEBUGGER|LOAD|EVAL|EVAL-TLF)$`),
		},
		{error: sbclError},
		{error: lines(`^\*\*\* - (?P<error>.*)$`)}, // CLISP
	},
}

var sbclError = lines(`^Unhandled \S+ in thread (?s:.*?)>:\s+(?P<error>(?s:.*?))\n+(?:Backtrace for:|\z)`)

// sbclOptions come before a script. Left alone, SBCL reserves more memory than the sandbox
// allows. As a runtime option, --script would make a full stack fatal rather than an error.
var sbclOptions = []string{
	"--noinform", "--disable-ldb", "--dynamic-space-size", "512MB", "--end-runtime-options", "--script",
}

var (
	sbcl = program{
		name: "sbcl", debianPackage: "sbcl", dryRun: slices.Concat(sbclOptions, []string{os.DevNull}),
		locate: followLinks,
	}
	clisp = program{name: "clisp", debianPackage: "clisp", dryRun: []string{"-norc", os.DevNull}, locate: followLinks}
)

func planLisp(ctx context.Context, p *Project) (err error) {
	p.Run, err = lispScript(ctx, p, p.EntryPath())
	return err
}

// lispScript prefers SBCL, which compiles what it loads and names the function that failed.
func lispScript(ctx context.Context, p *Project, path string) ([]string, error) {
	interpreter, noSBCL := p.use(ctx, sbcl)
	if noSBCL == nil {
		return slices.Concat([]string{interpreter}, sbclOptions, []string{path}), nil
	}
	interpreter, err := p.use(ctx, clisp)
	if err != nil {
		return nil, fmt.Errorf("%w; clisp, in the package clisp, would do as well", noSBCL)
	}
	return []string{interpreter, "-norc", "-E", "UTF-8", path}, nil
}
