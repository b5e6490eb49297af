package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// A pilot that rows in circles plays hard. The round is saved, and loaded again.
func Example() {
	setup := sim.Setup{Rules: sim.DefaultRules(), Seed: 7, Boats: 2}
	setup.Rules.Rescue.RoundSeconds = 30
	circles := round.PilotFunc(func(*sim.View) sim.Command { return sim.Command{Oars: sim.Ahead, Turn: sim.Port} })
	played, err := round.New(setup, circles, bots.New(bots.Hard, sim.Player2, setup.Seed))
	if err != nil {
		log.Fatal(err)
	}

	var file bytes.Buffer // or an *os.File
	recorder, err := replay.Record(&file, played, []string{"circles", "hard"})
	if err != nil {
		log.Fatal(err)
	}
	played.Finish()
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	loaded, err := replay.Load(&file, nil)
	if err != nil {
		log.Fatal(err)
	}
	for view := range loaded.Views(sim.Ticks(15)) {
		fmt.Printf("%.0f s: %s %d, %s %d\n", view.Tick.Seconds(),
			loaded.Names[0], view.Boats[0].Score, loaded.Names[1], view.Boats[1].Score)
	}
	fmt.Println("difference from the round as it was played:", loaded.Difference())
	// Output:
	// 0 s: circles 0, hard 0
	// 15 s: circles 10, hard 260
	// 30 s: circles 20, hard 540
	// difference from the round as it was played: <nil>
}
