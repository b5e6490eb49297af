package search

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// maxSearches bounds memory on a machine with many cores: the largest battle
// takes some tens of megabytes to search.
const maxSearches = 8

// Each runs a search for each job, several at a time, and returns the results
// in the sequence of the jobs.
func Each[Job, Result any](jobs []Job, search func(Job) Result) []Result {
	results := make([]Result, len(jobs))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxSearches))
	for i, job := range jobs {
		group.Go(func() error {
			results[i] = search(job)
			return nil
		})
	}
	_ = group.Wait() // no search fails
	return results
}
