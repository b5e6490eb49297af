package league

import (
	"cmp"
	"context"
	"iter"

	"golang.org/x/sync/errgroup"
)

// InParallel works on jobs items at a time, until one fails.
func InParallel(ctx context.Context, jobs int, items iter.Seq[int], work func(context.Context, int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	for i := range items {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error { return work(groupCtx, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// UpTo counts from 0, and stops before n.
func UpTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
