package script

import (
	"slices"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/quickjs"
)

// A loop may reject promises without end; one call keeps this many reasons.
const keptRejections = 64

// rejections are the reasons of the promises that were rejected in this call, and have no handler yet.
type rejections struct {
	reasons []lib.TJSValue
	// QuickJS holds this as a number, which does not keep it alive.
	track func(tls *libc.TLS, context uintptr, promise, reason lib.TJSValue, handled int32, opaque uintptr)
}

func (r *rejections) watch(vm *quickjs.VM) {
	// They go by reason and not by promise, because a module that throws also rejects a promise of
	// QuickJS's own, which never gets a handler.
	r.track = func(tls *libc.TLS, context uintptr, _, reason lib.TJSValue, handled int32, _ uintptr) {
		at := slices.IndexFunc(r.reasons, func(v lib.TJSValue) bool { return lib.XJS_SameValue(tls, context, v, reason) != 0 })
		if handled != 0 && at >= 0 {
			lib.XFreeValue(tls, context, r.reasons[at])
			r.reasons = slices.Delete(r.reasons, at, at+1)
		} else if handled == 0 && at < 0 && len(r.reasons) < keptRejections {
			r.reasons = append(r.reasons, lib.XDupValue(tls, context, reason))
		}
	}
	b := unwrap(vm)
	defer b.tls.Close()
	lib.XJS_SetHostPromiseRejectionTracker(b.tls, lib.XJS_GetRuntime(b.tls, b.context), *(*uintptr)(unsafe.Pointer(&r.track)), 0)
}

// drain forgets the reasons, after throwing each to report, unless that is nil.
func (r *rejections) drain(vm *quickjs.VM, report func(thrown error)) {
	if len(r.reasons) == 0 {
		return
	}
	b, reasons := unwrap(vm), r.reasons
	defer b.tls.Close()
	r.reasons = nil
	for _, reason := range reasons {
		if report == nil {
			lib.XFreeValue(b.tls, b.context, reason)
		} else {
			report(b.throw(vm, reason))
		}
	}
}
