package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/sim"
)

// load runs a command line in a folder where r.toml holds the given rules.
func load(t *testing.T, add func(*cobra.Command) *Flags, rules string, args ...string) (Settings, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("r.toml", []byte(rules), 0o600))
	command := &cobra.Command{}
	flags := add(command)
	require.NoError(t, command.ParseFlags(args))
	return flags.Load()
}

func TestFlagsWinOverTheFileAndTheFileOverDefaults(t *testing.T) {
	s, err := load(t, ForHeadless, "[passengers]\nspeed = 7\nrate = 2", "--config=r.toml", "--speed=0", "--seed=0",
		"--no-ship")
	require.NoError(t, err)

	want := sim.DefaultRules()
	want.Passengers.MeanSpeed, want.Passengers.ArrivalsPerSecond, want.Sea.ShipRadius = 0, 2, 0
	assert.Equal(t, want, s.Rules)
	assert.Zero(t, s.Seed)
}

func TestTheWeakerOfPassengersAndMaximumGivesWay(t *testing.T) {
	const both = "[passengers]\ninitial = 20\nmaximum = 30"
	for _, c := range []struct {
		file, flag       string
		initial, maximum int
	}{
		{"", "--passengers=500", 500, 500},
		{"", "--max-passengers=5", 5, 5},
		{"passengers.maximum = 7", "--seed=1", 7, 7},
		{both, "--passengers=40", 40, 40},
		{both, "--passengers=25", 25, 30},
		{both, "--max-passengers=0", 0, 0},
	} {
		s, err := load(t, ForHeadless, c.file, "--config=r.toml", c.flag)
		require.NoError(t, err)
		assert.Equal(t, [2]int{c.initial, c.maximum}, [2]int{s.Rules.Passengers.Initial, s.Rules.Passengers.Maximum}, c)
	}

	_, err := load(t, ForHeadless, "", "--passengers=9", "--max-passengers=8")
	assert.ErrorContains(t, err, "--passengers must be at most the maximum of 8")
	_, err = load(t, ForHeadless, "[passengers]\ninitial = 9\nmaximum = 8", "--config=r.toml")
	assert.ErrorContains(t, err, "r.toml:2: passengers.initial must be at most the maximum of 8")
}

func TestDurationSetsTheLengthOfTheChosenMode(t *testing.T) {
	s, err := load(t, ForPlay, "", "--config=r.toml", "--mode=GALE", "--duration=20s", "--set", " Gale.Sprint_Time = 1")
	require.NoError(t, err)
	want := sim.DefaultRules()
	want.Gale.RoundSeconds, want.Gale.SprintSeconds = 20, 1
	assert.Equal(t, sim.Setup{Rules: want, Seed: s.Seed, Mode: sim.Gale, Boats: 3}, s.Plan(3))
}

func TestAChartWinsOverTheFileAndFlagsOverTheChart(t *testing.T) {
	s, err := load(t, ForHeadless, "", "--chart=First-Strokes")
	require.NoError(t, err)
	assert.True(t, s.Chart.IsUnchanged(s.Plan(2)))

	s, err = load(t, ForPlay, "[passengers]\nspeed = 7\nradius = 0.25",
		"--config=r.toml", "--chart=first-strokes", "--rate=3", "--seed=9", "--mode=gale", "--duration=10s")
	require.NoError(t, err)
	setup, err := s.Setup(1)
	require.NoError(t, err)
	people := setup.Rules.Passengers
	assert.Equal(t, []float64{0, 0.25, 3}, []float64{people.MeanSpeed, people.Radius, people.ArrivalsPerSecond})
	assert.EqualValues(t, 9, setup.Seed)
	assert.Equal(t, sim.Gale, setup.Mode)
	assert.False(t, setup.Chart.Untimed)
	assert.False(t, s.Chart.IsUnchanged(setup))
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	s := Defaults()
	crowded, err := s.With("sweep", Assignment{Key: "passengers.initial", Value: 5000})
	require.NoError(t, err)
	assert.Equal(t, Defaults(), s)
	_, err = crowded.Setup(0)
	assert.ErrorContains(t, err, "--sweep passengers.initial must be at most")
}

