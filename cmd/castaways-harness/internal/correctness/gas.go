package correctness

import (
	"fmt"
	"math"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/physics"
)

// A gas is the game's crowd in a closed box of the game's size, without the chain.
const (
	gasWidth, gasHeight = 120.0, 60.0
	gasSide             = 10 // the discs start on a square lattice
	gasDiscs            = gasSide * gasSide
	gasDiameter         = 1.0

	// Its times are distances at the starting speed, which suits any speed. A
	// disc goes about 25 units between collisions, and forgets its past in a few.
	settlingUnits = 700
	lookUnits     = 10
	looks         = 60

	slowSpeed, slowBoxes = 2, 40
	fastSpeed, fastBoxes = 100, 100
	mixedBoxes           = 50

	driftSteps = 1_000_000
)

type gas struct {
	box
	speed      float64
	masses     [gasDiscs]float64
	collisions int
}

// newGas starts all discs at one speed, as far from equilibrium as can be.
// Those of odd ID have the given mass, and the others 1.
func (c code) newGas(seed uint64, speed, oddMass float64) *gas {
	chance := rand.New(rand.NewSource(seed))
	g := &gas{box: c.newBox(vec(gasWidth, gasHeight), gasDiscs), speed: speed}
	for i := range gasDiscs {
		g.masses[i] = 1
		if i%2 == 1 {
			g.masses[i] = oddMass
		}
		column, row := float64(i%gasSide)+0.5, float64(i/gasSide)+0.5
		g.Add(physics.Body{
			Position: vec(column*gasWidth/gasSide, row*gasHeight/gasSide),
			Velocity: anyDirection(chance).Scale(speed),
			Radius:   gasDiameter / 2,
			Mass:     g.masses[i],
		})
	}
	return g
}

func (g *gas) run(units float64) {
	count := func(c physics.Contact) {
		if c.B != physics.Edge {
			g.collisions++
		}
	}
	for range int(math.Round(units / g.speed / stepSeconds)) {
		g.Step(count)
	}
}

// observe lets the gas settle, and then shows every disc to look, many times.
// The weights of all sightings add up to 1, so a weighted sum is a mean.
func (g *gas) observe(look func(id int, velocity physics.Vec, weight float64)) {
	g.run(settlingUnits)
	g.collisions = 0
	for range looks {
		g.run(lookUnits)
		for id := range gasDiscs {
			_, velocity := g.Motion(physics.ID(id))
			look(id, velocity, 1.0/(looks*gasDiscs))
		}
	}
}

func (g *gas) energy() (total float64) {
	for id, mass := range g.masses {
		_, velocity := g.Motion(physics.ID(id))
		total += kineticEnergy(mass, velocity)
	}
	return total
}

func (c code) checkSlowGas(t *check.Trial) {
	t.Figures = append(t.Figures, speedsFigure(c.checkGas(t, slowSpeed, slowBoxes), slowSpeed))
}

// checkFastGas has each disc cross more than its own width in a step.
func (c code) checkFastGas(t *check.Trial) { c.checkGas(t, fastSpeed, fastBoxes) }

