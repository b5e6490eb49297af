package sim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/sim"
)

// playSceneIn builds a scene in a mode, where nothing happens but the given happenings.
func playSceneIn(t *testing.T, mode sim.Mode, scene sim.Scene, happenings ...sim.Happening) *play {
	t.Helper()
	return start(t, sim.Setup{Rules: calm(), Mode: mode, Scene: &scene, Chart: &sim.Chart{Happenings: happenings}})
}

func start(t *testing.T, setup sim.Setup) *play {
	t.Helper()
	world, err := sim.Start(setup)
	return watch(t, world, err)
}

func tap() sim.Command { return sim.Command{Oars: sim.Ahead, Action: true} }

func TestTheFifthKeyDoesNothingInCalm(t *testing.T) {
	setup := sim.Setup{Rules: sim.DefaultRules(), Boats: 2}
	plain, tapping := start(t, setup), start(t, setup)
	plain.run(5*second, ahead())
	tapping.run(5*second, tap())
	assert.Equal(t, plain.View, tapping.View)
	assert.Zero(t, plain.boat().Charge)
}

func TestASprintIsShortAndMustRecharge(t *testing.T) {
	p := playSceneIn(t, sim.Gale, boats(sim.Boat{Position: xy(5, 10), Heading: sim.East}))
	p.run(1, tap())
	assert.Equal(t, xy(20, 0), p.boat().Velocity)
	assert.Equal(t, second/2, p.until(t, func() bool { return !p.boat().Sprinting }, tap()))

	p.until(t, func() bool { return p.boat().Charge == 1 }, tap())
	assert.Equal(t, 1, p.count(sim.Sprinted))
	p.run(1, tap())
	assert.Equal(t, 2, p.count(sim.Sprinted))
	assert.Equal(t, sim.Tick(4*second+1), p.Tick)
}

func TestASprintRamsFromAsternUnlessItIsDodgedOrFriendly(t *testing.T) {
	for name, c := range map[string]struct {
		mode           sim.Mode
		striker, other sim.Command
		aboard         int
	}{
		"rowing":   {sim.Gale, ahead(), sim.Command{}, 8},
		"sprint":   {sim.Gale, tap(), sim.Command{}, 4},
		"dodged":   {sim.Gale, tap(), tap(), 8},
		"one crew": {sim.Crew, tap(), sim.Command{}, 8},
	} {
		victim := sim.Boat{Position: xy(27, 10), Heading: sim.East, Aboard: 8}
		if name == "dodged" {
			victim.Heading = sim.West // so that they do meet
		}
		striker := sim.Boat{Position: xy(20, 10), Heading: sim.East, Velocity: xy(12, 0)}
		p := playSceneIn(t, c.mode, boats(sim.Boat{Position: xy(100, 50)}, victim, striker))
		p.run(second/2, sim.Command{}, c.other, c.striker)
		assert.Equal(t, c.aboard, p.Boats[sim.Player2].Aboard, name)
		if c.aboard < 8 {
			assert.Equal(t, sim.Player3, p.history[1].By)
		}
	}
}

func TestAFullBoatEarnsItsBonusOnceATrip(t *testing.T) {
	full := sim.Boat{Position: xy(52, 30), Heading: sim.North, Aboard: 10}
	scene := boats(full)
	scene.Passengers = []sim.Passenger{{Position: xy(48.5, 30), Velocity: xy(3, 0)}}
	p := playSceneIn(t, sim.Gale, scene)
	p.until(t, func() bool { return p.boat().Aboard == 0 })
	assert.Equal(t, 11, p.boat().Delivered, "one climbed in, and filled the boat again")
	assert.Equal(t, 50+10+11*20, p.boat().Score)
}

func TestInSurvivalOnlyAnAnchoredBoatUnloadsAndItPicksNobodyUp(t *testing.T) {
	scene := boats(sim.Boat{Position: xy(52, 30), Heading: sim.West, Aboard: 2})
	scene.Passengers = []sim.Passenger{{Position: xy(48, 30), Velocity: xy(3, 0)}}
	p := playSceneIn(t, sim.Survival, scene)
	p.run(second / 4)
	assert.Zero(t, p.boat().Delivered)

	p.run(3, tap()) // a key that repeats
	p.run(second/2, ahead())
	assert.True(t, p.boat().Anchored)
	assert.Equal(t, [2]int{2, 0}, [2]int{p.boat().Delivered, p.count(sim.PickedUp)})
	assert.InDelta(t, 52, p.boat().Position.X, 0.1, "the oars do not move it")

	p.run(1, tap())
	assert.False(t, p.boat().Anchored)
}

