package stats

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
)

// WriteCSV prints a row a second. The speeds of an empty sea are empty cells.
func (m *Measurement) WriteCSV(w io.Writer) error {
	rows := [][]string{
		{"t", "passengers", "min", "max", "mean", "stddev", "arrivals", "departures", "collisions", "seed"},
	}
	for _, second := range m.Seconds {
		row := []string{strconv.Itoa(second.T), strconv.Itoa(second.Passengers)}
		row = append(row, second.Observed.cells()...)
		rows = append(rows, append(row, strconv.Itoa(second.Arrivals), strconv.Itoa(second.Departures),
			strconv.Itoa(second.Collisions), strconv.FormatUint(m.Seed, 10)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// cells returns min, max, mean and stddev for a CSV row. Those of a nil Summary are empty.
func (s *Summary) cells() []string {
	if s == nil {
		return make([]string, 4)
	}
	return []string{exact(s.Min), exact(s.Max), exact(s.Mean), exact(s.StdDev)}
}

// exact writes the fewest digits that read back as the same number.
func exact(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// WriteCSV measures the sweep, and writes a row as each run ends.
func (s *Sweep) WriteCSV(w io.Writer, done func()) (*SweepResults, error) {
	rows := csv.NewWriter(w)
	// Each row is flushed, so that an interrupted sweep keeps what it has.
	write := func(row ...string) error { return rows.WriteAll([][]string{row}) }
	if err := write(append(s.keys(), "seed", "min", "max", "mean", "stddev")...); err != nil {
		return nil, err
	}
	return s.Measure(func(run Run) error {
		var row []string
		for _, axis := range s.Axes {
			row = append(row, exact(run.Values[axis.Key]))
		}
		return write(append(append(row, fmt.Sprint(run.Seed)), run.Observed.cells()...)...)
	}, done)
}

// WriteJSON is like WriteCSV. It writes one object in pieces, as the runs need not fit in memory.
func (s *Sweep) WriteJSON(w io.Writer, done func()) (*SweepResults, error) {
	out := jsonStream{w: w}
	out.value(`{"seed":`, s.Seed)
	out.value(`,"seeds":`, s.Seeds)
	out.value(`,"t":`, s.Seconds)
	out.value(`,"mode":`, s.first.Mode)
	out.value(`,"swept":`, s.keys())
	out.value(`,"constants":`, valuesByKey(s.fixedConstants()))

	before := `,"runs":[`
	results, err := s.Measure(func(run Run) error {
		out.value(before, run)
		before = ","
		return out.err
	}, done)
	if err != nil {
		return nil, err
	}

	before = `],"conditions":[`
	for condition := range results.conditions {
		out.value(before, results.condition(condition))
		before = ","
	}
	if out.err != nil {
		return nil, out.err
	}
	_, err = io.WriteString(w, "]}\n")
	return results, err
}

// jsonStream writes JSON piece by piece, and nothing more after an error.
type jsonStream struct {
	w   io.Writer
	err error
}

// value writes some punctuation or a key, and then v.
func (s *jsonStream) value(before string, v any) {
	if s.err != nil {
		return
	}
	text, err := json.Marshal(v)
	if err == nil {
		_, err = fmt.Fprintf(s.w, "%s%s", before, text)
	}
	s.err = err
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

func (r *SweepResults) condition(condition int) conditionJSON {
	estimates := map[string]estimateJSON{}
	for q := range quantities {
		switch e := r.estimate(condition, q); {
		case e.runs == 1:
			estimates[quantityKeys[q]] = estimateJSON{Runs: 1, Value: e.mean}
		case e.runs > 1:
			estimates[quantityKeys[q]] = estimateJSON{e.runs, e.mean, new(e.mean - e.margin), new(e.mean + e.margin)}
		}
	}
	return conditionJSON{r.sweep.byKey(condition), estimates}
}
