package jobs

import "sync"

// Memo does each job once, however many goroutines ask for it. The zero Memo is ready.
type Memo[T any] struct{ jobs sync.Map }

// Get returns the result of the first job that was given with this key.
func (m *Memo[T]) Get(key string, job func() (T, error)) (T, error) {
	once, _ := m.jobs.LoadOrStore(key, sync.OnceValues(job))
	return once.(func() (T, error))()
}
