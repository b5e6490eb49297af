package language

import (
	"context"
	"regexp"
)

var javaScript = &Language{
	Name:       "JavaScript",
	Extensions: []string{".js", ".mjs", ".cjs"},
	Plan:       planJavaScript,
	programs:   []program{node},
	acts:       lines(`stdin|require\.main|^(?:if|for|while|try|await|new)\b|^[\w.]*\(`),
	reports: []report{{
		error:   lines(`^(?P<error>\w*Error\b.*)$`),
		place:   lines(`^(?:    at (?:.*\()?)?(?P<file>[^\s(][^(\n]*\.[cm]?js):(?P<line>\d+)(?::\d+\)?)?$`),
		library: regexp.MustCompile(`node_modules`),
	}},
}

var node = program{
	name: "node", debianPackage: "nodejs", dryRun: []string{"-e", `require("fs").promises.stat(".")`},
	leastMemoryMB: 128,
}

func planJavaScript(ctx context.Context, p *Project) error {
	interpreter, err := p.use(ctx, node)
	p.Run = []string{interpreter, p.EntryPath()}
	return err
}
