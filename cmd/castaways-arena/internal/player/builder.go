package player

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// dryRunLimit is far more than a sound runtime needs. Short of memory, some hang.
const dryRunLimit = 20 * time.Second

// Program is a player that is ready to run, or why it cannot.
type Program struct {
	Command  process.Command
	Fault    *verdict.Fault
	Language string // for people; "" if it is not known
	Identity
}

// Builder makes programs out of players.
type Builder struct {
	Dir            string // for what it unpacks and compiles
	MaxSourceBytes int64
	BuildLimit     time.Duration
	Sandbox        *sandbox.Sandbox // may be nil
	MemoryMB       int              // for a player in the sandbox
	Warn           func(message string)

	tools   memo[tool]     // by name
	checks  memo[struct{}] // of tools and compilers
	players memo[launch]   // by name and source
	warning sync.Mutex
}

// launch is how to run a player, before any sandbox or adapter.
type launch struct {
	Program
	home    string   // the folder that it was unpacked and built in, if any
	visible []string // the other files and folders that a sandbox must show it
	tools   []tool
	source  string // a Prolog or Lisp file, which a game may have an adapter for
}

// Prepare returns each player's program on one map; the adapter may be nil. Only
// the first call builds anything. A player that cannot play has a Fault. An error,
// such as a missing interpreter, means that the machine cannot run it.
func (b *Builder) Prepare(
	ctx context.Context, players []Player, adapter game.Adapter, adapterDir string,
) ([]Program, error) {
	launches := make([]launch, len(players))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range players {
		if p.Bot != "" {
			continue
		}
		group.Go(func() (err error) {
			job := func() (launch, error) { return b.launch(groupCtx, p, players) }
			launches[i], err = b.players.get(p.Name+p.Shell+p.Path, job)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	programs := make([]Program, len(players))
	for i, l := range launches {
		err := b.interpret(ctx, &l, adapter, adapterDir)
		if err == nil {
			l.Command, err = b.confine(ctx, l)
		}
		if err != nil && !errors.As(err, &l.Fault) {
			return nil, err
		}
		programs[i] = l.Program
	}
	return programs, nil
}

func (b *Builder) launch(ctx context.Context, p Player, everyone []Player) (l launch, err error) {
	if err := ctx.Err(); err != nil {
		return l, err
	}
	if p.Submission != nil {
		err = b.launchSubmission(ctx, &l, p)
	} else {
		b.findModules(&l, p, everyone)
		err = b.launchFileOrCommand(ctx, &l, p)
	}
	if errors.As(err, &l.Fault) {
		return l, nil
	}
	return l, err
}

func (b *Builder) warn(format string, args ...any) {
	b.warning.Lock()
	defer b.warning.Unlock()
	if b.Warn != nil {
		b.Warn(fmt.Sprintf(format, args...))
	}
}

// confine puts a program in the sandbox, if there is one. Its runtime is tried
// there first, so that no player is blamed for what the sandbox denies.
func (b *Builder) confine(ctx context.Context, l launch) (process.Command, error) {
	if b.Sandbox == nil || l.Fault != nil || len(l.Command.Args) == 0 {
		return l.Command, nil
	}
	access := accessTo(l.tools, b.MemoryMB)
	for _, t := range l.tools {
		if err := b.checkOnce(fmt.Sprint(t.dryRun), func() error { return b.try(ctx, t, access) }); err != nil {
			return process.Command{}, err
		}
	}
	access.Visible = append(access.Visible, l.visible...)
	access.Copied, access.CopiedBytes = l.home, diskUse(l.home)
	return b.Sandbox.Wrap(l.Command, access), nil
}

func (b *Builder) checkOnce(key string, check func() error) error {
	_, err := b.checks.get(key, func() (struct{}, error) { return struct{}{}, check() })
	return err
}

func (b *Builder) try(ctx context.Context, t tool, access sandbox.Access) error {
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

// memo does each job once, however many goroutines ask for it.
type memo[T any] struct{ jobs sync.Map }

func (m *memo[T]) get(key string, job func() (T, error)) (T, error) {
	once, _ := m.jobs.LoadOrStore(key, sync.OnceValues(job))
	return once.(func() (T, error))()
}
