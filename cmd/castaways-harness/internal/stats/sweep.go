package stats

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/sim"
)

// Limits on a sweep.
const (
	maxConditions = 10_000
	MaxSeeds      = 1_000_000
)

// Axis is a constant, and the values that it takes.
type Axis struct {
	Key    string
	Values []float64
}

// Sweep is a plan of runs. Every condition gets the same seeds, so that they
// differ by their constants and not by their luck.
type Sweep struct {
	Axes    []Axis
	Seed    uint64 // the first
	Seeds   int
	Seconds int

	// Start returns the sea with one value for each axis. Goroutines share it.
	Start func(values []float64, seed uint64) (*sim.World, error)

	first     sim.Setup // of the first condition
	following []string  // keys that are not swept, but changed to make room for one that is
}

// Run is one condition, measured with one seed.
type Run struct {
	Values   map[string]float64 `json:"values"` // of the swept constants
	Seed     uint64             `json:"seed"`
	Observed *Summary           `json:"speed"`
	Counts

	condition int
	borrowed  bool // its reefs are those of seed 0
}

// Conditions returns how many combinations of values there are, or any number above maxConditions.
func (s *Sweep) Conditions() int {
	conditions := 1
	for _, axis := range s.Axes {
		conditions = min(conditions*len(axis.Values), maxConditions+1)
	}
	return conditions
}

// values returns the swept values of a condition. The last axis changes fastest.
func (s *Sweep) values(condition int) []float64 {
	values := make([]float64, len(s.Axes))
	for i, axis := range slices.Backward(s.Axes) {
		values[i] = axis.Values[condition%len(axis.Values)]
		condition /= len(axis.Values)
	}
	return values
}

func (s *Sweep) keys() []string {
	keys := make([]string, len(s.Axes))
	for i, axis := range s.Axes {
		keys[i] = axis.Key
	}
	return keys
}

// name writes the values of the axes from the given one on: "sea.reefs=2 passengers.speed=3".
func (s *Sweep) name(values []float64, firstAxis int) string {
	var words []string
	for i := firstAxis; i < len(values); i++ {
		words = append(words, fmt.Sprintf("%s=%.10g", s.Axes[i].Key, values[i]))
	}
	return strings.Join(words, " ")
}

func (s *Sweep) start(condition int, seed uint64) (*sim.World, error) {
	values := s.values(condition)
	sea, err := s.Start(values, seed)
	if err != nil {
		return nil, fmt.Errorf("with %s: %w", strings.TrimSpace(fmt.Sprint(s.name(values, 0), " seed ", seed)), err)
	}
	return sea, nil
}

// Prepare comes before measuring. It lays out each condition's first sea, so
// that one which cannot be is refused at once.
func (s *Sweep) Prepare() error {
	if s.Conditions() > maxConditions {
		return cli.Usagef("--sweep makes more than %d combinations", maxConditions)
	}
	layOut := func(condition int) (sim.Setup, error) {
		sea, err := s.start(condition, s.Seed)
		if err != nil {
			return sim.Setup{}, err
		}
		return sea.Setup(), nil
	}
	var err error
	if s.first, err = layOut(0); err != nil {
		return err
	}
	for _, key := range s.keys() {
		if err := checkEffect(key, s.first); err != nil {
			return err
		}
	}
	for setup, err := range jobs.InOrder(s.Conditions(), layOut) {
		if err != nil {
			return err
		}
		values := valuesByKey(setup.Rules.ConstantsOf(setup.Mode))
		for _, c := range s.fixedConstants() {
			if values[c.Key] != c.Value {
				s.following = append(s.following, c.Key)
			}
		}
	}
	return nil
}

// fixedConstants returns the constants that all conditions share.
func (s *Sweep) fixedConstants() []sim.Constant {
	varying := slices.Concat(s.keys(), s.following)
	return slices.DeleteFunc(s.first.Rules.ConstantsOf(s.first.Mode), func(c sim.Constant) bool {
		return slices.Contains(varying, c.Key)
	})
}

