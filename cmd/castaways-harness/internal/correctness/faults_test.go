package correctness

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// These tests show that the checks can fail. That the real code passes them is
// tested by running the program.

// failures runs one check, and returns the subjects of its failed lines.
func failures(t *testing.T, c code, name string) (subjects []string) {
	t.Helper()
	checks := c.suite().Checks
	i := slices.IndexFunc(checks, func(one check.Check) bool { return one.Name == name })
	require.NotEqual(t, -1, i)
	for _, line := range checks[i].Try(1, func() {}).Lines {
		if line.Verdict == check.Failed {
			subjects = append(subjects, line.Subject)
		}
	}
	return subjects
}

func TestAChainThatRedrawsAmongAllEightIsCaught(t *testing.T) {
	c := realCode()
	c.next = func(current markov.Direction, draw float64) markov.Direction {
		if draw < 0.65 {
			return current
		}
		return markov.Direction((draw - 0.65) / 0.35 * markov.Directions) // keeps 69.4% in all
	}
	assert.Subset(t, failures(t, c, "chain"),
		[]string{"keeps its direction", "all 64 odds are 65% or 5%", "mean run, s", "squared distance at 100 s"})
}

func TestAChainThatFavoursOneSideIsCaught(t *testing.T) {
	c := realCode()
	c.next = func(current markov.Direction, draw float64) markov.Direction {
		next := markov.Next(current, draw)
		if next == current.Turned(-1) && int(draw*1e6)%50 == 0 {
			return current.Turned(1) // 5.1% against 4.9%
		}
		return next
	}
	assert.Equal(t, []string{"all 64 odds are 65% or 5%"}, failures(t, c, "chain"))
}

// lossyBox loses a millionth of each velocity whenever two discs meet.
// It stands still after a while, as the checks must catch even so brief a fault.
type lossyBox struct {
	*physics.World
	stepsLeft int
}

func (b *lossyBox) Step(touch func(physics.Contact)) {
	if b.stepsLeft == 0 {
		return
	}
	b.stepsLeft--
	b.World.Step(func(c physics.Contact) {
		if c.B != physics.Edge {
			for _, id := range []physics.ID{c.A, c.B} {
				_, velocity := b.Motion(id)
				b.SetVelocity(id, velocity.Scale(1-1e-6))
			}
		}
		if touch != nil {
			touch(c)
		}
	})
}

func TestALossyBounceIsCaught(t *testing.T) {
	c := realCode()
	c.newBox = func(size physics.Vec, bodies int) box {
		return &lossyBox{physics.NewWorld(size, stepSeconds, bodies), 1000}
	}
	assert.Subset(t, failures(t, c, "staged"), []string{"head-on", "glancing", "against a reef"})
	assert.Contains(t, failures(t, c, "pairs"), "worst change of energy")
	assert.Len(t, failures(t, c, "energy"), 1)
}

// overlapBox is the usual shortcut: move everything, then bounce what overlaps.
type overlapBox struct{ bodies []physics.Body }

func (b *overlapBox) Add(body physics.Body) physics.ID {
	b.bodies = append(b.bodies, body)
	return physics.ID(len(b.bodies) - 1)
}

func (b *overlapBox) Motion(id physics.ID) (position, velocity physics.Vec) {
	return b.bodies[id].Position, b.bodies[id].Velocity
}

func (b *overlapBox) Step(func(physics.Contact)) {
	for i := range b.bodies {
		p := &b.bodies[i]
		p.Position = p.Position.Add(p.Velocity.Scale(stepSeconds))
		for j := range i {
			q := &b.bodies[j]
			offset := q.Position.Sub(p.Position)
			closing := p.Velocity.Sub(q.Velocity).Dot(offset.Unit())
			if closing > 0 && offset.Len() < p.Radius+q.Radius {
				impulse := offset.Unit().Scale(2 * closing / (1/p.Mass + 1/q.Mass))
				p.Velocity = p.Velocity.Sub(impulse.Scale(1 / p.Mass))
				q.Velocity = q.Velocity.Add(impulse.Scale(1 / q.Mass))
			}
		}
	}
}

func TestAnOverlapOnlyDetectorIsCaught(t *testing.T) {
	c := realCode()
	c.newBox = func(physics.Vec, int) box { return &overlapBox{} }

	staged := failures(t, c, "staged")
	assert.Contains(t, staged, "crossing within a step")
	assert.NotContains(t, staged, "miss by 1e-9")
	// Its bounces do conserve, so only these two may fail.
	assert.Equal(t, []string{"missed, at up to 200 units/s", "worst position or velocity"}, failures(t, c, "pairs"))
}

func TestASeaThatIgnoresItsSettingsIsCaught(t *testing.T) {
	c := realCode()
	c.newSea = func(rules sim.Rules, seed uint64) (*sim.World, error) {
		rules.Passengers.MeanSpeed *= 1.05
		return sim.Start(sim.Setup{Rules: rules, Seed: seed})
	}
	assert.Contains(t, failures(t, c, "drift"), "mean generated speed")
	assert.Len(t, failures(t, c, "open-sea"), 1)

	c.newSea = func(rules sim.Rules, seed uint64) (*sim.World, error) {
		rules.Passengers.ArrivalsPerSecond *= 0.9
		rules.Sea.Columns, rules.Sea.Rows = 1000, 1000 // where hardly anyone collides, which saves time
		return sim.Start(sim.Setup{Rules: rules, Seed: seed})
	}
	assert.Equal(t, []string{"growth of the crowd per s"}, failures(t, c, "arrivals"))
}

func TestTolerancesNarrowToTheNormalQuantile(t *testing.T) {
	const normal = 6.1094 // two-sided, at 1e-9
	assert.InDelta(t, 7.982, standardErrors(40), 0.001)
	for _, samples := range []int{1000, 100_000, 10_000_000} {
		assert.Greater(t, standardErrors(samples), normal)
		assert.Less(t, standardErrors(samples), 1.01*normal)
	}
}

func TestNoSamplesPassNothing(t *testing.T) {
	var trial check.Trial
	expectMean(&trial, "anything", 0, nil)
	assert.True(t, trial.Failed())
}
