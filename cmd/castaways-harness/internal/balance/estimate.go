package balance

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
)

// confidence is the chance that an estimate's interval holds the true value.
const confidence = 0.99

// interval is a range of values: a goal, or where a true value may lie.
type interval struct{ low, high float64 }

func atLeast(low float64) interval { return interval{low, math.Inf(1)} }
func atMost(high float64) interval { return interval{math.Inf(-1), high} }

// estimate is a value measured over some rounds.
type estimate struct {
	value float64
	interval
	format string // of each number
}

// percentage estimates a share by Clopper and Pearson's interval, which is
// valid however few the rounds and however lopsided the share.
func percentage(hits, rounds int) estimate {
	const tail = (1 - confidence) / 2
	k, n := float64(hits), float64(rounds)
	e := estimate{100 * k / max(n, 1), interval{0, 100}, "%.1f%%"}
	if hits > 0 {
		e.low = 100 * distuv.Beta{Alpha: k, Beta: n - k + 1}.Quantile(tail)
	}
	if hits < rounds {
		e.high = 100 * distuv.Beta{Alpha: k + 1, Beta: n - k}.Quantile(1-tail)
	}
	return e
}

// mean estimates the mean of one number a round, by Student's interval.
func mean(values []float64) estimate {
	value, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	reach := distuv.StudentsT{Sigma: deviation / math.Sqrt(n), Nu: n - 1}.Quantile((1 + confidence) / 2)
	return estimate{value, interval{value - reach, value + reach}, "%.2f"}
}

// against gives a firm verdict only if the whole interval is on one side.
func (e estimate) against(goal interval) check.Verdict {
	switch {
	case e.high < goal.low || goal.high < e.low:
		return check.Failed
	case goal.low <= e.low && e.high <= goal.high:
		return check.OK
	default:
		return check.Unsure
	}
}

func (e estimate) line(subject string, goal interval, remark string) check.Line {
	number := func(x float64) string { return fmt.Sprintf(e.format, x) }
	expected := number(goal.low) + " to " + number(goal.high)
	if math.IsInf(goal.high, 1) {
		expected = "at least " + number(goal.low)
	} else if math.IsInf(goal.low, -1) {
		expected = "at most " + number(goal.high)
	}
	measured := fmt.Sprintf("%s (%s to %s)%s", number(e.value), number(e.low), number(e.high), remark)
	return check.Line{Verdict: e.against(goal), Subject: subject, Expected: expected, Measured: measured}
}
