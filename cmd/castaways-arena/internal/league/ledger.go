package league

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
	"github.com/castaways/castaways/cmd/internal/console"
)

// ledger is what some journals add up to. It keeps three bytes a match.
type ledger struct {
	plan     Plan
	source   string    // the first journal, whose plan the others must share
	matches  []played  // by number; the first is unused
	troubles []Trouble // by player
	shards   int       // how many the league was last cut into
	repeats  int
}

type played struct {
	known  bool
	points [2]uint8 // by seat
}

// journalsIn lists the journals of a folder. A file stands for itself.
func journalsIn(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	names, err := fs.Glob(os.DirFS(path), "journal*.jsonl")
	for i, name := range names {
		names[i] = filepath.Join(path, name)
	}
	return names, err
}

// readLedger adds up the journals of some folders. Its plan is the zero one if
// they have none.
func readLedger(dirs ...string) (*ledger, error) {
	var paths []string
	for _, dir := range dirs {
		journals, err := journalsIn(dir)
		if err != nil {
			return nil, console.Usagef("%w", err)
		}
		paths = append(paths, journals...)
	}
	// Which of two results for one match counts must not hang on the order of arguments.
	slices.Sort(paths)

	l := &ledger{shards: 1}
	for _, path := range paths {
		onHeader := func(h header) error { return l.adopt(h, path) }
		if _, err := readJournal(path, onHeader, l.add); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *ledger) adopt(h header, path string) error {
	if l.source == "" {
		l.plan, l.source = h.Plan, path
		l.matches, l.troubles = make([]played, h.matches()+1), make([]Trouble, len(h.Players))
	}
	if difference := l.plan.difference(h.Plan); difference != "" {
		return console.Usagef("not the same league as %s: %s", l.source, difference)
	}
	l.shards = max(l.shards, h.Shard.N)
	return nil
}

func (l *ledger) has(match int) bool { return match < len(l.matches) && l.matches[match].known }

func (l *ledger) add(e entry) error {
	if e.Match < 1 || e.Match >= len(l.matches) || len(e.Players) != 2 {
		return fmt.Errorf("not one of the league's %d matches of two players", l.plan.matches())
	}
	players := l.plan.fixture(e.Match).players
	for seat, result := range e.Players {
		if name := l.plan.Players[players[seat]].Name; result.Name != name {
			return fmt.Errorf("seat %d of match %d belongs to %q, not to %q", seat+1, e.Match, name, result.Name)
		}
		if result.Points < referee.Unfinished || result.Points > referee.Win {
			return fmt.Errorf("a match gives %d to %d points, not %d", referee.Unfinished, referee.Win, result.Points)
		}
	}
	if l.has(e.Match) {
		l.repeats++
		return nil
	}
	l.matches[e.Match] = played{true, [2]uint8{uint8(e.Players[0].Points), uint8(e.Players[1].Points)}}
	for seat, result := range e.Players {
		if result.Verdict != verdict.OK {
			l.troubles[players[seat]].add(e, result)
		}
	}
	return nil
}

// Trouble is a player's forfeits, with the first as an example.
type Trouble struct {
	forfeits  int
	Match     int             `json:"match"`
	Verdict   verdict.Verdict `json:"verdict"`
	Reason    string          `json:"reason"`
	Recording string          `json:"recording,omitempty"` // below the folder of its journal
}

func (t *Trouble) add(e entry, result referee.Result) {
	if t.forfeits++; t.forfeits == 1 || e.Match < t.Match {
		*t = Trouble{t.forfeits, e.Match, result.Verdict, result.Reason, e.Recording}
	}
}
