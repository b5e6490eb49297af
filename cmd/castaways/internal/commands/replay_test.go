//go:build unix

package commands_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/castaways/castaways/cmd/castaways/internal/commands"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func castaways() {
	code := cli.Run(commands.Root())
	if code != 0 {
		fmt.Fprintln(os.Stderr, "exit", code) // a script sees only that it failed
	}
	os.Exit(code)
}

func TestReplayScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "../../../../testdata/replay",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"halve": halve, "reseed": reseed, "describe": describe,
		},
	})
}

// halve cuts a file short.
func halve(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))/2)))
}

// reseed makes a replay that today's simulation cannot play again.
func reseed(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(changeSeed(ts.MkAbs(args[0])))
}

// changeSeed writes a 1 before the seed in a replay's header.
func changeSeed(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	in, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return err
	}
	text, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	out := gzip.NewWriter(&packed)
	_, err = out.Write(bytes.Replace(text, []byte(`"seed":`), []byte(`"seed":1`), 1))
	if err := errors.Join(err, out.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o600)
}

// describe prints the size and length of a GIF.
func describe(ts *testscript.TestScript, _ bool, args []string) {
	film, err := gif.DecodeAll(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	hundredths := 0
	for _, delay := range film.Delay {
		hundredths += delay
	}
	fmt.Fprintf(ts.Stdout(), "%dx%d, %d frames, %gs\n",
		film.Config.Width, film.Config.Height, len(film.Image), float64(hundredths)/100)
}
