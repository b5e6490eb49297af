package robustness

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const (
	swarmSeconds   = 20
	maxRuleDraws   = 1000
	keyChangeTicks = 30 // mean time for which a player holds the same keys
)

// swarmCeilings keep a random sea quick, and let things happen on it.
// Every other constant is drawn from the whole of its range.
func swarmCeilings() map[string]float64 {
	return map[string]float64{
		"sea.width": 120, "sea.height": 30, "sea.reefs": 12, "sea.start_distance": 40,
		"passengers.initial": 150, "passengers.maximum": 150,
		"hazards.crash_speed": 20, "hazards.ram_speed": 20, "hazards.aground_time": 5, "hazards.sunk_time": 5,
	}
}

// checkSwarm sails many seas, and reports the first one that fails.
func checkSwarm(t *check.Trial, seas int, sailOne func(seed uint64) (*logbook, error)) {
	var (
		mutex   sync.Mutex
		events  = map[sim.EventKind]int{}
		failed  int
		first   = seas
		problem error
	)
	t.Each(seas, func(i int, seed uint64) {
		var log *logbook
		err := survive(patience, func() (err error) {
			log, err = sailOne(seed)
			return err
		})
		mutex.Lock()
		defer mutex.Unlock()
		if err == nil {
			for kind, count := range log.events {
				events[kind] += count
			}
		} else if failed++; i < first {
			first, problem = i, err
		}
	})

	measured := fmt.Sprintf("%d pick-ups, %d rams, %d crashes, %d wrecks",
		events[sim.PickedUp], events[sim.Rammed], events[sim.Crashed], events[sim.Wrecked])
	if failed > 0 {
		measured = fmt.Sprintf("%d failed; with seed %d, %v", failed, t.JobSeed(first), problem)
		t.Flags = fmt.Sprint("--seeds 1 --seed ", t.JobSeed(first))
	}
	t.Expect(failed == 0, "random rules and keys", fmt.Sprintf("%d seas survive", seas), measured)
}

// sailAtRandom draws rules until they are accepted, and presses keys at random.
func sailAtRandom(seed uint64) (*logbook, error) {
	chance := rand.New(rand.NewSource(seed))
	newWorld := sim.NewRound
	if chance.Intn(5) == 0 {
		newWorld = sim.NewSea
	}
	for range maxRuleDraws {
		rules, err := randomRules(chance)
		if err != nil {
			return nil, err
		}
		w, err := newWorld(rules, seed)
		if err == nil {
			return sail(w, sim.Ticks(swarmSeconds), randomCrew(chance, seed))
		}
		if _, refused := errors.AsType[*sim.RuleError](err); !refused {
			return nil, fmt.Errorf("refused without naming a rule: %w", err)
		}
	}
	return nil, fmt.Errorf("%d sets of rules in a row were refused", maxRuleDraws)
}

// randomRules changes some share of the constants, often to an end of their range.
func randomRules(chance *rand.Rand) (sim.Rules, error) {
	rules, ceilings, share := sim.DefaultRules(), swarmCeilings(), chance.Float64()
	for _, c := range rules.Constants() {
		if chance.Float64() > share {
			continue
		}
		if ceiling, capped := ceilings[c.Key]; capped {
			c.Max = ceiling
		}
		// Squaring favours the low end, where most defaults lie.
		draw := chance.Float64()
		value := [...]float64{c.Min, c.Max, c.Min + float64((c.Max-c.Min)*draw*draw)}[min(chance.Intn(5), 2)]
		if c.Whole {
			value = math.Round(value)
		}
		if err := rules.Set(c.Key, value); err != nil {
			return rules, err
		}
	}
	return rules, nil
}

// randomCrew gives each boat to random keys or to a bot that seeks trouble,
// as random keys alone seldom ram or sink.
func randomCrew(chance *rand.Rand, seed uint64) crew {
	var players [2]func(*sim.View) sim.Command
	for player := range players {
		players[player] = randomKeys(chance)
		if levels, i := []bots.Level{bots.Reckless, bots.Rammer}, chance.Intn(4); i < len(levels) {
			players[player] = bots.New(levels[i], sim.Player(player), seed).Command
		}
	}
	return func(view *sim.View) (commands sim.Commands) {
		for player := range view.Boats {
			commands[player] = players[player](view)
		}
		return commands
	}
}

// randomKeys mostly rows ahead, as a boat that dithers never hits anything.
func randomKeys(chance *rand.Rand) func(*sim.View) sim.Command {
	var held sim.Command
	return func(*sim.View) sim.Command {
		if chance.Intn(keyChangeTicks) == 0 {
			held.Oars = [...]sim.Oars{sim.Astern, sim.Rest, sim.Ahead}[min(chance.Intn(6), 2)]
			held.Turn = [...]sim.Turn{sim.Port, sim.Starboard, sim.Straight}[min(chance.Intn(6), 2)]
		}
		return held
	}
}
