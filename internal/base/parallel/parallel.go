// Package parallel is the one way in which work is spread over the processors.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work for each item on that many workers, and stops at the first error or when ctx ends.
// A panic in a worker is raised again in the caller, who can then recover from it.
func Each[T any](ctx context.Context, workers int, items iter.Seq[T], work func(T) error) error {
	group, running := errgroup.WithContext(ctx)
	next, stop := iter.Pull(items)
	defer stop()
	var taking sync.Mutex
	take := func() (T, bool) {
		taking.Lock()
		defer taking.Unlock()
		return next()
	}
	var panicked atomic.Pointer[any]
	for range workers {
		group.Go(func() error {
			defer func() {
				if value := recover(); value != nil {
					panicked.CompareAndSwap(nil, &value)
				}
			}()
			for running.Err() == nil && panicked.Load() == nil {
				item, found := take()
				if !found {
					return nil
				}
				if err := work(item); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	if value := panicked.Load(); value != nil {
		panic(*value)
	}
	return err
}

// For calls work for each number below n, on all processors.
func For(n int, work func(i int)) {
	numbers := func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
	workers := min(n, runtime.GOMAXPROCS(0))
	// Neither the context nor the work can fail.
	_ = Each(context.Background(), workers, numbers, func(i int) error {
		work(i)
		return nil
	})
}

// All runs tasks that don't depend on each other, starting them in their order.
func All(tasks ...func()) {
	For(len(tasks), func(i int) { tasks[i]() })
}

// Ranges cuts the numbers below n into a range for each processor, of at least the given length, and calls work for each.
// It suits steps that are too short to be handed out one by one.
func Ranges(n, least int, work func(start, end int)) {
	parts := min(runtime.GOMAXPROCS(0), n/least)
	if parts <= 1 {
		work(0, n)
		return
	}
	For(parts, func(part int) { work(part*n/parts, (part+1)*n/parts) })
}
