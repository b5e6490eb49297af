package league

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

// Write prints the standings.
func (s Standings) Write(w io.Writer, format cli.Format) error {
	switch format {
	case cli.JSON:
		return json.NewEncoder(w).Encode(s)
	case cli.CSV:
		return csv.NewWriter(w).WriteAll(s.records())
	default:
		_, err := fmt.Fprintf(w, "%s: %d of %d matches played\n%s%s",
			grid.Printable(s.Game), s.Played, s.Matches, s.table(), s.forfeits())
		return err
	}
}

// Warnings says why the table may not be what the reader expects.
func (s Standings) Warnings() (warnings []string) {
	if s.Missing > 0 {
		remedy := "run the league's command again"
		if shards := s.MissingShards; len(shards) > 0 {
			remedy = "play these shards, or name the folders that have them: " + strings.Trim(fmt.Sprint(shards), "[]")
		}
		warnings = append(warnings,
			fmt.Sprintf("%d of %d matches are missing, so there are no grades yet; %s", s.Missing, s.Matches, remedy))
	}
	return append(warnings, s.notes...)
}

func (s Standings) table() *grid.Table {
	titles := []string{">rank", "player", ">points", ">wins", ">ties", ">losses"}
	if !s.FreeForAll {
		titles = append(titles, ">forfeits", ">rating", ">95% interval")
	}
	t := grid.NewTable(append(titles, ">grade")...)
	for i, row := range slices.Concat(s.Players, s.References) {
		rank, name, grade := strconv.Itoa(row.Rank), row.Name, cmp.Or(row.GradeText(), "-")
		if i >= len(s.Players) {
			rank, name, grade = "-", row.Name+" (reference)", "-"
		}
		elo, interval := "-", "-"
		if r := row.Rating; r != nil {
			elo, interval = fmt.Sprintf("%+d", r.Elo), fmt.Sprintf("%+d to %+5d", r.Low, r.High)
		}
		cells := []any{rank, name, row.Points, row.Wins, row.Ties, row.Losses, row.Forfeits, elo, interval}
		t.Add(append(cells[:len(titles)], grade)...)
	}
	return t
}

// forfeits lists who was broken, and why.
func (s Standings) forfeits() string {
	var text strings.Builder
	for _, row := range slices.Concat(s.Players, s.References) {
		first := row.FirstForfeit
		if first == nil {
			continue
		}
		fmt.Fprintf(&text, "\n%s forfeited %d of %d matches, first in match %d (%s):\n  %s\n", grid.Printable(row.Name),
			row.Forfeits, row.Played, first.Match, grid.Printable(string(first.Verdict)), grid.Printable(first.Reason))
	}
	return text.String()
}

func (s Standings) records() [][]string {
	records := [][]string{{
		"rank", "name", "points", "played", "wins", "ties", "losses", "forfeits",
		"rating", "rating_low", "rating_high", "grade", "first_forfeit", "id", "pseudonym",
	}}
	n := strconv.Itoa
	for _, row := range s.Players {
		var elo, low, high, reason string
		if r := row.Rating; r != nil {
			elo, low, high = n(r.Elo), n(r.Low), n(r.High)
		}
		if first := row.FirstForfeit; first != nil {
			reason = fmt.Sprintf("%s: %s", first.Verdict, first.Reason)
		}
		records = append(records, []string{
			n(row.Rank), AsText(row.Name), n(row.Points), n(row.Played),
			n(row.Wins), n(row.Ties), n(row.Losses), n(row.Forfeits),
			elo, low, high, row.GradeText(), AsText(reason), AsText(row.ID), row.Pseudonym,
		})
	}
	return records
}

// GradeText returns the grade with two decimals, or "" if there is none.
func (r Row) GradeText() string {
	if r.Grade == nil {
		return ""
	}
	return fmt.Sprintf("%.2f", *r.Grade)
}

// AsText keeps a spreadsheet from running a cell as a formula. A semicolon
// starts a new cell where the comma is the decimal mark, so what follows one counts too.
func AsText(cell string) string {
	parts := strings.Split(grid.Printable(cell), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
