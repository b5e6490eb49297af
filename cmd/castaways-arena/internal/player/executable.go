package player

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// These find the installed program that a player starts with. Any other path,
// such as one on its author's own machine, is the player's own affair.
const (
	installedProgram = `((?:/bin/|/usr/bin/|/usr/local/bin/)?\w[\w.+-]*)(?:\s|$)`
	inShellCommand   = `^\s*` + installedProgram
	inScript         = `^#!\s*(?:/usr/bin/env\s+(?:-S\s+)?)?` + installedProgram
)

func executable(path string) Program {
	return Program{Command: process.Command{Args: []string{path}}, Needs: []string{path}}
}

// executableProgram finds first the faults that the system would explain badly.
func executableProgram(ctx context.Context, p Player, info os.FileInfo) (program Program, err error) {
	program = executable(p.Path)
	if runtime.GOOS == "windows" {
		return program, nil
	}
	if info.Mode()&0o111 == 0 {
		return program, verdict.Crashed.Because("it is not executable (chmod +x), and its name does not end in .py, .go or, in the race, .pl, .lsp or .lisp")
	}
	line := firstLine(p.Path)
	if strings.HasPrefix(line, "#!") && strings.HasSuffix(line, "\r\n") {
		return program, verdict.Crashed.Because("its #! line must not end in CRLF; save it with Unix line ends")
	}
	program.Interpreter, err = findInterpreter(ctx, p, inScript, line)
	return program, err
}

// firstLine returns what it can of a file's first line, up to a few kilobytes.
func firstLine(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	return string(line)
}

func shellProgram(ctx context.Context, p Player) (Program, error) {
	if runtime.GOOS == "windows" {
		return Program{Command: process.Command{Args: []string{"cmd", "/C", p.Shell}}}, nil
	}
	interpreter, err := findInterpreter(ctx, p, inShellCommand, p.Shell)
	return Program{process.Command{Args: []string{"/bin/sh", "-c", p.Shell}}, p.files(), interpreter}, err
}

// findInterpreter makes sure that the machine has the program that a pattern
// finds in a line, so that nobody forfeits for the lack of it.
func findInterpreter(ctx context.Context, p Player, pattern, line string) (Interpreter, error) {
	found := regexp.MustCompile(pattern).FindStringSubmatch(line)
	if found == nil {
		return Interpreter{}, nil
	}
	// The shell knows its own words, such as "cd" and "while", besides the PATH.
	name := found[1]
	dryRun := []string{"/bin/sh", "-c", `command -v "$0" || ! echo not found`, name}
	if exec.CommandContext(ctx, dryRun[0], dryRun[1:]...).Run() != nil {
		return Interpreter{}, fmt.Errorf("player %q needs %s, which is not installed, or not on the PATH; install it, or leave the player out", p.Name, name)
	}
	return Interpreter{name, dryRun}, nil
}
