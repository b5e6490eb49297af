package stats

import (
	"encoding/csv"
	"io"
	"strconv"
)

// writeCSV prints a row a second. The speeds of an empty sea are empty cells.
func (r *Report) writeCSV(w io.Writer) error {
	rows := [][]string{{"t", "passengers", "min", "max", "mean", "stddev", "arrivals", "departures", "collisions", "seed"}}
	for _, second := range r.Seconds {
		row := []string{strconv.Itoa(second.T), strconv.Itoa(second.Passengers)}
		if s := second.Observed; s != nil {
			row = append(row, exact(s.Min), exact(s.Max), exact(s.Mean), exact(s.StdDev))
		} else {
			row = append(row, "", "", "", "")
		}
		rows = append(rows, append(row, strconv.Itoa(second.Arrivals), strconv.Itoa(second.Departures),
			strconv.Itoa(second.Collisions), strconv.FormatUint(r.Seed, 10)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func exact(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
