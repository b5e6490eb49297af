package cli

import (
	"fmt"
	"slices"
)

// FirstFew returns up to most items, and after them says how many it left out.
func FirstFew(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
}