// checkGas expects Maxwell's speeds and Enskog's collision rate. It returns the speeds of each box.
func (c code) checkGas(t *check.Trial, speed float64, boxes int) []speedShares {
	shares := make([]speedShares, boxes)
	meanSpeed, tail, rate := make([]float64, boxes), make([]float64, boxes), make([]float64, boxes)
	t.Each(boxes, func(i int, seed uint64) error {
		g := c.newGas(seed, speed, 1)
		g.observe(func(_ int, velocity physics.Vec, weight float64) {
			meanSpeed[i] += weight * velocity.Len()
			tail[i] += weight * indicator(velocity.Len() > 2*speed)
			shares[i].add(velocity.Len()/speed, weight)
		})
		rate[i] = 2 * float64(g.collisions) / gasDiscs / (looks * lookUnits / speed)
		return nil
	})

	// With a fixed total energy, all velocities together are uniform on a sphere.
	// For many discs these two tend to Rayleigh's sqrt(pi)/2 and exp(-4).
	const n = gasDiscs
	wantSpeed := speed * math.Sqrt(n*math.Pi) / 2 * math.Gamma(n) / math.Gamma(n+0.5)
	expectMean(t, fmt.Sprintf("mean speed, all from %g", speed), wantSpeed, meanSpeed)
	expectMean(t, fmt.Sprintf("share faster than %g", 2*speed), shareFasterThan(2), tail)

	// The walls raise the density by 2.5%, and hide 1.6% of a disc's partners;
	// it is no partner of its own, which takes 1% more. The formula omits all three.
	const density, wallAllowance = n / (gasWidth * gasHeight), 0.005
	const cover = density * math.Pi * gasDiameter * gasDiameter / 4
	const crowding = (1 - 7*cover/16) / ((1 - cover) * (1 - cover))
	wantRate := 2 * math.Sqrt2 * density * gasDiameter * wantSpeed * crowding
	expectMeanNear(t, "collisions of a disc per s", wantRate, wallAllowance*wantRate, rate)
	return shares
}

// checkMixture expects equipartition: in the end, mass gives no extra energy.
func (c code) checkMixture(t *check.Trial) {
	const heavyMass = 2
	heavyShare := make([]float64, mixedBoxes)
	t.Each(mixedBoxes, func(i int, seed uint64) error {
		g := c.newGas(seed, fastSpeed, heavyMass)
		meanEnergy := g.energy() / gasDiscs
		g.observe(func(id int, velocity physics.Vec, weight float64) {
			if g.masses[id] == heavyMass {
				heavyShare[i] += weight * kineticEnergy(heavyMass, velocity) / meanEnergy
			}
		})
		return nil
	})
	expectMean(t, "heavy half's share of energy", 0.5, heavyShare)
}

func (c code) checkEnergy(t *check.Trial) {
	g := c.newGas(t.Seed, slowSpeed, 1.5)
	before := g.energy()
	g.run(driftSteps * stepSeconds * slowSpeed)
	expectAtMost(t, fmt.Sprintf("drift in %d steps", driftSteps), roundingError, math.Abs(g.energy()/before-1))
}

// A gas's speeds are counted in bins, up to three times the starting speed.
const (
	speedBins     = 30
	speedBinWidth = 0.1 // of the starting speed
)

// speedShares is the share of a gas's sightings that fell in each bin.
type speedShares [speedBins]float64

func (s *speedShares) add(multiple, weight float64) {
	if bin := multiple / speedBinWidth; bin < speedBins {
		s[int(bin)] += weight
	}
}

// shareFasterThan is the closed form for the share of discs above a multiple of the starting speed.
func shareFasterThan(multiple float64) float64 {
	return math.Pow(1-multiple*multiple/gasDiscs, gasDiscs-1)
}

func speedsFigure(boxes []speedShares, speed float64) report.Figure {
	measured := report.Series{Name: "measured", Style: report.Bars, BarWidth: speedBinWidth * speed}
	theory := report.Series{Name: "closed form", Style: report.Theory}
	for bin := range speedBins {
		var share float64
		for i := range boxes {
			share += boxes[i][bin] / float64(len(boxes))
		}
		from := float64(bin) * speedBinWidth
		middle, want := (from+speedBinWidth/2)*speed, shareFasterThan(from)-shareFasterThan(from+speedBinWidth)
		measured.Points = append(measured.Points, report.Point{X: middle, Y: 100 * share})
		theory.Points = append(theory.Points, report.Point{X: middle, Y: 100 * want})
	}
	return report.Figure{
		Title: "Speeds against the closed form",
		Caption: fmt.Sprintf("In each of %d boxes, %d discs all start at %g units/s. "+
			"Collisions alone spread them into Maxwell's distribution.", len(boxes), gasDiscs, speed),
		XLabel: "speed (units/s)", YLabel: "share of the discs (%)", Picture: report.Graph{measured, theory},
	}
}
