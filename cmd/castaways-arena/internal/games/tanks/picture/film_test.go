package picture

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// staged has the first tank fire east from the corner, and the others in the bottom row.
func staged(t *testing.T, tanks int) *Film {
	t.Helper()
	ground, err := rules.ParseMap(".......#......\n" + strings.Repeat("..............\n", 13))
	require.NoError(t, err)
	film := &Film{Ground: ground,
		Chargers: rules.Chargers{Health: board.Pos{X: 10, Y: 1}, Energy: board.Pos{X: 11, Y: 1}}}
	frame := Frame{Fates: make([]Fate, tanks)}
	for seat := range tanks {
		film.Players = append(film.Players, fmt.Sprintf("player%d 戦車戦車戦車戦車戦車戦車戦車", seat+1))
		frame.Tanks = append(frame.Tanks, rules.TankView{
			Score: 40 + seat, Sensors: rules.Sensors{Pos: board.Pos{X: 1 + seat, Y: 14}, MyColor: rules.Colors()[seat]},
		})
	}
	frame.Tanks[0].Command = rules.Command{Fire: true, Doing: "attack"}
	frame.Tanks[0].Sensors = rules.Sensors{
		Pos: board.Pos{X: 1, Y: 1}, Direction: board.East, MyColor: "red", Health: 600, Energy: 975, Missiles: 14,
		RadarStatus: true, RadarSetting: 5, RadarDistance: 2, Smell: rules.Smell{Color: "blue", Distance: 14},
		Radar:   []rules.Echo{{Distance: 1, Position: rules.Center}, {Distance: 2, Position: rules.Center}},
		Blocked: rules.Sides{Backward: true, Left: true}, Incoming: rules.Sides{Right: true},
		RWaves: rules.Sides{Forward: true}, Sound: rules.Left,
	}
	frame.Missiles = []rules.Missile{{Pos: board.Pos{X: 4, Y: 1}, Direction: board.East, Color: "red"}}
	frame.Blasts = []rules.Blast{{Pos: board.Pos{X: 6, Y: 1}, Kind: rules.Destroyed}}
	frame.Packs = []board.Pos{{X: 13, Y: 1}}
	film.Frames = []Frame{frame}
	return film
}

func draw(shown *Film, width, height int, shot film.Shot) *grid.Grid {
	g := grid.New(width, height)
	shown.Draw(g, shot)
	return g
}

func TestLettersTellEverythingApart(t *testing.T) {
	assert.Contains(t, draw(staged(t, 2), 80, 23, film.Shot{}).String(), "#1>::::*>  ><  ##  H+E+  M+  #")
}

func TestEveryWindowShowsSevenScoresAndTheChosenTank(t *testing.T) {
	for _, size := range [][2]int{{60, 18}, {80, 22}, {80, 23}, {120, 29}, {200, 60}} {
		for _, abilities := range []tui.Abilities{{}, {Unicode: true, Colors: 256}} {
			screen := draw(staged(t, 7), size[0], size[1], film.Shot{Abilities: abilities, Focus: 7}).String()
			for _, want := range []string{
				`player1 .* 40`, `player7 .* 46`, `red at 1,1, east`, `attack`, `health +600`, `energy +975`,
				`missiles +14 shields down`, `radar +reaches 2 of 5`, `smell +blue, 14 away`, `sound +- +- +left -`,
				`blocked +- +back left -`, `incoming +- +- +- +right`, `rwaves +fwd - +- +-`,
			} {
				assert.Regexp(t, want, screen, "%v", size)
			}
		}
	}
}

func TestPixelsAt80Columns(t *testing.T) {
	g := draw(staged(t, 2), 80, 22, film.Shot{Abilities: tui.Abilities{Unicode: true, Colors: 256}})
	pixel := func(x, y int) grid.Color {
		cell := g.At(x, y/2)
		return [...]grid.Color{cell.Bg, cmp.Or(cell.Fg, cell.Bg)}[y%2]
	}

	assert.Equal(t, stone, pixel(43, 43), "the far corner of the wall")
	assert.Equal(t, colorOf("red"), pixel(3, 2), "the barrel points east")
	assert.Equal(t, soil, pixel(3, 1))
	assert.Equal(t, white, pixel(2, 2), "the chosen tank's turret")
	assert.Equal(t, soil.Blend(colorOf("red"), chosenBeam), pixel(5, 2), "its beam")
	assert.Equal(t, white, pixel(12, 2), "the missile's nose")
}

func TestEightColoursAreNotUsed(t *testing.T) {
	g := draw(staged(t, 7), 80, 23, film.Shot{Abilities: tui.Abilities{Unicode: true, Colors: 8}})
	assert.Contains(t, g.String(), "1→::::*→")
	for i := range 80 * 23 {
		cell := g.At(i%80, i/80)
		require.Equal(t, grid.Default, cell.Fg|cell.Bg)
	}
}

func TestEverySpriteIsSquareAndInKnownInks(t *testing.T) {
	for _, art := range pixelSizes {
		for kind := range tank + 1 {
			rows := art.sheet.Frame(int(kind), art.side)
			assert.Len(t, rows, art.side)
			for _, row := range rows {
				assert.Len(t, row, art.side)
				for _, letter := range []byte(row) {
					assert.NotZero(t, tile{ground: soil, color: white}.ink(letter), "%c", letter)
				}
			}
		}
	}
}
