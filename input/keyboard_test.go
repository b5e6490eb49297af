package input_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

// stroke is a key going down or up, some milliseconds into a round.
type stroke struct {
	ms  int
	key input.Key
	up  bool
}

func taps(key input.Key, fromMs, everyMs, count int) (strokes []stroke) {
	for i := range count {
		strokes = append(strokes, stroke{ms: fromMs + i*everyMs, key: key})
	}
	return strokes
}

func held(key input.Key, fromMs, untilMs int) []stroke {
	return []stroke{{ms: fromMs, key: key}, {ms: untilMs, key: key, up: true}}
}

// play returns three seconds of commands at the released keyboard for two.
func play(rowing input.Rowing, strokes []stroke) [sim.MaxBoats][]sim.Command {
	keyboard := input.New(input.DefaultBindings())
	keyboard.SetRowing(rowing)
	return playOn(keyboard, strokes)
}

// playOn returns three seconds of commands, for boats that face north and turn at the usual rate.
func playOn(keyboard *input.Keyboard, strokes []stroke) (commands [sim.MaxBoats][]sim.Command) {
	strokes = slices.SortedStableFunc(slices.Values(strokes), func(a, b stroke) int { return cmp.Compare(a.ms, b.ms) })
	turnTicks := sim.Ticks(sim.DefaultRules().Boat.TurnSeconds)
	var turnsAgain [sim.MaxBoats]sim.Tick
	var headings [sim.MaxBoats]sim.Heading
	for tick := range sim.Ticks(3) {
		for ; len(strokes) > 0 && tickAt(strokes[0].ms) <= tick; strokes = strokes[1:] {
			if s := strokes[0]; s.up {
				keyboard.Release(s.key)
			} else {
				keyboard.Press(s.key, time.UnixMilli(int64(s.ms)))
			}
		}
		for player := range commands {
			boat := sim.Boat{Heading: headings[player], CanTurn: tick >= turnsAgain[player]}
			command := keyboard.Command(sim.Player(player), boat)
			if command.Turn != sim.Straight {
				turnsAgain[player] = tick + turnTicks
				headings[player] = boat.Heading.Turned(command.Turn)
			}
			commands[player] = append(commands[player], command)
		}
	}
	return commands
}

func tickAt(ms int) sim.Tick { return sim.Ticks(float64(ms) / 1000) }

func netTurns(commands []sim.Command) (turns int) {
	for _, command := range commands {
		turns += int(command.Turn)
	}
	return turns
}

func TestOarsAfterOneSecond(t *testing.T) {
	for name, c := range map[string]struct {
		rowing  input.Rowing
		strokes []stroke
		want    sim.Oars
	}{
		"a tap keeps rowing": {input.Latch, held("w", 0, 50), sim.Ahead},

		"a tap back rests":   {input.Latch, slices.Concat(taps("w", 0, 200, 3), taps("s", 700, 0, 1)), sim.Rest},
		"two go astern":      {input.Latch, slices.Concat(taps("w", 0, 0, 1), taps("s", 300, 150, 2)), sim.Astern},
		"repeats count once": {input.Latch, slices.Concat(taps("w", 0, 0, 1), taps("s", 100, 40, 20)), sim.Rest},

		"a held key rows":            {input.Hold, held("w", 0, 2000), sim.Ahead},
		"a released key does not":    {input.Hold, held("w", 0, 900), sim.Rest},
		"the newer of two keys wins": {input.Hold, slices.Concat(held("w", 0, 2000), held("s", 500, 2000)), sim.Astern},
		"the older one takes over":   {input.Hold, slices.Concat(held("w", 0, 2000), held("s", 500, 900)), sim.Ahead},
	} {
		assert.Equal(t, c.want, play(c.rowing, c.strokes)[sim.Player1][tickAt(1000)].Oars, name)
	}
}

