package host_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
)

// newHost returns a host on a drawing. Its Ready ends at 2 s, its Game at 22 s and its Gameover at 25 s.
func newHost(t *testing.T, drawing string) *host.Host {
	t.Helper()
	maze, err := rules.ParseMaze(drawing)
	require.NoError(t, err)
	return host.New(host.Settings{Ready: 2 * time.Second, Game: 20 * time.Second, Gameover: 3 * time.Second,
		Maze: maze})
}

type guest struct {
	*host.Client
	t     *testing.T
	lines []string
}

func connect(t *testing.T, h *host.Host) *guest {
	t.Helper()
	g := &guest{t: t}
	g.Client = h.Connect(func(tag wire.Tag, fields ...string) { g.lines = append(g.lines, tag.Line(fields...)) })
	return g
}

// send makes the requests between spaces, and returns all that has come since the last call.
func (g *guest) send(requests string) string {
	for line := range strings.FieldsSeq(requests) {
		request, err := wire.ParseRequest(line)
		require.NoError(g.t, err)
		if reply := g.Handle(request); reply != nil {
			g.lines = append(g.lines, reply.String())
		}
	}
	heard := strings.Join(g.lines, " | ")
	g.lines = nil
	return heard
}

func TestTheCycle(t *testing.T) {
	h := newHost(t, ">$O")
	ana := connect(t, h)
	for _, step := range []struct {
		at         time.Duration
		send, want string
	}{
		{1900 * time.Millisecond, "w g q o p", "g;Ready;1 | s;0;0;east;ready;0;100 | o; | p;0;0"},
		{2 * time.Second, "w o t g q o", "o;breeze,blueLight | g;Game;0 | s;1;0;east;game;994;100 | o;breeze"},
		{17 * time.Second, "g o", "g;Game;15 | o;breeze,blueLight"},
		{18 * time.Second, "t w s g q o", "g;Game;16 | s;2;0;east;dead;988;0 | o;"},
		{22 * time.Second, "g q o", "g;Gameover;0 | s;2;0;east;gameover;988;0 | o;"},
		{25 * time.Second, "g q", "g;Ready;0 | s;0;0;east;ready;0;100"},
		{27 * time.Second, "w o", "o;breeze,blueLight"},
		{47 * time.Second, "t q", "s;1;0;east;gameover;-1;100"},
	} {
		h.Advance(step.at)
		assert.Equal(t, step.want, ana.send(step.send), "at %v", step.at)
	}
}

func TestEachMatchHasTheMazeOfTheNextSeed(t *testing.T) {
	h := host.New(host.Settings{Seed: 7})
	for range 3 {
		h.Advance(0)
	}
	frame := h.Frame()
	assert.Equal(t, 2, frame.Match)
	assert.Equal(t, uint64(8), frame.Seed)
	assert.Equal(t, rules.GenerateMaze(8), frame.Maze)
}

func TestPushes(t *testing.T) {
	h := newHost(t, ">.<")
	h.Advance(2 * time.Second)
	ana, bia := connect(t, h), connect(t, h)

	assert.Empty(t, ana.send("name;Ana name;Ana"))
	assert.Equal(t, "hello;Ana | notification;Bia: oi", bia.send("color;1;2;3 name;Bia say;oi"))
	assert.Equal(t, "hello;drone2 | changename;drone2;Bia | notification;Bia: oi | h;Bia", ana.send("e"))
	assert.Equal(t, "d;Ana", bia.send(""))
	bia.Leave(errors.New("a reason"))
	assert.Equal(t, "goodbye;Bia | o;", ana.send("e o"))

	h.Advance(3 * time.Second)
	frame := h.Frame()
	assert.Equal(t, []string{
		"Ana joined", "drone2 joined", "drone2 is now Bia", "Bia: oi", "Bia was disconnected: a reason",
	}, frame.News)
	assert.Len(t, frame.Shots, 2)
}

