package player

import (
	"context"
	"fmt"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
)

// dryRunLimit is far more than a sound runtime needs. Short of memory, some hang.
const dryRunLimit = 20 * time.Second

// confine puts a program in the sandbox, if there is one. Its runtime is tried
// there first, so that no player is blamed for what the sandbox denies.
func (b *Builder) confine(ctx context.Context, d draft) (process.Command, error) {
	if b.Sandbox == nil || d.Fault != nil || len(d.Command.Args) == 0 {
		return d.Command, nil
	}
	access := accessTo(d.tools, b.MemoryMB)
	for _, t := range d.tools {
		try := func() error { return b.tryInSandbox(ctx, t, access) }
		if err := b.checkOnce(fmt.Sprint(t.dryRun), try); err != nil {
			return process.Command{}, err
		}
	}
	access.Visible = append(access.Visible, d.visible...)
	access.Copied, access.CopiedBytes = d.home, diskUse(d.home)
	return b.Sandbox.Wrap(d.Command, access), nil
}

func (b *Builder) tryInSandbox(ctx context.Context, t tool, access sandbox.Access) error {
	if access.MemoryMB < t.leastMemoryMB {
		return fmt.Errorf("%s does not work in the sandbox with %d MB of memory: raise --memory-limit to %d or more",
			t.name, access.MemoryMB, t.leastMemoryMB)
	}
	if t.dryRun == nil {
		return nil
	}
	if _, err := process.Run(ctx, b.Sandbox.Wrap(process.Command{Args: t.dryRun}, access), dryRunLimit); err != nil {
		// As text, or the error would pass for a player's fault.
		return fmt.Errorf("%s does not work in the sandbox: %s\n"+
			"Install it below /usr or, if it ran out of memory, raise --memory-limit", t.name, err.Error())
	}
	return nil
}

func accessTo(tools []tool, memoryMB int) sandbox.Access {
	access := sandbox.Access{MemoryMB: memoryMB}
	for _, t := range tools {
		access.Visible = append(access.Visible, t.parts...)
		access.Path = append(access.Path, t.onPath...)
	}
	return access
}
