package robustness

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
)

// mostSeedsNamed keeps the line of a tally that fails throughout short.
const mostSeedsNamed = 8

// outcome is how one of many seas ended. It is much smaller than the findings, as many may be waiting.
type outcome struct {
	seed   uint64
	events map[sim.EventKind]int
	length sim.Tick
}

// playMany plays the seas of some of a trial's seeds, on all cores.
func playMany(t *check.Trial, first, seas int, playOne func(seed uint64) (*findings, error)) iter.Seq2[outcome, error] {
	return check.InOrder(t, first, seas, func(seed uint64) (outcome, error) {
		found, err := guard(timeLimit, func() (*findings, error) { return playOne(seed) })
		if err != nil {
			return outcome{seed: seed}, err
		}
		return outcome{seed, found.events, found.last.Tick}, nil
	})
}

// tally adds up the outcomes of many seas.
type tally struct {
	seas, failed                   int
	pickUps, rams, crashes, wrecks int
	length                         sim.Tick
	long                           int // seas that lasted leastRoundSeconds

	firstProblem error
	failedSeeds  []string // the first few
}

func (t *tally) add(o outcome, problem error) {
	t.seas++
	t.pickUps += o.events[sim.PickedUp]
	t.rams += o.events[sim.Rammed]
	t.crashes += o.events[sim.Crashed]
	t.wrecks += o.events[sim.Wrecked]
	t.length += o.length
	if o.length >= sim.Ticks(leastRoundSeconds) {
		t.long++
	}
	if problem == nil {
		return
	}
	t.failed++
	t.firstProblem = cmp.Or(t.firstProblem, problem)
	if t.failed <= mostSeedsNamed {
		t.failedSeeds = append(t.failedSeeds, fmt.Sprint(o.seed))
	}
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// line passes if no sea failed.
func (t *tally) line(subject, expected string) check.Line {
	line := check.Line{
		Verdict: check.VerdictOf(t.failed == 0), Subject: subject, Expected: expected,
		Measured: strings.Join([]string{
			counted(t.pickUps, "pick-up", "pick-ups"), counted(t.rams, "ram", "rams"),
			counted(t.crashes, "crash", "crashes"), counted(t.wrecks, "wreck", "wrecks"),
		}, ", "),
		Numbers: map[string]float64{
			"played": float64(t.seas), "failed": float64(t.failed), "seconds": t.length.Seconds(),
			"lasted_30s": float64(t.long),
		},
	}
	if t.failed > 0 {
		line.Measured = fmt.Sprintf("%d failed; with seed %s, %v", t.failed, t.failedSeeds[0], t.firstProblem)
	}
	if t.failed > 1 {
		line.Measured += "; next with " + strings.Join(t.failedSeeds[1:], ", ")
	}
	return line
}
