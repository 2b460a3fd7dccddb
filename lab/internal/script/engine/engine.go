// Package engine runs a scene's JavaScript in QuickJS, within limits of time and memory. It gives
// the script `$` (prelude.js), every call of which is one named operation with JSON in and out.
package engine

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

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

// An Engine is one script's heap. One goroutine may use it at a time, and the script and the host's
// methods run on that goroutine. Its errors are [jsonc.Problems].
//
// A script that passes its time is interrupted, and can be called again. If it is in a built-in call
// that does not heed that, the engine is abandoned: its memory is freed, and every later call fails.
type Engine struct {
	vm       *vm // nil once the engine is abandoned or closed
	watchdog watchdog
	allowed  time.Duration // for one call
	grace    time.Duration
	rejected rejections

	// These are about the present call.
	interrupted bool            // QuickJS has been told to interrupt the script
	overran     bool            // it has run out of time
	starved     bool            // it has run out of memory
	spared      map[string]bool // its untimed work
	failures    jsonc.Problems
	badImport   jsonc.Source
	result      string
}

// New returns an engine in which `$` exists.
func New(host Host) (*Engine, error) {
	e, err := newBounded()
	if err != nil {
		return nil, err
	}
	e.serveModules(host)
	e.rejected.watch(e.vm)
	e.vm.setHostFunction("__host", func(args [3]string) value { return e.serve(host, args[0], args[1], args[2]) })
	err = e.guard(func() error {
		promise, err := e.vm.result(e.vm.eval(evalName, `import "re2d:prelude"; import "re2d:repeatable"`, moduleCode))
		e.vm.free(promise)
		return err
	})
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// serveModules makes imports go to the host, and notes the place of one that fails, which QuickJS does not give.
func (e *Engine) serveModules(host Host) {
	var importer, written string
	read := func(name string) (source string, err error) {
		e.inHost(func() { source, err = host.Module(name) })
		return source, err
	}
	placed := func(result string, err error) (string, error) {
		if err != nil && importer != "" {
			text, _ := read(importer) // without it, the place is the file alone
			e.badImport = findQuoted(importer, text, written)
		}
		return result, err
	}
	installed := map[string]bool{}
	resolve := func() (name string, err error) {
		var bytecode []byte
		e.inHost(func() {
			name, err = host.Resolve(importer, written)
			if err == nil && !installed[name] {
				bytecode, err = host.Bytecode(name)
			}
		})
		if bytecode != nil {
			err = e.vm.install(bytecode)
			installed[name] = err == nil
		}
		return name, err
	}
	e.vm.setModuleLoader(func(file, name string) (string, error) {
		if builtIn[name] != "" {
			return name, nil
		}
		importer, written = file, name
		if !isScript(file) {
			importer = ""
		}
		return placed(resolve())
	}, func(name string) (string, error) {
		if source, ok := builtIn[name]; ok {
			return source, nil
		}
		return placed(read(name))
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

// Close frees the heap. It may be called again.
func (e *Engine) Close() {
	if e.vm != nil {
		e.vm.close()
		e.vm = nil
	}
}

// serve answers __host(op, json, stack) with JSON, with nothing, or with "!" and an error.
func (e *Engine) serve(host Host, op, args, stack string) value {
	switch op {
	case "fail":
		e.failures = append(e.failures, e.problem(args, stack))
		return undefined
	case "result":
		e.result = args
		return undefined
	}
	var answer string
	if !e.watchdog.expired.Load() {
		e.inHost(func() { answer = encodeAnswer(host.Call(op, []byte(args), where(stack).File)) })
	}
	switch {
	case e.mustStop():
		return e.vm.throwInterrupt()
	case answer == "":
		return undefined
	}
	return e.vm.newString(answer)
}

func encodeAnswer(result any, err error) string {
	var data []byte
	if err == nil && result != nil {
		data, err = json.Marshal(result)
	}
	if err != nil {
		return "!" + err.Error()
	}
	return string(data)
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

// entryPoints is the prelude's object of functions for Go to call.
const entryPoints = "__lab"

// Start runs a module and then the functions given to $.ready. Without a name there is no module.
func (e *Engine) Start(name string) error {
	return e.guard(func() error { return e.vm.callMethod(entryPoints, "start", e.vm.newString(name)) })
}

// Update calls the functions given to $.update. One that fails is not called again.
func (e *Engine) Update(dt float64) error {
	err := e.guard(func() error { return e.vm.callMethod(entryPoints, "update", number(dt)) })
	if e.starved || e.overran {
		// The prelude cannot count on catching these, and so on dropping the function itself.
		_ = e.guard(func() error { return e.vm.callMethod(entryPoints, "dropUnfinished", undefined) })
	}
	return err
}

// Eval runs code in the global scope and returns its value as JSON, after waiting for it if it is a promise.
func (e *Engine) Eval(code string) (json.RawMessage, error) {
	e.result = "null"
	err := e.guard(func() error {
		result, err := e.vm.result(e.vm.eval(evalName, code, globalCode))
		if err != nil && strings.HasPrefix(err.Error(), "SyntaxError: redeclaration of") {
			// As in a browser's console, a constant may be declared again; it then lasts for this code.
			result, err = e.vm.result(e.vm.eval(evalName, "{"+code+"\n}", globalCode))
		}
		if err != nil {
			return err
		}
		return e.vm.callMethod(entryPoints, "show", result)
	})
	return json.RawMessage(e.result), err
}
