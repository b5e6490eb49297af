// Package cli is the command line of the three programs: exit codes and error lines,
// flags that know their range, and output for a person or a pipe.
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

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usagef reports a wrong call or bad settings, which exit with 2.
// Any other error that a command returns exits with 1.
func Usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// IsUsage reports whether err comes from Usagef.
func IsUsage(err error) bool {
	_, is := errors.AsType[usageError](err)
	return is
}

// failure is the error of a command that ran, rather than of its command line.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// Run executes a program's root command and returns its exit code.
func Run(root *cobra.Command) int {
	if root.RunE != nil {
		// A program that works without arguments may be started by a double click on Windows.
		cobra.MousetrapHelpText = ""
	}
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.InitDefaultCompletionCmd()
	pointToManual(root)
	markFailures(root)

	command, err := root.ExecuteC()
	if err == nil {
		return exitSuccess
	}
	root.PrintErrf("%s: %v\n", root.Name(), err)
	if IsUsage(err) {
		return exitUsage
	}
	if _, ran := errors.AsType[failure](err); ran {
		return exitFailure
	}
	// Only cobra's own complaints about the command line are left unmarked.
	root.PrintErrf("Run '%s --help' to see what is allowed.\n", command.CommandPath())
	return exitUsage
}

// pointToManual ends the program's own help with a line for those who have only the program, as after go install.
func pointToManual(root *cobra.Command) {
	const line = "The manual is in docs/, in the archive and at https://github.com/castaways/castaways"
	help := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		help(command, args)
		if command == root {
			fmt.Fprintln(root.OutOrStdout(), line)
		}
	})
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
		if err := run(c, args); err != nil {
			return failure{err}
		}
		return nil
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
