package robustness

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// A seed of the swarm must keep its sea, so nothing here may change what is drawn, or in which order.
const (
	swarmSeconds   = 20
	maxRuleDraws   = 1000
	keyChangeTicks = 30 // mean time for which a player holds the same keys
)

// ceilings keep a random sea quick, and let things happen on it.
// Every other constant is drawn from the whole of its range.
var ceilings = map[string]float64{
	"sea.width": 120, "sea.height": 30, "sea.reefs": 12, "sea.start_distance": 40,
	"passengers.initial": 150, "passengers.maximum": 150,
	"hazards.crash_speed": 20, "hazards.ram_speed": 20, "hazards.aground_time": 5, "hazards.sunk_time": 5,
	"gale.min_gap": 20, "gale.max_gap": 20, "survival.ice_gap": 30, "survival.points_per_life": 1000,
}

// checkSwarm plays many seas, and reports the first one that fails.
func checkSwarm(t *check.Trial, first, seas int, playOne func(seed uint64) (*findings, error)) {
	var all tally
	for o, problem := range playMany(t, first, seas, playOne) {
		all.add(o, problem)
	}
	if all.failed > 0 {
		t.Flags = "--seeds 1 --seed " + all.failedSeeds[0]
	}
	t.Lines = append(t.Lines, all.line("random rules and keys", counted(seas, "sea survives", "seas survive")))
}

// playRandomSea gives each boat to random keys or to a bot that seeks trouble,
// as random keys alone seldom ram or sink.
func playRandomSea(seed uint64) (*findings, error) {
	chance := rand.New(rand.NewSource(seed))
	setup := sim.Setup{Seed: seed, Mode: sim.Calm, Boats: 2}
	if chance.Intn(5) == 0 {
		setup.Boats = 0
	}
	r, err := startWithRandomRules(chance, setup, nil)
	if err != nil {
		return nil, err
	}
	troublemakers := []bots.Level{bots.Reckless, bots.Rammer}
	for player := range sim.Player(setup.Boats) {
		r.SetPilot(player, &randomKeys{chance: chance})
		if i := chance.Intn(2 * len(troublemakers)); i < len(troublemakers) {
			r.SetPilot(player, bots.New(troublemakers[i], player, seed))
		}
	}
	return play(r, sim.Ticks(swarmSeconds))
}

// startWithRandomRules draws a setup's rules until they are accepted. Some constants may be fixed, by key.
func startWithRandomRules(chance *rand.Rand, setup sim.Setup, fixed map[string]float64) (*round.Round, error) {
	for range maxRuleDraws {
		var err error
		if setup.Rules, err = randomRules(chance, setup.Mode, fixed); err != nil {
			return nil, err
		}
		r, err := round.New(setup)
		if err == nil {
			return r, nil
		}
		if _, refused := errors.AsType[*sim.RuleError](err); !refused {
			return nil, fmt.Errorf("refused without naming a rule: %w", err)
		}
	}
	return nil, fmt.Errorf("%d sets of rules in a row were refused", maxRuleDraws)
}

// randomRules changes some share of a mode's constants.
func randomRules(chance *rand.Rand, mode sim.Mode, fixed map[string]float64) (sim.Rules, error) {
	rules, share := sim.DefaultRules(), chance.Float64()
	for _, c := range rules.ConstantsOf(mode) {
		value, isFixed := fixed[c.Key]
		if !isFixed {
			if chance.Float64() > share {
				continue
			}
			if ceiling, capped := ceilings[c.Key]; capped {
				c.Max = ceiling
			}
			value = randomValue(chance, c)
		}
		if err := rules.Set(c.Key, value); err != nil {
			return rules, err
		}
	}
	return rules, nil
}

// randomValue is often an end of the constant's range.
func randomValue(chance *rand.Rand, c sim.Constant) float64 {
	// Squaring favours the low end, where most defaults lie.
	draw := chance.Float64()
	between := c.Min + float64((c.Max-c.Min)*draw*draw)
	if c.Whole {
		between = math.Round(between)
	}
	return oneOf(chance, c.Min, c.Max, between, between, between)
}

func oneOf[T any](chance *rand.Rand, choices ...T) T { return choices[chance.Intn(len(choices))] }

// randomKeys mostly rows ahead, as a boat that dithers never hits anything.
type randomKeys struct {
	chance *rand.Rand
	held   sim.Command
}

// Command implements round.Pilot.
func (k *randomKeys) Command(view *sim.View) sim.Command {
	if k.chance.Intn(keyChangeTicks) != 0 {
		return k.held
	}
	k.held.Oars = oneOf(k.chance, sim.Astern, sim.Rest, sim.Ahead, sim.Ahead, sim.Ahead, sim.Ahead)
	k.held.Turn = oneOf(k.chance, sim.Port, sim.Starboard, sim.Straight, sim.Straight, sim.Straight, sim.Straight)
	command := k.held
	command.Action = view.Mode.Traits().FifthKey != sim.NoFifthKey && oneOf(k.chance, true, false, false)
	return command
}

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
