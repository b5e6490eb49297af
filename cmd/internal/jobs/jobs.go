// Package jobs spreads work over the cores of one machine, and in shards over several machines,
// without letting that show in the results.
package jobs

import (
	"iter"
	"runtime"
	"sync"
)

// lookAhead is how many finished jobs, for each worker, may wait for a slow one.
const lookAhead = 64

// InOrder is InOrderOn with a worker for each core.
func InOrder[T any](n int, job func(i int) (T, error)) iter.Seq2[T, error] {
	return InOrderOn(runtime.GOMAXPROCS(0), n, job)
}

// InOrderOn runs the jobs from 0 to n-1 on some workers, and yields what each
// returns, in that order. Its memory does not grow with n. A loop that ends early
// starts no more jobs, and waits for those that have started.
func InOrderOn[T any](workers, n int, job func(i int) (T, error)) iter.Seq2[T, error] {
	type result struct {
		value T
		err   error
	}
	return func(yield func(T, error) bool) {
		window := min(workers*lookAhead, n)
		queue, stop := make(chan int, window), make(chan struct{})
		results := make([]chan result, window) // job i reports to results[i%window]
		for i := range window {
			results[i] = make(chan result, 1)
			queue <- i
		}

		var working sync.WaitGroup
		defer working.Wait()
		defer close(queue)
		defer close(stop)
		for range min(workers, n) {
			working.Go(func() {
				for i := range queue {
					select {
					case <-stop:
						return
					default:
						value, err := job(i)
						results[i%window] <- result{value, err}
					}
				}
			})
		}

		for i := range n {
			if r := <-results[i%window]; !yield(r.value, r.err) {
				return
			}
			if i+window < n {
				queue <- i + window
			}
		}
	}
}

// Collect returns all that InOrderOn yields, or the first error.
func Collect[T any](workers, n int, job func(i int) (T, error)) ([]T, error) {
	values := make([]T, 0, n)
	for value, err := range InOrderOn(workers, n, job) {
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