func TestLivesRunOutAndEndTheRound(t *testing.T) {
	scene := boats(sim.Boat{Position: xy(44, 30), Heading: sim.West})
	scene.Reefs = []sim.Circle{{Centre: xy(15, 30), Radius: 4}}
	p := playSceneIn(t, sim.Survival, scene)
	for lives := 3; lives > 0; lives-- {
		assert.Equal(t, lives, p.boat().Lives)
		p.until(t, p.happened(sim.Wrecked), ahead())
	}
	assert.True(t, p.boat().Out)
	assert.Equal(t, [2]int{0, 1}, [2]int{p.count(sim.Crashed), p.count(sim.Eliminated)})
	assert.True(t, p.Over())
	assert.True(t, p.world.Over())
}

func TestTheLastBoatLeftMustStillPassThoseThatAreOut(t *testing.T) {
	rules := calm()
	rules.Survival.Lives = 1
	scene := boats(sim.Boat{Position: xy(44, 30), Heading: sim.West, Score: 30},
		sim.Boat{Position: xy(68, 30), Aboard: 5})
	scene.Reefs = []sim.Circle{{Centre: xy(15, 30), Radius: 4}}
	p := start(t, sim.Setup{Rules: rules, Mode: sim.Survival, Scene: &scene})
	p.until(t, p.happened(sim.Eliminated), ahead())
	p.run(5 * second)
	assert.Zero(t, p.count(sim.Launched))

	p.run(1, sim.Command{}, tap())
	p.until(t, p.Over)
	assert.Equal(t, 40, p.Boats[sim.Player2].Score)
}

func TestPointsEarnLivesUpToALimit(t *testing.T) {
	rules := calm()
	rules.Survival.PointsPerLife = 50
	scene := boats(sim.Boat{Position: xy(52, 30), Aboard: 10})
	p := start(t, sim.Setup{Rules: rules, Mode: sim.Survival, Scene: &scene, HeadStarts: [sim.MaxBoats]int{1000}})
	p.run(1, tap())
	p.until(t, p.happened(sim.LifeWon))
	assert.Equal(t, [2]int{1060, 4}, [2]int{p.boat().Score, p.boat().Lives}, "a head start earns none")
	p.run(3 * second)
	assert.Equal(t, 5, p.boat().Lives)
}

func TestACrewSharesAQuotaThatGrowsWithIt(t *testing.T) {
	for boats, quota := range map[int]int{1: 1800, 2: 2700, 4: 4500} {
		p := start(t, sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Crew, Boats: boats})
		assert.Equal(t, quota, p.Quota())
		assert.True(t, p.Friendly)
	}
}

func TestPlacesAmongFour(t *testing.T) {
	view := sim.View{Boats: []sim.Boat{{Score: 90}, {Score: 90, Delivered: 1}, {Score: 10}, {Score: 90}}}
	assert.Equal(t, []int{2, 1, 4, 2}, []int{view.Place(0), view.Place(1), view.Place(2), view.Place(3)})
	leader, ok := view.Leader()
	assert.True(t, ok && leader == sim.Player2)

	view.Boats[3].Delivered = 1
	_, ok = view.Leader()
	assert.False(t, ok)
}

func TestAChartsGoalEndsAnUntimedRound(t *testing.T) {
	rules := calm()
	rules.Rescue.RoundSeconds = 1
	p := start(t, sim.Setup{Rules: rules, Boats: 2, Chart: &sim.Chart{
		Ship:       xy(20, 20),
		Starts:     []sim.Boat{{Position: xy(40, 20), Heading: sim.West}},
		Reefs:      []sim.Circle{{Centre: xy(76, 30), Radius: 3}}, // on the second boat's usual start
		Passengers: []sim.Passenger{{Position: xy(35, 20)}, {Position: xy(100, 50)}},
		Goal:       1,
		Untimed:    true,
	}})
	assert.GreaterOrEqual(t, p.Boats[sim.Player2].Position.Sub(xy(76, 30)).Len(), 5.0)
	assert.Greater(t, p.until(t, p.Over, ahead()), second)
	assert.Equal(t, 1, p.boat().Delivered)
}

