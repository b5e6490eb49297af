package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// sensorCase is a before / moves / after test of what the first tank senses.
type sensorCase[T any] struct {
	name          string
	soar          bool
	before, moves string
	after         T
}

func runSensor[T any](t *testing.T, read func(Sensors) T, cases []sensorCase[T]) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := newScene(c.before, variantOf(c.soar), 1)
			s.play(c.moves)
			assert.Equal(t, c.after, read(s.Sensors(0)))
		})
	}
}

func TestBlocked(t *testing.T) {
	runSensor(t, func(s Sensors) Sides { return s.Blocked }, []sensorCase[Sides]{{
		name: "by obstacles and tanks alike, not by packs or chargers",
		before: `
			.. ## ..
			P  a> b^
			.. H  ..`,
		after: Sides{Left: true, Forward: true},
	}, {
		name:   "by the wall, relative to the new facing",
		before: "a> .. b^", moves: "turn-right",
		after: Sides{Forward: true, Backward: true, Right: true},
	}})
}

func TestIncoming(t *testing.T) {
	runSensor(t, func(s Sensors) Sides { return s.Incoming }, []sensorCase[Sides]{
		{name: "from any distance", before: "a> .. .. .. .. .. .. .. .. .. .. .. .. b<", moves: "| fire",
			after: Sides{Forward: true}},
		{name: "from two sides", before: "b> .. .. a^ .. .. c<", moves: "| fire | fire",
			after: Sides{Left: true, Right: true}},
		{name: "from behind", before: "a< .. .. B< b^", after: Sides{Backward: true}},
		{name: "not through an obstacle", before: "a> ## .. .. b<", moves: "| fire"},
		{name: "not through a tank", before: "a> c^ .. .. b<", moves: "| fire"},
		{name: "not when flying away", before: "a> B> .. .. b^"},
	})
}

// drawRadar lays the echoes out as the tank sees them, looking up the page.
func drawRadar(s Sensors) string {
	rows := make([][3]string, s.RadarDistance+1)
	for _, e := range s.Radar {
		rows[e.Distance][slices.Index([]Side{Left, Center, Right}, e.Position)] += string(e.Color) + string(e.Object)
	}
	var lines []string
	for _, row := range slices.Backward(rows) {
		lines = append(lines, strings.Join(row[:], " "))
	}
	return tidy(strings.Join(lines, "\n"))
}

func TestRadar(t *testing.T) {
	runSensor(t, drawRadar, []sensorCase[string]{{
		name: "three columns, of which the sides start and end a cell sooner",
		before: `
			.. b^ ..
			.. .. ..
			H  P  ##
			## .. E
			.. a^ c^`,
		moves: "radar-3",
		after: tidy(`
			         open
			health   missiles obstacle
			obstacle open     energy
			open              yellowtank`),
	}, {
		name: "stopped by an obstacle in the middle",
		before: `
			P  .. .. ..
			a> .. ## b^
			## E  .. ..`,
		moves: "radar-9",
		after: tidy(`
			         obstacle
			open     open     energy
			missiles          obstacle`),
	}, {
		name:   "stopped by a tank, which hides the charger under it",
		before: "a> b^+H ..", moves: "radar-9",
		after: "bluetank\nobstacle obstacle",
	}, {
		name:   "shows missiles in flight",
		before: "a> .. .. b<", moves: "radar-2 | fire",
		after: "missile\nobstacle open obstacle\nobstacle obstacle",
	}, {
		name: "soar does not", soar: true,
		before: "a> .. .. b<", moves: "radar-2 | fire",
		after: "open\nobstacle open obstacle\nobstacle obstacle",
	}, {
		name:   "shows nothing while off",
		before: "a> b^",
	}})
}

func TestRWaves(t *testing.T) {
	runSensor(t, func(s Sensors) Sides { return s.RWaves }, []sensorCase[Sides]{
		{name: "in the middle column", before: "a^ .. .. b<", moves: "| radar-3", after: Sides{Right: true}},
		{name: "not beyond the setting", before: "a^ .. .. b<", moves: "| radar-2"},
		{name: "not behind an obstacle", before: "a^ ## .. b<", moves: "| radar-9"},
		{name: "in a side column", before: ".. a< .. ..\n.. .. .. b<", moves: "| radar-3",
			after: Sides{Backward: true}},
		{name: "right beside the radar", before: "a^ b^", moves: "| radar-2", after: Sides{Right: true}},
		{name: "not the tank's own", before: "a> .. b^", moves: "radar-3"},
	})
}

