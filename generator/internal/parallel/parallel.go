// Package parallel spreads independent pieces of work over all cores.
package parallel

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls work for every index, and returns the first error.
// A panic in work is raised again in the caller's goroutine, where the program can recover from it.
func Each(total int, work func(i int) error) error {
	var next atomic.Int64
	var panicked atomic.Pointer[any]
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), total) {
		workers.Go(func() error {
			defer func() {
				next.Store(int64(total))
				if value := recover(); value != nil {
					panicked.CompareAndSwap(nil, &value)
				}
			}()
			for i := int(next.Add(1)) - 1; i < total; i = int(next.Add(1)) - 1 {
				if err := work(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := workers.Wait()
	if value := panicked.Load(); value != nil {
		panic(*value)
	}
	return err
}

// ForEach calls work for each item.
func ForEach[T any](items []T, work func(T)) {
	_ = Each(len(items), func(i int) error { // Work of this kind cannot fail.
		work(items[i])
		return nil
	})
}

// Do runs the tasks side by side.
func Do(tasks ...func()) { ForEach(tasks, func(task func()) { task() }) }

// Map returns the result of work for each item, in the items' order.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	_ = Each(len(items), func(i int) error { // Nor can this.
		results[i] = work(items[i])
		return nil
	})
	return results
}

// Progress is told, from any goroutine, how far a step such as "files written" is. It may be nil.
type Progress func(step string, done, total int)

// Each is the function Each, with progress reported under the step's name.
func (p Progress) Each(step string, total int, work func(i int) error) error {
	if p == nil {
		return Each(total, work)
	}
	var done atomic.Int64
	return Each(total, func(i int) error {
		err := work(i)
		p(step, int(done.Add(1)), total)
		return err
	})
}
