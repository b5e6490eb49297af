package robustness

import (
	"fmt"
	"math"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// stagedScenes are meetings that chance would hardly ever bring about.
func stagedScenes() []scenario {
	return []scenario{
		// It ends before the first draw of the chain, which would change the energy.
		{"three", "three meet at once", "they part, energy kept", 0.75, staged(threeMeeting), partWithTheirEnergy},
		{"squeezed", "between a boat and a reef", "shoots out", 3, staged(squeezed(1e-4), rowAhead()), shootsOut},
		{"wedged", "the same, exactly in line", "stays at sea", 10, staged(squeezed(0), rowAhead()), staysAtSea},
		{"both-sink", "two full boats hit one reef", "all spill, 2 new boats",
			1 + sim.DefaultRules().Hazards.SunkSeconds, staged(bothSinking), bothComeBack},
	}
}

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// staged builds a scene on a standard sea to which nobody else comes.
func staged(scene func(*sim.Rules) sim.Scene, pilots ...round.Pilot) starter {
	return func(seed uint64) (*round.Round, error) {
		rules := sim.DefaultRules()
		rules.Passengers.ArrivalsPerSecond = 0
		bodies := scene(&rules)
		return round.New(sim.Setup{Rules: rules, Seed: seed, Scene: &bodies}, pilots...)
	}
}

func rowAhead() round.Pilot {
	return round.PilotFunc(func(*sim.View) sim.Command { return sim.Command{Oars: sim.Ahead} })
}

// clearSpot is a spot well clear of the ship and the edges.
func clearSpot(rules *sim.Rules) physics.Vec { return vec(rules.Sea.Size().X/4, rules.Sea.Size().Y/2) }

func fullBoat(rules *sim.Rules, position physics.Vec, heading sim.Heading, speed float64) sim.Boat {
	return sim.Boat{
		Position: position, Velocity: heading.Vec().Scale(speed), Heading: heading,
		Aboard: rules.Boat.Capacity, Score: rules.Boat.Capacity * rules.Rescue.PickUpPoints,
	}
}

func threeMeeting(rules *sim.Rules) (scene sim.Scene) {
	for i := range 3 {
		outward := vec(math.Sincos(2 * math.Pi * float64(i) / 3))
		scene.Passengers = append(scene.Passengers, sim.Passenger{
			Position: clearSpot(rules).Add(outward.Scale(2)), Velocity: outward.Scale(-3),
		})
	}
	return scene
}

func partWithTheirEnergy(found *findings) (bool, string) {
	var before, after, outward float64
	for i, p := range found.last.Passengers {
		start := found.firstPassengers[i].Velocity
		before, after = before+start.Dot(start), after+p.Velocity.Dot(p.Velocity)
		outward += p.Position.Sub(clearSpot(&found.last.Rules)).Dot(p.Velocity)
	}
	change, collisions := math.Abs(after/before-1), found.last.Tally.Collisions
	return outward > 0 && collisions >= 2 && change <= 1e-12,
		fmt.Sprintf("%d collisions, energy off by %.1g", collisions, change)
}

// squeezed rows a full boat, which cannot pick up, at someone who rests against
// a reef, some units aside from the line between the two.
func squeezed(aside float64) func(*sim.Rules) sim.Scene {
	return func(rules *sim.Rules) sim.Scene {
		reef := sim.Circle{Centre: clearSpot(rules), Radius: 3}
		passenger := reef.Centre.Add(vec(-reef.Radius-rules.Passengers.Radius, aside))
		boat := vec(passenger.X-rules.Passengers.Radius-rules.Boat.Radius-1, reef.Centre.Y)
		return sim.Scene{
			Reefs:      []sim.Circle{reef},
			Passengers: []sim.Passenger{{Position: passenger}},
			Boats: []sim.Boat{
				fullBoat(rules, boat, sim.East, rules.Boat.CruiseSpeed),
				{Position: rules.Sea.Size().Scale(0.9)},
			},
		}
	}
}

func shootsOut(found *findings) (bool, string) {
	victim, escaped := found.firstPassengers[0], true // unless found near by; it may have left the sea
	for _, p := range found.last.Passengers {
		if p.ID == victim.ID {
			escaped = p.Position.Sub(victim.Position).Len() > found.last.Rules.Boat.Radius
		}
	}
	return escaped && found.fastest > 0, fmt.Sprintf("top speed %.3g", found.fastest)
}

func staysAtSea(found *findings) (bool, string) {
	stays := len(found.last.Passengers) == 1 && found.last.Passengers[0].ID == found.firstPassengers[0].ID
	return stays, fmt.Sprintf("%d at sea, top speed %.3g", len(found.last.Passengers), found.fastest)
}

func bothSinking(rules *sim.Rules) sim.Scene {
	scene := sim.Scene{Reefs: []sim.Circle{{Centre: clearSpot(rules), Radius: 3}}}
	for _, heading := range []sim.Heading{sim.East, sim.West} {
		position := clearSpot(rules).Sub(heading.Vec().Scale(4 + rules.Boat.Radius))
		boat := fullBoat(rules, position, heading, 2*rules.Hazards.CrashSpeed)
		boat.Hull = 1
		scene.Boats = append(scene.Boats, boat)
	}
	return scene
}

func bothComeBack(found *findings) (bool, string) {
	wrecks, launches := found.events[sim.Wrecked], found.events[sim.Launched]
	spilled := people(&found.last) + found.events[sim.PickedUp]
	return wrecks == 2 && launches == 2 && spilled == 2*found.last.Rules.Boat.Capacity,
		fmt.Sprintf("%d wrecks, %d spilled, %d new boats", wrecks, spilled, launches)
}

// checkSamePoint tries both ways in: a scene, which is validated, and the physics, which is not.
func checkSamePoint(t *check.Trial) {
	_, err := staged(func(rules *sim.Rules) sim.Scene {
		return sim.Scene{Passengers: []sim.Passenger{{Position: clearSpot(rules)}, {Position: clearSpot(rules)}}}
	})(t.Seed)
	t.Expect(err != nil, "2 on one point, in a scene", "an error", fmt.Sprintf("%.46s", fmt.Sprint(err)))

	gap, err := guard(timeLimit, func() (float64, error) { return separationAfterASecond(), nil })
	if t.ExpectNoError(err) {
		t.Expect(gap >= 1 && !math.IsInf(gap, 0), "the same, in bare physics", "they drift apart",
			fmt.Sprintf("%.3g units apart after 1 s", gap))
	}
}

func separationAfterASecond() float64 {
	box := physics.NewWorld(vec(100, 100), sim.Tick(1).Seconds(), 2)
	disc := func(velocity physics.Vec) physics.ID {
		return box.Add(physics.Body{Position: vec(50, 50), Velocity: velocity, Radius: 0.5, Mass: 1})
	}
	a, b := disc(vec(3, 0)), disc(vec(0, 4))
	for range sim.TicksPerSecond {
		box.Step(nil)
	}
	here, _ := box.Motion(a)
	there, _ := box.Motion(b)
	return here.Sub(there).Len()
}
