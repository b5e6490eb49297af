package stats

import "math"

// Summary describes a set of speeds, in units/s.
type Summary struct {
	Count  int     `json:"count"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
	Mean   float64 `json:"mean"`
	StdDev float64 `json:"stddev"` // of the population
}

// Running builds a Summary in constant memory, by Welford's method, which
// stays accurate when the numbers hardly differ.
type Running struct {
	count           int
	min, max, mean  float64
	squaredDistance float64 // from the mean, summed
}

// Add takes in one more number.
func (r *Running) Add(x float64) {
	if r.count == 0 {
		r.min, r.max = x, x
	}
	r.count++
	r.min, r.max = min(r.min, x), max(r.max, x)
	before := x - r.mean
	r.mean += before / float64(r.count)
	r.squaredDistance += float64(before * (x - r.mean))
}

// Summary returns nil if there were no numbers.
func (r *Running) Summary() *Summary {
	if r.count == 0 {
		return nil
	}
	return &Summary{r.count, r.min, r.max, r.mean, math.Sqrt(r.squaredDistance / float64(r.count))}
}

// Bin counts the speeds from its own From up to that of the next bin.
type Bin struct {
	From      float64 `json:"from"`
	Generated int     `json:"generated"`
	Observed  int     `json:"observed"`
}

// histogram has bins of equal width. The last one has no upper end.
type histogram []Bin

// binsPerMean is how many bins lie below the requested mean speed.
const binsPerMean = 6

// newHistogram spans twice the mean, which holds every cruise speed.
func newHistogram(meanSpeed float64) histogram {
	width := meanSpeed / binsPerMean
	if width == 0 {
		return make(histogram, 1)
	}
	bins := make(histogram, 2*binsPerMean+1)
	for i := range bins {
		bins[i].From = float64(i) * width
	}
	return bins
}

func (h histogram) bin(speed float64) *Bin {
	i := len(h) - 1
	for i > 0 && speed < h[i].From {
		i--
	}
	return &h[i]
}
