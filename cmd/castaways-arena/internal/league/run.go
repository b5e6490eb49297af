package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/render/grid"
)

// matchesFolder holds recordings and players' logs, beside the journals.
const matchesFolder = "matches"

// League is a championship to be run, or part of one.
type League struct {
	Contest   *referee.Contest
	Dir       string
	FirstSeed uint64
	Seeds     int
	Shard     Shard
	Jobs      int  // matches at once
	NoRecord  bool // keep only the journal
	Notes     io.Writer
}

// run is a League under way.
type run struct {
	League
	plan     Plan
	entrants []int // where the contest has each of the plan's players
	journal  *journal
}

// Run plays the shard's matches that no journal in Dir has yet.
func (l League) Run(ctx context.Context) (err error) {
	r := run{League: l}
	if r.plan, err = newPlan(l.Contest, l.FirstSeed, l.Seeds); err != nil {
		return console.Usagef("%w", err)
	}
	for _, entrant := range r.plan.Players {
		r.entrants = append(r.entrants, slices.IndexFunc(l.Contest.Players, func(p player.Player) bool { return p.Name == entrant.Name }))
	}
	if r.journal, err = openJournal(ctx, l.Dir, l.Shard); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.journal.close()) }()

	past, err := r.resume()
	if err != nil {
		return err
	}
	return r.playMissing(ctx, past)
}

// resume returns what has been played, provided that it was this very league.
func (r run) resume() (*ledger, error) {
	past, err := readLedger(r.Dir)
	if err != nil {
		return nil, err
	}
	if difference := past.plan.difference(r.plan); past.source != "" && difference != "" {
		return nil, console.Usagef("%s holds a different league: %s. Undo that to resume it, or choose another --out", r.Dir, difference)
	}
	if r.journal.empty {
		err = r.journal.append(header{journalFormat, journalVersion, r.Shard, r.plan})
	}
	return past, err
}

func (r run) playMissing(ctx context.Context, past *ledger) error {
	missing := func(yield func(int) bool) {
		for match := 1; match <= r.plan.matches(); match++ {
			if r.Shard.has(match) && !past.has(match) && !yield(match) {
				return
			}
		}
	}
	due := 0
	for range missing {
		due++
	}
	fmt.Fprintf(r.Notes, "%d of the league's %d matches to play\n", due, r.plan.matches())
	if due == 0 {
		return nil
	}
	if err := r.screen(ctx); err != nil {
		return err
	}

	progress := console.NewProgress(r.Notes, "matches", due)
	defer progress.Close()
	return inParallel(ctx, r.Jobs, missing, func(ctx context.Context, match int) error {
		defer progress.Add(1)
		return r.play(ctx, match)
	})
}

// screen names at once the players that do not even start.
func (r run) screen(ctx context.Context) error {
	progress := console.NewProgress(r.Notes, "checking players", len(r.entrants))
	faults := make([]*verdict.Fault, len(r.entrants))
	err := inParallel(ctx, r.Jobs, slices.Values(r.entrants), func(ctx context.Context, i int) (err error) {
		defer progress.Add(1)
		faults[i], err = r.Contest.TryStart(ctx, i)
		return err
	})
	progress.Close()
	for i, fault := range faults {
		if fault != nil && err == nil {
			fmt.Fprintln(r.Notes, grid.Printable(fmt.Sprintf("%s does not start, and will forfeit every match: %v", r.Contest.Players[i].Name, fault)))
		}
	}
	return err
}

// play runs a match. Its files come before its line, so every match in the
// journal can be watched.
func (r run) play(ctx context.Context, match int) (err error) {
	f := r.plan.fixture(match)
	e := entry{Match: match, Map: r.plan.Maps[f.mapAt].Name, Seed: f.seed}
	fixture := referee.Fixture{Map: f.mapAt, Seed: f.seed, Players: []int{r.entrants[f.players[0]], r.entrants[f.players[1]]}}
	stem := r.fileStem(match, f)
	if !r.NoRecord {
		e.Recording = stem + ".replay"
		fixture.Record = filepath.Join(r.Dir, e.Recording)
		if err := os.MkdirAll(filepath.Dir(fixture.Record), 0o777); err != nil {
			return err
		}
	}
	if e.Players, err = r.Contest.Play(ctx, fixture); err != nil {
		return fmt.Errorf("match %d: %w", match, err)
	}
	for seat, result := range e.Players {
		if result.Log == "" || r.NoRecord {
			continue
		}
		if err := os.WriteFile(filepath.Join(r.Dir, fmt.Sprintf("%s.%d.log", stem, seat+1)), []byte(result.Log), 0o666); err != nil {
			return err
		}
	}
	return r.journal.append(e)
}

// fileStem names a match's files, so that they sort by number and can be found by player.
func (r run) fileStem(match int, f fixture) string {
	first, second := r.plan.Players[f.players[0]].Name, r.plan.Players[f.players[1]].Name
	digits := len(strconv.Itoa(r.plan.matches()))
	return fmt.Sprintf("%s/%0*d-%s-vs-%s", matchesFolder, digits, match, inFileName(first), inFileName(second))
}

// inFileName spells a player's name so that any file system takes two of them.
func inFileName(name string) string {
	const maxBytes = 100
	name = strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) {
			return c
		}
		return '_'
	}, name)
	return strings.ToValidUTF8(name[:min(len(name), maxBytes)], "")
}

// inParallel works on jobs items at a time, until one fails.
func inParallel(ctx context.Context, jobs int, items iter.Seq[int], work func(context.Context, int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i := range items {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error { return work(groupCtx, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
