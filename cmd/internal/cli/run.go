// Package cli holds the habits that the three programs share: exit codes,
// error lines, flags that know their range, and progress bars.
package cli

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// Exit codes of every program.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// exitError is an error that knows which exit code it deserves.
type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// Usagef reports a wrong call or bad settings, which exit with 2.
// Any other error that a command returns exits with 1.
func Usagef(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), exitUsage}
}

// Run executes a program's root command and returns its exit code.
func Run(root *cobra.Command) int {
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.InitDefaultCompletionCmd()
	markFailures(root)

	command, err := root.ExecuteC()
	if err == nil {
		return exitSuccess
	}
	root.PrintErrf("%s: %v\n", root.Name(), err)
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	// Only cobra's own complaints about the command line are left unmarked.
	root.PrintErrf("Run '%s --help' to see what is allowed.\n", command.CommandPath())
	return exitUsage
}

// markFailures tells the errors of running commands from those of parsing.
func markFailures(command *cobra.Command) {
	if command.RunE == nil {
		// Left alone, cobra answers a group's unknown subcommand with success.
		command.Args = cobra.NoArgs
		command.RunE = func(c *cobra.Command, _ []string) error { return c.Help() }
	}
	run := command.RunE
	command.RunE = func(c *cobra.Command, args []string) error {
		err := run(c, args)
		if _, marked := errors.AsType[exitError](err); marked || err == nil {
			return err
		}
		return exitError{err, exitFailure}
	}
	for _, child := range command.Commands() {
		markFailures(child)
	}
}

// version is the module version that the Go tool stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
