package referee

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
)

// Settings is what stays the same through a match or a whole league.
type Settings struct {
	Players []player.Player
	Seats   int // in each match
	Maps    []string
	Options map[string]string
	Limits  Limits
	Sandbox bool   // all code but the built-in runs in it
	Results string // a league's folder, which no player is given
	Warn    func(message string)

	// Recorded, if set, is the match whose map is loaded, whatever Maps names.
	Recorded *film.Header
}

// RunsCode reports whether any player or map is a program from outside the arena.
func (s Settings) RunsCode() bool {
	return slices.ContainsFunc(s.Players, func(p player.Player) bool { return p.Bot == "" }) ||
		slices.ContainsFunc(s.Maps, func(name string) bool { return language.Of(name) != nil })
}

// Contest is a game with its maps loaded and its players ready to run. Any
// number of matches may be played in it at once.
type Contest struct {
	Settings
	Game game.Info

	dir      string             // removed by Close
	loaded   []loadedMap        // by map
	programs [][]player.Program // by map, then by player
}

// Open does once what need not be done for each match. A player that cannot be
// made to run is no error: it forfeits.
func (r Referee) Open(ctx context.Context, settings Settings) (_ *Contest, err error) {
	c := &Contest{Settings: settings, Game: r.Info}
	builder := &player.Builder{
		MaxSourceBytes: int64(c.Limits.SourceKB) << 10, BuildLimit: c.Limits.Build,
		MemoryMB: c.Limits.MemoryMB, Results: c.Results, Starters: player.StartersOf(r.Kits), Warn: c.Warn,
	}
	if c.Sandbox && c.RunsCode() {
		if builder.Sandbox, err = sandbox.New(ctx); err != nil {
			return nil, err
		}
	}
	// Players run in other folders, so the path must not be relative.
	temporary, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	if c.dir, err = os.MkdirTemp(temporary, "castaways-arena-"); err != nil {
		return nil, err
	}
	builder.Dir = c.dir
	for _, name := range c.Maps {
		if err := c.addMap(ctx, r, name, builder); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

func (c *Contest) addMap(ctx context.Context, r Referee, name string, builder *player.Builder) error {
	dir, err := os.MkdirTemp(c.dir, "map")
	if err != nil {
		return err
	}
	setup := game.Setup{Map: name, Seats: c.Seats, Options: c.Options, Recorded: c.Recorded, Dir: dir, Warn: c.Warn}
	setup.Confine = func(code game.Adapted) (process.Command, error) { return builder.Confine(ctx, code, dir) }
	loaded, err := r.load(ctx, setup)
	if err != nil {
		return cli.Usagef("%w", err)
	}
	var adapter game.Adapter
	if r.NewAdapter != nil {
		adapter = r.NewAdapter(dir)
	}
	programs, err := builder.Prepare(ctx, c.Players, adapter, dir)
	c.loaded, c.programs = append(c.loaded, loaded), append(c.programs, programs)
	return err
}

// Programs returns what became of each of the Players.
func (c *Contest) Programs() []player.Program { return c.programs[0] }

// Close removes the contest's temporary files, as far as it can.
func (c *Contest) Close() { _ = os.RemoveAll(c.dir) }
