// Package script runs a scene's JavaScript in QuickJS, within limits of time and memory. It gives
// the script `$` (prelude.js), every call of which is one named operation with JSON in and out.
package script

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"modernc.org/quickjs"

	"re2dlab/world/jsonc"
)

//go:embed prelude.js
var prelude string

const (
	preludeName = "re2d:prelude"
	timeLimit   = 2 * time.Second
	memoryLimit = 256 << 20
)

// A Host is what a script can reach.
type Host interface {
	// Call performs one of the operations behind `$`. file is the script that called, for those
	// operations that take a path, and is "" for evaluated code.
	Call(op string, args []byte, file string) (any, error)
	// Resolve returns the name of the module that a file imports, and Module its source.
	Resolve(file, name string) (string, error)
	Module(name string) (string, error)
}

// An Engine is one script's heap. One goroutine may use it at a time. Its errors are [jsonc.Problems].
type Engine struct {
	vm       *quickjs.VM
	watchdog *time.Timer
	deadline time.Time
	expired  atomic.Bool
	failures jsonc.Problems // that the prelude has caught in this call
	result   string
}

// New returns an engine in which `$` exists.
func New(host Host) (*Engine, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	e := &Engine{vm: vm}
	e.watchdog = time.AfterFunc(time.Hour, func() {
		e.expired.Store(true)
		vm.Interrupt()
	})
	vm.SetMemoryLimit(memoryLimit)
	vm.SetModuleLoader(func(_ *quickjs.VM, name string) (string, error) {
		if name == preludeName {
			return prelude, nil
		}
		return host.Module(name)
	}, func(_ *quickjs.VM, file, name string) (string, error) {
		if name == preludeName {
			return name, nil
		}
		if !isScript(file) {
			file = ""
		}
		return host.Resolve(file, name)
	})
	err = vm.RegisterHostFunc("__host", func(args []any) (any, error) { return e.serve(host, args) })
	if err == nil {
		err = e.guard(func() error {
			_, err := vm.Eval(`import "`+preludeName+`"`, quickjs.EvalModule)
			return err
		})
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close frees the heap.
func (e *Engine) Close() {
	e.watchdog.Stop()
	_ = e.vm.Close() // it has no failure to report
}

// serve answers __host(op, json, stack).
func (e *Engine) serve(host Host, args []any) (any, error) {
	var text [3]string
	for i := range min(len(args), len(text)) {
		text[i], _ = args[i].(string)
	}
	switch text[0] {
	case "fail":
		e.failures = append(e.failures, e.problem(text[1], text[2]))
		return nil, nil
	case "result":
		e.result = text[1]
		return nil, nil
	}
	result, err := host.Call(text[0], []byte(text[1]), where(text[2]).File)
	if err != nil || result == nil {
		return nil, err
	}
	data, err := json.Marshal(result)
	return string(data), err
}

// Untimed runs work for the script, such as loading a map, that does not count toward its time.
func (e *Engine) Untimed(work func()) {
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
	e.failures = nil
	e.expired.Store(false)
	e.arm(timeLimit)
	err := call()
	for jobs := 1; jobs > 0 && err == nil && !e.expired.Load(); {
		jobs, err = e.vm.ExecutePendingJobs()
	}
	e.watchdog.Stop()
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
		e.failures = append(e.failures, e.problem(thrown.Error(), thrown.Stack))
	} else if err != nil {
		e.failures = append(e.failures, e.problem(err.Error(), ""))
	}
	if e.expired.Load() && len(e.failures) == 0 {
		e.failures = append(e.failures, e.problem("", ""))
	}
	return e.failures.Err()
}

func (e *Engine) problem(message, stack string) jsonc.Problem {
	switch {
	case e.expired.Load():
		message = fmt.Sprintf("the script ran for more than %v in one call, and was stopped", timeLimit)
	case strings.Contains(message, "out of memory") || message == "null":
		// With no memory left for an error, QuickJS throws null.
		message = fmt.Sprintf("the script ran out of memory (the limit is %d MB), and was stopped", memoryLimit>>20)
	}
	return jsonc.Problem{Source: where(stack), Message: message}
}

// A frame of a stack reads "at name (file:line:column)" or "at file:line:column".
var framePattern = regexp.MustCompile(`(?m)^\s*at (?:[^(\n]* \((.+):(\d+):(\d+)\)|(.+):(\d+):(\d+))$`)

func isScript(file string) bool { return file != preludeName && !strings.HasPrefix(file, "<") }

// where returns the innermost place of a stack that is in one of the scene's files.
func where(stack string) jsonc.Source {
	for _, m := range framePattern.FindAllStringSubmatch(stack, -1) {
		if file := cmp.Or(m[1], m[4]); isScript(file) {
			line, _ := strconv.Atoi(cmp.Or(m[2], m[5]))
			column, _ := strconv.Atoi(cmp.Or(m[3], m[6]))
			return jsonc.Source{File: file, Line: line, Column: column}
		}
	}
	return jsonc.Source{}
}

func (e *Engine) call(function string, args ...any) error {
	return e.guard(func() error {
		_, err := e.vm.Call(function, args...)
		return err
	})
}

// Start runs a module and then the functions given to $.ready. Without a name there is no module.
func (e *Engine) Start(name string) error { return e.call("__lab.start", name) }

// Update calls the functions given to $.update. One that fails is not called again.
func (e *Engine) Update(dt float64) error {
	err := e.call("__lab.update", dt)
	if err != nil {
		// The prelude cannot catch an interrupt, and so has not dropped the function itself.
		_ = e.call("__lab.recover")
	}
	return err
}

// Eval runs code in the global scope and returns its value as JSON, after waiting for it if it is a promise.
func (e *Engine) Eval(code string) (json.RawMessage, error) {
	e.result = "null"
	err := e.guard(func() error {
		value, err := e.vm.EvalValue(code, quickjs.EvalGlobal)
		if err != nil && strings.HasPrefix(err.Error(), "SyntaxError: redeclaration of") {
			// As in a browser's console, a constant may be declared again; it then lasts for this code.
			value, err = e.vm.EvalValue("{"+code+"\n}", quickjs.EvalGlobal)
		}
		if err != nil {
			return err
		}
		defer value.Free()
		_, err = e.vm.Call("__lab.show", value)
		return err
	})
	return json.RawMessage(e.result), err
}
