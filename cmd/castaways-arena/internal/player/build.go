package player

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Limits on a build, besides its time.
const (
	buildMemoryMB = 2048 // for each process
	buildDiskMB   = 256  // in its folder
	diskCheck     = 200 * time.Millisecond

	// ampleMemoryMB is enough for any compiled program to start.
	ampleMemoryMB = 512
)

// build writes a player's files into a folder of its own, and compiles them.
func (b *Builder) build(
	ctx context.Context, d *draft, lang *language, files submission.Files, entry string,
) error {
	err := b.buildFiles(ctx, d, lang, files, entry)
	_, blamed := errors.AsType[*verdict.Fault](err)
	mayNotStart := err == nil && b.Sandbox != nil && b.MemoryMB < ampleMemoryMB
	if lang.compiled() && (blamed || mayNotStart) {
		// A player is to blame only if a correct one would do better.
		if broken := b.checkOnce(lang.name, func() error { return b.trySample(ctx, lang) }); broken != nil {
			return broken
		}
	}
	return err
}

// trySample returns its errors as text, or they would pass for a player's fault.
func (b *Builder) trySample(ctx context.Context, lang *language) error {
	var d draft
	name := "player" + lang.extensions[0]
	if err := b.buildFiles(ctx, &d, lang, submission.Files{name: {Data: []byte(lang.sample)}}, name); err != nil {
		return fmt.Errorf("cannot compile %s players, as even a correct one fails: %s", lang.name, err.Error())
	}
	command, err := b.confine(ctx, d)
	if err != nil || b.Sandbox == nil {
		return err
	}
	if _, err := process.Run(ctx, command, dryRunLimit); err != nil {
		return fmt.Errorf("%s does not work in the sandbox: %s\nIf it ran out of memory, raise --memory-limit",
			lang.name, err.Error())
	}
	return nil
}

func (b *Builder) buildFiles(
	ctx context.Context, d *draft, lang *language, files submission.Files, entry string,
) error {
	home, err := os.MkdirTemp(b.Dir, "player")
	if err != nil {
		return err
	}
	p := &project{draft: d, files: files, root: filepath.Join(home, "source"), out: filepath.Join(home, "built")}
	p.entry = filepath.Join(p.root, filepath.FromSlash(entry))
	d.home = home
	d.Command.Dir, d.Command.Hide = filepath.Dir(p.entry), []string{p.root + string(os.PathSeparator)}
	for name, file := range files {
		if lang.needsUTF8(name) {
			file.Data = toUTF8(file.Data)
			files[name] = file
		}
	}
	if err := errors.Join(files.Write(p.root), os.Mkdir(p.out, 0o700)); err != nil {
		return err
	}
	if err := lang.plan(ctx, b, p); err != nil || p.compile == nil {
		return err
	}

	log, err := b.runBuild(ctx, p)
	if err == nil {
		err = checkInside(home, p.Command.Dir)
	}
	fault, blamed := errors.AsType[*verdict.Fault](err)
	if !blamed {
		return err
	}
	failure := "its build failed"
	if lang.compiled() && fault.Verdict == verdict.Crashed {
		failure = "it does not compile"
	}
	return &verdict.Fault{Verdict: verdict.Crashed, Reason: failure + ": " + fault.Reason, Log: log}
}

// toUTF8 heeds a byte-order mark, and replaces what it cannot read, so it never fails.
func toUTF8(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

// checkInside sees that a build has not swapped its folder for something that no player can start in.
func checkInside(home, dir string) error {
	below, _ := filepath.Rel(home, dir)            // both are absolute
	folder, err := os.OpenInRoot(home, below+"/.") // opening a pipe would block
	if err != nil {
		return verdict.Invalid.Because("it did away with its own folder")
	}
	return folder.Close()
}

func (b *Builder) runBuild(ctx context.Context, p *project) (log string, err error) {
	command := process.Command{Args: p.compile, Dir: p.Command.Dir, Hide: p.Command.Hide}
	if runtime.GOOS != "windows" {
		// A shell counts a file's size in blocks of 512 bytes or more.
		limits := fmt.Sprintf(`ulimit -d %d 2>/dev/null; ulimit -f %d 2>/dev/null; exec "$@"`,
			buildMemoryMB<<10, buildDiskMB<<12)
		command.Args = append([]string{"/bin/sh", "-c", limits, "build"}, command.Args...)
	}
	// Java would otherwise size itself by the host, and compilers speak the user's language.
	const javaHeap = "-Xmx1g -Xms16m"
	command.Env = slices.Concat(os.Environ(), p.env, []string{"LC_ALL=C.UTF-8", "JAVA_TOOL_OPTIONS=" + javaHeap})
	command.Hide = append(slices.Clip(command.Hide), "Picked up JAVA_TOOL_OPTIONS: "+javaHeap+"\n")
	if b.Sandbox != nil {
		access := accessTo(p.tools, buildMemoryMB)
		access.Writable, access.Env = append([]string{p.home}, p.cache...), p.env
		command = b.Sandbox.Wrap(command, access)
	}

	tooLarge := verdict.Invalid.Because("it wrote more than the limit of %d MB", buildDiskMB)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for diskUse(p.home) <= buildDiskMB<<20 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(diskCheck):
			}
		}
		stop(tooLarge)
	}()
	log, err = process.Run(ctx, command, b.BuildLimit)
	if diskUse(p.home) > buildDiskMB<<20 {
		_ = os.RemoveAll(p.home) // the others need the room
		return log, tooLarge
	}
	return log, err
}
