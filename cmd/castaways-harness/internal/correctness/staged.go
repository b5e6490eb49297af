package correctness

import (
	"fmt"
	"math"
	"strings"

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
