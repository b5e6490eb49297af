package rules_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

func TestBadDrawings(t *testing.T) {
	for drawing, want := range map[string]string{
		"":                        "no floor",
		"#O\nT#":                  "no floor",
		"..\n\n.é":                "line 3, column 2: 'é' is not one of the symbols",
		". .":                     "line 1, column 2: ' ' is not one",
		"...\n..":                 "line 2 has 2 cells, but line 1 has 3",
		strings.Repeat(".", 60):   "line 1, column 60: a maze has at most 59 columns",
		strings.Repeat(".\n", 35): "line 35: a maze has at most 34 rows",
	} {
		_, err := rules.ParseMaze(drawing)
		assert.ErrorContains(t, err, want)
	}
}

func TestCaseBlanksAndCommentsDoNotMatter(t *testing.T) {
	clean, err := rules.ParseMaze("OTX\nV..\n")
	require.NoError(t, err)
	typed, err := rules.ParseMaze("; mine\notx \t\n\nv.. ; the start")
	require.NoError(t, err)
	assert.Equal(t, clean, typed)
}

func FuzzParseMaze(f *testing.F) {
	f.Add(">.$=125X?!%\n#OT^v<.....")
	f.Add(rules.GenerateMaze(0).String())
	f.Fuzz(func(t *testing.T, drawing string) {
		maze, err := rules.ParseMaze(drawing)
		if err != nil {
			return
		}
		again, err := rules.ParseMaze(maze.String())
		require.NoError(t, err)
		require.Equal(t, maze, again)
		require.NotContains(t, "#OT", string(maze.Tile(rules.NewMatch(maze, 0).Enter().Pos)))
	})
}

// The explorer here steps on only from cells where it senses no danger.
func TestEveryGeneratedItemCanBeReachedWithoutRisk(t *testing.T) {
	for seed := range uint64(50) {
		maze := rules.GenerateMaze(seed)
		match := rules.NewMatch(maze, seed)
		drone := match.Enter()
		seen, items := map[board.Pos]bool{}, 0
		var explore func(board.Pos)
		explore = func(p board.Pos) {
			if seen[p] || maze.Tile(p) == rules.Wall {
				return
			}
			seen[p], drone.Pos = true, p
			senses := match.Sense(drone, 0)
			if senses.Light != rules.NoLight {
				items++
			}
			for _, d := range board.Directions() {
				if !senses.Breeze && !senses.Flash {
					explore(p.Step(d))
				}
			}
		}
		explore(drone.Pos)

		assert.Equal(t, 28, items, "seed %d", seed)
		assert.Equal(t, 24, strings.Count(maze.String(), "O"), "seed %d", seed)
		assert.Equal(t, 8, strings.Count(maze.String(), "T"), "seed %d", seed)
	}
}

func TestASeedAlwaysGivesTheSameMaze(t *testing.T) {
	const topOfSeven = "..........T....$.#.$.....................#....T....O.......\n"
	assert.Equal(t, topOfSeven, rules.GenerateMaze(7).String()[:len(topOfSeven)])
	assert.NotEqual(t, rules.GenerateMaze(7), rules.GenerateMaze(8))
}
