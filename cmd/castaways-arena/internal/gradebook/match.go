package gradebook

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
)

// index finds a sheet's rows by what a download says of a player.
type index struct {
	layout
	rows                               []row
	byID, byName, byGroup, byBareGroup map[string][]int
}

func newIndex(rows []row, l layout) index {
	x := index{l, rows, map[string][]int{}, map[string][]int{}, map[string][]int{}, map[string][]int{}}
	for i, r := range rows {
		add := func(to map[string][]int, key string) {
			if key != "" && l.idOf(r) != "" {
				to[key] = append(to[key], i)
			}
		}
		add(x.byID, l.idOf(r))
		add(x.byName, nameKey(l.nameOf(r)))
		add(x.byGroup, norm.NFC.String(r.cell(l.group)))
		add(x.byBareGroup, bare(r.cell(l.group)))
	}
	return x
}

// rowsOf returns the rows that get a player's grade. sure is false if they are namesakes, of whom it is one.
func (x index) rowsOf(p league.Row) (rows []int, sure bool) {
	name := p.PlainName()
	for _, id := range p.Members {
		rows = append(rows, x.byID[id]...)
	}
	if rows = slices.Concat(rows, x.byGroup[name]); len(rows) > 0 {
		slices.Sort(rows)
		return slices.Compact(rows), true
	}
	// A download leaves out of a group's name what a file's name cannot hold.
	if rows = x.byBareGroup[bare(name)]; len(rows) > 0 {
		isOther := func(i int) bool { return x.rows[i].cell(x.group) != x.rows[rows[0]].cell(x.group) }
		return rows, !slices.ContainsFunc(rows, isOther)
	}
	if p.ID == "" {
		rows = x.byName[nameKey(name)]
		return rows, len(rows) <= 1
	}
	return slices.DeleteFunc(slices.Clone(x.byID[p.ID]), func(i int) bool {
		listed := x.nameOf(x.rows[i])
		return x.idNeedsName && !holdsWords(name, listed) && !holdsWords(listed, name)
	}), true
}

// holdsWords reports whether a name has all the words of another, which may be a shorter form of it.
func holdsWords(name, other string) bool {
	return !slices.ContainsFunc(words(other), func(word string) bool { return !strings.Contains(bare(name), word) })
}

// words returns a text's words, in lower case and without accents.
func words(text string) []string {
	plain := strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Mn, c) {
			return -1
		}
		return unicode.ToLower(c)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(plain, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func bare(text string) string { return strings.Join(words(text), "") }

func sameText(a, b string) bool { return slices.Equal(words(a), words(b)) }

// nameKey is the same for "Quill, Odile" and "odile_quill".
func nameKey(name string) string {
	parts := words(name)
	slices.Sort(parts)
	return strings.Join(parts, " ")
}
