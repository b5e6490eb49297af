package chart_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

const samplePath = "../../../../testdata/formats/chart-v1.toml"

func TestTheVersion1SampleOpensWhole(t *testing.T) {
	c, err := chart.Find(samplePath)
	require.NoError(t, err)
	assert.Equal(t, "sample", c.Name)
	assert.Equal(t, "Uma amostra", c.Title.In("pt"))
	assert.Equal(t, "Two lines, joined.", c.Story.In("pt"))
	assert.Equal(t, [3]int{300, 600, 800}, c.StarGoals(3))
	assert.Len(t, c.Hints, 2)

	at := func(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
	setup := c.Setup(2)
	want := sim.DefaultRules()
	want.Gale.RoundSeconds, want.Boat.Capacity, want.Sea.Reefs, want.Passengers.Initial = 45, 4, 0, 3
	assert.Equal(t, want, setup.Rules)
	assert.EqualValues(t, 9, setup.Seed)
	laid := setup.Chart
	assert.Equal(t, at(55, 25), laid.Ship)
	assert.Equal(t, []sim.Boat{{Position: at(35, 25), Heading: 2}, {Position: at(75, 25), Heading: sim.East}},
		laid.Starts)
	assert.Equal(t, []sim.Circle{
		{Centre: at(15, 45), Radius: 2}, {Centre: at(55, 45), Radius: 3.25}, {Centre: at(95, 45), Radius: 4.5},
	}, laid.Reefs)
	assert.Equal(t, sim.Heavy, laid.Passengers[2].Build)
	assert.Equal(t, []sim.Happening{
		{Kind: sim.RaftAppears, Start: 600, End: 1500, Position: at(105, 15)},
		{Kind: sim.CurrentRuns, Start: 1200, Velocity: at(0, 2)},
	}, laid.Happenings)
	assert.Equal(t, 20, laid.Goal)
	assert.False(t, laid.Friendly)
}

func TestAChartNeedsAlmostNothing(t *testing.T) {
	c, err := chart.Parse("some/where/quick.toml", "duration = 20")
	require.NoError(t, err)
	assert.Equal(t, "quick", c.Title.In("en"))
	played, err := round.New(c.Setup(2))
	require.NoError(t, err)
	last := played.Finish()
	assert.Equal(t, sim.Ticks(20), last.Tick)
	assert.Len(t, last.Reefs, 6)
	assert.Zero(t, c.Stars(last))
}

func TestALookChangesNeitherTheRoundNorItsStars(t *testing.T) {
	plain, err := chart.Parse("c.toml", "duration = 5")
	require.NoError(t, err)
	dark, err := chart.Parse("c.toml", "duration = 5\nlook = 'Night'")
	require.NoError(t, err)
	assert.True(t, dark.IsUnchanged(plain.Setup(1)))

	finish := func(c *chart.Chart) sim.View {
		played, err := round.New(c.Setup(1))
		require.NoError(t, err)
		return *played.Finish()
	}
	want := finish(plain)
	want.Look = sim.Night
	assert.Equal(t, want, finish(dark))
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	drawn := func(rows ...string) string { return "\nmap = '''\n" + strings.Join(rows, "\n") + "\n'''\n" }
	for _, mistake := range []struct{ text, want string }{
		{"", "c.toml is empty"},
		{"\nmod = 'gale'", "c.toml:2: mod is not a setting; those allowed here are name, title"},
		{"\nstar = 3", "happening, hint, stars, rules"},
		{"\nmode = 'storm'", `c.toml:2: mode must be one of calm, gale, survival, crew, not the text "storm"`},
		{"\nlook = 'gloom'", `c.toml:2: look must be one of dawn, noon, dusk, night, storm, oil, not the text "gloom"`},
		{"\nduration = '90s'", "c.toml:2: duration must be a number from 1 to 3600"},
		{"\nuntimed = true", "c.toml:2: untimed needs a goal"},
		{"\nversion = 2\nwhales = 1", "c.toml:2: version is 2, above 1"},
		{"\ntitle = 5", "c.toml:2: title must be a text of at most 60"},
		{"\nstars.one = [1, 2]", "c.toml:2: stars.one must list three scores"},
		{"\nstars.one = [3, 2, 1]", "c.toml:2: stars.one must go from the lowest"},
		{"stars.one = [\n1,\n'x',\n3]", "c.toml:3: stars.one must be a whole number"},
		{"\nstars.two = [1, 2, 3]", "c.toml:2: stars.two needs stars.one"},
		{"[rules]\nboat.hull = 0", "c.toml:2: rules.boat.hull must be a whole number from 1 to 9"},
		{"[rules.boat]\nhul = 1", "c.toml:2: rules.boat.hul is not a setting"},
		{"[boat]\nhull = 1", "c.toml:2: boat.hull is not a setting; did you mean rules.boat.hull?"},
		{"[rules]\nsea.reefs = 900", "c.toml:2: rules.sea.reefs must be lower"},
		{"[rules]\nsea.width = 20", "c.toml:2: rules.sea.width must be at least"},
		{"[rules]\nboat.radius = 5\nsea.width = 45", "c.toml:3: rules.sea.width"},
		{"[rules]\npassengers.initial = 1e6", "c.toml:2: rules.passengers.initial must be at most 2000"},
		{drawn("....", "...", "...."), "c.toml:4: map has 3 columns in this row, but 4 in its first"},
		{drawn("", "....", "..?."), "c.toml:5: map has '?' in column 3"},
		{drawn("A...", "...A"), "c.toml:4: map has a second 'A' in column 4"},
		{drawn("....", "2..."), "c.toml:4: map has a start for boat 2, but none for boat 1"},
		{drawn("...", ".@.", "..."), "c.toml:4: map has '@' in column 2, on the Asimov"},
		{drawn("OO" + strings.Repeat(".", 30)), "c.toml:3: map has 'O' in column 2, which overlaps the 'O' in row 1"},
		{drawn("A" + strings.Repeat(".", 30)), "c.toml:3: map has 'A' in column 1, too near the edge"},
		{drawn(strings.Repeat(".", 401)), "c.toml:3: map is larger than the limit"},
		{"\nheadings = ['east']", "c.toml:2: headings lists 1, but the map has 0 starts"},

		{"[[happening]]\nkind = 'fog'\nat = 1\n[[happening]]\nkind = 'fog'",
			"c.toml:4: happening needs a kind, and the second"},
		{"[[happening]]\nat = 1\nkind = 'whale'", "c.toml:3: happening.kind must be one of icebergs, "},
		{"[[happening]]\nkind = 'fog'\nat = 999", "c.toml:3: happening.at must be a number from 0 to 180"},
		{"[[happening]]\nkind = 'raft'\nat = 1\nplace = 'x'", "c.toml:4: happening.place must be a small letter"},
		{"[[happening]]\nkind = 'current'\nat = 1\ntoward = 'up'", "c.toml:4: happening.toward must be a point of the"},
		{"[[happening]]\nkind = 'fog'\nat = 1\ntoward = 'n'", "toward is only for these kinds: icebergs, current"},
		{"[happening]\nkind = 'fog'", "c.toml:2: happening.kind is not a setting; write [[happening]]"},
		{strings.Repeat("[[happening]]\n", 101), "c.toml:101: happening has more than the limit of 100"},
		{"[[hint]]\ntext = 'Press {jump}'", "c.toml:2: hint.text names the key {jump}"},
		{"[[hint]]\ntext = 'Go'\nuntil = 'done'", "c.toml:3: hint.until must be one of row, back"},
	} {
		_, err := chart.Parse("c.toml", mistake.text)
		assert.ErrorContains(t, err, mistake.want)
	}
}

func TestAnAsideInterruptsTheStepsOnce(t *testing.T) {
	c, err := chart.Parse("c.toml", `
		happening = [{kind = "fog", at = 6}, {kind = "fog", at = 20}]
		hint = [{text = "Row!", until = "row"}, {text = "Fog!", when = "fog", seconds = 2}]`)
	require.NoError(t, err)
	played, err := round.New(c.Setup(1))
	require.NoError(t, err)
	coach := c.NewCoach()
	var shown []string
	for range 25 * sim.TicksPerSecond {
		played.Step()
		coach.Update(played.View())
		if hint := coach.Hint().In("en"); len(shown) == 0 || hint != shown[len(shown)-1] {
			shown = append(shown, hint)
		}
	}
	assert.Equal(t, []string{"Row!", "Fog!", "Row!"}, shown)
}

func FuzzAnyChartIsRefusedOrPlays(f *testing.F) {
	sample, err := os.ReadFile(samplePath)
	require.NoError(f, err)
	f.Add(string(sample))
	f.Add("untimed = true\ngoal = 1\nmap = 'A.1.@.O.x'\nhappening = [{kind = 'ship', at = 0, place = 'x'}]")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := chart.Parse("c.toml", text)
		if err != nil {
			require.Regexp(t, `^c\.toml(:\d+: | )[^\n]*$`, err.Error())
			return
		}
		played, err := round.New(c.Setup(2))
		require.NoError(t, err)
		coach := c.NewCoach()
		played.Advance(10)
		coach.Update(played.View())
		require.NotContains(t, c.Title.In("en")+c.Story.In("en")+coach.Hint().In("en"), "\x1b")
	})
}

