// Package script runs a scene's JavaScript in QuickJS, within limits of time and memory. It gives
// the script `$` (prelude.js), every call of which is one named operation with JSON in and out.
package script

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"modernc.org/quickjs"

	"re2dlab/world/jsonc"
)

//go:embed prelude.js
var prelude string

//go:embed layers.js
var layers string

//go:embed repeatable.js
var repeatable string

// builtIn holds the modules that run before the scene's.
var builtIn = map[string]string{"re2d:prelude": prelude, "re2d:layers": layers, "re2d:repeatable": repeatable}

// A Host is what a script can reach.
type Host interface {
	// Call performs one of the operations behind `$`. file is the script that called, for those
	// operations that take a path, and is "" for evaluated code.
	Call(op string, args []byte, file string) (any, error)
	// Resolve returns the name of the module that a file imports, and Module its source.
	Resolve(file, name string) (string, error)
	Module(name string) (string, error)
	// Bytecode returns a module as Compile made it, or nil if it is to be read as source.
	Bytecode(name string) ([]byte, error)
}

// An Engine is one script's heap. One goroutine may use it at a time. Its errors are [jsonc.Problems].
type Engine struct {
	vm        *quickjs.VM
	watchdog  *time.Timer
	allowed   time.Duration // for one call
	deadline  time.Time
	expired   atomic.Bool
	starved   bool            // this call has run out of memory
	spared    map[string]bool // the untimed work of this call
	failures  jsonc.Problems  // that the prelude has caught in this call
	rejected  rejections
	badImport jsonc.Source
	result    string
}

// newBounded returns an engine with its limits, and nothing in it.
func newBounded() (*Engine, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	e := &Engine{vm: vm, allowed: timeLimit, spared: map[string]bool{}}
	e.watchdog = time.AfterFunc(time.Hour, func() {
		e.expired.Store(true)
		vm.Interrupt()
	})
	e.watchdog.Stop()
	vm.SetMemoryLimit(memoryLimit)
	return e, nil
}

// New returns an engine in which `$` exists.
func New(host Host) (*Engine, error) {
	e, err := newBounded()
	if err != nil {
		return nil, err
	}
	e.serveModules(host)
	e.rejected.watch(e.vm)
	err = e.vm.RegisterHostFunc("__host", func(args []any) (any, error) { return e.serve(host, args) })
	if err == nil {
		_, err = e.vm.Eval(`import "re2d:prelude"; import "re2d:repeatable"`, quickjs.EvalModule)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// serveModules makes imports go to the host, and notes the place of one that fails, which QuickJS does not give.
func (e *Engine) serveModules(host Host) {
	var importer, written string
	placed := func(result string, err error) (string, error) {
		if err != nil && importer != "" {
			text, _ := host.Module(importer) // without it, the place is the file alone
			e.badImport = findQuoted(importer, text, written)
		}
		return result, err
	}
	installed := map[string]bool{}
	resolve := func(file, name string) (string, error) {
		name, err := host.Resolve(file, name)
		if err != nil || installed[name] {
			return name, err
		}
		bytecode, err := host.Bytecode(name)
		if bytecode != nil {
			err = install(e.vm, bytecode)
			installed[name] = err == nil
		}
		return name, err
	}
	e.vm.SetModuleLoader(func(_ *quickjs.VM, name string) (string, error) {
		if source, ok := builtIn[name]; ok {
			return source, nil
		}
		return placed(host.Module(name))
	}, func(_ *quickjs.VM, file, name string) (string, error) {
		if builtIn[name] != "" {
			return name, nil
		}
		if importer, written = file, name; !isScript(file) {
			importer = ""
		}
		return placed(resolve(importer, name))
	})
}

// Complete gives an imported name the extension that it may leave out.
func Complete(name string) string {
	if path.Ext(strings.ReplaceAll(name, `\`, "/")) == "" {
		return name + ".js"
	}
	return name
}

// findQuoted returns the place where a file first has a word in quotes.
func findQuoted(file, text, word string) jsonc.Source {
	for i, line := range strings.Split(text, "\n") {
		if at := max(strings.Index(line, `"`+word+`"`), strings.Index(line, "'"+word+"'")); at >= 0 {
			return jsonc.Source{File: file, Line: i + 1, Column: utf8.RuneCountInString(line[:at]) + 1}
		}
	}
	return jsonc.Source{File: file}
}

// Close frees the heap.
func (e *Engine) Close() {
	e.watchdog.Stop()
	e.rejected.drain(e.vm, nil)
	_ = e.vm.Close() // it has no failure to report
}

// serve answers __host(op, json, stack) with JSON, or with "!" and an error: QuickJS would cut
// short the message of one that Go throws.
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
	if err != nil {
		return "!" + err.Error(), nil
	} else if result == nil {
		return nil, nil
	}
	data, err := json.Marshal(result)
	return string(data), err
}

// A frame of a stack reads "at name (file:line:column)" or "at file:line:column".
var framePattern = regexp.MustCompile(`(?m)^\s*at (?:[^(\n]* \((.+):(\d+):(\d+)\)|(.+):(\d+):(\d+))$`)

func isScript(file string) bool { return builtIn[file] == "" && !strings.HasPrefix(file, "<") }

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
	if e.starved || e.expired.Load() {
		// The prelude cannot count on catching these, and so on dropping the function itself.
		_ = e.call("__lab.dropUnfinished")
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
