package player

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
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

// build makes a program of a source. Only here does a failed build become its player's fault.
func (b *Builder) build(ctx context.Context, src source) (built, error) {
	b.cores.RLock()
	d, log, err := b.compile(ctx, src)
	b.cores.RUnlock()
	failure, failed := errors.AsType[*process.Failure](err)
	if failed && failure.Late { // the other builds may have slowed it
		b.cores.Lock()
		d, log, err = b.compile(ctx, src)
		b.cores.Unlock()
		failure, failed = errors.AsType[*process.Failure](err)
	}
	if failed && src.lone && len(src.files) > 1 && !failure.Late {
		// What lies beside the file may be another program's, and clash with it.
		alone := src
		alone.files = submission.Files{src.entry: src.files[src.entry]}
		if second, _, secondErr := b.compile(ctx, alone); secondErr == nil {
			d, err, failed = second, nil, false
		}
	}
	lang := src.language
	mayNotStart := err == nil && b.Sandbox != nil && b.MemoryMB < ampleMemoryMB
	if lang.Compiled() && (failed || mayNotStart) {
		// A player is to blame only if a correct one would do better.
		if err := b.once(lang.Name, func() error { return b.trySample(ctx, lang) }); err != nil {
			return d, err
		}
	}
	if failed {
		return d, &verdict.Fault{Verdict: verdict.Crashed, Reason: describe(failure, lang), Log: log}
	}
	return d, err
}

func describe(failure *process.Failure, lang *language.Language) string {
	if lang.Compiled() && !failure.Late {
		return "it does not compile: " + failure.Reason
	}
	return "its build failed: " + failure.Reason
}

// trySample checks that this machine can build and start a correct program.
func (b *Builder) trySample(ctx context.Context, lang *language.Language) error {
	name := "player" + lang.Extensions[0]
	files := submission.Files{name: {Data: []byte(lang.Sample)}}
	d, _, err := b.compile(ctx, source{files: files, entry: name, language: lang})
	if failure, failed := errors.AsType[*process.Failure](err); failed {
		return fmt.Errorf("cannot compile %s players, as even a correct one fails: %s%s",
			lang.Name, describe(failure, lang), lang.Advice)
	}
	if err != nil || b.Sandbox == nil {
		return err
	}
	if err := b.confine(ctx, &d); err != nil {
		return err
	}
	if _, err := process.Run(ctx, d.Command, dryRunLimit); err != nil {
		return fmt.Errorf("%s does not work in the sandbox: %w\nIf it ran out of memory, raise --memory-limit",
			lang.Name, err)
	}
	return nil
}

// compile writes a source into a folder of its own, and runs its build if it has one.
func (b *Builder) compile(ctx context.Context, src source) (d built, log string, err error) {
	d.Language = src.language.Name
	if d.home, err = os.MkdirTemp(b.Dir, "player"); err != nil {
		return d, "", err
	}
	spell := speller(src.files)
	p := &language.Project{
		Files: submission.Files{}, Entry: spell(src.entry), Lone: src.lone, Toolbox: b.toolbox,
		Root: filepath.Join(d.home, "source"), Out: filepath.Join(d.home, "built"),
	}
	for name, file := range src.files {
		// A zip from Windows does not say what may be run.
		executable := file.Executable || isProgram(file)
		if name == src.entry || canExist(runtime.GOOS, name) {
			p.Files[spell(name)] = submission.File{Data: src.language.Decode(name, file.Data), Executable: executable}
		}
	}
	if err := errors.Join(os.Mkdir(p.Root, 0o700), os.Mkdir(p.Out, 0o700)); err != nil {
		return d, "", err
	}
	if err := p.Files.Write(p.Root); err != nil {
		return d, "", blameName(err)
	}
	if err := src.language.Plan(ctx, p); err != nil {
		return d, "", err
	}
	d.entry, d.tools = p.EntryPath(), p.Tools
	d.Command = process.Command{
		Args: p.Run, Dir: filepath.Dir(d.entry), Hide: []string{p.Root + string(os.PathSeparator)},
		Cause: language.Cause,
	}
	if p.Build == nil {
		return d, "", nil
	}
	for _, step := range append(p.BuildFirst, p.Build) {
		if log, err = b.runBuild(ctx, d, p, step); err != nil {
			return d, log, err
		}
	}
	return d, log, checkInside(d.home, d.Command.Dir)
}