func TestAChartThatCannotBeWonIsNamedAndRefusedIfItHasNoClock(t *testing.T) {
	const few = "goal = 5\nrules.passengers = {initial = 2, rate = 0}\n"
	wall := func(reefs string) string { // each row is 4 units high, as a small reef is
		var drawing strings.Builder
		for _, symbol := range reefs {
			drawing.WriteString("........................" + string(symbol) + ".....\n")
		}
		return "goal = 5\nmap = '''\n" + drawing.String() + "'''\n"
	}
	boatBehind := func(text string) string { return strings.Replace(text, "o.....\n", "o...1.\n", 1) }
	walledIn := "rules.passengers = {initial = 5, rate = 0}\n" +
		strings.Replace(strings.Replace(wall("ooooooooooooooo"), "o.....\n", "o...@.\n", 3), "\n....", "\n.@.@", 1)
	for text, want := range map[string]string{
		walledIn: "goal is 5, but the map's reefs let only 2 people reach",
		strings.Replace(walledIn, "goal = 5", "goal = 2", 1): "",
		strings.Replace(walledIn, "rate = 0", "rate = 1", 1): "",
		strings.Replace(walledIn, "o.....\n", "......\n", 1): "",
		few: "goal is 5, but only 2 people ever come",
		few + "happening = [{kind = 'raft', at = 1}]\n": "",
		boatBehind(wall("ooooooooooooooo")):             "map has reefs that wall the Asimov off from boat 1",
		boatBehind(wall("ooooooo..oooooo")):             "",
	} {
		for _, clock := range []string{"", "untimed = true"} {
			c, err := chart.Parse("c.toml", text+clock)
			require.NoError(t, err)
			if want == "" {
				assert.NoError(t, c.Flaw)
			} else {
				assert.ErrorContains(t, c.Flaw, want)
			}
		}
	}
	for _, own := range chart.All() {
		c, err := chart.Parse(own.Name, own.Source)
		require.NoError(t, err)
		assert.NoError(t, c.Flaw)
	}
}