func TestTheScoreboardKeepsLeaversUntilTheNextMatch(t *testing.T) {
	const (
		stayer = "u;Ana#connected#0#100#Color [A=255, R=10, G=20, B=30]"
		leaver = ";Bia#offline#-1#100#Color [A=255, R=0, G=0, B=0]"
	)
	h := newHost(t, ">.<")
	ana, bia, early, probe := connect(t, h), connect(t, h), connect(t, h), connect(t, h)
	ana.send("name;Ana color;10;20;30")
	early.send("q")
	early.Leave(nil)
	h.Advance(2 * time.Second)
	bia.send("name;Bia color;0;0;0 a")
	bia.Leave(nil)
	probe.Leave(nil)
	ana.send("")

	assert.Equal(t, stayer+leaver, ana.send("u"))
	h.Advance(22 * time.Second)
	assert.Equal(t, stayer+leaver, ana.send("u"))
	h.Advance(25 * time.Second)
	assert.Equal(t, stayer, ana.send("u"))
}

func TestComingAndGoingCannotGrowTheScoreboardForEver(t *testing.T) {
	h := newHost(t, ">")
	h.Advance(2 * time.Second)
	connect(t, h).send("name;Ana")
	for i := range 2 * host.MaxRoster {
		visitor := connect(t, h)
		visitor.send(fmt.Sprint("name;", i))
		visitor.Leave(nil)
	}
	players := h.Frame().Players
	require.Len(t, players, host.MaxRoster)
	assert.Equal(t, "Ana", players[0].Name)
	assert.Equal(t, "1023", players[host.MaxRoster-1].Name)
}

func TestChatIsLimitedButARenameAlwaysHolds(t *testing.T) {
	h := newHost(t, ">")
	ana := connect(t, h)
	assert.Equal(t, 5, strings.Count(ana.send(strings.Repeat("say;oi ", 50)), "oi"))
	assert.Contains(t, ana.send("name;Ana u"), "u;Ana#")
	h.Advance(5 * time.Second)
	assert.Equal(t, "notification;Ana: oi", ana.send("say;oi"))
}

func TestADroneThatJoinsAfterTheEndCannotWin(t *testing.T) {
	h := newHost(t, ">")
	h.Advance(2 * time.Second)
	connect(t, h).send("name;Ana a")
	h.Advance(22 * time.Second)
	assert.Contains(t, connect(t, h).send("name;Bia u"), ";Bia#connected#0#100")

	players := h.Frame().Players
	require.Len(t, players, 1)
	assert.Equal(t, "Ana", players[0].Name)
	h.Advance(25 * time.Second)
	assert.Len(t, h.Frame().Players, 2)
}

func TestANameThatLeftComesBackAsItWas(t *testing.T) {
	h := newHost(t, ">$O")
	h.Advance(2 * time.Second)
	ana := connect(t, h)
	ana.send("name;Ana w t")
	ana.Leave(nil)

	ana = connect(t, h)
	assert.Equal(t, "s;1;0;east;game;994;100", ana.send("name;Ana q"))
	ana.send("w")
	ana.Leave(nil)

	// The course's kits ask for the clock before they give their name.
	assert.Equal(t, "g;Game;0 | s;2;0;east;dead;-7;0", connect(t, h).send("g name;Ana s q"))
	require.Len(t, h.Frame().Players, 1)
	assert.False(t, h.Frame().Players[0].Offline)
}

func TestAnotherNameIsNoWayOutOfADeathOrAScore(t *testing.T) {
	for requests, want := range map[string]string{
		"w w name;Nobody":      "s;2;0;east;dead;-1002;0",
		"w name;Nobody w":      "s;2;0;east;dead;-1002;0",
		"w name;Nobody":        "s;1;0;east;game;-1;100",
		"w name;Bo name;Other": "s;1;0;east;game;-1;100",
	} {
		h := newHost(t, ">$O")
		h.Advance(2 * time.Second)
		for _, session := range []string{"name;Bo", "name;Ana " + requests} {
			g := connect(t, h)
			g.send(session)
			g.Leave(nil)
		}
		assert.Equal(t, want, connect(t, h).send("name;Ana q"), requests)
		assert.Len(t, h.Frame().Players, 2, requests)
	}

	h := newHost(t, ">$O")
	h.Advance(2 * time.Second)
	connect(t, h).send("name;Ana w w name;Nobody")
	assert.Equal(t, "Ana", h.Frame().Players[0].Name, "of two that are connected, the first counts")
}
