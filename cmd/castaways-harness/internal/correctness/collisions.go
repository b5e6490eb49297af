package correctness

import (
	"fmt"
	"math"
	"strings"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// A staged collision runs for some seconds, far from the edges, and must then
// be right to within stagedError in every position and velocity.
const (
	stagedSeconds = 3
	stagedError   = 1e-9
	boxWidth      = 1000
)

// collision is a meeting of discs that is worked out by hand.
type collision struct {
	name    string
	before  []physics.Body // placed around the middle of the box
	seconds float64        // at which they touch
	after   []physics.Vec  // velocities
}

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// collisions uses 3-4-5 triangles, so that the line of contact is (0.8, 0.6).
func collisions() []collision {
	disc := func(mass float64, position, velocity physics.Vec) physics.Body {
		return physics.Body{Position: position, Velocity: velocity, Radius: 0.5, Mass: mass}
	}
	var rest physics.Vec
	reef := physics.Body{Position: vec(0, 3), Radius: 4.5, Mass: math.Inf(1)}
	type (
		discs      = []physics.Body
		velocities = []physics.Vec
	)
	return []collision{
		{"head-on", discs{disc(1, vec(-5, 0), vec(3, 0)), disc(1, vec(5, 0), vec(-4, 0))},
			9.0 / 7, velocities{vec(-4, 0), vec(3, 0)}},
		{"glancing", discs{disc(1, vec(-5, 0), vec(5, 0)), disc(1, vec(0, 0.6), rest)},
			4.2 / 5, velocities{vec(1.8, -2.4), vec(3.2, 2.4)}},
		{"masses 1 and 2", discs{disc(1, vec(-5, 0), vec(3, 0)), disc(2, vec(0, 0), rest)},
			4.0 / 3, velocities{vec(-1, 0), vec(2, 0)}},
		{"miss by 1e-9", discs{disc(1, vec(-5, 0), vec(3, 0)), disc(1, vec(0, 1+1e-9), rest)},
			0, velocities{vec(3, 0), rest}},
		{"touching, moving apart", discs{disc(1, vec(0, 0), vec(-1, 0)), disc(1, vec(1, 0), vec(2, 0))},
			0, velocities{vec(-1, 0), vec(2, 0)}},
		{"against a reef", discs{disc(1, vec(-10, 0), vec(5, 0)), reef},
			6.0 / 5, velocities{vec(-1.4, -4.8), rest}},
		{"Newton's cradle", discs{disc(1, vec(-5, 0), vec(7, 0)), disc(1, vec(0, 0), rest), disc(1, vec(1, 0), rest)},
			4.0 / 7, velocities{rest, rest, vec(7, 0)}},
		{"crossing within a step", discs{disc(1, vec(0, 0), vec(100, 0)), disc(1, vec(1.5, 0), vec(-100, 0))},
			0.5 / 200, velocities{vec(-100, 0), vec(100, 0)}},
	}
}

func (c code) checkStaged(t *check.Trial) {
	for _, meeting := range collisions() {
		velocities, worst := c.collide(meeting, sim.Ticks(stagedSeconds))
		t.Expect(worst <= stagedError, meeting.name, listed(meeting.after),
			fmt.Sprintf("%s, off by %.1g", listed(velocities), worst))
	}
}

// collide runs a collision, and returns the velocities at the end and the worst
// error in any position or velocity.
func (c code) collide(meeting collision, steps sim.Tick) (velocities []physics.Vec, worst float64) {
	size := vec(boxWidth, boxWidth)
	middle, world := size.Scale(0.5), c.newBox(size, len(meeting.before))
	for _, body := range meeting.before {
		body.Position = body.Position.Add(middle)
		world.Add(body)
	}
	for range steps {
		world.Step(nil)
	}
	for i, body := range meeting.before {
		position, velocity := world.Motion(physics.ID(i))
		atContact := middle.Add(body.Position).Add(body.Velocity.Scale(meeting.seconds))
		want := atContact.Add(meeting.after[i].Scale(steps.Seconds() - meeting.seconds))
		worst = max(worst, position.Sub(want).Len(), velocity.Sub(meeting.after[i]).Len())
		velocities = append(velocities, velocity)
	}
	return velocities, worst
}

func listed(velocities []physics.Vec) string {
	rounded := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 turns -0 into 0
	var words []string
	for _, v := range velocities {
		words = append(words, fmt.Sprintf("(%g,%g)", rounded(v.X), rounded(v.Y)))
	}
	return strings.Join(words, " ")
}

const (
	pairCount = 20_000
	pairSteps = 20
	topSpeed  = 200 // units/s: the highest mean speed that the rules allow, at the widest spread

	// A graze magnifies the rounding of positions, up to a thousand times here.
	slightestGraze = 1e-3 // cosine between the approach and the line of contact
	pairError      = 1e-5
	roundingError  = 1e-12 // relative
)

// checkPairs throws random discs at each other, at any speed, size and mass.
func (c code) checkPairs(t *check.Trial) {
	chance := rand.New(rand.NewSource(t.Seed))
	var missed int
	var worst, momentumLost, energyLost float64
	for range pairCount {
		meeting := randomCollision(chance)
		after, off := c.collide(meeting, pairSteps)
		a, b := meeting.before[0], meeting.before[1]
		if after[0] == a.Velocity && after[1] == b.Velocity {
			missed++
		}
		impulse := after[0].Sub(a.Velocity).Scale(a.Mass).Add(after[1].Sub(b.Velocity).Scale(b.Mass))
		energyBefore := kineticEnergy(a.Mass, a.Velocity) + kineticEnergy(b.Mass, b.Velocity)
		energy := kineticEnergy(a.Mass, after[0]) + kineticEnergy(b.Mass, after[1])

		worst = max(worst, off)
		momentumLost = max(momentumLost, impulse.Len()/(a.Mass*a.Velocity.Len()+b.Mass*b.Velocity.Len()))
		energyLost = max(energyLost, math.Abs(energy/energyBefore-1))
	}
	t.Expect(missed == 0, fmt.Sprintf("missed, at up to %d units/s", topSpeed),
		fmt.Sprint("0 of ", pairCount), fmt.Sprint(missed))
	expectAtMost(t, "worst position or velocity", pairError, worst)
	expectAtMost(t, "worst change of momentum", roundingError, momentumLost)
	expectAtMost(t, "worst change of energy", roundingError, energyLost)
}

// randomCollision works back from the moment of contact, so it solves no
// equation that the simulation could have got wrong in the same way.
func randomCollision(chance *rand.Rand) collision {
	between := func(low, high float64) float64 { return low + (high-low)*chance.Float64() }
	disc := func() physics.Body {
		return physics.Body{
			Velocity: anyDirection(chance).Scale(between(0, topSpeed)),
			Radius:   between(0.1, 5),
			Mass:     math.Pow(10, between(-1, 2)),
		}
	}
	a, b, normal := disc(), disc(), anyDirection(chance)
	approach := a.Velocity.Sub(b.Velocity)
	if approach.Len() < 1 || approach.Unit().Dot(normal) < slightestGraze {
		return randomCollision(chance)
	}
	seconds := between(0, (pairSteps-1)*stepSeconds)
	a.Position = a.Velocity.Scale(-seconds)
	b.Position = b.Velocity.Scale(-seconds).Add(normal.Scale(a.Radius + b.Radius))

	// Seen from the centre of mass, each disc bounces as off a wall.
	centre := a.Velocity.Scale(a.Mass).Add(b.Velocity.Scale(b.Mass)).Scale(1 / (a.Mass + b.Mass))
	bounced := func(v physics.Vec) physics.Vec { return v.Sub(normal.Scale(2 * v.Sub(centre).Dot(normal))) }
	after := []physics.Vec{bounced(a.Velocity), bounced(b.Velocity)}
	return collision{before: []physics.Body{a, b}, seconds: seconds, after: after}
}

func anyDirection(chance *rand.Rand) physics.Vec {
	return vec(math.Sincos(2 * math.Pi * chance.Float64()))
}

func kineticEnergy(mass float64, velocity physics.Vec) float64 {
	return mass * velocity.Dot(velocity) / 2
}
