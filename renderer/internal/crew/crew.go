// Package crew shares the items of a frame's stage among the processor's cores, without allocating.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Most is the largest number of workers.
const Most = 8

// A Job is work on numbered items that do not depend on each other.
type Job interface {
	// Do works on one item. No two calls with the same worker, from 0 to Most-1, run at once.
	Do(worker, item int)
}

// A Crew runs one job at a time. The zero value is ready.
type Crew struct {
	job     Job
	items   int
	next    atomic.Int64
	helpers [Most]func()
	done    sync.WaitGroup
}

// Run does all items, with the caller's goroutine as worker 0. effort is about how many microseconds
// that would take it alone; waking another core is not worth less.
func (c *Crew) Run(job Job, items int, effort float64) {
	const leastShare = 100 // microseconds
	c.job = job
	c.items = items
	c.next.Store(0)
	for worker := 1; worker < min(Most, runtime.GOMAXPROCS(0), items, int(effort/leastShare)); worker++ {
		if c.helpers[worker] == nil {
			c.helpers[worker] = c.helper(worker)
		}
		c.done.Add(1)
		go c.helpers[worker]()
	}
	c.work(0)
	c.done.Wait()
}

func (c *Crew) helper(worker int) func() {
	return func() {
		c.work(worker)
		c.done.Done()
	}
}

func (c *Crew) work(worker int) {
	for {
		item := int(c.next.Add(1)) - 1
		if item >= c.items {
			return
		}
		c.job.Do(worker, item)
	}
}