func TestOnlyPlayReadsTheUsersOwnRules(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()

	s, err := load(t, ForPlay, "", "--duration=90s")
	require.NoError(t, err, "there need be no file")
	assert.Equal(t, 90.0, s.Rules.Rescue.RoundSeconds)

	require.NoError(t, os.WriteFile(Dir(), nil, 0o600))
	_, err = load(t, ForPlay, "")
	require.NoError(t, err, "nor a folder")
	require.NoError(t, os.Remove(Dir()))

	require.NoError(t, os.MkdirAll(Dir(), 0o700))
	path := filepath.Join(Dir(), "rules.toml")
	require.NoError(t, os.WriteFile(path, []byte("boat.capacity = 77"), 0o600))
	capacity := func(add func(*cobra.Command) *Flags, args ...string) int {
		s, err := load(t, add, "", args...)
		require.NoError(t, err)
		return s.Rules.Boat.Capacity
	}
	assert.Equal(t, 77, capacity(ForPlay))
	assert.Equal(t, sim.DefaultRules().Boat.Capacity, capacity(ForPlay, "--chart=first-strokes"))
	assert.Equal(t, sim.DefaultRules().Boat.Capacity, capacity(ForPlay, "--config=r.toml"))
	assert.Equal(t, sim.DefaultRules().Boat.Capacity, capacity(ForHeadless))
}

func TestBadValuesNameFileLineKeyAndRange(t *testing.T) {
	for value, not := range map[string]string{
		"nan": "NaN", "-inf": "-Inf", "0": "0", "2.5": "2.5", "1e300": "1e+300",
		"true": "true", "'3'": `the text "3"`, "[3]": "a list",
	} {
		_, err := load(t, ForHeadless, "[boat]\nhull = "+value, "--config=r.toml")
		assert.EqualError(t, err, "r.toml:2: boat.hull must be "+constant("boat.hull").Allowed()+", not "+not)
	}
}

func TestAnyRulesPrintAndLoadAgain(t *testing.T) {
	path := t.TempDir() + "/r.toml"
	rapid.Check(t, func(t *rapid.T) {
		var rules sim.Rules
		for _, c := range rules.Constants() {
			value := rapid.Float64Range(c.Min, c.Max).Draw(t, c.Key)
			if c.Whole {
				value = float64(int(value))
			}
			require.NoError(t, rules.Set(c.Key, value))
		}
		require.NoError(t, os.WriteFile(path, []byte(RulesFile(rules)), 0o600))

		s := Defaults()
		require.NoError(t, s.ApplyFile(path))
		require.Equal(t, rules, s.Rules)
	})
}

func TestGapsThatContradictStopOnlyAModeThatHasThem(t *testing.T) {
	s, err := load(t, ForHeadless, "gale.max_gap = 5", "--config=r.toml", "--seed=1")
	require.NoError(t, err)
	_, err = sim.Start(s.Plan(2))
	require.NoError(t, err)

	s.Mode = sim.Gale
	_, err = sim.Start(s.Plan(2))
	assert.ErrorContains(t, s.Explain(err), "gale.min_gap must be at most the longest gap, 5")
}

func TestAChartThatCannotBeWonOpensWithAWarning(t *testing.T) {
	var stderr strings.Builder
	add := func(command *cobra.Command) *Flags {
		command.SetErr(&stderr)
		return ForHeadless(command)
	}
	const few = "goal = 5\nuntimed = true\nrules.passengers = {initial = 2, rate = 0}"
	_, err := load(t, add, few, "--chart=r.toml")
	require.NoError(t, err)
	assert.Contains(t, stderr.String(), "warning: r.toml:1: goal is 5, but only 2 people ever come")
}

func TestAVersion1FileStillOpens(t *testing.T) {
	s := Defaults()
	require.NoError(t, s.ApplyFile("../../../../testdata/formats/rules-v1.toml"))
	require.NoError(t, s.Rules.Validate())
	for _, c := range s.Rules.ConstantsOf(sim.Calm) {
		assert.Equal(t, byFile, s.origins[c.Key].source, c.Key)
	}
	assert.Equal(t, 120, s.Rules.Sea.Columns)
	assert.Equal(t, 0.125, s.Rules.Boat.TurnSeconds)
}
