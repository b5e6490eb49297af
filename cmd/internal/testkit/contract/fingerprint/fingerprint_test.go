// Package fingerprint_test pins the simulation and the bots, each to hashes of
// its own. It is built for several processors, so it imports no more than it must.
package fingerprint_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash"
	"math"
	"os"
	"testing"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// These hashes were taken from the first release and must never change: if one
// does, the rounds that people have stored no longer play as they did.
func TestFingerprintOfTheSimulation(t *testing.T) {
	for name, want := range map[string]string{
		"standard": "51adf1717507a108c28235554daa5ace",
		"wrecks":   "35718b8450b53ede6335064c474c3256",
		"pond":     "0f0626fd9b9e294e69c5d7a6c00ae195",
		"crowd":    "291f52a4d4842e362ba746e8fedd727e",
	} {
		world, commands := storedRound(t, "../../../../../testdata/formats/rescue-v1-"+name+".replay")
		sum := digest{sha256.New()}
		var view sim.View
		for _, tick := range commands {
			world.Step(tick)
			world.View(&view)
			sum.addView(&view)
		}
		sum.check(t, name, want)
	}
}

// A change of one of these means only that a bot rows differently. Easy, normal
// and hard must not, since a seed's snapshot prints the same bytes in every release.
func TestFingerprintOfTheBots(t *testing.T) {
	for _, pair := range []struct {
		west, east bots.Level
		want       string
	}{
		{bots.Easy, bots.Normal, "d8759cb490d6ec1efd512142f98c8452"},
		{bots.Hard, bots.Hard, "6c1847a065136b38df6969a15d462694"},
		{bots.Reckless, bots.Rammer, "5f5896a9901dea6d16c2851ceddeabb5"},
		{bots.Camper, bots.Hard, "00ee9ff6ea6e59a1ca957e41decff565"},
	} {
		rules := sim.DefaultRules()
		rules.Rescue.RoundSeconds = 90
		world, err := sim.NewRound(rules, 7)
		must(t, err)
		west, east := bots.New(pair.west, sim.Player1, 1), bots.New(pair.east, sim.Player2, 2)
		sum := digest{sha256.New()}
		var view sim.View
		for world.View(&view); !view.Over(); world.View(&view) {
			commands := sim.Commands{west.Command(&view), east.Command(&view)}
			for _, command := range commands[:len(view.Boats)] {
				sum.add(float64(command.Oars), float64(command.Turn))
			}
			world.Step(commands)
		}
		sum.check(t, string(pair.west), pair.want)
	}
}

// A seed gives the same gale, and the same rivals in it, in every release.
func TestFingerprintOfTheModesAndTheLadder(t *testing.T) {
	ladder := bots.Ladder()
	for _, test := range []struct {
		mode   sim.Mode
		rivals []bots.Level
		want   string
	}{
		{sim.Gale, ladder[6:], "5928883c61598467636286ab47c0591d"},
		{sim.Survival, ladder[3:6], "508ca36b9092c7f4c1b20551a26b1083"},
		{sim.Crew, ladder[:3], "32a533c7e0e32e02418509e50f174da4"},
	} {
		rules := sim.DefaultRules()
		rules.Gale.MinGapSeconds, rules.Gale.MaxGapSeconds = 5, 6 // time for every kind of happening
		rules.Gale.RoundSeconds, rules.Survival.RoundSeconds, rules.Crew.RoundSeconds = 60, 60, 60
		var pilots []round.Pilot
		for player, rival := range test.rivals {
			pilots = append(pilots, bots.New(rival, sim.Player(player), 3))
		}
		r, err := round.New(sim.Setup{Rules: rules, Seed: 7, Mode: test.mode, Boats: len(pilots)}, pilots...)
		must(t, err)
		sum := digest{sha256.New()}
		for !r.Over() {
			r.Advance(sim.TicksPerSecond)
			sum.addView(r.View())
			sum.addModes(r.View())
		}
		sum.check(t, string(test.mode), test.want)
	}
}

