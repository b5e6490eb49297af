package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// moodleWords is a grading worksheet in one language: its columns, and our feedback.
type moodleWords struct {
	id, name, group, grade, maximum, comments string

	rank, pseudonym, forfeits string
	decimalComma              bool
}

var moodleLanguages = []moodleWords{
	{
		id: "Identifier", name: "Full name", group: "Group", grade: "Grade", maximum: "Maximum grade",
		comments: "Feedback comments",
		rank:     "Rank %d of %d.", pseudonym: "On the site: %s.", forfeits: "Forfeited %d of %d matches: %s",
	},
	{
		id: "Identificador", name: "Nome completo", group: "Grupo", grade: "Nota", maximum: "Nota máxima",
		comments: "Comentários de feedback", decimalComma: true,
		rank: "Posição %d de %d.", pseudonym: "No site: %s.", forfeits: "Perdeu %d de %d partidas por falha: %s",
	},
}

// layout is where a sheet has what. A column that it lacks is -1.
type layout struct {
	id, group, grade, comments int
	name                       []int
	maximum                    func(row) string
	words                      moodleWords

	// idNeedsName is set where a download gives a group's number in the place of a student's.
	idNeedsName bool
}

func isHeader(r row) bool { return isCanvas(r) || moodleLanguage(r) >= 0 }

func isCanvas(r row) bool {
	return r.column("Student", "LastName") >= 0 && r.column("ID") >= 0 && r.column("Section") >= 0
}

func moodleLanguage(r row) int {
	return slices.IndexFunc(moodleLanguages, func(w moodleWords) bool {
		return r.column(w.id) >= 0 && r.column(w.grade) >= 0
	})
}

func layoutOf(s *sheet, column string) (layout, error) {
	header := s.rows[0]
	if isCanvas(header) {
		return canvasLayout(s, column)
	}
	w := moodleLanguages[moodleLanguage(header)]
	maximum := header.column(w.maximum)
	switch {
	case column != "" && !sameText(column, w.grade):
		return layout{}, fmt.Errorf("it is Moodle's, whose grades go in %q; leave out --column", w.grade)
	case maximum < 0:
		return layout{}, fmt.Errorf("it has no column %q; have the assignment graded in points", w.maximum)
	}
	return layout{
		id: header.column(w.id), group: header.column(w.group), grade: header.column(w.grade),
		comments: header.column(w.comments), name: []int{header.column(w.name)},
		maximum: func(r row) string { return r.cell(maximum) }, words: w, idNeedsName: true,
	}, nil
}

// assignmentTitle is Canvas's: a name, and a number that it gives the assignment.
var assignmentTitle = regexp.MustCompile(`^(.*\S)\s*\(\d+\)$`)

func canvasLayout(s *sheet, column string) (layout, error) {
	header := s.rows[0]
	at := slices.IndexFunc(s.rows, func(r row) bool { return r.column("Points Possible") >= 0 })
	if at < 0 {
		return layout{}, errors.New(`it has no row "Points Possible", which holds the maximum`)
	}
	var assignments []string
	var chosen []int
	for i := range header.cells {
		title := norm.NFKC.String(header.cell(i))
		if assignmentTitle.MatchString(title) {
			assignments = append(assignments, fmt.Sprintf("%.60q", title))
		}
		name := assignmentTitle.ReplaceAllString(title, "$1")
		if column == "" && name != title || column != "" && (sameText(column, title) || sameText(column, name)) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) != 1 {
		return layout{}, fmt.Errorf("--column must name one of its assignments: %s", someOf(assignments))
	}
	maximum := s.rows[at].cell(chosen[0])
	return layout{
		id: header.column("ID"), group: -1, grade: chosen[0], comments: -1,
		name:    []int{header.column("Student", "LastName"), header.column("FirstName")},
		maximum: func(row) string { return maximum },
	}, nil
}

// idNumber finds the 101 in "Participant 101", and in the "101.0" that a spreadsheet may make of it.
var idNumber = regexp.MustCompile(`^\D*(\d+)(?:[.,]0+)?$`)

func (l layout) idOf(r row) string {
	if parts := idNumber.FindStringSubmatch(r.cell(l.id)); parts != nil {
		return parts[1]
	}
	return ""
}

func (l layout) nameOf(r row) (name string) {
	for _, column := range l.name {
		name += " " + r.cell(column)
	}
	return strings.TrimSpace(name)
}
