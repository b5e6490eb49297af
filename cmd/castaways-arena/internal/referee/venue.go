package referee

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/process"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// Settings is what stays the same through a match or a whole league.
type Settings struct {
	Players []player.Player
	Seats   int // in each match
	Maps    []string
	Options map[string]string
	Limits  Limits
	Sandbox bool
	Warn    func(message string)
}

// Venue is a game with its maps loaded and its players ready to run. Any
// number of matches may be played in it at once.
type Venue struct {
	Settings
	Game game.Info

	dir     string // removed by Close
	sandbox *sandbox.Sandbox
	tried   []string    // the interpreters that were seen to work in it
	loaded  []loadedMap // by map
	entries [][]entry   // by map, then by player
}

// entry is an outside player's command, or why it has none.
type entry struct {
	command process.Command
	fault   *verdict.Fault
}

// Open does once what need not be done for each match. A player that cannot be
// made to run is no error: it forfeits.
func (r Referee) Open(ctx context.Context, settings Settings) (_ *Venue, err error) {
	v := &Venue{Settings: settings, Game: r.Info}
	if v.Sandbox {
		if v.sandbox, err = sandbox.New(ctx, v.Limits.MemoryMB); err != nil {
			return nil, err
		}
	}
	if v.dir, err = os.MkdirTemp("", "castaways-arena-"); err != nil {
		return nil, err
	}
	workshop := &player.Workshop{Dir: v.dir, MaxSourceBytes: int64(v.Limits.SourceKB) << 10}
	for _, name := range v.Maps {
		if err := v.addMap(ctx, r, name, workshop); err != nil {
			v.Close()
			return nil, err
		}
	}
	return v, nil
}

func (v *Venue) addMap(ctx context.Context, r Referee, name string, workshop *player.Workshop) error {
	dir, err := os.MkdirTemp(v.dir, "map")
	if err != nil {
		return err
	}
	loaded, err := r.load(ctx, game.Setup{Map: name, Seats: v.Seats, Options: v.Options, Dir: dir, Warn: v.Warn})
	if err != nil {
		return cli.Usagef("%w", err)
	}
	entries := make([]entry, len(v.Players))
	for i, p := range v.Players {
		if p.Bot != "" {
			continue
		}
		program, err := workshop.Prepare(ctx, p, loaded.adapter)
		if err == nil {
			entries[i].command, err = v.confine(ctx, program, dir)
		}
		if err != nil && !errors.As(err, &entries[i].fault) {
			return err
		}
	}
	v.loaded, v.entries = append(v.loaded, loaded), append(v.entries, entries)
	return nil
}

// confine puts a program in the sandbox, if there is one. Its interpreter is
// tried there first, so that no player is blamed for what the sandbox hides.
func (v *Venue) confine(ctx context.Context, program player.Program, adapterDir string) (process.Command, error) {
	if v.sandbox == nil {
		return program.Command, nil
	}
	if program.SideChannel {
		program.Needs = append(program.Needs, adapterDir)
	}
	if interpreter := program.Interpreter; interpreter.Name != "" && !slices.Contains(v.tried, interpreter.Name) {
		if err := v.sandbox.Try(ctx, interpreter.DryRun, program.Needs); err != nil {
			return process.Command{}, fmt.Errorf("%s does not work in the sandbox: %w\n"+
				"Install it below /usr or, if it ran out of memory, raise --memory-limit", interpreter.Name, err)
		}
		v.tried = append(v.tried, interpreter.Name)
	}
	return v.sandbox.Wrap(program.Command, program.Needs), nil
}

// Close removes the venue's temporary files, as far as it can.
func (v *Venue) Close() { _ = os.RemoveAll(v.dir) }
