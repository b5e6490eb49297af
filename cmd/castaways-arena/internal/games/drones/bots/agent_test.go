package bots_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
)

// witness is an agent whose reasons are kept.
type witness struct {
	bots.Agent
	reasons strings.Builder
}

func (w *witness) requests() string {
	decision := w.Decide()
	w.reasons.WriteString(decision.Reason + "\n")
	return decision.Requests()
}

// repeater does one thing for ever.
type repeater rules.Action

func (r repeater) Hear(string) (bool, error) { return false, nil }
func (r repeater) requests() string          { return bots.Decision{Action: rules.Action(r)}.Requests() }

// fly plays a minute on a drawing with slashes between its rows. The agent has the first arrow.
func fly(t *testing.T, drawing string, rivals ...player) (drone host.Player, reasons string) {
	t.Helper()
	maze, err := rules.ParseMaze(strings.ReplaceAll(drawing, "/", "\n"))
	require.NoError(t, err)
	w := new(witness)
	last := simulate(t, host.Settings{Game: time.Minute, Maze: maze}, append([]player{w}, rivals...)...)
	return last.Players[0], w.reasons.String()
}

func TestItLocatesHazardsAndKeepsOutOfThem(t *testing.T) {
	drone, reasons := fly(t, ">......../........./..O...T../........./........$")
	assert.Contains(t, reasons, "there is a pit at 2,2")
	assert.Contains(t, reasons, "there is a teleporter at 6,2")
	assert.Equal(t, 2, strings.Count(reasons, "there is a"))
	assert.NotContains(t, reasons, "shut in")
	assert.True(t, drone.Alive())
}

func TestItComesBackForTreasure(t *testing.T) {
	drone, reasons := fly(t, "$.......>.......?")
	assert.Equal(t, 7, drone.Score/1000, "each of two coins four times, less costs")
	assert.Contains(t, reasons, "the treasure at 0,0")
	assert.Contains(t, reasons, "the treasure at 16,0")
}

func TestItTriesVeiledPoisonOnceAndPlainPoisonNever(t *testing.T) {
	drone, _ := fly(t, "$.%X.>....$")
	assert.Equal(t, 80, drone.Energy)
}

func TestItFetchesAPotionWhenHurt(t *testing.T) {
	drone, reasons := fly(t, ">5...%%$")
	assert.Contains(t, reasons, "going for the potion at 1,0")
	assert.Equal(t, rules.FullEnergy, drone.Energy)
}

func TestItShootsDownAnEnemyThatItSeesOrHears(t *testing.T) {
	for drawing, reason := range map[string]string{">....^": "at distance 5", "<.^": "looking for the enemy"} {
		drone, reasons := fly(t, drawing, repeater(""))
		assert.Contains(t, reasons, reason)
		assert.Equal(t, 10, strings.Count(reasons, "an enemy in sight"), "no shot is wasted")
		assert.Greater(t, drone.Score, 800)
	}
}

func TestItFlees(t *testing.T) {
	for drawing, reason := range map[string]string{
		"$.>...</..#####/$.#####":                            "too weak to fight",
		"^..............</..##############/$.##############": "shot by drone2 from out of sight",
	} {
		_, reasons := fly(t, drawing, repeater(rules.Shoot))
		assert.Contains(t, reasons, reason)
	}
}

func TestShutInItPrefersATeleporterToAPit(t *testing.T) {
	drone, reasons := fly(t, "O.>.T#....$....")
	assert.Contains(t, reasons, "trying for a teleporter at 4,0")
	assert.Positive(t, drone.Score)
}

func TestShutInItRisksTheCellThatNoBreezeNeeds(t *testing.T) {
	drone, reasons := fly(t, ">....$/...O##/...###")
	assert.Contains(t, reasons, "risking an unlikely pit at 4,0")
	assert.Positive(t, drone.Score)
}

func TestItForgetsTheMazeWhenANewMatchBegins(t *testing.T) {
	var a bots.Agent
	tick := func(lines ...string) bots.Decision {
		for _, line := range lines {
			_, err := a.Hear(line)
			require.NoError(t, err)
		}
		return a.Decide()
	}
	const status = "s;5;5;east;game;0;100"
	assert.Empty(t, tick(status, "o;", "g;Game;598").Action, "the replies may be from before the match")
	assert.Equal(t, "exploring 6,5", tick(status, "o;", "g;Game;599").Reason)
	assert.Empty(t, tick(status, "o;breeze", "g;Game;0").Action)
	assert.Contains(t, tick(status, "o;breeze", "g;Game;0").Reason, "shut in")
}
