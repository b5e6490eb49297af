package stats

import (
	"encoding/csv"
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
		row = append(row, second.Observed.Cells()...)
		rows = append(rows, append(row, strconv.Itoa(second.Arrivals), strconv.Itoa(second.Departures),
			strconv.Itoa(second.Collisions), strconv.FormatUint(m.Seed, 10)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Cells returns min, max, mean and stddev for a CSV row. Those of a nil Summary are empty.
func (s *Summary) Cells() []string {
	if s == nil {
		return make([]string, 4)
	}
	return []string{Exact(s.Min), Exact(s.Max), Exact(s.Mean), Exact(s.StdDev)}
}

// Exact writes the fewest digits that read back as the same number.
func Exact(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
