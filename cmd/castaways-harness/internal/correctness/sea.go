package correctness

import (
	"math"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// The seas of these checks have their own settings, so that tuning the game
// leaves the closed forms as they are.
const (
	meanSpeed   = 3.0
	speedSpread = 0.5
	arrivalRate = 0.8

	arrivalSeas = 200
	openSeas    = 60
)

// openWater returns the rules of a sea with nothing in it but passengers.
func openWater(columns, rows, passengers int) sim.Rules {
	rules := sim.DefaultRules()
	rules.Sea.Columns, rules.Sea.Rows, rules.Sea.Reefs, rules.Sea.ShipRadius = columns, rows, 0, 0
	people := &rules.Passengers
	people.Initial, people.Maximum, people.ArrivalsPerSecond = passengers, passengers, 0
	people.MeanSpeed, people.SpeedSpread, people.Radius = meanSpeed, speedSpread, 0.5
	return rules
}

// watch shows a new sea to look once a second, from 0 to seconds.
func (c code) watch(rules sim.Rules, seed uint64, seconds int, look func(*sim.View)) error {
	sea, err := c.newSea(rules, seed)
	if err != nil {
		return err
	}
	var view sim.View
	sea.View(&view)
	look(&view)
	for range seconds {
		for range sim.TicksPerSecond {
			sea.Step(sim.Commands{})
		}
		sea.View(&view)
		look(&view)
	}
	return nil
}

// checkDrift finds the chain and the speeds again in the whole simulation, on a
// sea so wide that under one passenger in a thousand collides in a second.
func (c code) checkDrift(t *check.Trial) {
	const passengers, seconds, collisionAllowance = 20_000, 10, 0.001
	var speeds, squares, kept []float64
	var worstSpeed float64
	previous := map[sim.PassengerID]physics.Vec{}
	err := c.watch(openWater(20_000, 5_000, passengers), t.Seed, seconds, func(view *sim.View) {
		for _, p := range view.Passengers {
			v := p.Velocity
			if view.Tick == 0 {
				speeds, squares = append(speeds, v.Len()), append(squares, math.Pow(v.Len()-meanSpeed, 2))
			}
			if before, known := previous[p.ID]; known {
				kept = append(kept, indicator(v.Sub(before).Len() < 1e-9))
			}
			if onCompass := v.X == 0 || v.Y == 0 || math.Abs(v.X) == math.Abs(v.Y); onCompass {
				worstSpeed = max(worstSpeed, math.Abs(v.Len()/p.CruiseSpeed-1))
			}
			previous[p.ID] = v
		}
	})
	if t.ExpectNoError(err) {
		expectMeanNear(t, "keeps its course for 1 s", keep, collisionAllowance, kept)
		expectAtMost(t, "speed differs by direction", roundingError, worstSpeed)
		expectMean(t, "mean generated speed", meanSpeed, speeds)
		expectMean(t, "its variance", meanSpeed*meanSpeed*speedSpread*speedSpread/3, squares)
	}
}

func (c code) checkArrivals(t *check.Trial) {
	const seconds = 100
	rules := openWater(120, 30, 0)
	rules.Passengers.Maximum, rules.Passengers.ArrivalsPerSecond = 1000, arrivalRate
	rates := make([]float64, arrivalSeas)
	allRan := t.Each(arrivalSeas, func(i int, seed uint64) error {
		return c.watch(rules, seed, seconds, func(view *sim.View) {
			rates[i] = float64(len(view.Passengers)) / seconds
		})
	})
	if allRan {
		expectMean(t, "growth of the crowd per s", arrivalRate, rates)
	}
}

// checkOpenSea expects the slow to be seen more often. A path across the sea is
// about as long at any speed, so a stay lasts 1/speed, and the mean speed that
// is seen is the harmonic mean of those generated. That is exact only for
// arrivals spread by the cosine law, not over three compass points.
func (c code) checkOpenSea(t *check.Trial) {
	const passengers, settlingSeconds, seconds, entryAllowance = 20, 300, 600, 0.005
	ratios := make([]float64, openSeas)
	allRan := t.Each(openSeas, func(i int, seed uint64) error {
		var sum, count float64
		err := c.watch(openWater(120, 30, passengers), seed, settlingSeconds+seconds, func(view *sim.View) {
			for _, p := range view.Passengers {
				if view.Tick.Seconds() > settlingSeconds {
					sum, count = sum+p.Velocity.Len(), count+1
				}
			}
		})
		ratios[i] = sum / count / meanSpeed
		return err
	})
	if allRan {
		harmonic := 2 * speedSpread / math.Log((1+speedSpread)/(1-speedSpread))
		expectMeanNear(t, "observed / generated speed", harmonic, entryAllowance, ratios)
	}
}
