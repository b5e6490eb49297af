// Package parallel spreads jobs over all cores, without letting that show in the results.
package parallel

import (
	"iter"
	"runtime"
)

// lookAhead is how many finished jobs, for each core, may wait for a slow one.
const lookAhead = 64

// InOrder runs the jobs from 0 to n-1 side by side, and yields their results in
// that order. Its memory does not grow with n. If the loop ends early, the jobs
// that have started still finish, unseen.
func InOrder[T any](n int, job func(i int) T) iter.Seq2[int, T] {
	type task struct {
		i      int
		result chan T
	}
	return func(yield func(int, T) bool) {
		cores := runtime.GOMAXPROCS(0)
		window := min(cores*lookAhead, n)
		tasks, stop := make(chan task, window), make(chan struct{})
		defer close(tasks)
		defer close(stop)
		for range min(cores, n) {
			go func() {
				for t := range tasks {
					select {
					case <-stop:
					default:
						t.result <- job(t.i)
					}
				}
			}()
		}

		results := make([]chan T, window) // job i reports to results[i%window]
		for i := range results {
			results[i] = make(chan T, 1)
			tasks <- task{i, results[i]}
		}
		for i := range n {
			if !yield(i, <-results[i%window]) {
				return
			}
			if i+window < n {
				tasks <- task{i + window, results[i%window]}
			}
		}
	}
}
