package commands

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
)

const maxJobs = 1024

// output is the flags that every command has: where its findings go, and how many cores find them.
type output struct {
	command  *cobra.Command
	format   cli.Format
	pagePath string
	verbose  bool
	jobs     int
}

func addOutputFlags(command *cobra.Command, formats ...cli.Format) *output {
	o := &output{command: command, format: cli.Text, jobs: min(runtime.GOMAXPROCS(0), maxJobs)}
	cli.FormatFlag(command, &o.format, formats...)
	cli.IntFlag(command, &o.jobs, "jobs", 1, maxJobs, "cores to use, which changes no result")
	command.Flags().StringVar(&o.pagePath, "report", "", "also write a web page with figures, as `FILE.html`")
	return o
}

func (o *output) addVerbose() {
	o.command.Flags().BoolVar(&o.verbose, "verbose", false,
		"add the numbers behind each line: samples, tolerances, limits")
}

func (o *output) wantsPage() bool { return o.command.Flags().Changed("report") }

// run returns a command's RunE, which checks that the page can be saved before it does the work.
func (o *output) run(work func() error) func(*cobra.Command, []string) error {
	return func(*cobra.Command, []string) error {
		runtime.GOMAXPROCS(o.jobs)
		if !o.wantsPage() {
			return work()
		}
		if o.pagePath == "" || strings.HasPrefix(o.pagePath, "-") {
			return cli.Usagef("--report needs the name of a file, such as report.html, not %q", o.pagePath)
		}
		if err := files.Check(o.pagePath, report.PageKind()); err != nil {
			return cli.Usagef("--report: %w", err)
		}
		return work()
	}
}

// write prints data as JSON, if that was asked for, and then shows the report.
func (o *output) write(seed uint64, data any, layOut func() report.Report) error {
	var err error
	if o.format == cli.JSON {
		err = json.NewEncoder(o.command.OutOrStdout()).Encode(data)
	}
	return errors.Join(err, o.show(seed, layOut))
}

// show prints a report as text and saves it as a page, as far as each was asked for.
func (o *output) show(seed uint64, layOut func() report.Report) error {
	if o.format != cli.Text && !o.wantsPage() {
		return nil
	}
	r := layOut()
	r.Command = strings.TrimSpace(fmt.Sprintf("%s --seed %d %s", o.command.CommandPath(), seed, o.givenFlags()))
	var err error
	if o.format == cli.Text {
		_, err = io.WriteString(o.command.OutOrStdout(), r.Text())
	}
	if o.wantsPage() {
		err = errors.Join(err, o.savePage(r))
	}
	return err
}

func (o *output) savePage(r report.Report) error {
	page, err := r.Page()
	if err != nil {
		return err
	}
	return files.Write(o.pagePath, report.PageKind(), page)
}

// givenFlags returns the flags that shaped the findings, quoted for a shell. It leaves out --seed and those named.
func (o *output) givenFlags(except ...string) string {
	except = append(except, "seed", "format", "report", "verbose", "jobs")
	var given []string
	o.command.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains(except, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if repeated, ok := flag.Value.(interface{ GetSlice() []string }); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			given = append(given, "--"+flag.Name+"="+cli.ShellWord(value))
		}
	})
	return strings.Join(given, " ")
}
