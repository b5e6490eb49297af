// Package fingerprint_test pins the simulation and the bots to one hash. It is
// built for several processors, so it imports no more than it must.
package fingerprint_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// A change of this hash means that stored replays no longer re-run exactly, and
// fall back on their coarse track. Tuning for speed must never change it.
const fingerprint = "1330083c8ae7f84d4d2d2dee6f1d1e6f"

func TestFingerprint(t *testing.T) {
	standard, crowded := sim.DefaultRules(), sim.DefaultRules()
	crowded.Passengers.Initial, crowded.Passengers.Maximum, crowded.Passengers.MeanSpeed = 1000, 1000, 10
	crowded.Rescue.RoundSeconds = 5

	hash := sha256.New()
	for seed, round := range []struct {
		rules  sim.Rules
		levels [2]bots.Level
	}{
		{standard, [2]bots.Level{bots.Easy, bots.Normal}},
		{standard, [2]bots.Level{bots.Reckless, bots.Rammer}},
		{crowded, [2]bots.Level{bots.Hard, bots.Camper}},
	} {
		world, err := sim.NewRound(round.rules, uint64(seed))
		if err != nil {
			t.Fatal(err)
		}
		west, east := bots.New(round.levels[0], sim.Player1, 1), bots.New(round.levels[1], sim.Player2, 2)
		var view sim.View
		for world.View(&view); !view.Over(); world.View(&view) {
			world.Step(sim.Commands{west.Command(&view), east.Command(&view)})
		}
		fmt.Fprint(hash, view.Reefs, view.Passengers, view.Boats, view.Tally) // %v keeps every bit
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:16]); got != fingerprint {
		t.Errorf("the fingerprint is %s, not %s", got, fingerprint)
	}
}
