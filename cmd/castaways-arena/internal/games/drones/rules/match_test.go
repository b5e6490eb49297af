package rules_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// stage returns a match on a drawing, with slashes between its rows, and a drone on each arrow.
func stage(t *testing.T, drawing string) (*rules.Match, []*rules.Drone) {
	t.Helper()
	maze, err := rules.ParseMaze(strings.ReplaceAll(drawing, "/", "\n"))
	require.NoError(t, err)
	match := rules.NewMatch(maze, 0)
	var drones []*rules.Drone
	for _, symbol := range drawing {
		if strings.ContainsRune("^>v<", symbol) {
			drones = append(drones, match.Enter())
		}
	}
	return match, drones
}

func act(match *rules.Match, drone *rules.Drone, actions string) {
	for _, action := range actions {
		match.Act(drone, rules.Action(action), 0)
	}
}

func pose(x, y int, facing board.Direction) rules.Pose {
	return rules.Pose{Pos: board.Pos{X: x, Y: y}, Facing: facing}
}

func TestActions(t *testing.T) {
	for name, c := range map[string]struct {
		drawing, actions string
		pose             rules.Pose
		score, energy    int
	}{
		"forward":                {">.", "w", pose(1, 0, board.East), -1, 100},
		"north is up":            {"./^", "w", pose(0, 0, board.North), -1, 100},
		"south is down":          {"v/.", "w", pose(0, 1, board.South), -1, 100},
		"backward":               {".>", "s", pose(0, 0, board.East), -1, 100},
		"left":                   {">", "a", pose(0, 0, board.North), -1, 100},
		"right":                  {">", "d", pose(0, 0, board.South), -1, 100},
		"into a wall":            {">#", "w", pose(0, 0, board.East), -1, 100},
		"off the edge":           {"<", "w", pose(0, 0, board.West), -1, 100},
		"into another drone":     {"><", "w", pose(1, 0, board.East), -1, 100},
		"into a pit, and no on":  {">O.", "wwte", pose(1, 0, board.East), -1001, 0},
		"take nothing":           {">", "t", pose(0, 0, board.East), -5, 100},
		"take a coin":            {">$", "wt", pose(1, 0, board.East), 994, 100},
		"take it twice":          {">$", "wtt", pose(1, 0, board.East), 989, 100},
		"take a ring":            {">=", "wt", pose(1, 0, board.East), 494, 100},
		"take a veiled coin":     {">?", "wt", pose(1, 0, board.East), 994, 100},
		"a potion at full":       {">5", "wt", pose(1, 0, board.East), -6, 100},
		"poison, a small potion": {">X1", "wtwt", pose(2, 0, board.East), -12, 90},
		"a medium potion":        {">XX2", "wtwtwt", pose(3, 0, board.East), -18, 80},
		"a large potion":         {">XXX5", "wtwtwtwt", pose(4, 0, board.East), -24, 90},
		"veiled poison, potion":  {">%%!", "wtwtwt", pose(3, 0, board.East), -18, 80},
		"poisoned to death":      {">XXXXX", "wtwtwtwtwt", pose(5, 0, board.East), -40, 0},
		"a shot at nothing":      {">.", "e", pose(0, 0, board.East), -10, 100},
	} {
		t.Run(name, func(t *testing.T) {
			match, drones := stage(t, c.drawing)
			act(match, drones[0], c.actions)
			assert.Equal(t, c.pose, drones[0].Pose)
			assert.Equal(t, c.score, drones[0].Score)
			assert.Equal(t, c.energy, drones[0].Energy)
		})
	}
}

func TestShots(t *testing.T) {
	for name, c := range map[string]struct {
		drawing          string
		shots            int
		scores, energies []int
	}{
		"hit":                   {">.<", 1, []int{-10, 0}, []int{100, 90}},
		"beyond sight":          {">" + strings.Repeat(".", 57) + "<", 1, []int{-10, 0}, []int{100, 90}},
		"over hazards":          {">OT$<", 1, []int{-10, 0}, []int{100, 90}},
		"stopped by a wall":     {">#<", 1, []int{-10, 0}, []int{100, 100}},
		"stopped by the first":  {"><<", 1, []int{-10, 0, 0}, []int{100, 90, 100}},
		"not backward":          {"<<", 1, []int{-10, 0}, []int{100, 100}},
		"a kill, then the next": {"><<", 11, []int{890, -10, 0}, []int{100, 0, 90}},
	} {
		t.Run(name, func(t *testing.T) {
			match, drones := stage(t, c.drawing)
			act(match, drones[0], strings.Repeat("e", c.shots))
			for i, drone := range drones {
				assert.Equal(t, c.scores[i], drone.Score, "drone %d", i)
				assert.Equal(t, c.energies[i], drone.Energy, "drone %d", i)
			}
		})
	}
}

