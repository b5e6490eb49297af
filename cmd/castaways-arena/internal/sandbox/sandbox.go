// Package sandbox confines a player, or its build, with bubblewrap: no network,
// no sight of the user's files or of other processes, and a cap on memory.
package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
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
}

// Access is what one command has beyond the system's programs.
type Access struct {
	Visible  []string // files and folders to read, by the very paths given, relative ones too
	Writable []string // folders that a build changes for good
	Path     []string // folders to put first on the PATH
	Env      []string
	MemoryMB int // for each process

	// StandIns is more to read: for a path such as those in Visible, the copy that is shown in its place.
	StandIns map[string]string

	Copied      string // a folder that a player may change, as each run gets a copy of its own
	CopiedBytes int64
}

// New returns a sandbox that has been seen to work on this machine, so that
// its failure is never taken for a player's.
func New(ctx context.Context) (*Sandbox, error) {
	bwrap, err := process.Find("bwrap", "bubblewrap")
	if err != nil {
		return nil, fmt.Errorf("--sandbox needs Linux and bubblewrap: %w", err)
	}
	s := &Sandbox{bwrap: bwrap}
	for pattern := range strings.FieldsSeq(installed) {
		paths, _ := filepath.Glob(pattern) // the patterns are sound
		s.system = append(s.system, paths...)
	}
	trial := s.Wrap(process.Command{Args: []string{"true"}}, Access{MemoryMB: scratchMB})
	if _, err := process.Run(ctx, trial, time.Minute); err != nil {
		return nil, fmt.Errorf("--sandbox does not work here: %w\n"+
			"It needs bubblewrap 0.8 or later, prlimit, and permission to create user namespaces", err)
	}
	return s, nil
}

// Wrap returns a command that runs the given one in the sandbox.
func (s *Sandbox) Wrap(command process.Command, access Access) process.Command {
	args := []string{
		s.bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
		"--die-with-parent", "--proc", "/proc", "--dev", "/dev",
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
		"--core=0", "--")
	command.Args, command.Dir = append(args, command.Args...), ""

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

func (s *Sandbox) mounts(access Access) (args []string) {
	size := scratchMB << 20
	if len(access.Writable) > 0 {
		size = buildScratchMB << 20
	}
	for _, folder := range []string{scratch, "/tmp", "/dev/shm"} {
		args = append(args, "--size", strconv.Itoa(size), "--tmpfs", folder)
	}
	// A folder sorts before what is in it, which then needs no mount: on a link, that would fail.
	var shown []string
	visible := slices.AppendSeq(slices.Clone(access.Visible), maps.Keys(access.StandIns))
	slices.Sort(visible)
	for _, path := range slices.Concat(s.system, visible) {
		inside := filepath.Clean(path)
		if !filepath.IsAbs(path) {
			inside = filepath.Join(scratch, path)
		}
		if !slices.ContainsFunc(shown, func(folder string) bool { return strings.HasPrefix(inside+"/", folder+"/") }) {
			shown = append(shown, inside)
			args = append(args, "--ro-bind-try", cmp.Or(access.StandIns[path], path), inside)
		}
	}
	for _, folder := range access.Writable {
		args = append(args, "--bind", folder, folder)
	}
	if access.Copied != "" {
		room := fmt.Sprint(access.CopiedBytes + scratchMB<<20)
		args = append(args, "--ro-bind", access.Copied, original, "--size", room, "--tmpfs", access.Copied)
	}
	return args
}
