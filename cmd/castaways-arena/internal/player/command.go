package player

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
)

// These find the installed program that a player starts with. Any other path,
// such as one on its author's own machine, is the player's own affair.
const (
	installedProgram = `((?:/bin/|/usr/bin/|/usr/local/bin/)?\w[\w.+-]*)(?:\s|$)`
	inShellCommand   = `^\s*` + installedProgram
	inScript         = `^#!\s*(?:/usr/bin/env\s+(?:-S\s+)?)?` + installedProgram
)

// findNamedTools makes sure that the machine has the program that a pattern finds
// in a line, so that nobody forfeits for the lack of it. In the sandbox the line
// gets the same Python, Java or Node as outside.
func (b *Builder) findNamedTools(ctx context.Context, d *draft, p Player, pattern, line string) error {
	if found := regexp.MustCompile(pattern).FindStringSubmatch(line); found != nil {
		if err := b.needProgram(ctx, d, p.Name, found[1]); err != nil {
			return err
		}
	}
	if b.Sandbox == nil {
		return nil
	}
	words := shellWords(strings.TrimPrefix(line, "#!"))
	for _, word := range words {
		// A script's author may point at an environment, but at nothing else of the machine's.
		trusted := p.Shell != "" || filepath.IsAbs(word) && basePython(filepath.Dir(filepath.Dir(word))) != ""
		if t := toolAt(word, word); trusted && strings.Contains(word, "/") && t.dryRun != nil && isRegular(word) {
			d.tools = append(d.tools, t)
		}
	}
	return b.findToolsOnPath(ctx, d, words)
}

// needProgram adds the program that a player starts with to its tools.
func (b *Builder) needProgram(ctx context.Context, d *draft, playerName, name string) error {
	if !process.ShellKnows(ctx, name) {
		return fmt.Errorf("player %q needs %s, which is not installed, or not on the PATH; "+
			"install it, or leave the player out", playerName, name)
	}
	lookUp := []string{"/bin/sh", "-c", `command -v "$0" || ! echo not found`, name}
	d.tools = append(d.tools, tool{name: name, dryRun: lookUp})
	switch {
	case strings.Contains(name, "/"): // and so among the system's programs
		d.tools = append(d.tools, toolAt(name, name))
	case isPython(name): // which on the PATH may be only a shim, or an advertisement
		_, err := b.python(ctx, name)
		return err
	}
	return nil
}

// findToolsOnPath adds the languages' tools that some words call by name.
func (b *Builder) findToolsOnPath(ctx context.Context, d *draft, words []string) error {
	for _, word := range words {
		if strings.Contains(word, "/") || debianPackage(word) == "" && !isPython(word) {
			continue
		}
		if _, err := exec.LookPath(word); err != nil { // it may be only an argument
			continue
		}
		t, err := b.tool(ctx, word)
		if err != nil {
			return err
		}
		d.tools = append(d.tools, t)
	}
	return nil
}

// shellWords splits a command, roughly. A file that it writes to is no part of it.
func shellWords(line string) (words []string) {
	word := regexp.MustCompile(`(>\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"';&|<>()]+))`)
	for _, groups := range word.FindAllStringSubmatch(line, -1) {
		if redirect := groups[1]; redirect == "" {
			words = append(words, strings.Join(groups[2:], ""))
		}
	}
	return words
}