// speller returns how the files' names are written. A Mac stores an accent apart from its letter, and
// opens the file by either spelling. Other systems need the one that the sources use.
func speller(files submission.Files) func(name string) string {
	for _, name := range files.Matching(isText) {
		if !norm.NFC.IsNormal(files[name].Data) {
			return func(name string) string { return name }
		}
	}
	return norm.NFC.String
}

// canExist reports whether a system allows a name. No player there could open such a file, so it is left out.
func canExist(system, name string) bool {
	return system != "windows" || !strings.ContainsFunc(name, func(r rune) bool {
		return r < ' ' || strings.ContainsRune(`<>:"|?*`, r)
	})
}

// blameName tells a name that this disk refuses, which costs one player, from a disk that fails.
func blameName(err error) error {
	const windowsInvalidName = syscall.Errno(123)
	for _, refusal := range []syscall.Errno{
		syscall.EINVAL, syscall.EILSEQ, syscall.ENAMETOOLONG, syscall.EISDIR, syscall.ENOTDIR, windowsInvalidName,
	} {
		if failure, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, refusal) {
			return verdict.Invalid.Because("%.100q cannot be the name of a file here", filepath.Base(failure.Path))
		}
	}
	return err
}

// checkInside sees that a build has not swapped its folder for something that no player can start in.
func checkInside(home, dir string) error {
	below, _ := filepath.Rel(home, dir)            // both are absolute
	folder, err := os.OpenInRoot(home, below+"/.") // opening a pipe would block
	if err != nil {
		return &process.Failure{Reason: "it did away with its own folder"}
	}
	return folder.Close()
}

// runBuild runs one step of a build.
func (b *Builder) runBuild(ctx context.Context, d built, p *language.Project, step []string) (log string, err error) {
	command := d.Command
	command.Args = step
	if runtime.GOOS != "windows" {
		// A shell counts a file's size in blocks of 512 bytes or more.
		limits := fmt.Sprintf(`ulimit -d %d 2>/dev/null; ulimit -f %d 2>/dev/null; exec "$@"`,
			buildMemoryMB<<10, buildDiskMB<<12)
		command.Args = append([]string{"/bin/sh", "-c", limits, "build"}, command.Args...)
	}
	// Java would otherwise size itself by the host, and compilers speak the user's language.
	const javaHeap = "-Xmx1g -Xms16m"
	command.Env = slices.Concat(os.Environ(), p.BuildEnv, []string{"LC_ALL=C.UTF-8", "JAVA_TOOL_OPTIONS=" + javaHeap})
	command.Hide = append(slices.Clip(command.Hide), "Picked up JAVA_TOOL_OPTIONS: "+javaHeap+"\n")
	if b.Sandbox != nil {
		access := accessTo(p.Tools, buildMemoryMB)
		access.Writable, access.Env = append([]string{d.home}, p.Cache...), append(access.Env, p.BuildEnv...)
		command = b.Sandbox.Wrap(command, access)
	}

	tooLarge := &process.Failure{Reason: fmt.Sprintf("it wrote more than the limit of %d MB", buildDiskMB)}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for diskUse(d.home) <= buildDiskMB<<20 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(diskCheck):
			}
		}
		stop(tooLarge)
	}()
	log, err = process.Run(ctx, command, b.BuildLimit)
	if diskUse(d.home) > buildDiskMB<<20 {
		_ = os.RemoveAll(d.home) // the others need the room
		return log, tooLarge
	}
	return log, err
}

// diskUse adds up a folder's files, but stops once that is more than a build may write.
func diskUse(folder string) (bytes int64) {
	const block = 4 << 10 // which even an empty file takes
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // files come and go during a build
		}
		if info, err := entry.Info(); err == nil {
			bytes += info.Size() + block
		}
		if bytes > buildDiskMB<<20 {
			return fs.SkipAll
		}
		return nil
	})
	return bytes
}
