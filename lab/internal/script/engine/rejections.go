package engine

import (
	"slices"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A loop may reject promises without end; one call keeps this many reasons.
const keptRejections = 64

// rejections are the reasons of the promises that were rejected in this call, and have no handler yet.
type rejections struct {
	reasons []value
	// QuickJS holds this as a number, which does not keep it alive.
	track func(tls *libc.TLS, context uintptr, promise, reason value, handled int32, opaque uintptr)
}

func (r *rejections) watch(m *vm) {
	// They go by reason and not by promise, because a module that throws also rejects a promise of
	// QuickJS's own, which never gets a handler.
	r.track = func(tls *libc.TLS, context uintptr, _, reason value, handled int32, _ uintptr) {
		i := slices.IndexFunc(r.reasons, func(v value) bool { return lib.XJS_SameValue(tls, context, v, reason) != 0 })
		if handled != 0 && i >= 0 {
			m.free(r.reasons[i])
			r.reasons = slices.Delete(r.reasons, i, i+1)
		} else if handled == 0 && i < 0 && len(r.reasons) < keptRejections {
			r.reasons = append(r.reasons, lib.XDupValue(tls, context, reason))
		}
	}
	lib.XJS_SetHostPromiseRejectionTracker(m.tls, m.runtime, cFunction(&r.track), 0)
}

// drain forgets the reasons, after giving each to report, unless that is nil.
func (r *rejections) drain(m *vm, report func(thrown error)) {
	reasons := r.reasons
	r.reasons = nil
	for _, reason := range reasons {
		if report != nil {
			report(m.describe(reason))
		}
		m.free(reason)
	}
}
