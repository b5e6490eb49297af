package player

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// dryRunLimit is far more than a sound runtime needs. Short of memory, some hang.
const dryRunLimit = 20 * time.Second

// Program is a player that is ready to run, or why it cannot.
type Program struct {
	Command  process.Command
	Fault    *verdict.Fault
	Language string // for people; "" if it is not known
	Kept     string // in a league, a file from which Player.Kept makes the same program
	Identity

	Entry   string   // the file of a folder or an archive that it starts from
	LeftOut []string // other players in there, and environments
	Starter bool     // it is a kit, untouched
}

// Builder makes programs out of players.
type Builder struct {
	Dir            string // for what it unpacks and compiles
	Results        string // a league's folder, which no player is given; may be ""
	Starters       Starters
	MaxSourceBytes int64
	BuildLimit     time.Duration
	Sandbox        *sandbox.Sandbox // may be nil
	MemoryMB       int              // for a player in the sandbox
	Warn           func(message string)

	toolbox *language.Toolbox
	checks  jobs.Memo[struct{}] // of tools and compilers
	players jobs.Memo[built]    // by name and source
	warning sync.Mutex
	cores   sync.RWMutex // written by a build that runs alone
}

// built is a Program before any adapter or sandbox is put around it.
type built struct {
	Program
	home  string // the folder that its submission was written to and built in
	entry string // its path in there
	tools []language.Tool

	visible []string // what a shell command names, and gets no copy of
}

// Prepare returns each player's program on one map; the adapter may be nil. Only
// the first call builds anything. A player that cannot play has a Fault. An error,
// such as a missing interpreter, means that the machine cannot run it.
func (b *Builder) Prepare(
	ctx context.Context, players []Player, adapter game.Adapter, adapterDir string,
) ([]Program, error) {
	if b.toolbox == nil {
		b.toolbox = &language.Toolbox{Sandboxed: b.Sandbox != nil}
	}
	all, everyone := make([]built, len(players)), placesOf(players...)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range players {
		if p.Bot != "" {
			continue
		}
		group.Go(func() (err error) {
			job := func() (built, error) { return b.prepare(groupCtx, p, everyone) }
			all[i], err = b.players.Get(p.Name+p.Shell+p.Path, job)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	programs := make([]Program, len(players))
	for i, d := range all {
		if d.Fault == nil && players[i].Bot == "" {
			if err := d.adapt(adapter, adapterDir); err != nil {
				return nil, err
			}
			if err := b.confine(ctx, &d); err != nil {
				return nil, err
			}
		}
		d.Starter = b.Starters[d.Contents]
		programs[i] = d.Program
	}
	return programs, nil
}

// prepare reads a player's submission and builds it. everyone is where all the players lie.
func (b *Builder) prepare(ctx context.Context, p Player, everyone []string) (built, error) {
	if err := ctx.Err(); err != nil {
		return built{}, err
	}
	if p.Shell != "" {
		return b.prepareCommand(ctx, p, everyone)
	}
	var d built
	src, identity, copied, err := b.readAndKeep(p, everyone)
	if err == nil {
		d, err = b.build(ctx, src)
	}
	d.Identity, d.Kept, d.LeftOut = identity, copied, src.leftOut
	if !src.lone {
		d.Entry = src.entry
	}
	if errors.As(err, &d.Fault) {
		return d, nil
	}
	return d, err
}

// adapt starts the entry through the game's adapter, if that knows its kind.
func (d *built) adapt(adapter game.Adapter, dir string) error {
	if adapter == nil || d.entry == "" {
		return nil
	}
	adapted, err := adapter.Adapt(d.entry)
	if adapted == nil {
		return err
	}
	d.runAdapted(*adapted, dir)
	return nil
}

// Confine returns the command that runs a map's own code, which needs only the files in dir.
func (b *Builder) Confine(ctx context.Context, adapted game.Adapted, dir string) (process.Command, error) {
	d := built{Program: Program{Command: process.Command{Cause: language.Cause}}}
	d.runAdapted(adapted, dir)
	err := b.confine(ctx, &d)
	return d.Command, err
}

func (d *built) runAdapted(adapted game.Adapted, dir string) {
	interpreter := language.ToolAt(adapted.DryRun[0])
	interpreter.Parts, interpreter.DryRun = append(interpreter.Parts, dir), adapted.DryRun
	d.Command.Args, d.Command.SideChannel = adapted.Command, true
	d.tools = []language.Tool{interpreter}
}

// confine gives each run of a program a copy of its files, in the sandbox if there is one. Its tools
// are tried there first, so that no player is blamed for what the sandbox denies.
func (b *Builder) confine(ctx context.Context, d *built) error {
	if b.Sandbox == nil {
		d.Command.Copied = d.home
		return nil
	}
	access := accessTo(d.tools, b.MemoryMB)
	for _, t := range d.tools {
		try := func() error { return b.tryInSandbox(ctx, t, access) }
		if err := b.once(fmt.Sprint(t.DryRun), try); err != nil {
			return err
		}
	}
	access.Visible = slices.Concat(access.Visible, d.visible)
	access.Copied, access.CopiedBytes = d.home, diskUse(d.home)
	d.Command = b.Sandbox.Wrap(d.Command, access)
	return nil
}

func (b *Builder) tryInSandbox(ctx context.Context, t language.Tool, access sandbox.Access) error {
	if access.MemoryMB < t.LeastMemoryMB {
		return fmt.Errorf("%s does not work in the sandbox with %d MB of memory: raise --memory-limit to %d or more",
			t.Name, access.MemoryMB, t.LeastMemoryMB)
	}
	if t.DryRun == nil {
		return nil
	}
	command := b.Sandbox.Wrap(process.Command{Args: t.DryRun, Cause: language.Cause}, access)
	if _, err := process.Run(ctx, command, dryRunLimit); err != nil {
		return fmt.Errorf("%s does not work in the sandbox: %w\n"+
			"Install it below /usr or, if it ran out of memory, raise --memory-limit. "+
			"For players that you trust, there is --no-sandbox", t.Name, err)
	}
	return nil
}

func accessTo(tools []language.Tool, memoryMB int) sandbox.Access {
	access := sandbox.Access{MemoryMB: memoryMB}
	for _, t := range tools {
		access.Visible = append(access.Visible, t.Parts...)
		access.Path = append(access.Path, t.OnPath...)
		access.Env = append(access.Env, t.Env...)
	}
	return access
}

func (b *Builder) warn(format string, args ...any) {
	b.warning.Lock()
	defer b.warning.Unlock()
	if b.Warn != nil {
		b.Warn(fmt.Sprintf(format, args...))
	}
}

func (b *Builder) once(key string, check func() error) error {
	_, err := b.checks.Get(key, func() (struct{}, error) { return struct{}{}, check() })
	return err
}