// Measure makes the runs on all cores, hands each to write in a fixed order, and forgets it.
// It calls done after each.
func (s *Sweep) Measure(write func(Run) error, done func()) (*SweepResults, error) {
	results := &SweepResults{sweep: s, conditions: make([][quantities]running, s.Conditions())}
	for run, err := range jobs.InOrder(s.Conditions()*s.Seeds, s.run) {
		if err != nil {
			return nil, err
		}
		if err := write(run); err != nil {
			return nil, err
		}
		results.add(run)
		done()
	}
	return results, nil
}

// run makes the i-th run. The seed changes faster than the condition.
func (s *Sweep) run(i int) (Run, error) {
	condition, seed := i/s.Seeds, (s.Seed+uint64(i%s.Seeds))&cli.MaxSeed
	sea, err := s.start(condition, seed)
	if err != nil {
		return Run{}, err
	}
	m := Measure(sea, s.Seconds, func() {})
	setup := sea.Setup()
	return Run{s.byKey(condition), seed, m.Observed, m.Counts, condition, setup.BorrowsReefs()}, nil
}

func (s *Sweep) byKey(condition int) map[string]float64 {
	values := map[string]float64{}
	for i, value := range s.values(condition) {
		values[s.Axes[i].Key] = value
	}
	return values
}

// confidence is the chance that an interval holds the mean of all possible seeds.
const confidence = 0.95

// mostSeedsShown bounds the figure of a sweep that has only seeds.
const mostSeedsShown = 500

// quantity is something that each run gives one number for.
type quantity int

const (
	meanSpeed quantity = iota
	speedDeviation
	lowestSpeed
	highestSpeed
	passengers
	collisions
	quantities
)

// quantityKeys name the quantities in JSON and in the table.
var quantityKeys = [quantities]string{"mean", "stddev", "min", "max", "passengers", "collisions"}

// SweepResults sum a sweep up. They do not grow with its seeds.
type SweepResults struct {
	sweep      *Sweep
	conditions [][quantities]running
	firstMeans []report.Point // of the first condition, by the number of the seed
	borrowed   int            // runs whose reefs are those of seed 0
}

// Borrowing says how many runs did not have their own seed's reefs. It is empty if all did.
func (r *SweepResults) Borrowing() string {
	if r.borrowed == 0 {
		return ""
	}
	return fmt.Sprintf("In %d of %d runs the seed had no room for the reefs, and borrowed those of seed 0.",
		r.borrowed, len(r.conditions)*r.sweep.Seeds)
}

func (r *SweepResults) add(run Run) {
	if run.borrowed {
		r.borrowed++
	}
	sums := &r.conditions[run.condition]
	sums[collisions].add(float64(run.Collisions))
	speed := run.Observed
	if speed == nil {
		sums[passengers].add(0)
		return
	}
	sums[passengers].add(float64(speed.Count) / float64(r.sweep.Seconds))
	sums[meanSpeed].add(speed.Mean)
	sums[speedDeviation].add(speed.StdDev)
	sums[lowestSpeed].add(speed.Min)
	sums[highestSpeed].add(speed.Max)
	if number := sums[passengers].summary().Count; run.condition == 0 && number <= mostSeedsShown {
		r.firstMeans = append(r.firstMeans, report.Point{X: float64(number), Y: speed.Mean})
	}
}

// estimate is the mean of a quantity over some runs.
type estimate struct {
	runs   int
	mean   float64
	margin float64 // half of Student's interval; 0 for a single run, which has none
}

func (r *SweepResults) estimate(condition int, q quantity) estimate {
	summary := r.conditions[condition][q].summary()
	if summary == nil {
		return estimate{}
	}
	e := estimate{runs: summary.Count, mean: summary.Mean}
	if freedom := float64(e.runs - 1); freedom > 0 {
		t := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + confidence) / 2)
		e.margin = t * summary.StdDev / math.Sqrt(freedom)
	}
	return e
}
