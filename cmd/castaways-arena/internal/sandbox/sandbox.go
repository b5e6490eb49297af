// Package sandbox confines a player with bubblewrap: no network, no sight of
// the user's files or of other processes, and a cap on memory.
package sandbox

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
)

const (
	scratch      = "/scratch" // a player's working folder and home
	scratchBytes = 64 << 20   // in each folder that a player can write to
	maxTasks     = 512        // processes and threads

	// installed is all that a player sees of the machine.
	installed = `/bin /lib /lib32 /lib64
		/usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
		/usr/local/bin /usr/local/lib /usr/local/share
		/etc/alternatives /etc/ld.so.cache`
)

// Sandbox wraps commands.
type Sandbox struct {
	bwrap    string
	memoryMB int
}

// New returns a sandbox that has been seen to work on this machine, so that
// its failure is never taken for a player's.
func New(ctx context.Context, memoryMB int) (*Sandbox, error) {
	bwrap, err := game.Interpreter("bwrap", "bubblewrap")
	if err != nil {
		return nil, fmt.Errorf("--sandbox needs Linux and bubblewrap: %w", err)
	}
	s := &Sandbox{bwrap, memoryMB}
	if err := s.Try(ctx, []string{"true"}, nil); err != nil {
		return nil, fmt.Errorf("--sandbox does not work here: %w\nIt needs bubblewrap 0.8 or later, prlimit, and leave to create user namespaces", err)
	}
	return s, nil
}

// Try runs a trusted command as Wrap would have it, and says what it printed if it fails.
func (s *Sandbox) Try(ctx context.Context, args, visible []string) error {
	wrapped := s.Wrap(process.Command{Args: args}, visible)
	cmd := exec.CommandContext(ctx, wrapped.Args[0], wrapped.Args[1:]...)
	cmd.Env = wrapped.Env
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %.200s", err, strings.TrimSpace(string(output)))
	}
	return nil
}

// Wrap returns a command that runs the given one in the sandbox. It may read
// the visible files and folders, by the very paths given, relative ones too.
func (s *Sandbox) Wrap(command process.Command, visible []string) process.Command {
	args := []string{
		s.bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
		"--die-with-parent", "--proc", "/proc", "--dev", "/dev",
	}
	for _, folder := range []string{scratch, "/tmp", "/dev/shm"} {
		args = append(args, "--size", strconv.Itoa(scratchBytes), "--tmpfs", folder)
	}
	system := strings.Fields(installed)
	visible = slices.DeleteFunc(slices.Clone(visible), func(path string) bool {
		return slices.ContainsFunc(system, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
	})
	for _, path := range append(system, visible...) {
		inside := path
		if !filepath.IsAbs(path) {
			inside = filepath.Join(scratch, path)
		}
		args = append(args, "--ro-bind-try", path, inside)
	}
	args = append(args, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", scratch, "--",
		// The cap is on data rather than address space, of which Go and Java
		// reserve far more than they use.
		"prlimit", fmt.Sprintf("--data=%d", int64(s.memoryMB)<<20), fmt.Sprintf("--nproc=%d", maxTasks), "--core=0", "--")

	command.Args = append(args, command.Args...)
	// Bubblewrap itself gets no more than this, as the player can inspect it.
	command.Env = []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + scratch, "LANG=C.UTF-8"}
	return command
}
