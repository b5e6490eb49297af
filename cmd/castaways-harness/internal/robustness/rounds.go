package robustness

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// Most rounds are short, as new seas find more faults than long ones.
const (
	leastRoundSeconds = 30
	mostRoundSeconds  = 300
	wholeRoundOneIn   = 12 // of rounds that keep their real length
)

// Kind is a kind of round: a mode, or a chart.
type Kind struct {
	name, group string // neighbours of one group share a line of the report
	setup       func(boats int) sim.Setup
	randomRules bool
}

// ModeKinds returns a mode with its usual rules, and with random ones.
func ModeKinds(mode sim.Mode) []Kind {
	setup := func(boats int) sim.Setup { return sim.Setup{Rules: sim.DefaultRules(), Mode: mode, Boats: boats} }
	return []Kind{
		{name: string(mode), group: string(mode), setup: setup},
		{name: string(mode) + " with random rules", group: string(mode), setup: setup, randomRules: true},
	}
}

// ChartKind returns a chart's round, with other seeds than its own.
func ChartKind(name string, setup func(boats int) sim.Setup) Kind {
	return Kind{name: name, group: name, setup: setup}
}

// allKinds returns every mode and every chart of the voyage.
func allKinds() (kinds []Kind) {
	for _, mode := range sim.Modes() {
		kinds = append(kinds, ModeKinds(mode)...)
	}
	charts := chart.All()
	for _, c := range charts {
		kinds = append(kinds, Kind{name: c.Name, group: fmt.Sprint(len(charts), " charts"), setup: c.Setup})
	}
	return kinds
}

// checkRounds takes the kinds and the numbers of boats in turn, by seed, so a seed alone repeats a round.
func checkRounds(t *check.Trial, first, rounds int, kinds []Kind) {
	kindOf := func(seed uint64) Kind { return kinds[seed%uint64(len(kinds))] }
	playOne := func(seed uint64) (*findings, error) {
		kind, boats := kindOf(seed), 1+int(seed/uint64(len(kinds))%sim.MaxBoats)
		found, err := kind.play(seed, boats)
		if err != nil {
			return nil, fmt.Errorf("%s for %d: %w", kind.name, boats, err)
		}
		return found, nil
	}

	var groups []string
	for _, kind := range kinds {
		groups = append(groups, kind.group)
	}
	groups = slices.Compact(groups)
	var all tally
	byGroup := make([]tally, len(groups))
	for o, problem := range playMany(t, first, rounds, playOne) {
		all.add(o, problem)
		byGroup[slices.Index(groups, kindOf(o.seed).group)].add(o, problem)
	}

	for i, group := range byGroup {
		if group.seas > 0 {
			t.Lines = append(t.Lines, group.line(groups[i], counted(group.seas, "survives", "survive")))
		}
	}
	total := all.line("in all", counted(rounds, "round survives", "rounds survive"))
	if all.failed > 0 {
		t.Flags, total.Measured = "--rounds 1 --seed "+all.failedSeeds[0], fmt.Sprint(all.failed, " failed")
	} else {
		total.Measured = fmt.Sprintf("%v of play; %d lasted at least %d s",
			time.Duration(all.length.Seconds())*time.Second, all.long, leastRoundSeconds)
	}
	t.Lines = append(t.Lines, total)
}

// play seats rivals of any level, bots with bad habits and random keys.
func (k Kind) play(seed uint64, boats int) (*findings, error) {
	chance := rand.New(rand.NewSource(seed))
	setup := k.setup(boats)
	setup.Seed = seed
	setup.HeadStarts[chance.Intn(boats)] = oneOf(chance, 0, 0, 0, 100)
	seconds := leastRoundSeconds + float64(chance.Intn(5))
	if chance.Intn(wholeRoundOneIn) == 0 {
		seconds = min(max(setup.Rules.RoundSeconds(setup.Mode), seconds), mostRoundSeconds)
	}

	r, err := k.start(chance, setup, seconds)
	if err != nil {
		return nil, err
	}
	for player := range sim.Player(boats) {
		rival, badHabit := oneOf(chance, bots.Levels()...), oneOf(chance, bots.Reckless, bots.Rammer)
		r.SetPilot(player, oneOf[round.Pilot](chance,
			bots.New(rival, player, seed), bots.New(badHabit, player, seed), &randomKeys{chance: chance}))
	}
	return play(r, sim.Ticks(seconds))
}

// start shortens a mode's round, which then has its finale. A chart's script would not follow, so it is left alone.
func (k Kind) start(chance *rand.Rand, setup sim.Setup, seconds float64) (*round.Round, error) {
	if k.randomRules {
		return startWithRandomRules(chance, setup, map[string]float64{setup.Mode.DurationKey(): seconds})
	}
	if setup.Chart == nil {
		if err := setup.Rules.Set(setup.Mode.DurationKey(), seconds); err != nil {
			return nil, err
		}
	}
	return round.New(setup)
}
