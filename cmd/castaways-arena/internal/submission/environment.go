package submission

import (
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An environment of Python's or of conda's may have any name, and may even be a student's
// own folder. So it is known by a mark at its top, and only its own parts are left out.
var (
	environmentMarks = []string{"pyvenv.cfg", "conda-meta"}
	environmentParts = strings.Fields(`pyvenv.cfg conda-meta bin sbin lib lib64 libexec include share etc man ssl
		compiler_compat x86_64-conda-linux-gnu Scripts Lib Include Library DLLs Tools libs`)

	// toolCaches can pass the limits on a submission by themselves.
	toolCaches = strings.Fields(".mypy_cache .pytest_cache .ruff_cache .tox .gradle .vs")
)

// withoutEnvironments leaves out caches and the parts of environments, and returns where the latter were.
func withoutEnvironments(items []item) (rest []item, folders []string) {
	marked := map[string]bool{}
	for _, found := range items {
		for folder, name := range steps(found.name) {
			if slices.Contains(environmentMarks, name) {
				marked[folder] = true
			}
		}
	}
	for _, found := range items {
		isPart := false
		for folder, name := range steps(found.name) {
			isPart = isPart || slices.Contains(toolCaches, name) ||
				marked[folder] && slices.Contains(environmentParts, name)
		}
		if !isPart {
			rest = append(rest, found)
		}
	}
	return rest, slices.Sorted(maps.Keys(marked))
}

// steps yields each name in a path, with the folder that holds it.
func steps(name string) iter.Seq2[string, string] {
	return func(yield func(folder, name string) bool) {
		start := 0
		for part := range strings.SplitSeq(name, "/") {
			if !yield(name[:start], part) {
				return
			}
			start += len(part) + 1
		}
	}
}

// isEnvironmentPart reports whether a folder on the disk is a cache, or an environment's but not its mark.
func isEnvironmentPart(folder string) bool {
	name := filepath.Base(folder)
	isMarked := func(mark string) bool {
		_, err := os.Lstat(filepath.Join(filepath.Dir(folder), mark))
		return err == nil && mark != name
	}
	return slices.Contains(toolCaches, name) ||
		slices.Contains(environmentParts, name) && slices.ContainsFunc(environmentMarks, isMarked)
}
