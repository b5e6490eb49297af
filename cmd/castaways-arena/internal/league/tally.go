package league

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/rating"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// tally is what some journals add up to under their newest plan. It keeps eight bytes a match.
type tally struct {
	history
	matches  []played  // by number; the first is unused
	forfeits []Forfeit // by player
	hasRun   []bool    // by player: it has ended a match without a forfeit
	repeats  int

	next    plan                          // the one to be played, if any
	onMatch func(journal string, e entry) // if set, hears of each match that counts
}

// played is all that the standings need of one match.
type played struct {
	known  bool
	points [2]uint8 // by seat
	course uint32   // 0 if it is not known
}

func (p played) outcome(seat int) rating.Outcome {
	return rating.OutcomeOf(p.points[seat], p.points[1-seat])
}

// read adds up the journals of some folders. The plan is the zero one if they have none.
func (t *tally) read(dirs ...string) error {
	paths, err := journalsIn(dirs)
	if err != nil {
		return err
	}
	if t.history, err = readHistory(paths, t.next); err != nil || t.source == "" {
		return err
	}
	t.matches, t.forfeits = make([]played, t.plan.matches()+1), make([]Forfeit, len(t.plan.Players))
	t.hasRun = make([]bool, len(t.plan.Players))
	for _, path := range paths {
		var then plan // under which the next matches were played
		var places []int
		onHeader := func(h header) error {
			then = t.migration.apply(h.plan)
			places = t.plan.placesOf(then)
			return nil
		}
		onEntry := func(e entry) error { return t.add(path, e, then, places) }
		if _, err := readJournal(path, onHeader, onEntry); err != nil {
			return err
		}
	}
	return nil
}

// readLeague is read for a league that must be there.
func (t *tally) readLeague(dirs []string) error {
	if err := t.read(dirs...); err != nil || t.source != "" {
		return err
	}
	return cli.Usagef("no league has a journal in %s; name the folder that was given to --out",
		strings.Join(dirs, ", "))
}

func (t *tally) has(match int) bool { return match < len(t.matches) && t.matches[match].known }

// add counts a match of an older plan, or of the newest, if its players are still the same.
func (t *tally) add(journal string, e entry, then plan, places []int) error {
	if err := then.check(e); err != nil {
		return err
	}
	f, renamed := then.fixture(e.Match), false
	for seat, before := range f.players {
		now := places[before]
		if now < 0 {
			return nil
		}
		f.players[seat] = now
		name := t.plan.Players[now].Name
		renamed = renamed || name != e.Players[seat].Name
		e.Players[seat].Name = name
	}
	e.Match = t.plan.number(f)
	if e.Match >= len(t.matches) {
		return nil // a shard has just been given more seeds
	}
	if t.has(e.Match) {
		if !renamed {
			t.repeats++
		}
		return nil
	}
	points := [2]uint8{uint8(e.Players[0].Points), uint8(e.Players[1].Points)}
	t.matches[e.Match] = played{true, points, then.courseOf(e)}
	for seat, result := range e.Players {
		if result.Verdict == verdict.OK {
			t.hasRun[f.players[seat]] = true
		} else {
			t.forfeits[f.players[seat]].add(e, result)
		}
	}
	if t.onMatch != nil {
		t.onMatch(journal, e)
	}
	return nil
}

// courseOf stands the result in for the course in an older league of the race, where the seed alone changes nothing.
func (p plan) courseOf(e entry) uint32 {
	if p.Edition == firstEdition && p.Game == "race" {
		return referee.Course(e.Players)
	}
	return e.Course
}

// check refuses an entry that the plan cannot have led to.
func (p plan) check(e entry) error {
	if e.Match < 1 || e.Match > p.matches() || len(e.Players) != 2 {
		return fmt.Errorf("not one of the league's %d matches of two players", p.matches())
	}
	players := p.fixture(e.Match).players
	for seat, result := range e.Players {
		if name := p.Players[players[seat]].Name; result.Name != name {
			return fmt.Errorf("seat %d of match %d belongs to %q, not to %q", seat+1, e.Match, name, result.Name)
		}
		if result.Points < referee.Unfinished || result.Points > referee.Win {
			return fmt.Errorf("a match gives %d to %d points, not %d", referee.Unfinished, referee.Win, result.Points)
		}
	}
	return nil
}

// Forfeit is the first of a player's forfeits.
type Forfeit struct {
	count   int             // of them all
	Match   int             `json:"match"`
	Verdict verdict.Verdict `json:"verdict"`
	Reason  string          `json:"reason"`
	Replay  string          `json:"recording,omitempty"` // below the folder of its journal
}

func (f *Forfeit) add(e entry, result referee.Result) {
	f.count++
	if f.count == 1 || e.Match < f.Match {
		*f = Forfeit{f.count, e.Match, result.Verdict, result.Reason, e.Replay}
	}
}
