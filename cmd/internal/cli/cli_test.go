package cli_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/cli"
)

func run(line string) (code int, output string) {
	count, share, wait, format, seed := 1, 0.5, time.Second, cli.Text, uint64(0)
	work := &cobra.Command{Use: "work", RunE: func(c *cobra.Command, args []string) error {
		switch strings.Join(args, "") {
		case "fail":
			return errors.New("it failed")
		case "misuse":
			return cli.Usagef("it was misused")
		}
		progress := cli.NewProgress(c.ErrOrStderr(), "working", 2)
		progress.Add(1)
		progress.Close()
		c.Println(count, share, wait, format, seed)
		return nil
	}}
	cli.IntFlag(work, &count, "count", 0, 9, "things")
	cli.FloatFlag(work, &share, "share", 0, 1, "of things")
	cli.DurationFlag(work, &wait, "wait", 0, time.Hour, "between things")
	cli.FormatFlag(work, &format, cli.Text, cli.JSON)
	cli.SeedFlag(work, &seed)

	group, root, text := &cobra.Command{Use: "group"}, &cobra.Command{Use: "tool"}, new(strings.Builder)
	group.AddCommand(work)
	root.AddCommand(group)
	root.SetArgs(strings.Fields(line))
	root.SetOut(text)
	root.SetErr(text)
	return cli.Run(root), text.String()
}

func TestExitCodesAndMessages(t *testing.T) {
	for line, want := range map[string]struct {
		code   int
		output string
	}{
		"group work --seed 0 --format JSON":  {0, "^1 0.5 1s json 0\n$"},
		"group work --help":                  {0, `--count N +things: a whole number from 0 to 9 \(default 1\)`},
		"--help":                             {0, "\nThe manual is in docs/.*\n$"},
		"help":                               {0, "\nThe manual is in docs/.*\n$"},
		"group --help":                       {0, "about a command.\n$"},
		"--version":                          {0, "^tool version "},
		"group work fail":                    {1, "^tool: it failed\n$"},
		"group work misuse":                  {2, "^tool: it was misused\n$"},
		"group play":                         {2, `unknown command "play"`},
		"group work --colour":                {2, "unknown flag: --colour\nRun 'tool group work --help'"},
		"group work --count 10":              {2, "--count.*from 0 to 9"},
		"group work --share NaN":             {2, "--share.*from 0 to 1"},
		"group work --share 0,5":             {2, "--share.*from 0 to 1, written with a point"},
		"group work --wait 5":                {2, "--wait.*with its unit, from 0s to 1h\n"},
		"group work --format xml":            {2, "--format.*one of text, json"},
		"group work --seed 9007199254740992": {2, "--seed.*from 0 to 9007199254740991"},
	} {
		code, output := run(line)
		assert.Equal(t, want.code, code, line)
		assert.Regexp(t, want.output, output, line)
	}
}

func TestAProgramThatNeedsNoArgumentsMayBeDoubleClicked(t *testing.T) {
	cobra.MousetrapHelpText = "This is a command line tool."
	root := &cobra.Command{RunE: func(*cobra.Command, []string) error { return nil }}
	root.SetArgs([]string{})
	assert.Zero(t, cli.Run(root))
	assert.Empty(t, cobra.MousetrapHelpText)
}

func TestAnAddressTakesWhatIsLeftOutFromTheUsualOne(t *testing.T) {
	for text, want := range map[string]string{
		"80": "127.0.0.1:80", ":80": ":80", "localhost": "localhost:8888", "::1": "[::1]:8888", "[::1]:0": "[::1]:0",
		"": "", "65536": "", "a:b": "", "a:1:2": "",
	} {
		got, err := cli.ParseAddress(text, "127.0.0.1:8888")
		assert.Equal(t, want, got, text)
		assert.Equal(t, want == "", err != nil, text)
	}
}
