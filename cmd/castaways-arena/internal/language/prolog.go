package language

import (
	"context"
	"regexp"
)

var prolog = &Language{
	Name:        "Prolog",
	Extensions:  []string{".pl"},
	Plan:        planProlog,
	script:      prologScript,
	programs:    []program{swipl},
	ownEncoding: lines(`^:-\s*encoding\(iso_latin_1\)`),
	reports: []report{
		{ // while loading
			error: lines(`^ERROR: (?P<file>.+\.pl):(?P<line>\d+):(?:\d+:)?\s+` +
				`(?:Init.*:\s+)?(?:ERROR: +)?(?P<error>.*)$`),
			library: prologLibrary,
		},
		{ // while running
			error:   lines(`^ERROR: (?P<error>.*)$`),
			place:   lines(`^ERROR: +\[\d+\] .* at (?P<file>.+\.pl):(?P<line>\d+)$`),
			library: prologLibrary,
		},
	},
}

var prologLibrary = regexp.MustCompile(`(?i)swi-?p\w*/`)

var swipl = program{
	name: "swipl", debianPackage: "swi-prolog-nox", dryRun: []string{"-f", "none", "-g", "halt"}, locate: followLinks,
}

// startProlog returns a command that leaves out the user's own settings and packs.
func startProlog(ctx context.Context, p *Project, args ...string) ([]string, error) {
	interpreter, err := p.use(ctx, swipl)
	return append([]string{interpreter, "--quiet", "--no-packs", "-f", "none"}, args...), err
}

func planProlog(ctx context.Context, p *Project) (err error) {
	// Without a terminal, Prolog would still prompt for each line on standard output.
	const goal = "prompt(_, ''), set_prolog_flag(encoding, utf8), " +
		"current_prolog_flag(argv, Words), last(Words, File), set_prolog_flag(argv, []), " +
		"use_module(library(prolog_stack)), load_files(user:File, []), (current_predicate(user:main/0) -> " +
		"catch_with_backtrace(user:main, Error, (print_message(error, Error), halt(1))) ; true)"
	p.Run, err = startProlog(ctx, p, "-g", goal, "-t", "halt", "--", p.EntryPath())
	return err
}

func prologScript(ctx context.Context, p *Project, path string) ([]string, error) {
	return startProlog(ctx, p, path, "--")
}
