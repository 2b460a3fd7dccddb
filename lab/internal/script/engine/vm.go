package engine

import (
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A vm is a QuickJS runtime with one context. It stands on libquickjs itself, because package
// quickjs takes no allocator, keeps the source in what it compiles, and cannot load a compiled
// module without running it.
type vm struct {
	tls              *libc.TLS // the C stack
	heap             *heap
	runtime, context uintptr

	// QuickJS holds these as numbers, which do not keep them alive.
	callbacks struct {
		poll      func(tls *libc.TLS, runtime, opaque uintptr) int32
		host      func(tls *libc.TLS, context uintptr, this value, count int32, args uintptr) value
		normalize func(tls *libc.TLS, context, importer, name, opaque uintptr) uintptr
		load      func(tls *libc.TLS, context, name, opaque uintptr) uintptr
	}
}

// A value is a JavaScript value. Whoever is given one must free it, unless it is said to be lent.
type value = lib.TJSValue

var (
	undefined = value{Ftag: lib.EJS_TAG_UNDEFINED}
	// exception stands for a result while something is being thrown.
	exception = value{Ftag: lib.EJS_TAG_EXCEPTION}
)

func isException(v value) bool { return v.Ftag == lib.EJS_TAG_EXCEPTION }
func isString(v value) bool    { return v.Ftag == lib.EJS_TAG_STRING || v.Ftag == lib.EJS_TAG_STRING_ROPE }

func number(n float64) value {
	v := value{Ftag: lib.EJS_TAG_FLOAT64}
	*(*uint64)(unsafe.Pointer(&v.Fu)) = math.Float64bits(n)
	return v
}

// A thrown is what a script has thrown. Either part is "" where it could not be read.
type thrown struct{ text, stack string }

func (t *thrown) Error() string { return t.text }

func newVM(memoryLimit uint64) (*vm, error) {
	m := &vm{tls: libc.NewTLS(), heap: newHeap(memoryLimit)}
	functions, free := push(m, m.heap.functions())
	m.runtime = lib.XJS_NewRuntime2(m.tls, functions, 0)
	free()
	if m.runtime != 0 {
		m.context = lib.XJS_NewContext(m.tls, m.runtime)
	}
	if m.context == 0 {
		m.close()
		return nil, errors.New("there is no memory for a script")
	}
	return m, nil
}

// close frees everything without running any of QuickJS, which may have been stopped half way.
func (m *vm) close() {
	m.heap.close()
	m.tls.Close()
}

// push copies something to the C stack, until free is called.
func push[T any](m *vm, content T) (address uintptr, free func()) {
	size := int(unsafe.Sizeof(content))
	address = m.tls.Alloc(size)
	*at[T](address) = content
	return address, func() { m.tls.Free(size) }
}

// cString copies a string out of Go's heap, until free is called. It may be long, and the C stack never shrinks.
func (m *vm) cString(s string) (address uintptr, free func()) {
	address, err := libc.CString(s)
	if err != nil {
		panic("script: " + err.Error()) // the process has no memory left, which Go does not survive either
	}
	return address, func() { libc.Xfree(m.tls, address) }
}

func (m *vm) free(v value) { lib.XFreeValue(m.tls, m.context, v) }

func (m *vm) newString(s string) value {
	address, free := m.cString(s)
	defer free()
	return lib.XJS_NewStringLen(m.tls, m.context, address, lib.Tsize_t(len(s)))
}

// goString converts a lent value as String() does. If that fails, an exception is pending.
func (m *vm) goString(v value) (s string, ok bool) {
	size, free := push(m, lib.Tsize_t(0))
	defer free()
	address := lib.XJS_ToCStringLen2(m.tls, m.context, size, v, 0)
	if address == 0 {
		return "", false
	}
	s = string(libc.GoBytes(address, int(*at[lib.Tsize_t](size))))
	lib.XJS_FreeCString(m.tls, m.context, address)
	return strings.ToValidUTF8(s, "\uFFFD"), true // JavaScript allows half of a surrogate pair
}

// property reads a property of a lent value.
func (m *vm) property(object value, name string) value {
	cName, free := m.cString(name)
	defer free()
	return lib.XJS_GetPropertyStr(m.tls, m.context, object, cName)
}

// define gives a lent object a property, and takes over the value.
func (m *vm) define(object value, name string, v value) {
	cName, free := m.cString(name)
	defer free()
	lib.XJS_DefinePropertyValueStr(m.tls, m.context, object, cName, v, lib.MJS_PROP_CONFIGURABLE|lib.MJS_PROP_WRITABLE)
}

func (m *vm) dropException() { m.free(lib.XJS_GetException(m.tls, m.context)) }

// caught takes the pending exception.
func (m *vm) caught() error {
	v := lib.XJS_GetException(m.tls, m.context)
	err := m.describe(v)
	m.free(v)
	return err
}

// describe reads a lent value that was thrown, which may run some of the script.
func (m *vm) describe(v value) error {
	var t thrown
	t.text, _ = m.goString(v)
	m.dropException()
	stack := m.property(v, "stack")
	if isString(stack) {
		t.stack, _ = m.goString(stack)
	}
	m.free(stack)
	m.dropException()
	return &t
}

// throw makes a TypeError pending. Its message is set afterwards, because QuickJS would cut it short.
func (m *vm) throw(message string) value {
	empty, free := m.cString("")
	defer free()
	lib.XJS_ThrowTypeError(m.tls, m.context, empty, 0)
	v := lib.XJS_GetException(m.tls, m.context)
	if text := m.newString(message); !isException(text) {
		m.define(v, "message", text)
	}
	return lib.XJS_Throw(m.tls, m.context, v)
}

// throwInterrupt makes an error pending that the script cannot catch.
func (m *vm) throwInterrupt() value {
	m.throw("interrupted")
	lib.XJS_SetUncatchableException(m.tls, m.context, 1)
	return exception
}

// result turns what QuickJS has returned into a value or an error.
func (m *vm) result(v value) (value, error) {
	if isException(v) {
		return undefined, m.caught()
	}
	return v, nil
}

// The kinds of source that eval takes.
const (
	globalCode     = lib.MJS_EVAL_TYPE_GLOBAL
	moduleCode     = lib.MJS_EVAL_TYPE_MODULE
	moduleToImport = lib.MJS_EVAL_TYPE_MODULE | lib.MJS_EVAL_FLAG_COMPILE_ONLY
)

// evalName is the file that evaluated code seems to be in.
const evalName = "<eval>"

// eval may return an exception.
func (m *vm) eval(name, source string, kind int32) value {
	cName, free := m.cString(name)
	defer free()
	cSource, free := m.cString(source)
	defer free()
	return lib.XJS_Eval(m.tls, m.context, cSource, lib.Tsize_t(len(source)), cName, kind)
}

// callMethod calls a method of a global object with one argument, which it takes over.
func (m *vm) callMethod(object, method string, argument value) error {
	if isException(argument) {
		return m.caught()
	}
	global := lib.XJS_GetGlobalObject(m.tls, m.context)
	this := m.property(global, object)
	function := m.property(this, method)
	args, free := push(m, argument)
	defer free()
	result, err := m.result(lib.XJS_Call(m.tls, m.context, function, this, 1, args))
	for _, v := range [...]value{result, function, this, global, argument} {
		m.free(v)
	}
	return err
}

// runJobs runs promise jobs until none is left or stop is true, and returns the first failure.
func (m *vm) runJobs(stop func() bool) (first error) {
	context, free := push(m, uintptr(0))
	defer free()
	for !stop() {
		status := lib.XJS_ExecutePendingJob(m.tls, m.runtime, context)
		switch {
		case status == 0:
			return first
		case status < 0 && first == nil:
			first = m.caught()
		case status < 0:
			m.dropException()
		}
	}
	return first
}

// dropJobs ends all promise jobs. With no stack, each fails before it can run any of the script.
func (m *vm) dropJobs() {
	lib.XJS_SetMaxStackSize(m.tls, m.runtime, 1)
	_ = m.runJobs(func() bool { return false })
	lib.XJS_SetMaxStackSize(m.tls, m.runtime, 0)
}

func (m *vm) collectGarbage() { lib.XJS_RunGC(m.tls, m.runtime) }

// onPoll sets what QuickJS asks every few thousand steps: whether to interrupt the script.
func (m *vm) onPoll(interrupt func() bool) {
	m.callbacks.poll = func(*libc.TLS, uintptr, uintptr) int32 { return libc.Bool32(interrupt()) }
	lib.XJS_SetInterruptHandler(m.tls, m.runtime, cFunction(&m.callbacks.poll), 0)
}

// pollSoon makes QuickJS poll at its next step, since one step may be a slow built-in call. Another
// goroutine may call it, but must then repeat it: QuickJS may be just writing the counter back.
func (m *vm) pollSoon() {
	atomic.StoreInt32(&at[lib.TJSContext](m.context).Finterrupt_counter, 0)
}

// pollLater undoes pollSoon.
func (m *vm) pollLater() {
	atomic.StoreInt32(&at[lib.TJSContext](m.context).Finterrupt_counter, lib.MJS_INTERRUPT_COUNTER_INIT)
}

// setHostFunction defines a global function of three strings; any other argument counts as "".
// answer may return an exception.
func (m *vm) setHostFunction(name string, answer func(args [3]string) value) {
	const count = 3
	m.callbacks.host = func(_ *libc.TLS, _ uintptr, _ value, _ int32, args uintptr) value {
		var texts [count]string
		for i, arg := range at[[count]value](args) { // QuickJS fills up those that are left out
			if !isString(arg) {
				continue
			}
			text, ok := m.goString(arg)
			if !ok {
				return exception
			}
			texts[i] = text
		}
		return answer(texts)
	}
	cName, free := m.cString(name)
	defer free()
	callback := cFunction(&m.callbacks.host)
	function := lib.XJS_NewCFunction2(m.tls, m.context, callback, cName, count, lib.EJS_CFUNC_generic, 0)
	global := lib.XJS_GetGlobalObject(m.tls, m.context)
	m.define(global, name, function)
	m.free(global)
}

// importFailed begins the message of the error that a script gets for a failed import.
const importFailed = "module load failed: "

// setModuleLoader sets how an import as written becomes a module's name, and that its source.
func (m *vm) setModuleLoader(resolve func(file, written string) (string, error), read func(string) (string, error)) {
	m.callbacks.normalize = func(_ *libc.TLS, _, file, written, _ uintptr) uintptr {
		name, err := resolve(libc.GoString(file), libc.GoString(written))
		if err != nil {
			m.throw(importFailed + err.Error())
			return 0
		}
		cName, free := m.cString(name)
		defer free()
		return lib.Xjs_strdup(m.tls, m.context, cName)
	}
	m.callbacks.load = func(_ *libc.TLS, _, cName, _ uintptr) uintptr {
		name := libc.GoString(cName)
		source, err := read(name)
		if err != nil {
			m.throw(importFailed + err.Error())
			return 0
		}
		module := m.eval(name, source, moduleToImport)
		if isException(module) {
			return 0
		}
		m.free(module) // the context holds it too
		return *(*uintptr)(unsafe.Pointer(&module.Fu))
	}
	lib.XJS_SetModuleLoaderFunc(m.tls, m.runtime, cFunction(&m.callbacks.normalize), cFunction(&m.callbacks.load), 0)
}
