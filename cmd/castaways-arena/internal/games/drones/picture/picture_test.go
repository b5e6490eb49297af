package picture_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// duel has Bia in the last cell of the maze, and Ana shooting along the top.
func duel(t *testing.T) picture.Scene {
	t.Helper()
	floor := strings.Repeat(".", rules.Width)
	maze, err := rules.ParseMaze("....#$=1XOT$" + floor[12:] + strings.Repeat("\n"+floor, rules.Height-1))
	require.NoError(t, err)
	ana, bia := rules.Pose{Facing: board.East}, rules.Pose{Pos: board.Pos{X: 58, Y: 33}}
	return picture.Scene{}.Next(host.Frame{
		Match: 2, Seed: 7, Maze: maze, Phase: wire.Game, Left: 61 * time.Second,
		Players: []host.Player{
			{Name: "Ana", Drone: rules.Drone{Pose: ana, Score: -10, Energy: 100}},
			{Name: "Bia", Color: wire.Color{0, 255, 0}, Drone: rules.Drone{Pose: bia, Score: 994, Energy: 40}},
		},
		Taken:  []board.Pos{{X: 11}},
		Events: host.Events{Shots: []rules.Shot{{From: ana, Length: 3}}, News: []string{"Bia: oi"}},
	})
}

func draw(scene picture.Scene, width, height int, abilities tui.Abilities) *grid.Grid {
	g := grid.New(width, height)
	picture.Draw(g, scene, abilities)
	return g
}

func TestEverythingShowsInPlainASCII(t *testing.T) {
	narrow := draw(duel(t), 80, 23, tui.Abilities{}).String()
	for _, want := range []string{
		"Game: 1:01 left   match 2  seed 7", `A---"$=+xot.`, "B| ", "B Bia          994",
		"====..... 58,33^", "o pit", "Bia: oi",
	} {
		assert.Contains(t, narrow, want)
	}
	assert.Contains(t, draw(duel(t), 100, 40, tui.Abilities{}).String(), "|A---#$=+xot. ")
	assert.Contains(t, draw(duel(t), 160, 40, tui.Abilities{}).String(), "|A>------##$ = + x o t . ")
}

func TestHalfBlocksGiveEachCellItsOwnColour(t *testing.T) {
	g := draw(duel(t), 80, 23, tui.Abilities{Unicode: true, Colors: 256})
	colors := map[grid.Color]bool{}
	for x := 3; x <= 12; x++ {
		cell := g.At(x, 1)
		assert.Equal(t, grid.Halves(cell.Bg, g.At(12, 1).Bg), cell, "the row below is floor")
		colors[cell.Bg] = true
	}
	assert.Len(t, colors, 10)
	assert.Equal(t, grid.RGB(0, 255, 0), g.At(58, 17).Bg)
}

func TestEveryWindowShowsTheWholeMazeAndTheLeader(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		scene := duel(t)
		for i := range rapid.IntRange(0, 300).Draw(rt, "others") {
			scene.Players = append(scene.Players, host.Player{Name: fmt.Sprint("wreck", i)})
		}
		abilities := tui.Abilities{
			Unicode: rapid.Bool().Draw(rt, "unicode"),
			Colors:  rapid.SampledFrom([]int{0, 8, 256}).Draw(rt, "colors"),
		}
		text := draw(scene, rapid.IntRange(60, 200).Draw(rt, "width"), rapid.IntRange(19, 60).Draw(rt, "height"),
			abilities).String()

		require.Regexp(rt, `B Bia +994`, text)
		require.Regexp(rt, `A[-─>→▄]`, text, "the first cell")
		require.Regexp(rt, ` B([|│^↑]|  | \n)`, text, "the last cell")
		if !abilities.Unicode {
			require.Regexp(rt, `^[ -~\n]*$`, text)
		}
	})
}

func TestHeadlines(t *testing.T) {
	scene := duel(t)
	headline := func() string { return draw(scene, 80, 23, tui.Abilities{}).String() }
	scene.Phase = wire.Ready
	assert.Contains(t, headline(), "Ready: starts in 1:01")
	scene.Phase = wire.Gameover
	assert.Contains(t, headline(), "Gameover: Bia wins")
	scene.Players[0].Score = 994
	assert.Contains(t, headline(), "Gameover: a tie")
	scene.Players = nil
	assert.Contains(t, headline(), "No drones yet")
}
