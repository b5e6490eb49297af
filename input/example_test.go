package input_test

import (
	"fmt"
	"log"
	"time"

	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

// One tap each sets both boats rowing, and they keep on while the second turns.
func Example() {
	world, err := sim.NewRound(sim.DefaultRules(), 7)
	if err != nil {
		log.Fatal(err)
	}
	keyboard := input.New(input.DefaultBindings())
	for _, key := range []input.Key{"w", "up", "left"} {
		keyboard.Press(key, time.Now())
	}

	var view sim.View
	for world.View(&view); view.Tick < 30; world.View(&view) {
		world.Step(sim.Commands{
			keyboard.Command(sim.Player1, view.Boats[sim.Player1]),
			keyboard.Command(sim.Player2, view.Boats[sim.Player2]),
		})
	}
	for _, boat := range view.Boats {
		fmt.Println("rowing:", boat.Oars == sim.Ahead, "heading:", boat.Heading.Degrees())
	}
	// Output:
	// rowing: true heading: 270
	// rowing: true heading: 67.5
}
