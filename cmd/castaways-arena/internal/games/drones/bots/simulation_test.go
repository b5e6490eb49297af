package bots_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// player is anything that can sit at the far end of the protocol.
type player interface {
	requests() string // of one tick
	Hear(line string) (last bool, err error)
}

// agent is ours, as a player.
type agent struct{ bots.Agent }

func (a *agent) requests() string { return a.Decide().Requests() }

// walker picks any of the six actions, like the course's example bot.
type walker struct{ random *rand.Rand }

func (w walker) Hear(string) (bool, error) { return false, nil }

func (w walker) requests() string {
	actions := []string{"w", "s", "a", "d", "t", "e"}
	return actions[w.random.Intn(len(actions))]
}

// simulate plays one match on a simulated clock and returns its last frame.
// Nothing passes between the host and the players but the protocol's text.
func simulate(tb testing.TB, settings host.Settings, players ...player) host.Frame {
	tb.Helper()
	tell := func(p player, line string) {
		if _, err := p.Hear(line); err != nil {
			tb.Fatal(err)
		}
	}
	h := host.New(settings)
	clients := make([]*host.Client, len(players))
	for i, p := range players {
		clients[i] = h.Connect(func(tag wire.Tag, fields ...string) { tell(p, tag.Line(fields...)) })
	}
	for now := time.Duration(0); now < settings.Game; now += host.Tick {
		h.Advance(now)
		for i, p := range players {
			for line := range strings.Lines(p.requests()) {
				request, err := wire.ParseRequest(strings.TrimSuffix(line, "\n"))
				if err != nil {
					tb.Fatal(err)
				}
				if reply := clients[i].Handle(request); reply != nil {
					tell(p, reply.String())
				}
			}
		}
	}
	h.Advance(settings.Game)
	last := h.Frame()
	require.Equal(tb, wire.Gameover, last.Phase)
	return last
}

const mazes = 100

func fullMatch(seed uint64) host.Settings { return host.Settings{Game: 10 * time.Minute, Seed: seed} }

func TestAloneItNeverFallsAndProfits(t *testing.T) {
	t.Parallel()
	profits, total, worst := 0, 0, math.MaxInt
	for seed := range uint64(mazes) {
		last := simulate(t, fullMatch(seed), new(agent))
		drone := last.Players[0]
		assert.True(t, drone.Alive(), "seed %d: died on %q", seed, last.Maze.Tile(drone.Pos))
		if drone.Score > 0 {
			profits++
		}
		total, worst = total+drone.Score, min(worst, drone.Score)
	}
	t.Logf("positive on %d of %d mazes; mean score %d, worst %d", profits, mazes, total/mazes, worst)
	assert.GreaterOrEqual(t, profits, mazes*95/100)
}

// The matches are short, as time only widens the agent's lead.
func TestItBeatsARandomWalker(t *testing.T) {
	t.Parallel()
	wins := 0
	for seed := uint64(mazes); seed < 2*mazes; seed++ {
		players, seat := make([]player, 2), seed%2
		players[seat], players[1-seat] = new(agent), walker{rand.New(rand.NewSource(seed))}
		drones := simulate(t, host.Settings{Game: 2 * time.Minute, Seed: seed}, players...).Players
		if drones[seat].Score > drones[1-seat].Score {
			wins++
		}
	}
	t.Logf("won %d of %d matches", wins, mazes)
	assert.GreaterOrEqual(t, wins, mazes*95/100)
}

// Four agents fight and take each other's treasure, so a change to any behaviour shows here.
func TestAFullMatchOfAgentsIsUnchanged(t *testing.T) {
	var scores []int
	for _, drone := range simulate(t, fullMatch(0), new(agent), new(agent), new(agent), new(agent)).Players {
		scores = append(scores, drone.Score)
	}
	assert.Equal(t, []int{8145, 112756, 16610, 103795}, scores)
}