// storedRound reads a replay by itself, so that no change to the replay code can hide one in the simulation.
func storedRound(t *testing.T, path string) (*sim.World, []sim.Commands) {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	zip, err := gzip.NewReader(file)
	must(t, err)
	lines := json.NewDecoder(zip)

	var header struct {
		Seed    uint64
		Players []string
		Setup   struct{ Rules map[string]float64 }
	}
	must(t, lines.Decode(&header))
	rules := sim.DefaultRules()
	for key, value := range header.Setup.Rules {
		must(t, rules.Set(key, value))
	}
	world, err := sim.Start(sim.Setup{Rules: rules, Seed: header.Seed, Boats: len(header.Players)})
	must(t, err)

	var ticks []sim.Commands
	for lines.More() {
		var frame struct {
			Tick     int
			Commands []string
		}
		must(t, lines.Decode(&frame))
		for i := range frame.Tick - len(ticks) {
			var commands sim.Commands
			for player, digits := range frame.Commands {
				key := int8(digits[i] - '1')
				commands[player] = sim.Command{Oars: sim.Oars(key/3 - 1), Turn: sim.Turn(key%3 - 1)}
			}
			ticks = append(ticks, commands)
		}
	}
	return world, ticks
}

// digest hashes fields by name, so that a new field changes nothing.
type digest struct{ hash.Hash }

func (d digest) addView(view *sim.View) {
	d.add(float64(view.Tick), view.Ship.Centre.X, view.Ship.Centre.Y, view.Ship.Radius)
	for _, reef := range view.Reefs {
		d.add(reef.Centre.X, reef.Centre.Y, reef.Radius)
	}
	for _, p := range view.Passengers {
		d.add(float64(p.ID), p.Position.X, p.Position.Y, p.Velocity.X, p.Velocity.Y)
		d.add(p.CruiseSpeed, float64(p.Build), bit(p.Spilled))
	}
	for _, b := range view.Boats {
		d.add(b.Position.X, b.Position.Y, b.Velocity.X, b.Velocity.Y, float64(b.Heading), float64(b.Oars))
		d.add(float64(b.State), bit(b.CanTurn), bit(b.Safe))
		d.add(float64(b.Hull), float64(b.Aboard), float64(b.Delivered), float64(b.Score))
	}
	for _, e := range view.Events {
		d.add(float64(e.Kind), float64(e.Tick), float64(e.Player), e.Position.X, e.Position.Y)
		d.add(float64(e.People), float64(e.Points))
	}
	tally := view.Tally
	d.add(float64(tally.Initial), float64(tally.Arrivals), float64(tally.Departures))
	d.add(float64(tally.Waiting), float64(tally.Collisions))
}

// addModes hashes what a calm view lacks.
func (d digest) addModes(view *sim.View) {
	for _, b := range view.Boats {
		d.add(b.Charge, bit(b.Sprinting), bit(b.Anchored), bit(b.Captain), float64(b.Lives))
	}
	for _, h := range view.Happenings {
		d.add(float64(h.Kind), float64(h.Start), float64(h.End), h.Position.X, h.Position.Y, h.Velocity.X, h.Velocity.Y)
	}
	for _, berg := range view.Icebergs {
		d.add(berg.Centre.X, berg.Centre.Y, berg.Velocity.X, berg.Velocity.Y)
	}
	for _, raft := range view.Rafts {
		d.add(raft.Centre.X, raft.Centre.Y, float64(raft.People))
	}
}

func (d digest) add(numbers ...float64) {
	var bits []byte
	for _, number := range numbers {
		bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(number))
	}
	d.Write(bits)
}

func (d digest) check(t *testing.T, name, want string) {
	t.Helper()
	if got := fmt.Sprintf("%x", d.Sum(nil)[:16]); got != want {
		t.Errorf("the fingerprint of %s is %s, not %s", name, got, want)
	}
}

func bit(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