func TestTurnsInAll(t *testing.T) {
	for name, c := range map[string]struct {
		rowing  input.Rowing
		strokes []stroke
		want    int
	}{
		"a tap is one step":                {input.Latch, taps("a", 0, 0, 1), -1},
		"fast taps wait their turn":        {input.Latch, taps("d", 0, 100, 8), 8},
		"so does a short flurry":           {input.Latch, taps("d", 0, 70, 4), 4},
		"an opposite tap takes one back":   {input.Latch, slices.Concat(taps("d", 0, 70, 2), taps("a", 90, 0, 1)), 1},
		"a slow tap is still one step":     {input.Hold, held("a", 0, 180), -1},
		"a tap within one tick counts":     {input.Hold, held("d", 0, 1), 1},
		"holding turns at the boat's rate": {input.Hold, held("d", 0, 1100), 8},
		"and repeats add nothing":          {input.Hold, slices.Concat(held("d", 0, 1100), taps("d", 300, 30, 20)), 8},
	} {
		assert.Equal(t, c.want, netTurns(play(c.rowing, c.strokes)[sim.Player1]), name)
	}
}

func TestABoatStopsTurningWhenRepeatsStop(t *testing.T) {
	for _, everyMs := range []int{30, 40, 83} {
		commands := play(input.Latch, taps("d", 0, everyMs, 2000/everyMs))[sim.Player1]
		assert.GreaterOrEqual(t, netTurns(commands), 12, "repeats every %d ms", everyMs)
		assert.Zero(t, netTurns(commands[tickAt(2000):]), "repeats every %d ms", everyMs)
	}
}

func TestNoKeyAffectsAnotherPlayer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rowing := rapid.SampledFrom([]input.Rowing{input.Latch, input.Hold}).Draw(t, "rowing")
		bindings := input.DefaultBindings()
		var strokes [sim.MaxBoats][]stroke
		for player := range bindings {
			bindings[player].Steering = rapid.SampledFrom(input.Steerings()).Draw(t, "steering")
			strokes[player] = rapid.SliceOf(rapid.Custom(func(t *rapid.T) stroke {
				key := rapid.SampledFrom(bindings[player].Keys[:]).Draw(t, "key")
				return stroke{rapid.IntRange(0, 2000).Draw(t, "ms"), key, rapid.Bool().Draw(t, "up")}
			})).Draw(t, "strokes")
		}
		together := playOn(keyboardFor(bindings, rowing), slices.Concat(strokes[:]...))
		for player := range bindings {
			assert.Equal(t, playOn(keyboardFor(bindings, rowing), strokes[player])[player], together[player])
		}
	})
}

func TestANewBoatRowsOnlyIfItsKeyIsDown(t *testing.T) {
	for rowing, want := range map[input.Rowing]sim.Oars{input.Latch: sim.Rest, input.Hold: sim.Ahead} {
		keyboard := input.New(input.DefaultBindings())
		keyboard.SetRowing(rowing)
		keyboard.Press("w", time.Now())
		keyboard.Press("a", time.Now())
		assert.Zero(t, keyboard.Command(sim.Player1, sim.Boat{State: sim.Sunk}))
		assert.Equal(t, sim.Command{Oars: want}, keyboard.Command(sim.Player1, sim.Boat{CanTurn: true}), rowing)
	}
}

func TestASoloPlayerHasBothSetsOfKeys(t *testing.T) {
	keyboard := input.New(input.DefaultBindings())
	keyboard.Solo(sim.Player1)
	assert.True(t, keyboard.Press("up", time.Now()))
	assert.False(t, keyboard.Press("x", time.Now()))
	assert.Equal(t, sim.Ahead, keyboard.Command(sim.Player1, sim.Boat{}).Oars)
	keyboard.LetGo()
	assert.Zero(t, keyboard.Command(sim.Player1, sim.Boat{}))
}

func TestBindRefusesAKeyInUse(t *testing.T) {
	bindings := input.DefaultBindings()
	require.EqualError(t, bindings.Bind(sim.Player1, input.Ahead, "left"), `"left" is already player 2's port key`)
	require.ErrorContains(t, bindings.Bind(sim.Player3, input.Ahead, "space"), "player 1's action key")
	require.NoError(t, bindings.Bind(sim.Player1, input.Ahead, "w"))
	assert.Equal(t, input.DefaultBindings(), bindings)
	require.NoError(t, bindings.Bind(sim.Player1, input.Ahead, "z"))
	assert.Equal(t, input.Key("z"), bindings[sim.Player1].Keys[input.Ahead])
}
