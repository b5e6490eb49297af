package robustness

import (
	"fmt"
	"time"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/chart"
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

// Game is one way to play: a mode, or a chart.
type Game struct {
	name, group string // games of one group share a line of the report
	setup       func(boats int) sim.Setup
	randomRules bool
}

// ModeGames returns a mode with its usual rules, and with random ones.
func ModeGames(mode sim.Mode) []Game {
	setup := func(boats int) sim.Setup { return sim.Setup{Rules: sim.DefaultRules(), Mode: mode, Boats: boats} }
	return []Game{
		{string(mode), string(mode), setup, false},
		{string(mode) + " with random rules", string(mode), setup, true},
	}
}

// ChartGame returns a chart's round, with other seeds than its own.
func ChartGame(name string, setup func(boats int) sim.Setup) Game {
	return Game{name, name, setup, false}
}

// AllGames returns every mode and every chart of the voyage.
func AllGames() (games []Game) {
	for _, mode := range sim.Modes() {
		games = append(games, ModeGames(mode)...)
	}
	charts := chart.All()
	for _, c := range charts {
		games = append(games, Game{c.Name, fmt.Sprint(len(charts), " charts"), c.Setup, false})
	}
	return games
}

// checkRounds takes the games and the numbers of boats in turn, by seed, so a seed alone repeats a round.
func checkRounds(t *check.Trial, first, rounds int, games []Game) {
	gameOf := func(seed uint64) Game { return games[seed%uint64(len(games))] }
	play := func(seed uint64) (*logbook, error) {
		game, boats := gameOf(seed), 1+int(seed/uint64(len(games))%sim.MaxBoats)
		log, err := game.play(seed, boats)
		if err != nil {
			return nil, fmt.Errorf("%s for %d: %w", game.name, boats, err)
		}
		return log, nil
	}

	var all fleet
	groups := map[string]*fleet{}
	for _, game := range games {
		groups[game.group] = &fleet{}
	}
	for seed, o := range sailAll(t, first, rounds, play) {
		all.add(seed, o)
		groups[gameOf(seed).group].add(seed, o)
	}

	for _, game := range games {
		if f := groups[game.group]; f != nil && f.seas > 0 {
			t.Lines = append(t.Lines, f.line(game.group, counted(f.seas, "survives", "survive")))
		}
		delete(groups, game.group)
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
func (g Game) play(seed uint64, boats int) (*logbook, error) {
	chance := rand.New(rand.NewSource(seed))
	setup := g.setup(boats)
	setup.Seed = seed
	setup.HeadStarts[chance.Intn(boats)] = oneOf(chance, 0, 0, 0, 100)
	seconds := leastRoundSeconds + float64(chance.Intn(5))
	if chance.Intn(wholeRoundOneIn) == 0 {
		seconds = min(max(setup.Rules.RoundSeconds(setup.Mode), seconds), mostRoundSeconds)
	}

	r, err := g.start(chance, setup, seconds)
	if err != nil {
		return nil, err
	}
	for player := range sim.Player(boats) {
		rival, vice := oneOf(chance, bots.Levels()...), oneOf(chance, bots.Reckless, bots.Rammer)
		r.SetPilot(player, oneOf[round.Pilot](chance,
			bots.New(rival, player, seed), bots.New(vice, player, seed), &randomKeys{chance: chance}))
	}
	return sail(r, sim.Ticks(seconds))
}

// start shortens a mode's round, which then has its finale. A chart's script would not follow, so it is left alone.
func (g Game) start(chance *rand.Rand, setup sim.Setup, seconds float64) (*round.Round, error) {
	if g.randomRules {
		return startWithRandomRules(chance, setup, map[string]float64{setup.Mode.DurationKey(): seconds})
	}
	if setup.Chart == nil {
		if err := setup.Rules.Set(setup.Mode.DurationKey(), seconds); err != nil {
			return nil, err
		}
	}
	return round.New(setup)
}