func TestSmell(t *testing.T) {
	runSensor(t, func(s Sensors) Smell { return s.Smell }, []sensorCase[Smell]{
		{name: "Manhattan distance, through obstacles", before: "a^ ## ..\n## ## b^", after: Smell{"blue", 3}},
		{name: "the nearest, after the moves", before: "b^ .. a^ .. .. c<", moves: "right", after: Smell{"yellow", 2}},
	})
}

func TestSound(t *testing.T) {
	runSensor(t, func(s Sensors) Side { return s.Sound }, []sensorCase[Side]{
		{name: "of a move", before: "a^ .. .. b<", moves: "| forward", after: Right},
		{name: "of a rotation", before: "b< .. a>", moves: "| turn-left", after: Backward},
		{name: "not of waiting or firing", before: "a^ .. .. b<", moves: "| fire", after: Silent},
		{name: "not of a blocked move", before: "a^ .. b>", moves: "| forward", after: Silent},
		{name: "not of the tank itself", before: "a> .. b>", moves: "forward", after: Silent},
		{name: "at seven steps", before: "a> .. .. .. .. .. .. b>", moves: "| turn-left", after: Forward},
		{name: "not at eight", before: "a> .. .. .. .. .. .. .. b>", moves: "| turn-left", after: Silent},
		{name: "along the shortest path", before: "a> ## b>\n.. .. ..", moves: "| turn-left", after: Right},
		{name: "not through obstacles", before: "a> ## b>", moves: "| turn-left", after: Silent},
		{name: "of the nearest", before: "b^ .. .. a^ .. c^", moves: "| turn-left | turn-left", after: Right},
		{name: "past a quiet tank", before: "b^ .. .. a^ .. c^", moves: "| turn-left", after: Left},
	})
}

// overSeeds returns the different readings that one scene gives.
func overSeeds[T ~string](before, moves string, variant Variant, read func(Sensors) T) []T {
	readings := map[T]bool{}
	for seed := range uint64(40) {
		s := newScene(before, variant, seed)
		s.play(moves)
		readings[read(s.Sensors(0))] = true
	}
	return slices.Sorted(maps.Keys(readings))
}

func TestTiesGoToChance(t *testing.T) {
	smell := func(s Sensors) Color { return s.Smell.Color }
	assert.Equal(t, []Color{"blue", "yellow"}, overSeeds("b^ a^ c^ d^", "", Standard(), smell))

	sound := func(s Sensors) Side { return s.Sound }
	const diagonal = "a> ..\n.. b>"
	assert.Equal(t, []Side{Forward, Right}, overSeeds(diagonal, "| turn-left", Standard(), sound))
	assert.Equal(t, []Side{Forward}, overSeeds(diagonal, "| turn-left", Soar(), sound), "soar takes east before south")
}

func TestSecondarySensors(t *testing.T) {
	s := newScene(".. .. ..\na> E  H\n.. .. b^", Standard(), 1)
	s.tanks[0].health = 600

	s.play("forward fire shields radar-9")
	got := s.Sensors(0)
	assert.Equal(t, Sensors{
		Radar: got.Radar, Random: got.Random, Smell: Smell{"blue", 2}, Sound: Silent,

		Clock: 2, Direction: board.East, Pos: board.Pos{X: 2, Y: 2}, MyColor: "red",
		Health: 600, Energy: 971, Missiles: 14, EnergyRecharger: true,
		ShieldStatus: true, RadarStatus: true, RadarSetting: 9, RadarDistance: 2,
	}, got)

	s.play("forward no-shields no-radar")
	next := s.Sensors(0)
	assert.Equal(t, "clock 3, on health true, on energy false, shields false, radar false 9 2", fmt.Sprintf(
		"clock %d, on health %t, on energy %t, shields %t, radar %t %d %d", next.Clock, next.HealthRecharger,
		next.EnergyRecharger, next.ShieldStatus, next.RadarStatus, next.RadarSetting, next.RadarDistance))
	assert.NotEqual(t, got.Random, next.Random)
}
