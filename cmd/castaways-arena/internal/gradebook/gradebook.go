// Package gradebook fills a league's grades into a course system's own sheet:
// Moodle's grading worksheet, or Canvas's gradebook.
package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
)

const (
	maxBytes      = 16 << 20
	byteOrderMark = "\uFEFF"
)

// Fill returns the sheet in a file, as UTF-8, with the grades filled in. column names one of Canvas's assignments.
func Fill(path, column string, standings league.Standings) (string, error) {
	if standings.Missing > 0 {
		return "", errors.New("the league is unfinished: " + standings.Warnings()[0])
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxBytes {
		return "", fmt.Errorf("%s is larger than the limit of %d MB", path, maxBytes>>20)
	}
	filled, err := fill(data, column, standings.Players)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return filled, nil
}

func fill(data []byte, column string, players []league.Row) (string, error) {
	if len(data) == 0 {
		return "", errors.New("it is empty, as it would be after > with its own name; " +
			"download it again, and write the filled sheet to a new file")
	}
	decoded := files.ToUTF8(data)
	text := string(decoded)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	s, err := readSheet(text, isHeader)
	if err != nil {
		return "", err
	} else if s == nil {
		return "", errors.New("it is neither Moodle's grading worksheet, with Identifier and Grade or Identificador " +
			"and Nota, nor Canvas's gradebook, with Student, ID and Section; download it again, as CSV")
	}
	l, err := layoutOf(s, column)
	if err != nil {
		return "", err
	}
	owners, err := assign(s, l, players)
	if err != nil {
		return "", err
	}
	mark := decimalMark(s, l)
	for i, p := range owners {
		if p == nil {
			continue
		}
		r := &s.rows[i]
		maximum, ok := parseNumber(l.maximum(*r))
		if !ok || maximum == 0 {
			return "", fmt.Errorf("line %d: the maximum grade must be a number above 0, not %.40q",
				r.line, l.maximum(*r))
		}
		s.set(r, l.grade, strings.Replace(fmt.Sprintf("%.2f", p.Share*maximum), ".", mark, 1))
		if l.comments >= 0 {
			s.set(r, l.comments, l.words.feedback(r.cell(l.comments), *p, len(players)))
		}
	}
	if !bytes.Equal(data, decoded) { // it had a mark, or needs one to say that it is UTF-8 now
		return byteOrderMark + s.String(), nil
	}
	return s.String(), nil
}

// assign returns each row's player, or nil.
func assign(s *sheet, l layout, players []league.Row) ([]*league.Row, error) {
	owners, x := make([]*league.Row, len(s.rows)), newIndex(s.rows, l)
	var lost []string
	for i, p := range players {
		rows, sure := x.rowsOf(p)
		if len(rows) == 0 {
			lost = append(lost, describe(p))
		} else if !sure {
			return nil, fmt.Errorf("%s could be line %d or line %d", describe(p),
				s.rows[rows[0]].line, s.rows[rows[len(rows)-1]].line)
		}
		for _, at := range rows {
			if other := owners[at]; other != nil {
				return nil, fmt.Errorf("line %d could be %s or %s", s.rows[at].line, describe(*other), describe(p))
			}
			owners[at] = &players[i]
		}
	}
	if len(lost) > 0 {
		return nil, fmt.Errorf("it has no row for %s; download the sheet of this assignment, or take a player "+
			"who is no student out of the grades with --reference, or league's --drop", someOf(lost))
	}
	return owners, nil
}

func describe(p league.Row) string {
	if p.ID == "" {
		return strconv.Quote(p.Name)
	}
	return fmt.Sprintf("%q (id %q)", p.PlainName(), p.ID)
}

func someOf(names []string) string {
	const most = 20
	return strings.Join(cli.FirstFew(names, most), ", ")
}

// number has its whole part, which may be in groups of three, and perhaps a decimal mark and a fraction.
var number = regexp.MustCompile(`^(\d{1,9}|\d{1,3}(?:[., \x{a0}]\d{3}){1,2}?)(?:([.,])(\d{1,9}))?$`)

func parseNumber(cell string) (_ float64, ok bool) {
	parts := number.FindStringSubmatch(cell)
	if parts == nil {
		return 0, false
	}
	value, err := strconv.ParseFloat(bare(parts[1])+"."+parts[3], 64)
	return value, err == nil
}

// decimalMark is that of the maximum or, if a spreadsheet has made that whole, of any other number.
func decimalMark(s *sheet, l layout) string {
	var maxima, others []string
	for _, r := range s.rows {
		maxima, others = append(maxima, l.maximum(r)), append(others, r.cells...)
	}
	for _, cell := range slices.Concat(maxima, others) {
		if parts := number.FindStringSubmatch(cell); parts != nil && parts[2] != "" {
			return parts[2]
		}
	}
	if s.separator == ";" || l.words.decimalComma {
		return ","
	}
	return "."
}

// feedback adds to the teacher's own comment, and replaces what an earlier filling added.
func (w moodleWords) feedback(comment string, p league.Row, players int) string {
	earlier := regexp.MustCompile(`(?s)` + strings.ReplaceAll(regexp.QuoteMeta(w.rank), "%d", `\d+`) +
		`(?: ` + strings.Replace(regexp.QuoteMeta(w.pseudonym), "%s", `[\w ]+`, 1) + `)?` +
		`(?: ` + strings.NewReplacer("%d", `\d+`, "%s", ".*").Replace(w.forfeits) + `)?$`)
	text := fmt.Sprintf(w.rank, p.Rank, players)
	if p.Pseudonym != "" {
		text += " " + fmt.Sprintf(w.pseudonym, p.Pseudonym)
	}
	if p.FirstForfeit != nil {
		// Moodle takes a comment for HTML.
		reason := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(p.FirstForfeit.Reason)
		text += " " + fmt.Sprintf(w.forfeits, p.Forfeits, p.Played, league.AsText(reason))
	}
	return strings.TrimSpace(strings.TrimSpace(earlier.ReplaceAllString(comment, "")) + " " + text)
}