func TestTheSeedsReefsKeepOffWhatAChartHasPlaced(t *testing.T) {
	chart := sim.Chart{Ship: xy(95, 20)}
	for x := 5.0; x < 120; x += 10 {
		chart.Passengers = append(chart.Passengers, sim.Passenger{Position: xy(x, 45)})
	}
	for seed := range uint64(50) {
		p := start(t, sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Boats: 2, Chart: &chart})
		assert.Len(t, p.Reefs, 6)
	}
}

func TestASeaWithoutBoatsNeverEnds(t *testing.T) {
	for _, mode := range sim.Modes() {
		p := start(t, sim.Setup{Rules: sim.DefaultRules(), Mode: mode})
		p.run(1)
		assert.False(t, p.Over() || p.EndedEarly, mode)
	}
}

func TestAnImpossibleSetupNamesTheCause(t *testing.T) {
	for want, change := range map[string]func(*sim.Setup){
		`there is no mode "storm"`:     func(s *sim.Setup) { s.Mode = "storm" },
		"up to 4 boats, not 5":         func(s *sim.Setup) { s.Boats = 5 },
		"a head start must be":         func(s *sim.Setup) { s.HeadStarts[3] = -1 },
		"gale.duration must be":        func(s *sim.Setup) { s.Rules.Gale = sim.GaleRules{} },
		"gale.min_gap must be at most": func(s *sim.Setup) { s.Rules.Gale.MinGapSeconds = 30 },
		"sea.start_distance must be higher": func(s *sim.Setup) {
			s.Rules.Boat.Radius, s.Rules.Sea.StartDistance = 5, 11
		},
		"sea.start_distance must be lower": func(s *sim.Setup) { s.Boats, s.Rules.Sea.Rows = 3, 15 },
		"ship must lie wholly on the sea":  func(s *sim.Setup) { s.Chart = &sim.Chart{Ship: xy(1, 1)} },
		"start 1 of the chart is not on": func(s *sim.Setup) {
			s.Chart = &sim.Chart{Starts: []sim.Boat{{Heading: 16}}}
		},
		"happening 1 of the chart is faster": func(s *sim.Setup) {
			s.Chart = &sim.Chart{Happenings: []sim.Happening{{Velocity: xy(math.NaN(), 0)}}}
		},
	} {
		setup := sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Gale, Boats: 4}
		change(&setup)
		_, err := sim.Start(setup)
		assert.ErrorContains(t, err, want)
	}
}

func TestAConstantPastTheLastHasANameToo(t *testing.T) {
	assert.Equal(t, "unknown(200)", sim.EventKind(200).String())
}

func TestEachModeReadsTheDurationThatItNames(t *testing.T) {
	for _, mode := range sim.Modes() {
		rules := sim.DefaultRules()
		assert.NoError(t, rules.Set(mode.DurationKey(), 77))
		assert.InDelta(t, 77, rules.RoundSeconds(mode), 0, mode)
		changed := slices.DeleteFunc(rules.ConstantsOf(mode), func(c sim.Constant) bool { return c.Value == c.Default })
		assert.Len(t, changed, 1, mode)
	}
}

func TestCalmIsHeldToTheSameRulesAsTheOtherModes(t *testing.T) {
	rules := sim.DefaultRules()
	rules.Gale.RaftPeople = 0
	assert.ErrorContains(t, rules.Validate(), "gale.raft_people must be")

	reef := sim.Circle{Centre: xy(30, 10), Radius: 3}
	loaded := sim.Boat{Position: xy(24, 10), Velocity: xy(12, 0), Heading: sim.East, Aboard: 8, Score: 10}
	p := playScene(t, calm(), sim.Scene{Reefs: []sim.Circle{reef}, Boats: []sim.Boat{loaded}})
	p.run(second / 2)
	assert.Equal(t, 4, p.Boats[0].Aboard)
	assert.Zero(t, p.Boats[0].Score, "a spill takes no score below zero")
}
