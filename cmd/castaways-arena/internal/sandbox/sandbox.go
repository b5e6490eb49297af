// Package sandbox confines a player, or its build, with bubblewrap: no network,
// no sight of the user's files or of other processes, and a cap on memory.
package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
)

const (
	scratch        = "/scratch"  // a player's home, and its working folder if it has no other
	original       = "/original" // what Access.Copied is filled from
	scratchMB      = 64          // in each folder that a player can write to
	buildScratchMB = 512         // the same for a build
	maxTasks       = 512         // processes and threads

	// installed is all that a player sees of the machine. Debian keeps parts of Java in /etc.
	installed = `/bin /lib /lib32 /lib64
		/usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share /usr/include
		/usr/local/bin /usr/local/lib /usr/local/share /usr/local/include
		/etc/alternatives /etc/ld.so.cache /etc/java /etc/java-*`
)

// Sandbox wraps commands.
type Sandbox struct {
	bwrap  string
	system []string

	// Bubblewrap has had --size since 0.7, and --disable-userns since 0.8.
	lacksSize, lacksDisable bool
}

// Access is what one command has beyond the system's programs.
type Access struct {
	Visible  []string // files and folders to read
	Writable []string // folders that a build changes for good
	Path     []string // folders to put first on the PATH
	Env      []string
	MemoryMB int // for each process

	Copied      string // a folder that a player may change, as each run gets a copy of its own
	CopiedBytes int64
}

// New returns a sandbox that has been seen to work on this machine, so that its
// failure is never taken for a player's. If none does, the error is an *Unavailable.
func New(ctx context.Context) (*Sandbox, error) {
	bwrap, missing := findBubblewrap(runtime.GOOS)
	if missing != nil {
		return nil, missing
	}
	s := &Sandbox{bwrap: bwrap}
	for pattern := range strings.FieldsSeq(installed) {
		paths, _ := filepath.Glob(pattern) // the patterns are sound
		s.system = append(s.system, paths...)
	}
	for {
		trial := s.Wrap(process.Command{Args: []string{"true"}}, Access{MemoryMB: scratchMB})
		log, err := process.Run(ctx, trial, time.Minute)
		switch {
		case err == nil:
			return s, nil
		case ctx.Err() != nil:
			return nil, err
		case !s.lacksDisable && strings.Contains(log, "--disable-userns"):
			s.lacksDisable = true
		case !s.lacksSize && strings.Contains(log, "--size"):
			s.lacksSize = true
		default:
			return nil, diagnose(err.Error())
		}
	}
}

// Wrap returns a command that runs the given one in the sandbox.
func (s *Sandbox) Wrap(command process.Command, access Access) process.Command {
	args := []string{
		s.bwrap, "--unshare-all", "--unshare-user", "--cap-drop", "ALL",
		"--die-with-parent", "--proc", "/proc", "--dev", "/dev",
	}
	if !s.lacksDisable {
		args = append(args, "--disable-userns")
	}
	args = append(args, s.mounts(access)...)
	dir := cmp.Or(command.Dir, scratch)
	if access.Copied != "" {
		const copyAndRun = `cp -Rp ` + original + `/. "$1" && cd "$2" && shift 2 && exec "$@"`
		command.Args = append([]string{"/bin/sh", "-c", copyAndRun, "sandbox", access.Copied, dir}, command.Args...)
		dir = scratch
	}
	args = append(args, "--chdir", dir, "--remount-ro", "/dev", "--remount-ro", "/", "--",
		// The cap is on data rather than address space, of which Go and Java
		// reserve far more than they use.
		"prlimit", fmt.Sprint("--data=", int64(access.MemoryMB)<<20), fmt.Sprint("--nproc=", maxTasks),
		"--core=0")
	if s.lacksSize { // a folder has no cap then, so each file gets one
		args = append(args, fmt.Sprint("--fsize=", access.CopiedBytes+access.room()))
	}
	command.Args, command.Dir = slices.Concat(args, []string{"--"}, command.Args), ""

	// Java sizes itself by the host unless it is told, and then says that it was.
	java := fmt.Sprintf("-XX:MaxRAM=%dm -XX:MaxRAMPercentage=50 -XX:ActiveProcessorCount=1 -XX:-UsePerfData",
		access.MemoryMB)
	command.Hide = append(slices.Clip(command.Hide), "Picked up JAVA_TOOL_OPTIONS: "+java+"\n")

	// This is the environment of bubblewrap too, since the player can read that.
	path := strings.Join(append(slices.Clip(access.Path), "/usr/local/bin:/usr/bin:/bin"), ":")
	command.Env = append([]string{"PATH=" + path, "HOME=" + scratch, "LANG=C.UTF-8", "JAVA_TOOL_OPTIONS=" + java},
		access.Env...)
	return command
}

// room is how many bytes may be written to each folder.
func (a Access) room() int64 {
	if len(a.Writable) > 0 {
		return buildScratchMB << 20
	}
	return scratchMB << 20
}

func (s *Sandbox) emptyFolder(path string, bytes int64) []string {
	if s.lacksSize {
		return []string{"--tmpfs", path}
	}
	return []string{"--size", fmt.Sprint(bytes), "--tmpfs", path}
}

func (s *Sandbox) mounts(access Access) (args []string) {
	for _, folder := range []string{scratch, "/tmp", "/dev/shm"} {
		args = append(args, s.emptyFolder(folder, access.room())...)
	}
	// A folder sorts before what is in it, which then needs no mount: on a link, that would fail.
	var shown []string
	for _, path := range slices.Concat(s.system, slices.Sorted(slices.Values(access.Visible))) {
		path = filepath.Clean(path)
		isAbove := func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }
		if filepath.IsAbs(path) && !slices.ContainsFunc(shown, isAbove) {
			shown = append(shown, path)
			args = append(args, "--ro-bind-try", path, path)
		}
	}
	for _, folder := range access.Writable {
		args = append(args, "--bind", folder, folder)
	}
	if access.Copied != "" {
		args = append(args, "--ro-bind", access.Copied, original)
		args = append(args, s.emptyFolder(access.Copied, access.CopiedBytes+access.room())...)
	}
	return args
}
