package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// A map of the TankSoar program is a file of settings. Of those, only the
// numbered rows matter here, which include the wall:
//
//	cells { size = 16; rows { 0 = [r,r,r,...]; 1 = [r,g,t,g-h,...]; ... } }

var (
	soarSetting     = regexp.MustCompile(`\w\s*[={]`)
	soarComment     = regexp.MustCompile(`(#|//).*`)
	soarNumberedRow = regexp.MustCompile(`\b(\d+)\s*=\s*\[([^\]]*)\]`)
)

// soarSymbols turn its objects into ours. A cell may stack several, as in g-h,
// so open ground has no symbol and any other object wins.
var soarSymbols = map[string]string{"r": "#", "t": "#", "h": "H", "e": "E", "g": "", "m": ""}

func isSoarMap(rows []board.Row) bool {
	return slices.ContainsFunc(rows, func(row board.Row) bool { return soarSetting.MatchString(row.Text) })
}

// soarRows turns such a file into the rows of a drawing.
func soarRows(text string) ([]board.Row, error) {
	const side = Size + 2
	text = soarComment.ReplaceAllString(text, "")
	rows := make([]board.Row, side)
	for _, found := range soarNumberedRow.FindAllStringSubmatchIndex(text, side+1) {
		line := 1 + strings.Count(text[:found[0]], "\n")
		digits, list := text[found[2]:found[3]], text[found[4]:found[5]]
		number, err := strconv.Atoi(digits)
		switch {
		case err != nil || number >= side:
			return nil, fmt.Errorf("line %d: a TankSoar map must have size %d, with rows 0 to %d", line, side, side-1)
		case rows[number].Line != 0:
			return nil, fmt.Errorf("line %d: row %d is given twice", line, number)
		}
		rows[number].Line = line
		if rows[number].Text, err = soarRow(list); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	if missing := slices.Index(rows, board.Row{}); missing >= 0 {
		line := 1
		if missing > 0 {
			line = rows[missing-1].Line
		}
		return nil, fmt.Errorf("line %d: this TankSoar map lacks row %d, of rows 0 to %d", line, missing, side-1)
	}
	if rows[0].Text != strings.Repeat("#", side) {
		return nil, fmt.Errorf("line %d: row 0 is the wall, so each of its cells must be r or t", rows[0].Line)
	}
	return rows, nil
}

func soarRow(list string) (string, error) {
	cells := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(`,"`, r) || unicode.IsSpace(r) })
	if len(cells) != Size+2 {
		return "", fmt.Errorf("the row has %d cells, not %d", len(cells), Size+2)
	}
	var row strings.Builder
	for i, cell := range cells {
		symbol := ""
		for object := range strings.SplitSeq(strings.ToLower(cell), "-") {
			next, known := soarSymbols[object]
			if !known {
				return "", fmt.Errorf("cell %d is %.20q, not r or t (obstacle), g or m (open), h or e (charger)",
					i+1, cell)
			}
			symbol = cmp.Or(next, symbol)
		}
		row.WriteString(cmp.Or(symbol, "."))
	}
	return row.String(), nil
}
