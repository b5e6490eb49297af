package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/exp/rand"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// crowdedWorld draws a match in a small room with a few obstacles, where tanks meet in every turn.
func crowdedWorld(t *rapid.T) *World {
	side := rapid.IntRange(4, 7).Draw(t, "side")
	cells := []byte(strings.ReplaceAll(openField(), ".", "#"))
	for p := range Field() {
		if p.X <= side && p.Y <= side {
			cells[(p.Y-1)*(Size+1)+p.X-1] = '.'
		}
	}
	for range 4 {
		cells[rapid.IntRange(0, side).Draw(t, "y")*(Size+1)+rapid.IntRange(0, side).Draw(t, "x")] = '#'
	}
	ground, err := ParseMap(string(cells))
	require.NoError(t, err)
	variant := variantOf(rapid.Bool().Draw(t, "soar"))
	return New(ground, variant, rapid.IntRange(MinTanks, MaxTanks).Draw(t, "tanks"), rapid.Uint64().Draw(t, "seed"))
}

func randomCommands(random *rand.Rand, tanks int) []Command {
	commands := make([]Command, tanks)
	for seat := range commands {
		commands[seat] = Command{
			Move:       []Side{"", Forward, Backward, Left, Right}[random.Intn(5)],
			Rotate:     []Side{"", "", "", "", Left, Right}[random.Intn(6)],
			Fire:       random.Intn(3) == 0,
			Shields:    new(random.Intn(2) == 0),
			Radar:      new(random.Intn(2) == 0),
			RadarPower: new(1 + random.Intn(MaxRadarPower)),
		}
	}
	return commands
}

func TestTanksNeverShareACellAndResourcesStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := crowdedWorld(t)
		orders := rand.New(rand.NewSource(rapid.Uint64().Draw(t, "orders")))
		for range 100 {
			w.Step(randomCommands(orders, len(w.tanks)))
			var taken Cells[bool]
			for seat := range w.tanks {
				s := w.Sensors(seat)
				require.True(t, w.ground.Open(s.Pos) && !taken.At(s.Pos), "%+v", s)
				taken.Set(s.Pos, true)
				require.True(t, 0 < s.Health && s.Health <= 1000 && 0 <= s.Energy && s.Energy <= 1000 &&
					s.Missiles >= 0, "%+v", s)
				require.True(t, 1 <= s.RadarSetting && s.RadarSetting <= 14 && 0 <= s.Random && s.Random < 1, "%+v", s)
				require.False(t, s.ShieldStatus && s.Energy == 0 && w.variant == Standard())
			}
			require.LessOrEqual(t, len(w.packs), 3)
		}
	})
}

// reseated copies a world, putting the tank of seat order[i] in seat i. It also
// reverses the missiles, whose order is that of their shooters' seats.
func reseated(w *World, order []int) *World {
	twin := *w
	twin.random, twin.tanks, twin.missiles, twin.packs = rand.New(rand.NewSource(0)), nil, nil, slices.Clone(w.packs)
	for _, seat := range order {
		t := *w.tanks[seat]
		twin.tanks = append(twin.tanks, &t)
		twin.occupant.Set(t.pos, &t)
	}
	for _, m := range slices.Backward(w.missiles) {
		m.shooter = twin.occupant.At(m.shooter.pos)
		twin.missiles = append(twin.missiles, m)
	}
	return &twin
}

// certain returns a view less all that random draws decide: where tanks respawn
// and packs drop, what others sense of that, and the ties of smell and sound.
func certain(w *World, oldPacks []board.Pos) View {
	view := w.View()
	view.Packs = slices.DeleteFunc(view.Packs, func(p board.Pos) bool { return !slices.Contains(oldPacks, p) })
	respawns := slices.ContainsFunc(w.tanks, func(t *tank) bool { return t.turn.reborn })
	for i := range view.Tanks {
		s := &view.Tanks[i].Sensors
		s.Random, s.Smell.Color = 0, ""
		if w.variant.randomSoundTies && s.Sound != Silent {
			s.Sound = Forward
		}
		s.Radar = slices.DeleteFunc(slices.Clone(s.Radar),
			func(e Echo) bool { return e.Object != Tank && e.Object != Obstacle })
		if respawns {
			s.Blocked, s.RWaves, s.Radar, s.RadarDistance, s.Smell = Sides{}, Sides{}, nil, 0, Smell{}
		}
		if s.Resurrected {
			s.Pos, s.Direction, s.Sound = board.Pos{}, board.North, Silent
		}
	}
	for i := range view.Missiles {
		view.Missiles[i].shooter = nil
	}
	return view
}

// In the TankSoar program it does, and so under its rules.
func TestSeatOrderChangesNoStandardOutcome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := crowdedWorld(t)
		w.variant = Standard()
		order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}[:len(w.tanks)]).Draw(t, "order")
		orders := rand.New(rand.NewSource(rapid.Uint64().Draw(t, "orders")))
		for range 30 {
			twin, oldPacks := reseated(w, order), slices.Clone(w.packs)
			commands := randomCommands(orders, len(order))
			var moved []Command
			for _, seat := range order {
				moved = append(moved, commands[seat])
			}
			w.Step(commands)
			twin.Step(moved)

			want, got := certain(w, oldPacks), certain(twin, oldPacks)
			for i, seat := range order {
				require.Equal(t, want.Tanks[seat], got.Tanks[i])
			}
			require.ElementsMatch(t, want.Missiles, got.Missiles)
			require.ElementsMatch(t, want.Packs, got.Packs)
			require.ElementsMatch(t, want.Blasts, got.Blasts)
		}
	})
}
