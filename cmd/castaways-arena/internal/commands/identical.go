package commands

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

// identical returns the names of the players that are copies of one another, in groups.
func identical(contest *referee.Contest) [][]string {
	groups, groupOf := [][]string{}, map[string]int{}
	for i, program := range contest.Programs() {
		if program.Likeness == "" {
			continue
		}
		at, seen := groupOf[program.Likeness]
		if !seen {
			at = len(groups)
			groupOf[program.Likeness] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], contest.Players[i].Name)
	}
	return slices.DeleteFunc(groups, func(names []string) bool { return len(names) < 2 })
}

func describeIdentical(groups [][]string) (lines []string) {
	for _, names := range groups {
		lines = append(lines, "identical submissions: "+strings.Join(names, ", "))
	}
	return lines
}
