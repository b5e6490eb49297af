package input_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

func keyboardFor(bindings input.Bindings, rowing input.Rowing) *input.Keyboard {
	keyboard := input.New(bindings)
	keyboard.SetRowing(rowing)
	return keyboard
}

// repeating is a key held from 0 ms on a terminal without releases.
func repeating(key input.Key, delayMs, everyMs int) []stroke {
	return slices.Concat(taps(key, 0, 0, 1), taps(key, delayMs, everyMs, 20))
}

func TestTheFifthKeyCountsOnceForEachPress(t *testing.T) {
	for name, c := range map[string]struct {
		rowing  input.Rowing
		strokes []stroke
		want    int
	}{
		"a tap":               {input.Latch, taps("space", 0, 0, 1), 1},
		"three quick taps":    {input.Latch, taps("space", 0, 180, 3), 3},
		"held under X":        {input.Latch, repeating("space", 660, 40), 1},
		"held under Windows":  {input.Latch, repeating("space", 250, 33), 1},
		"held under macOS":    {input.Latch, repeating("space", 500, 83), 1},
		"held, then tapped":   {input.Latch, append(repeating("space", 250, 33), stroke{ms: 1200, key: "space"}), 2},
		"held with a release": {input.Hold, slices.Concat(held("space", 0, 2000), taps("space", 300, 30, 20)), 1},
		"pressed twice":       {input.Hold, slices.Concat(held("space", 0, 40), held("space", 80, 120)), 2},
	} {
		commands := playOn(keyboardFor(input.DefaultBindings(), c.rowing), c.strokes)[sim.Player1]
		assert.True(t, commands[0].Action, "%s: at once", name)
		assert.Len(t, slices.DeleteFunc(commands, func(c sim.Command) bool { return !c.Action }), c.want, name)
	}
}

func TestSteeringByCompassFromNorth(t *testing.T) {
	north := taps("w", 0, 0, 1)
	for name, c := range map[string]struct {
		rowing  input.Rowing
		strokes []stroke
		turns   int
		oars    sim.Oars
	}{
		"no key, no course":          {input.Latch, nil, 0, sim.Rest},
		"one tap makes a U-turn":     {input.Latch, taps("s", 0, 0, 1), 8, sim.Ahead},
		"the shorter way round":      {input.Latch, taps("a", 0, 0, 1), -4, sim.Ahead},
		"two together, a diagonal":   {input.Latch, slices.Concat(north, taps("d", 40, 0, 1)), 2, sim.Ahead},
		"one after the other":        {input.Latch, slices.Concat(north, taps("d", 300, 0, 1)), 4, sim.Ahead},
		"repeats keep a diagonal":    {input.Latch, slices.Concat(north, repeating("d", 500, 33)), 2, sim.Ahead},
		"a second tap ends it":       {input.Latch, slices.Concat(north, taps("d", 0, 500, 2)), 4, sim.Ahead},
		"opposites together rest":    {input.Latch, slices.Concat(taps("w", 0, 900, 2), taps("s", 905, 0, 1)), 0, 0},
		"a held key rows":            {input.Hold, held("d", 0, 9000), 4, sim.Ahead},
		"a short press only turns":   {input.Hold, held("s", 0, 50), 8, sim.Rest},
		"a diagonal outlasts a lift": {input.Hold, slices.Concat(held("s", 0, 900), held("a", 0, 950)), -6, sim.Rest},
		"the key that stays leads":   {input.Hold, slices.Concat(held("s", 0, 900), held("d", 0, 9000)), 4, sim.Ahead},
	} {
		bindings := input.DefaultBindings()
		bindings[sim.Player1].Steering = input.Compass
		commands := playOn(keyboardFor(bindings, c.rowing), c.strokes)[sim.Player1]
		assert.Equal(t, c.turns, netTurns(commands), name)
		assert.Equal(t, c.oars, commands[len(commands)-1].Oars, name)
	}
}

func TestATerminalThatNeverSendsAPromisedReleaseDoesNotSpinTheBoat(t *testing.T) {
	keyboard := input.New(input.DefaultBindings())
	keyboard.TryHold()
	commands := playOn(keyboard, slices.Concat(taps("w", 0, 0, 1), taps("d", 0, 1500, 2)))[sim.Player1]
	assert.Equal(t, 1, netTurns(commands[tickAt(1100):]), "the second tap is one turn")
	assert.Equal(t, sim.Ahead, commands[len(commands)-1].Oars)
	assert.Equal(t, input.Latch, keyboard.Rowing())

	keyboard.Release("d")
	commands = playOn(keyboard, held("d", 0, 2900))[sim.Player1]
	assert.Greater(t, netTurns(commands), 20, "one release proves the terminal")
}

func TestStoredKeysWinOverNewDefaults(t *testing.T) {
	var bindings input.Bindings
	bindings.Complete()
	assert.Equal(t, input.DefaultBindings(), bindings)

	bindings = input.Bindings{{Keys: [5]input.Key{"space", "s", "a", "d"}}, {Keys: [5]input.Key{"i", "k", "j", "l"}}}
	bindings.Complete()
	assert.Equal(t, []input.Key{"space", "s", "a", "d", "e"}, bindings[0].Keys[:])
	assert.Equal(t, []input.Key{"up", "down", "left", "right", "u"}, bindings[2].Keys[:])
}

func TestACompleteLayoutHasTwentyDifferentKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var bindings input.Bindings
		for range rapid.IntRange(0, 40).Draw(t, "bindings") {
			player, action := rapid.IntRange(0, 3).Draw(t, "player"), rapid.IntRange(0, 4).Draw(t, "action")
			key := rapid.StringMatching(`[a-z0-9]|up|space|enter`).Draw(t, "key")
			_ = bindings.Bind(sim.Player(player), input.Action(action), input.Key(key)) // a taken key stays unbound
		}
		stored := bindings
		bindings.Complete()
		seen := map[input.Key]bool{"": true}
		for player := range bindings {
			for action, key := range bindings[player].Keys {
				assert.False(t, seen[key], key)
				assert.Contains(t, []input.Key{"", key}, stored[player].Keys[action])
				seen[key] = true
			}
		}
	})
}
