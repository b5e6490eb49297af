package sim_test

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim"
)

func TestEveryConstantIsDocumentedSettableAndBounded(t *testing.T) {
	defaults := sim.DefaultRules()
	require.NoError(t, defaults.Validate())
	for i, c := range defaults.Constants() {
		assert.NotEmpty(t, c.Doc, c.Key)
		assert.NotEmpty(t, c.Unit, c.Key)

		rules := defaults
		require.NoError(t, rules.Set(c.Key, c.Max))
		assert.Equal(t, c.Max, rules.Constants()[i].Value)
		for _, bad := range []float64{c.Min - 1, c.Max + 1, math.NaN(), math.Inf(1)} {
			assert.ErrorContains(t, rules.Set(c.Key, bad), c.Key+" must be "+c.Allowed())
		}
	}
	assert.EqualError(t, defaults.Set("sea.reefs", 1.5), "sea.reefs must be a whole number from 0 to 1000, not 1.5")
	assert.EqualError(t, defaults.Set("sea.sharks", 1), "sea.sharks is not a rule of the game")
}

func TestARoundThatCannotBePlayedNamesTheRuleToChange(t *testing.T) {
	for want, change := range map[string]func(*sim.Rules){
		"passengers.speed must be a number from 0 to 100, not NaN": func(r *sim.Rules) {
			r.Passengers.MeanSpeed = math.NaN()
		},
		"passengers.initial must be at most the maximum of 100": func(r *sim.Rules) { r.Passengers.Initial = 101 },
		"passengers.maximum must be at most 2720, not 2721": func(r *sim.Rules) {
			r.Sea.Reefs, r.Passengers.Maximum = 0, 2721
		},
		"sea.reefs must be lower":                   func(r *sim.Rules) { r.Sea.Reefs = 1000 },
		"sea.min_reef_radius must be at most":       func(r *sim.Rules) { r.Sea.MinReefRadius = 10 },
		"sea.ship_radius cannot leave out the ship": func(r *sim.Rules) { r.Sea.ShipRadius = 0 },
		"sea.ship_radius must be at most 5": func(r *sim.Rules) {
			r.Sea.Reefs, r.Sea.Rows, r.Sea.ShipRadius = 0, 5, 6
		},
		"sea.start_distance must be at least 7": func(r *sim.Rules) { r.Sea.StartDistance = 6 },
		"sea.height must be at least 10": func(r *sim.Rules) {
			r.Sea.Rows, r.Boat.Radius = 9, 5
		},
		"boat.radius must be a number": func(r *sim.Rules) { r.Boat.Radius = 100 },
		"sea.width must be at least 26": func(r *sim.Rules) {
			r.Sea.Columns, r.Sea.StartDistance = 25, 7
		},
		"sea.width must be at least 36": func(r *sim.Rules) { r.Sea.Columns = 35 },
	} {
		rules := sim.DefaultRules()
		change(&rules)
		_, err := sim.NewRound(rules, 1)
		assert.ErrorAs(t, err, new(*sim.RuleError))
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatARefusalSuggestsWorksWithEverySeed(t *testing.T) {
	for _, c := range []struct {
		key                  string
		asked, rows, atLeast float64
	}{
		{"sea.reefs", 1000, 30, 16},
		{"sea.reefs", 999, 30, 16},
		{"sea.reefs", 3, 19, 2}, // with no room on the middle line
		{"passengers.maximum", 5000, 30, 2500},
	} {
		rules := calm()
		require.NoError(t, errors.Join(rules.Set(c.key, c.asked), rules.Set("sea.height", c.rows)))
		_, err := sim.NewRound(rules, 1)
		require.ErrorContains(t, err, c.key)
		suggested, err := strconv.ParseFloat(regexp.MustCompile(`\d+`).FindString(err.Error()), 64)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, suggested, c.atLeast, c)

		require.NoError(t, rules.Set(c.key, suggested))
		rules.Passengers.Initial = rules.Passengers.Maximum
		for seed := range uint64(20) {
			_, err := sim.NewRound(rules, seed)
			require.NoError(t, err, c)
		}
	}
}

func TestAnImpossibleSceneNamesTheBody(t *testing.T) {
	afloat := sim.Boat{Position: xy(10, 10)}
	for want, scene := range map[string]sim.Scene{
		"passenger 2 of the scene overlaps": {
			Passengers: []sim.Passenger{{Position: xy(9, 9)}, {Position: xy(9, 9)}},
		},
		"passenger 1 of the scene is not on the sea": {Passengers: []sim.Passenger{{Position: xy(math.NaN(), 9)}}},
		"passenger 1 of the scene is faster":         {Passengers: []sim.Passenger{{Velocity: xy(math.Inf(1), 0)}}},
		"passenger 1 of the scene has a build":       {Passengers: []sim.Passenger{{Build: 3}}},
		"reef 1 of the scene overlaps":               {Reefs: []sim.Circle{{Centre: xy(60, 30), Radius: 1}}},
		"up to 4 boats, not 5":                       boats(afloat, afloat, afloat, afloat, afloat),
		"boat 2 of the scene is not on the sea":      boats(afloat, sim.Boat{Position: xy(1, 30)}),
		"boat 2 of the scene has a heading":          boats(afloat, sim.Boat{Position: xy(20, 20), Heading: 16}),
		"boat 1 of the scene has a heading, a hull":  boats(sim.Boat{Position: xy(20, 20), Hull: 4}, afloat),
		"reef 1 of the scene has a radius":           {Reefs: []sim.Circle{{Centre: xy(9, 9), Radius: math.Inf(1)}}},
	} {
		_, err := startScene(calm(), 1, scene)
		assert.ErrorContains(t, err, want)
	}
}