func TestSenses(t *testing.T) {
	for name, c := range map[string]struct {
		drawing, actions string
		want             rules.Senses
	}{
		"nothing":                  {">.", "", rules.Senses{}},
		"blocked":                  {">#", "w", rules.Senses{Blocked: true}},
		"blocked behind":           {">.", "s", rules.Senses{Blocked: true}},
		"until the next action":    {">#", "wt", rules.Senses{}},
		"breeze and flash":         {"O>/.T", "", rules.Senses{Breeze: true, Flash: true}},
		"none on a diagonal":       {".>./O.T", "", rules.Senses{}},
		"steps through a wall":     {">#<", "", rules.Senses{Steps: true}},
		"steps on a diagonal":      {">./.<", "", rules.Senses{Steps: true}},
		"steps in the same cell":   {"><", "w", rules.Senses{Steps: true}},
		"no steps at three":        {"<..<", "", rules.Senses{}},
		"an enemy beside":          {"><", "", rules.Senses{Steps: true, Enemy: 1}},
		"an enemy at ten":          {">.........<", "", rules.Senses{Enemy: 10}},
		"none at eleven":           {">..........<", "", rules.Senses{}},
		"the nearer of two":        {">..<<", "", rules.Senses{Enemy: 3}},
		"nothing of the dead":      {"><", "eeeeeeeeee", rules.Senses{}},
		"nothing when dead":        {">OO", "w", rules.Senses{}},
		"no light from next door":  {">$", "", rules.Senses{}},
		"a coin":                   {">$", "w", rules.Senses{Light: "blueLight"}},
		"a ring":                   {">=", "w", rules.Senses{Light: "blueLight"}},
		"a potion":                 {">2", "w", rules.Senses{Light: "redLight"}},
		"poison":                   {">X", "w", rules.Senses{Light: "greenLight"}},
		"a veiled item":            {">!", "w", rules.Senses{Light: "weakLight"}},
		"no light once it is gone": {">$", "wt", rules.Senses{}},
	} {
		t.Run(name, func(t *testing.T) {
			match, drones := stage(t, c.drawing)
			act(match, drones[0], c.actions)
			assert.Equal(t, c.want, match.Sense(drones[0], 0))
		})
	}
}

func TestAnItemReturnsAfterFifteenSeconds(t *testing.T) {
	match, drones := stage(t, ">$")
	act(match, drones[0], "w")
	match.Act(drones[0], rules.Take, time.Second)

	assert.Equal(t, []board.Pos{{X: 1}}, match.Taken(16*time.Second-1))
	assert.Empty(t, match.Taken(16*time.Second))
	match.Act(drones[0], rules.Take, 16*time.Second)
	assert.Equal(t, 1989, drones[0].Score)
}

func TestATeleportLandsAnywhereFirm(t *testing.T) {
	match, _ := stage(t, ">TO#.T$")
	landings := map[int]bool{}
	for range 100 {
		drone := match.Enter()
		act(match, drone, "w")
		landings[drone.X] = true
	}
	assert.Equal(t, map[int]bool{0: true, 4: true, 6: true}, landings)
}

func TestStartsAreCalmIfTheyCanBe(t *testing.T) {
	quiet, _ := stage(t, "O...T")
	windy, _ := stage(t, "O.T")
	for range 20 {
		assert.Equal(t, 2, quiet.Enter().X)
		assert.Equal(t, 1, windy.Enter().X)
	}
}

func TestNoActionsBreakTheRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		match, drones := stage(t, ">.X5</.O#T%/^1X.v")
		for range rapid.IntRange(0, 300).Draw(rt, "actions") {
			drone := rapid.SampledFrom(drones).Draw(rt, "drone")
			before := *drone
			act(match, drone, rapid.SampledFrom(strings.Split("wsadte", "")).Draw(rt, "action"))

			tile := match.Maze().Tile(drone.Pos)
			require.NotContains(rt, []rules.Tile{rules.Wall, rules.Teleporter}, tile)
			require.False(rt, tile == rules.Pit && drone.Alive())
			require.True(rt, 0 <= drone.Energy && drone.Energy <= rules.FullEnergy)
			if !before.Alive() {
				require.Equal(rt, before, *drone)
			}
		}
	})
}
