package sweep

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/stats"
	"github.com/castaways/castaways/sim"
)

// WriteCSV measures the sweep, and writes a row as each run ends.
func (s *Sweep) WriteCSV(w io.Writer, done func()) (*Results, error) {
	rows := csv.NewWriter(w)
	// Each row is flushed, so that an interrupted sweep keeps what it has.
	write := func(row ...string) error { return rows.WriteAll([][]string{row}) }
	if err := write(append(s.keys(), "seed", "min", "max", "mean", "stddev")...); err != nil {
		return nil, err
	}
	return s.Measure(func(run Run) error {
		var row []string
		for _, axis := range s.Axes {
			row = append(row, stats.Exact(run.Values[axis.Key]))
		}
		return write(append(append(row, fmt.Sprint(run.Seed)), run.Observed.Cells()...)...)
	}, done)
}

// WriteJSON is like WriteCSV. It writes one object, piece by piece, as the runs need not fit in memory.
func (s *Sweep) WriteJSON(w io.Writer, done func()) (*Results, error) {
	opening, err := json.Marshal(planJSON{
		Seed: s.Seed, Seeds: s.Seeds, T: s.Seconds, Mode: s.first.Mode,
		Swept: s.keys(), Constants: stats.ByKey(s.fixedConstants()),
	})
	if err != nil {
		return nil, err
	}
	before := string(bytes.TrimSuffix(opening, []byte("}"))) + `,"runs":[`
	results, err := s.Measure(func(run Run) error {
		err := writeAfter(w, before, run)
		before = ","
		return err
	}, done)
	if err != nil {
		return nil, err
	}
	before = `],"conditions":[`
	for condition := range results.conditions {
		if err := writeAfter(w, before, results.condition(condition)); err != nil {
			return nil, err
		}
		before = ","
	}
	_, err = io.WriteString(w, "]}\n")
	return results, err
}

func writeAfter[T Run | conditionJSON](w io.Writer, before string, value T) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = w.Write(append([]byte(before), text...))
	}
	return err
}

type planJSON struct {
	Seed      uint64             `json:"seed"`
	Seeds     int                `json:"seeds"`
	T         int                `json:"t"`
	Mode      sim.Mode           `json:"mode"`
	Swept     []string           `json:"swept"`
	Constants map[string]float64 `json:"constants"` // the others
}

type conditionJSON struct {
	Values    map[string]float64      `json:"values"`
	Estimates map[string]estimateJSON `json:"estimates"` // without the speeds, if the sea was always empty
}

type estimateJSON struct {
	Runs  int      `json:"runs"`
	Value float64  `json:"value"`
	Low   *float64 `json:"low"` // null for a single run
	High  *float64 `json:"high"`
}

func (r *Results) condition(condition int) conditionJSON {
	estimates := map[string]estimateJSON{}
	for q := range quantities {
		switch e := r.estimate(condition, q); {
		case e.runs == 1:
			estimates[q.key()] = estimateJSON{Runs: 1, Value: e.mean}
		case e.runs > 1:
			estimates[q.key()] = estimateJSON{e.runs, e.mean, new(e.mean - e.margin), new(e.mean + e.margin)}
		}
	}
	return conditionJSON{r.sweep.byKey(condition), estimates}
}
