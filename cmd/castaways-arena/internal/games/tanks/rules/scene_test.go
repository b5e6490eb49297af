package rules

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// A scene is a small drawn field, in the top left corner of a real one:
//
//	..  open ground     ##  an obstacle     H  E  the chargers     P  a pack
//	a>  the first tank, facing east (or ^ v <); b is the second, and so on
//	A>  a missile of the first tank, about to fly one cell, then one, then two
//
// Things that share a cell are joined by a plus sign.
type scene struct {
	*World
	width, height int
	drawnPacks    []board.Pos
}

const arrows = "^>v<"

func newScene(drawing string, variant Variant, seed uint64) *scene {
	s := &scene{World: &World{variant: variant, ground: new(Map), random: rand.New(rand.NewSource(seed))}}
	for seat := range MaxTanks {
		if strings.ContainsRune(drawing, rune('a'+seat)) {
			s.tanks = append(s.tanks, &tank{
				color: Colors()[seat], health: MaxHealth, energy: MaxEnergy, missiles: startMissiles, radarPower: 1,
			})
		}
	}
	for y, row := range board.Rows(drawing) {
		for x, cell := range strings.Fields(row.Text) {
			s.width, s.height = x+1, y+1
			s.ground.open.Set(board.Pos{X: x + 1, Y: y + 1}, cell != "##")
			for thing := range strings.SplitSeq(cell, "+") {
				s.place(thing, board.Pos{X: x + 1, Y: y + 1})
			}
		}
	}
	// A far-off strip leaves room for respawns and new packs in the tightest scene.
	for x := 1; x <= Size; x++ {
		s.ground.open.Set(board.Pos{X: x, Y: Size}, true)
	}
	s.ground.measurePaths()
	s.drawnPacks = slices.Clone(s.packs)
	return s
}

func (s *scene) place(thing string, p board.Pos) {
	facing := board.Direction(strings.IndexByte(arrows, thing[len(thing)-1]))
	switch letter := thing[0]; {
	case thing == "H":
		s.chargers.Health = p
	case thing == "E":
		s.chargers.Energy = p
	case thing == "P":
		s.packs = append(s.packs, p)
	case 'a' <= letter && letter <= 'g':
		t := s.tanks[letter-'a']
		t.pos, t.facing = p, facing
		s.occupant.Set(p, t)
	case 'A' <= letter && letter <= 'G':
		s.missiles = append(s.missiles, Missile{Pos: p, Direction: facing, shooter: s.tanks[letter-'A'], age: 1})
	}
}

// String draws the scene, less what chance has just placed: respawned tanks and new packs.
func (s *scene) String() string {
	var things Cells[[]string]
	add := func(p board.Pos, thing string) { things.Set(p, append(things.At(p), thing)) }
	for seat, t := range s.tanks {
		if !t.turn.reborn {
			add(t.pos, string([]byte{byte('a' + seat), arrows[t.facing]}))
		}
	}
	for _, m := range s.missiles {
		add(m.Pos, string([]byte{byte('A' + slices.Index(s.tanks, m.shooter)), arrows[m.Direction]}))
	}
	for _, p := range s.drawnPacks {
		if slices.Contains(s.packs, p) {
			add(p, "P")
		}
	}
	add(s.chargers.Health, "H")
	add(s.chargers.Energy, "E")

	var drawing strings.Builder
	for p := range Field() {
		switch {
		case p.X > s.width || p.Y > s.height:
			drawing.WriteString("\n")
		case !s.ground.Open(p):
			drawing.WriteString("## ")
		default:
			drawing.WriteString(cmp.Or(strings.Join(things.At(p), "+"), "..") + " ")
		}
		if p.X == Size {
			drawing.WriteString("\n")
		}
	}
	return tidy(drawing.String())
}

func tidy(drawing string) string {
	var rows []string
	for _, row := range board.Rows(drawing) {
		rows = append(rows, strings.Join(strings.Fields(row.Text), " "))
	}
	return strings.Join(rows, "\n")
}

// play takes one turn written as "forward fire | wait | shields": a part for
// each tank in order, of which those left out wait.
func (s *scene) play(moves string) {
	commands := make([]Command, len(s.tanks))
	for seat, words := range strings.Split(moves, "|") {
		for word := range strings.FieldsSeq(words) {
			c := &commands[seat]
			switch word {
			case "forward", "backward", "left", "right":
				c.Move = Side(word)
			case "turn-left", "turn-right":
				c.Rotate = Side(strings.TrimPrefix(word, "turn-"))
			case "fire":
				c.Fire = true
			case "shields", "no-shields":
				c.Shields = new(word == "shields")
			case "no-radar":
				c.Radar = new(false)
			case "radar-2", "radar-3", "radar-9":
				c.Radar, c.RadarPower = new(true), new(int(word[6]-'0'))
			case "wait":
			default:
				panic("no such move: " + word)
			}
		}
	}
	s.Step(commands)
}

// change is what one turn does to a tank. A respawned tank's resources must be full.
type change struct {
	health, energy, missiles, score int
	respawned                       bool
}

// turnCase is a before / moves / after test of one rule.
type turnCase struct {
	name    string
	soar    bool
	before  string
	prepare func(a, b *tank) // of the first two tanks, what cannot be drawn
	moves   string
	after   string
	changes []change // in seat order; none for a tank left out
}

func variantOf(soar bool) Variant {
	if soar {
		return Soar()
	}
	return Standard()
}

func runTurns(t *testing.T, cases []turnCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := newScene(c.before, variantOf(c.soar), 1)
			if c.prepare != nil {
				c.prepare(s.tanks[0], s.tanks[1])
			}
			var before []tank
			for _, t := range s.tanks {
				before = append(before, *t)
			}

			s.play(c.moves)

			assert.Equal(t, tidy(c.after), s.String())
			got, want := make([]change, len(s.tanks)), make([]change, len(s.tanks))
			copy(want, c.changes)
			for seat, is := range s.tanks {
				was := before[seat]
				if is.turn.reborn {
					was.health, was.energy, was.missiles = 1000, 1000, 15
				}
				got[seat] = change{
					is.health - was.health, is.energy - was.energy, is.missiles - was.missiles,
					is.tally.Score() - was.tally.Score(), is.turn.reborn,
				}
			}
			assert.Equal(t, want, got)
		})
	}
}
