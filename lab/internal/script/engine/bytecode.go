package engine

import (
	"errors"
	"fmt"
	"slices"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// Dialect names the QuickJS that writes and reads bytecode here. No other can be trusted to read it.
var Dialect = fmt.Sprintf("QuickJS %s, bytecode %d", lib.MCONFIG_VERSION, lib.MBC_VERSION)

// Compile returns a module as bytecode that has names and line numbers but no source, and what it
// imports, as written. A syntax error is a [jsonc.Problems].
func Compile(name, source string) (bytecode []byte, imports []string, err error) {
	e, err := newBounded()
	if err != nil {
		return nil, nil, err
	}
	defer e.Close()
	// Compiling loads the imports but does not look into them, so an empty module stands for all.
	resolve := func(_, written string) (string, error) {
		imports = append(imports, written)
		return "re2d:empty", nil
	}
	e.vm.setModuleLoader(resolve, func(string) (string, error) { return "", nil })
	err = e.guard(func() (err error) {
		bytecode, err = e.vm.compile(name, source)
		return err
	})
	return bytecode, imports, err
}

func (m *vm) compile(name, source string) ([]byte, error) {
	lib.XJS_SetStripInfo(m.tls, m.runtime, lib.MJS_STRIP_SOURCE)
	module, err := m.result(m.eval(name, source, moduleToImport))
	if err != nil {
		return nil, err
	}
	size, free := push(m, lib.Tsize_t(0))
	defer free()
	written := lib.XJS_WriteObject(m.tls, m.context, size, module, lib.MJS_WRITE_OBJ_BYTECODE)
	m.free(module)
	if written == 0 {
		return nil, m.caught()
	}
	bytecode := slices.Clone(libc.GoBytes(written, int(*at[lib.Tsize_t](size))))
	lib.Xjs_free(m.tls, m.context, written)
	return bytecode, nil
}

// install makes a compiled module known under its own name, so that an import finds it and asks
// for no source. QuickJS does not verify bytecode: it must come from Compile, and so must every
// module that it imports statically.
func (m *vm) install(bytecode []byte) error {
	address, free := m.cString(string(bytecode))
	defer free()
	module := lib.XJS_ReadObject(m.tls, m.context, address, lib.Tsize_t(len(bytecode)), lib.MJS_READ_OBJ_BYTECODE)
	if isException(module) {
		m.dropException()
		return errors.New("its bytecode cannot be read")
	}
	m.free(module)
	return nil
}
