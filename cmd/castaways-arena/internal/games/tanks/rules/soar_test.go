package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSoarTurns(t *testing.T) {
	lowEnergy := func(a, b *tank) { a.energy, b.energy = 500, 500 }
	runTurns(t, []turnCase{{
		name: "ramming from a charger is fatal", soar: true,
		before: "a>+E b>", moves: "forward", after: "E b>",
		changes: []change{{score: -2, respawned: true}, {health: -100, score: 3}},
	}, {
		name:   "but not under the standard rules",
		before: "a>+E b>", moves: "forward", after: "a>+E b>",
		changes: []change{{health: -100}, {health: -100}},
	}, {
		name: "so is racing for a cell from one", soar: true,
		before: "a> .. b<+H", moves: "forward | forward", after: "a> .. H",
		changes: []change{{health: -100, score: 3}, {score: -2, respawned: true}},
	}, {
		name: "and a swap", soar: true,
		before: "a> b<+H", moves: "forward | forward", after: "a> H",
		changes: []change{{health: -100, score: 3}, {score: -2, respawned: true}},
	}, {
		name: "a hit before the fatal one shares in no kill", soar: true,
		before: "a> b^ c<", moves: "fire | | fire", after: "a> .. c<",
		prepare: func(_, b *tank) { b.health = 600 },
		changes: []change{{missiles: -1, score: 2}, {score: -4, respawned: true}, {missiles: -1, score: 5}},
	}, {
		name: "a hit after it does", soar: true,
		before: "a> b^ c<", moves: "fire | | fire", after: "a> .. c<",
		prepare: func(_, b *tank) { b.health = 400 },
		changes: []change{{missiles: -1, score: 5}, {score: -4, respawned: true}, {missiles: -1, score: 5}},
	}, {
		name: "nor does a ram before the fatal hit", soar: true,
		before: "a> b^ c<", moves: "forward | | fire", after: "a> .. c<",
		prepare: func(_, b *tank) { b.health = 500 },
		changes: []change{{health: -100}, {score: -3, respawned: true}, {missiles: -1, score: 5}},
	}, {
		name: "the earlier of two that race for a charger is served", soar: true,
		before: "a> E b<", moves: "forward | forward", after: "a> E b<", prepare: lowEnergy,
		changes: []change{{health: -100, energy: 250}, {health: -100}},
	}})
}

func TestSoarSensors(t *testing.T) {
	for _, soar := range []bool{false, true} {
		s := newScene("a> .. .. ..\nb> .. .. ..", variantOf(soar), 1)
		s.play("radar-3")
		s.tanks[0].energy = 20
		s.play("no-radar shields")
		assert.Equal(t, soar, s.Sensors(0).RadarDistance == 0, "a radar that is off")
		assert.Equal(t, soar, s.Sensors(0).ShieldStatus, "shields at 0 energy")
		s.play("wait")
		assert.False(t, s.Sensors(0).ShieldStatus)

		s.quietTurns = stalemateTurns
		s.play("turn-left")
		require.True(t, s.Sensors(0).Resurrected)
		assert.Equal(t, soar, s.tanks[0].turn.noisy, "a tank that respawns")
	}
}

func TestOnlySoarHasARadarPowerOfZero(t *testing.T) {
	c := Command{Radar: new(true), RadarPower: new(0)}
	assert.ErrorContains(t, c.Validate(Standard()), "not from 1 to 14")
	require.NoError(t, c.Validate(Soar()))
	s := newScene("a> b>", Soar(), 1)
	s.Step([]Command{c, {}})
	got := s.Sensors(0)
	assert.True(t, got.RadarStatus)
	assert.Equal(t, []int{0, 0, 0, MaxEnergy}, []int{len(got.Radar), got.RadarDistance, got.RadarSetting, got.Energy})
}

// soarMap writes a drawing as the TankSoar program would.
func soarMap(drawing string) string {
	text := "objects = [e,m,M,t,r,g,h,x];\ncells {\n size = 16;\n rows { # 3 = [a comment]\n"
	objects := strings.NewReplacer("#", "t", ".", "g", "H", "g-h", "E", "e")
	for i, row := range strings.Fields(walled(drawing)) {
		text += fmt.Sprintf("  %d = [%s];\n", i, objects.Replace(strings.Join(strings.Split(row, ""), ",")))
	}
	return text + " }\n}\n"
}

func TestSoarMaps(t *testing.T) {
	drawing := "#H..........E#\n" + strings.Repeat(cleanRow, 13)
	text := soarMap(drawing)
	for _, saved := range []string{text, strings.ReplaceAll(text, ",", " ,\r\n\t"), strings.ToUpper(text)} {
		ground, err := ParseMap(saved)
		require.NoError(t, err)
		assert.Equal(t, drawing, ground.String())
	}
	for _, c := range []struct{ old, changed, want string }{
		{"g-h", "q", `line 6: cell 3 is "q"`},
		{"g-h,", "", "line 6: the row has 15 cells"},
		{"  2 =", "  1 =", "line 7: row 1 is given twice"},
		{"  2 =", "  16 =", "line 7: a TankSoar map must have size 16"},
		{"  2 =", "  two =", "line 6: this TankSoar map lacks row 2"},
		{"0 = [t", "0 = [g", "line 5: row 0 is the wall"},
	} {
		_, err := ParseMap(strings.Replace(text, c.old, c.changed, 1))
		assert.ErrorContains(t, err, c.want)
	}
}
