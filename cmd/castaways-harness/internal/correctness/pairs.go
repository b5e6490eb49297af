package correctness

import (
	"fmt"
	"math"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/physics"
)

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
