package script

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/quickjs"
)

// Dialect names the QuickJS that writes and reads bytecode here. No other can be trusted to read it.
var Dialect = fmt.Sprintf("QuickJS %s, bytecode %d", lib.MCONFIG_VERSION, lib.MBC_VERSION)

// A bare is a VM as libquickjs sees it. Package quickjs keeps the source in what it compiles, and
// has no way to load a compiled module without running it.
type bare struct {
	tls     *libc.TLS
	context uintptr
}

func unwrap(vm *quickjs.VM) bare {
	return bare{libc.NewTLS(), uintptr(reflect.ValueOf(vm).Elem().FieldByName("cContext").Uint())}
}

// text copies a string to the C stack, until free is called.
func (b bare) text(s string) (p uintptr, free func()) {
	p = b.tls.Alloc(len(s) + 1)
	copy(libc.GoBytes(p, len(s)+1), s+"\x00")
	return p, func() { b.tls.Free(len(s) + 1) }
}

// Compile returns a module as bytecode that has names and line numbers but no source, and what it
// imports, as written. A syntax error is a [jsonc.Problems].
func Compile(name, source string) (bytecode []byte, imports []string, err error) {
	e, err := newBounded()
	if err != nil {
		return nil, nil, err
	}
	defer e.Close()
	// Compiling loads the imports but does not look into them, so an empty module stands for all.
	e.vm.SetModuleLoader(func(*quickjs.VM, string) (string, error) { return "", nil }, func(_ *quickjs.VM, _, written string) (string, error) {
		imports = append(imports, written)
		return "re2d:empty", nil
	})
	err = e.guard(func() (err error) {
		bytecode, err = compile(e.vm, name, source)
		return err
	})
	return bytecode, imports, err
}

func compile(vm *quickjs.VM, name, source string) ([]byte, error) {
	b := unwrap(vm)
	defer b.tls.Close()
	cName, free := b.text(name)
	defer free()
	cSource, free := b.text(source)
	defer free()
	lib.XJS_SetStripInfo(b.tls, lib.XJS_GetRuntime(b.tls, b.context), lib.MJS_STRIP_SOURCE)
	module := lib.XJS_Eval(b.tls, b.context, cSource, lib.Tsize_t(len(source)), cName, lib.MJS_EVAL_TYPE_MODULE|lib.MJS_EVAL_FLAG_COMPILE_ONLY)
	defer lib.XFreeValue(b.tls, b.context, module)
	if lib.XJS_HasException(b.tls, b.context) != 0 {
		return nil, b.rethrow(vm)
	}
	size, free := b.text(string(make([]byte, 8)))
	defer free()
	p := lib.XJS_WriteObject(b.tls, b.context, size, module, lib.MJS_WRITE_OBJ_BYTECODE)
	if p == 0 {
		return nil, b.rethrow(vm)
	}
	defer lib.Xjs_free(b.tls, b.context, p)
	return append([]byte{}, libc.GoBytes(p, int(binary.NativeEndian.Uint64(libc.GoBytes(size, 8))))...), nil
}

// rethrow returns the pending exception as package quickjs would have, with its stack.
func (b bare) rethrow(vm *quickjs.VM) error {
	return b.throw(vm, lib.XJS_GetException(b.tls, b.context))
}

// throw does the same for any value, which it takes over.
func (b bare) throw(vm *quickjs.VM, value lib.TJSValue) error {
	key, free := b.text("__thrown")
	defer free()
	global := lib.XJS_GetGlobalObject(b.tls, b.context)
	defer lib.XFreeValue(b.tls, b.context, global)
	lib.XJS_SetPropertyStr(b.tls, b.context, global, key, value)
	_, err := vm.Eval("try { throw __thrown } finally { delete globalThis.__thrown }", quickjs.EvalGlobal)
	return err
}

// install makes a compiled module known under its own name, so that an import finds it and asks
// for no source. QuickJS does not verify bytecode: it must come from Compile, and so must every
// module that it imports statically.
func install(vm *quickjs.VM, bytecode []byte) error {
	b := unwrap(vm)
	defer b.tls.Close()
	p, free := b.text(string(bytecode))
	defer free()
	lib.XFreeValue(b.tls, b.context, lib.XJS_ReadObject(b.tls, b.context, p, lib.Tsize_t(len(bytecode)), lib.MJS_READ_OBJ_BYTECODE))
	if lib.XJS_HasException(b.tls, b.context) != 0 {
		lib.XFreeValue(b.tls, b.context, lib.XJS_GetException(b.tls, b.context))
		return errors.New("its bytecode cannot be read")
	}
	return nil
}
