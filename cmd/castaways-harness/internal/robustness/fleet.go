package robustness

import (
	"fmt"
	"iter"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
)

// mostSeedsNamed keeps the line of a fleet that fails throughout short.
const mostSeedsNamed = 8

// outcome is how one of many seas ended.
type outcome struct {
	events map[sim.EventKind]int
	length sim.Tick
	err    error
}

// sailAll sails the seas of some of a trial's seeds, on all cores.
func sailAll(t *check.Trial, first, seas int, sailOne func(seed uint64) (*logbook, error)) iter.Seq2[uint64, outcome] {
	return check.InOrder(t, first, seas, func(seed uint64) outcome {
		log, err := survive(patience, func() (*logbook, error) { return sailOne(seed) })
		if err != nil {
			return outcome{err: err}
		}
		return outcome{events: log.events, length: log.last.Tick}
	})
}

// fleet adds up the outcomes of many seas.
type fleet struct {
	seas, failed                   int
	pickUps, rams, crashes, wrecks int
	length                         sim.Tick
	long                           int // seas that lasted leastRoundSeconds

	firstProblem error
	failedSeeds  []string // the first few
}

func (f *fleet) add(seed uint64, o outcome) {
	f.seas++
	f.pickUps, f.rams = f.pickUps+o.events[sim.PickedUp], f.rams+o.events[sim.Rammed]
	f.crashes, f.wrecks = f.crashes+o.events[sim.Crashed], f.wrecks+o.events[sim.Wrecked]
	f.length += o.length
	if o.length >= sim.Ticks(leastRoundSeconds) {
		f.long++
	}
	if o.err == nil {
		return
	}
	if f.failed++; f.failed == 1 {
		f.firstProblem = o.err
	}
	if f.failed <= mostSeedsNamed {
		f.failedSeeds = append(f.failedSeeds, fmt.Sprint(seed))
	}
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// line passes if no sea failed.
func (f *fleet) line(subject, expected string) check.Line {
	line := check.Line{
		Verdict: check.VerdictOf(f.failed == 0), Subject: subject, Expected: expected,
		Measured: strings.Join([]string{
			counted(f.pickUps, "pick-up", "pick-ups"), counted(f.rams, "ram", "rams"),
			counted(f.crashes, "crash", "crashes"), counted(f.wrecks, "wreck", "wrecks"),
		}, ", "),
		Numbers: map[string]float64{
			"played": float64(f.seas), "failed": float64(f.failed), "seconds": f.length.Seconds(),
			"lasted_30s": float64(f.long),
		},
	}
	if f.failed > 0 {
		line.Measured = fmt.Sprintf("%d failed; with seed %s, %v", f.failed, f.failedSeeds[0], f.firstProblem)
	}
	if f.failed > 1 {
		line.Measured += "; next with " + strings.Join(f.failedSeeds[1:], ", ")
	}
	return line
}
