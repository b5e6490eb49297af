package league

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/render/grid"
)

// League is a championship to be run, or part of one.
type League struct {
	Contest   *referee.Contest
	Dir       string
	FirstSeed uint64
	Seeds     int
	Shard     jobs.Shard
	Jobs      int      // matches at once
	NoRecord  bool     // keep only the journal
	Update    bool     // admit other players and more seeds than the journals have
	Drop      []string // names or ids of players that leave
	Notes     io.Writer
}

// run is a League under way.
type run struct {
	League
	plan       plan
	update     int   // the plan's number
	entrants   []int // where the contest has each of the plan's players
	journal    *journal
	timekeeper *referee.Timekeeper
	lostFiles  atomic.Int64
	noting     sync.Mutex
}

// Run plays the shard's matches that no journal in Dir has yet.
func (l League) Run(ctx context.Context) (err error) {
	r := &run{League: l, timekeeper: referee.NewTimekeeper(l.Contest)}
	if r.plan, err = newPlan(l.Contest, l.FirstSeed, l.Seeds); err != nil {
		return cli.Usagef("%w", err)
	}
	for _, entrant := range r.plan.Players {
		named := func(p player.Player) bool { return p.Name == entrant.Name }
		r.entrants = append(r.entrants, slices.IndexFunc(l.Contest.Players, named))
	}
	if r.journal, err = openJournal(ctx, l.Dir, l.Shard); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.journal.close()) }()

	past, err := r.resume(ctx)
	if err != nil {
		return err
	}
	return r.playMissing(ctx, past)
}

func (r *run) note(format string, args ...any) {
	r.noting.Lock()
	defer r.noting.Unlock()
	fmt.Fprintln(r.Notes, grid.Printable(fmt.Sprintf(format, args...)))
}

// resume returns what has been played of this league, and sees that the journal has its plan.
func (r *run) resume(ctx context.Context) (*tally, error) {
	past := &tally{next: r.plan}
	if err := past.read(r.Dir); err != nil {
		return nil, err
	}
	r.update = past.update
	if past.plan.Edition == firstEdition {
		r.plan.Edition = firstEdition
		r.note("this league keeps the scoring that it began with, in which staying to the end is finishing")
	}
	if difference := past.plan.difference(r.plan); past.source != "" && difference != "" {
		if err := r.admit(past.history, difference); err != nil {
			return nil, err
		}
		r.update++
	}
	if past.migrating {
		if err := r.checkMigration(ctx, past); err != nil {
			return nil, err
		}
	}
	if err := r.keepPlayers(); err != nil {
		return nil, err
	}
	if r.journal.hasPlan && r.journal.update == r.update && !past.migrating {
		return past, nil
	}
	h := header{Format: journalFormat, Version: newestVersion, Shard: r.Shard, Update: r.update, plan: r.plan}
	if r.plan.hasStudents() {
		h.Secret = cmp.Or(past.secret(), rand.Text())
	}
	if err := r.journal.append(h); err != nil {
		return nil, err
	}
	past = &tally{}
	return past, past.read(r.Dir)
}

// admit returns an error unless the league may change from its older plans.
func (r *run) admit(past history, difference string) error {
	const undo = "undo that to resume it, or choose another --out"
	forbidden := ""
	for _, older := range slices.Backward(past.plans) {
		forbidden = cmp.Or(forbidden, past.migration.apply(older.plan).forbiddenChanges(r.plan))
	}
	switch {
	case forbidden != "" && r.Update:
		return cli.Usagef("%s holds a different league: %s. "+
			"--update admits only other players and more seeds, so %s", r.Dir, forbidden, undo)
	case forbidden != "":
		return cli.Usagef("%s holds a different league: %s. Undo that to resume it, or choose another --out",
			r.Dir, difference)
	case !r.Update:
		return cli.Usagef("%s holds a different league: %s. Add --update to play only what is missing; or %s",
			r.Dir, difference, undo)
	}
	r.note("updating the league: %s", difference)
	return nil
}

func (r *run) playMissing(ctx context.Context, past *tally) error {
	missing := func(yield func(int) bool) {
		for match := 1; match <= r.plan.matches(); match++ {
			if shardOf(match, r.Shard.N) == r.Shard && !past.has(match) && !yield(match) {
				return
			}
		}
	}
	due := 0
	for range missing {
		due++
	}
	r.note("%d of the league's %d matches to play", due, r.plan.matches())
	if due == 0 {
		return nil
	}
	if err := r.tryStarts(ctx); err != nil {
		return err
	}

	progress := cli.NewProgress(r.Notes, "matches", due)
	group, playing := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	for match := range missing {
		if playing.Err() != nil {
			break
		}
		group.Go(func() error {
			defer progress.Add(1)
			return r.play(playing, match)
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	progress.Close()
	if lost := r.lostFiles.Load(); lost > mostFileWarnings {
		r.note("warning: %d replays or logs in all are not whole", lost)
	}
	return err
}

// startFaults starts each of the plan's players. The fault is nil for one that answers.
func (r *run) startFaults(ctx context.Context) ([]*verdict.Fault, error) {
	progress := cli.NewProgress(r.Notes, "checking players", len(r.entrants))
	defer progress.Close()
	return jobs.Collect(r.Jobs, len(r.entrants), func(i int) (*verdict.Fault, error) {
		defer progress.Add(1)
		return r.timekeeper.TryStart(ctx, r.entrants[i])
	})
}

// tryStarts names at once the players that do not even start.
func (r *run) tryStarts(ctx context.Context) error {
	faults, err := r.startFaults(ctx)
	if err != nil {
		return err
	}
	logs := startLogs{}
	for i, fault := range faults {
		if fault == nil {
			continue
		}
		name := r.plan.Players[i].Name
		r.note("%s does not start, and will forfeit every match: %v", name, fault)
		if log := logs.name(name); r.keepLog(log, fault.Log) {
			r.note("  its log is %s", filepath.Join(r.Dir, log))
		}
	}
	return nil
}

// play runs a match. Its files come before its line, so every match in the
// journal can be watched.
func (r *run) play(ctx context.Context, match int) (err error) {
	f := r.plan.fixture(match)
	e := entry{Match: match, Map: r.plan.Maps[f.mapAt].Name, Seed: f.seed}
	fixture := referee.Fixture{
		Map: f.mapAt, Seed: f.seed, Players: []int{r.entrants[f.players[0]], r.entrants[f.players[1]]},
		IdleFinishes:  r.plan.Edition == firstEdition,
		OnRecordError: func(err error) { r.lostFile(fmt.Errorf("match %d: %w", match, err)) },
	}
	if !r.NoRecord {
		e.Replay = r.replayName(match, f)
		fixture.Record = filepath.Join(r.Dir, e.Replay)
		_ = os.MkdirAll(filepath.Dir(fixture.Record), 0o777) // the recorder will say that it is missing
	}
	if e.Players, err = r.timekeeper.Play(ctx, fixture); err != nil {
		return fmt.Errorf("match %d: %w", match, err)
	}
	e.Course = referee.Course(e.Players)
	for seat, result := range e.Players {
		r.keepLog(logName(e.Replay, seat), result.Log)
	}
	if _, err := os.Stat(fixture.Record); err != nil {
		e.Replay = ""
	}
	return r.journal.append(e)
}
