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
	players memo[draft]    // by name and source
	warning sync.Mutex
}

// draft is a Program before any adapter or sandbox is put around it.
type draft struct {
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
	drafts := make([]draft, len(players))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, p := range players {
		if p.Bot != "" {
			continue
		}
		group.Go(func() (err error) {
			job := func() (draft, error) { return b.prepareOne(groupCtx, p, players) }
			drafts[i], err = b.players.get(p.Name+p.Shell+p.Path, job)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	programs := make([]Program, len(players))
	for i, d := range drafts {
		err := b.interpret(ctx, &d, adapter, adapterDir)
		if err == nil {
			d.Command, err = b.confine(ctx, d)
		}
		if err != nil && !errors.As(err, &d.Fault) {
			return nil, err
		}
		programs[i] = d.Program
	}
	return programs, nil
}

func (b *Builder) prepareOne(ctx context.Context, p Player, everyone []Player) (d draft, err error) {
	if err := ctx.Err(); err != nil {
		return d, err
	}
	if p.Submission != nil {
		err = b.prepareSubmission(ctx, &d, p)
	} else {
		b.findModules(&d, p, everyone)
		err = b.prepareFileOrCommand(ctx, &d, p)
	}
	if errors.As(err, &d.Fault) {
		return d, nil
	}
	return d, err
}

func (b *Builder) warn(format string, args ...any) {
	b.warning.Lock()
	defer b.warning.Unlock()
	if b.Warn != nil {
		b.Warn(fmt.Sprintf(format, args...))
	}
}

func (b *Builder) checkOnce(key string, check func() error) error {
	_, err := b.checks.get(key, func() (struct{}, error) { return struct{}{}, check() })
	return err
}

// memo does each job once, however many goroutines ask for it.
type memo[T any] struct{ jobs sync.Map }

func (m *memo[T]) get(key string, job func() (T, error)) (T, error) {
	once, _ := m.jobs.LoadOrStore(key, sync.OnceValues(job))
	return once.(func() (T, error))()
}
