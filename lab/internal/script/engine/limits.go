package engine

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"re2dlab/world/jsonc"
)

const (
	timeLimit   = 2 * time.Second // of processor time
	memoryLimit = 256 << 20
	// An interrupted script has this much more processor time to stop, before its engine is abandoned.
	graceLimit = time.Second
)

// gone is the failure of every call after the engine has been abandoned or closed.
var gone = jsonc.Problem{
	Message: "the script had to be shut down, and its variables are lost; save it or reload to run it again",
}

// newBounded returns an engine with its limits, and nothing in it.
func newBounded() (*Engine, error) {
	m, err := newVM(memoryLimit)
	if err != nil {
		return nil, err
	}
	e := &Engine{vm: m, allowed: timeLimit, grace: graceLimit, spared: map[string]bool{}}
	e.watchdog.hurry = m.pollSoon
	e.watchdog.kill = m.heap.seal
	m.onPoll(e.mustStop)
	return e, nil
}

// mustStop reports whether the script is out of time. The caller must then interrupt it.
func (e *Engine) mustStop() bool {
	if !e.watchdog.expired.Load() {
		return false
	}
	// A module or an async function turns an interrupt into a rejection, which tells where it was.
	// That takes a few more steps. A caller that goes on for longer than that gets no further step.
	if e.interrupted {
		e.vm.pollSoon()
	} else {
		e.interrupted = true
		e.watchdog.noticed()
		e.vm.pollLater()
	}
	return true
}

// Untimed runs work for the script, such as loading a map, that does not count toward its time.
// Work repeated under one name in one call does count, or a loop around it would go on for hours.
func (e *Engine) Untimed(name string, work func()) {
	if e.spared[name] {
		work()
		return
	}
	e.spared[name] = true
	e.watchdog.exempt(work)
}

// allow gives the script some time from now on.
func (e *Engine) allow(allowed time.Duration) {
	e.interrupted = false
	e.watchdog.start(allowed, e.grace)
}

// outOfTime reports whether this call has passed its limit.
func (e *Engine) outOfTime() bool { return e.overran || e.watchdog.expired.Load() }

// guard makes one call into the script, with the promise jobs that follow from it.
func (e *Engine) guard(call func() error) error {
	e.failures = nil
	e.overran, e.starved = false, false
	e.badImport = jsonc.Source{}
	clear(e.spared)
	if e.vm == nil {
		return jsonc.Problems{gone}
	}
	e.vm.heap.exhausted = false
	e.watch(func() {
		err := call()
		if err == nil {
			err = e.vm.runJobs(e.outOfTime)
		}
		if err == nil && !e.starved && !e.outOfTime() {
			e.rejected.drain(e.vm, e.fail)
		}
		e.fail(err)
		if e.outOfTime() {
			e.endJobs()
		}
		e.rejected.drain(e.vm, nil)
		if e.starved {
			e.makeRoom()
		}
	})
	if e.overran {
		e.reportOverrunOnce()
	}
	return e.failures.Err()
}

// watch does work in the VM under the watchdog. If that has to seal the heap, the work ends in a
// fault and the engine is abandoned. Any other panic abandons it too, and goes on.
func (e *Engine) watch(work func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	finished := false
	defer func() {
		e.watchdog.stop()
		sealed := e.vm.heap.isSealed()
		if sealed || !finished {
			e.Close()
		}
		if !sealed {
			return
		}
		e.overran = true
		if cause := recover(); cause != nil && !isSealFault(cause) {
			panic(cause)
		}
	}()
	e.allow(e.allowed)
	work()
	finished = true
}

// isSealFault reports whether a panic is one that a sealed heap causes.
func isSealFault(cause any) bool {
	err, _ := cause.(error)
	var fault interface{ Addr() uintptr }
	return errors.As(err, &fault) || errors.Is(err, errSealed)
}

// inHost does work of the host's. That never touches the VM, so no fault of a seal can cut it short.
func (e *Engine) inHost(work func()) {
	e.watchdog.enterHost()
	defer e.watchdog.leaveHost()
	work()
}

// fail adds what a script has thrown, unless that is nil, to the failures of this call.
func (e *Engine) fail(err error) {
	if t, ok := errors.AsType[*thrown](err); ok {
		e.failures = append(e.failures, e.problem(t.text, t.stack))
	}
}

// endJobs ends the promise jobs of a call that has run out of time. An endless chain of
// them would otherwise take the whole time of every later call too.
func (e *Engine) endJobs() {
	e.overran = true
	// Where a module or an async function was stopped comes to light only in a job.
	e.allow(e.allowed / 10)
	_ = e.vm.runJobs(e.watchdog.expired.Load)
	e.allow(e.allowed)
	e.vm.dropJobs()
}

// reportOverrunOnce leaves one overrun among the failures, with its place if that is known.
func (e *Engine) reportOverrunOnce() {
	overrun := e.problem("", "")
	isOverrun := func(p jsonc.Problem) bool { return p.Message == overrun.Message }
	for _, p := range e.failures {
		if isOverrun(p) && p.Line > 0 {
			overrun = p
		}
	}
	e.failures = append(slices.DeleteFunc(e.failures, isOverrun), overrun)
}

// makeRoom lets a script that holds all of its memory have enough to be looked at, and to let go.
func (e *Engine) makeRoom() {
	const room, step = 2 << 20, 8 << 20
	e.vm.collectGarbage()
	h := e.vm.heap
	h.limit = memoryLimit
	for h.used+room > h.limit && h.limit < 2*memoryLimit {
		h.limit += step
	}
}

// problem words what was thrown, given its text and its stack.
func (e *Engine) problem(message, stack string) jsonc.Problem {
	_, cause, isImport := strings.Cut(message, importFailed)
	switch {
	case e.outOfTime():
		message = fmt.Sprintf("the script ran for more than %v in one call, and was stopped", e.allowed)
	case e.isOutOfMemory(message):
		e.starved = true
		message = fmt.Sprintf("the script ran out of memory (the limit is %d MB), and was stopped", memoryLimit>>20)
	case isImport:
		return jsonc.Problem{Source: e.badImport, Message: "cannot import " + cause}
	case message == "null" || message == "undefined":
		message = fmt.Sprintf("the script threw %s; throw an Error to see where", message)
	case message == "":
		message = "the script threw a value with no text; throw an Error to see where"
	}
	return jsonc.Problem{Source: where(stack), Message: message}
}

func (e *Engine) isOutOfMemory(message string) bool {
	// With no memory left for an error, QuickJS throws null, and may have none to name that.
	// A script can throw the same, so the heap must agree.
	if message == "null" || message == "" {
		return e.vm.heap.exhausted
	}
	return strings.HasPrefix(message, "InternalError: out of memory")
}
