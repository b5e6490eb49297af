package render_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

func ExampleWriteASCII() {
	view := sim.View{
		Rules:      sim.Rules{Sea: sim.SeaRules{Columns: 30, Rows: 5}},
		Ship:       sim.Circle{Centre: physics.Vec{X: 15, Y: 5}, Radius: 5},
		Reefs:      []sim.Circle{{Centre: physics.Vec{X: 25, Y: 4}, Radius: 2}},
		Passengers: []sim.Passenger{{Position: physics.Vec{X: 3, Y: 7}, Build: sim.Light}},
	}
	if err := render.WriteASCII(os.Stdout, &view); err != nil {
		fmt.Println(err)
	}
	// Output:
	// ............======............
	// ..........==========...^^^^...
	// ..........==ASIMOV==...^^^^...
	// ...@......==========..........
	// ............======............
}

func ExampleDraw() {
	rules := sim.DefaultRules()
	rules.Rescue.RoundSeconds, rules.Boat.Capacity, rules.Boat.Hull = 90, 8, 2
	world, err := sim.NewRound(rules, 7)
	if err != nil {
		fmt.Println(err)
		return
	}
	var view sim.View
	world.View(&view)

	picture := grid.New(80, 24)
	render.Draw(picture, &view, render.Options{Style: render.Text, ASCII: true, Names: [4]string{"Ana", "Bo"}})
	fmt.Println(strings.TrimSpace(picture.String()[:80])) // the status row
	// Output:
	// 1 Ana ** 0/8   0            1:30            0   0/8 ** 2 Bo
}
