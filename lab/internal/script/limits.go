package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"modernc.org/quickjs"

	"re2dlab/world/jsonc"
)

const (
	timeLimit   = 2 * time.Second
	memoryLimit = 256 << 20
)

// Untimed runs work for the script, such as loading a map, that does not count toward its time.
// Work repeated under one name in one call does count, or a loop around it would go on for hours.
func (e *Engine) Untimed(name string, work func()) {
	if e.spared[name] {
		work()
		return
	}
	e.spared[name] = true
	running, left := e.watchdog.Stop(), time.Until(e.deadline)
	work()
	if running {
		e.arm(left)
	}
}

func (e *Engine) arm(left time.Duration) {
	e.deadline = time.Now().Add(left)
	e.watchdog.Reset(left)
}

// guard makes one call into the script, with the promise jobs that follow from it.
func (e *Engine) guard(call func() error) error {
	e.failures, e.starved, e.badImport = nil, false, jsonc.Source{}
	clear(e.spared)
	e.expired.Store(false)
	e.arm(e.allowed)
	err := call()
	for jobs := 1; jobs > 0 && err == nil && !e.expired.Load(); {
		jobs, err = e.vm.ExecutePendingJobs()
	}
	if err == nil && !e.starved && !e.expired.Load() {
		e.rejected.drain(e.vm, e.fail)
	}
	e.watchdog.Stop()
	e.fail(err)
	if e.expired.Load() {
		e.abandonJobs()
	}
	e.rejected.drain(e.vm, nil)
	if e.starved {
		e.makeRoom()
	}
	return e.failures.Err()
}

// fail adds what a script has thrown, unless that is nil, to the failures of this call.
func (e *Engine) fail(err error) {
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
		e.failures = append(e.failures, e.problem(thrown.Error(), thrown.Stack))
	} else if err != nil {
		e.failures = append(e.failures, e.problem(err.Error(), ""))
	}
}

// abandonJobs ends the promise jobs of a call that has run out of time. An endless chain of
// them would otherwise take the whole time of every later call too.
func (e *Engine) abandonJobs() {
	// Where a module or an async function was stopped comes to light only in a job.
	e.arm(e.allowed / 10)
	_, _ = e.vm.ExecutePendingJobs()
	e.watchdog.Stop()
	stopped := e.problem("", "")
	for _, p := range e.failures {
		if p.Message == stopped.Message && p.Line > 0 {
			stopped = p
		}
	}
	// With no stack, each job fails before it can run any of the script.
	e.vm.SetMaxStackSize(1)
	for jobs := 1; jobs > 0; {
		jobs, _ = e.vm.ExecutePendingJobs()
	}
	e.vm.SetMaxStackSize(0)
	e.failures = append(slices.DeleteFunc(e.failures, func(p jsonc.Problem) bool { return p.Message == stopped.Message }), stopped)
}

// makeRoom lets a script that holds all of its memory have enough to be looked at, and to let go.
func (e *Engine) makeRoom() {
	const step = 8 << 20
	for limit := uintptr(memoryLimit); limit <= 2*memoryLimit; limit += step {
		e.vm.SetMemoryLimit(limit)
		if _, err := e.vm.Eval(`void "-".repeat(1 << 20)`, quickjs.EvalGlobal); err == nil {
			return
		}
	}
}

func (e *Engine) problem(message, stack string) jsonc.Problem {
	switch {
	case e.expired.Load():
		message = fmt.Sprintf("the script ran for more than %v in one call, and was stopped", e.allowed)
	// With no memory left for an error, QuickJS throws null, and may have none to name that.
	case strings.HasPrefix(message, "InternalError: out of memory") || message == "null" || message == "":
		e.starved = true
		message = fmt.Sprintf("the script ran out of memory (the limit is %d MB), and was stopped", memoryLimit>>20)
	case strings.Contains(message, "module load failed") || strings.Contains(message, "module normalization failed"):
		_, cause, _ := strings.Cut(message, " failed: ")
		return jsonc.Problem{Source: e.badImport, Message: "cannot import " + cause}
	}
	return jsonc.Problem{Source: where(stack), Message: message}
}
