package engine

import (
	"errors"
	"math"
	"os"
	"sync"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/memory"
)

// A heap is the memory of one QuickJS runtime. It shares no page with anything else, so it can be
// freed all at once, whatever state the runtime is in, and it can be sealed.
//
// Sealing is how a built-in call that never polls for interrupts is stopped. Go cannot kill a
// goroutine, but it can turn a memory fault into a panic, and every long loop of QuickJS reads its
// heap. Leaving the script behind on a goroutine of its own would keep a core busy for good, and
// would make every call to the host a switch between threads.
type heap struct {
	limit uint64 // bytes
	used  uint64
	// Whether a block of an arena's size or less has been refused. QuickJS then cannot even make an error.
	exhausted bool

	mu        sync.Mutex // guards what follows against seal, the only method for other goroutines
	allocator memory.Allocator
	blocks    map[uintptr]uint64 // their sizes, by address
	sealed    bool

	// QuickJS holds these as numbers, which do not keep them alive.
	callbacks struct {
		malloc  func(tls *libc.TLS, state uintptr, size lib.Tsize_t) uintptr
		free    func(tls *libc.TLS, state, block uintptr)
		realloc func(tls *libc.TLS, state, block uintptr, size lib.Tsize_t) uintptr
		size    func(tls *libc.TLS, block uintptr) lib.Tsize_t
	}
}

// errSealed is the panic of an allocation in a sealed heap.
var errSealed = errors.New("script: the heap is sealed")

func newHeap(limit uint64) *heap {
	h := &heap{limit: limit, blocks: map[uintptr]uint64{}}
	c := &h.callbacks
	c.malloc = func(_ *libc.TLS, state uintptr, size lib.Tsize_t) uintptr { return h.resize(state, 0, size) }
	c.free = func(_ *libc.TLS, state, block uintptr) { h.resize(state, block, 0) }
	c.realloc = func(_ *libc.TLS, state, block uintptr, size lib.Tsize_t) uintptr {
		return h.resize(state, block, size)
	}
	c.size = func(_ *libc.TLS, block uintptr) lib.Tsize_t { return lib.Tsize_t(memory.UintptrUsableSize(block)) }
	return h
}

// functions returns the heap as QuickJS takes it.
func (h *heap) functions() lib.TJSMallocFunctions {
	return lib.TJSMallocFunctions{
		Fjs_malloc:             cFunction(&h.callbacks.malloc),
		Fjs_free:               cFunction(&h.callbacks.free),
		Fjs_realloc:            cFunction(&h.callbacks.realloc),
		Fjs_malloc_usable_size: cFunction(&h.callbacks.size),
	}
}

// resize is C's realloc: a block of 0 allocates, a size of 0 frees, and a refusal returns 0.
func (h *heap) resize(state, block uintptr, size uint64) uintptr {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.sealed {
		panic(errSealed)
	}
	others := h.used - h.blocks[block]
	if size > 0 && (size > math.MaxInt32 || others+size > h.limit) {
		return h.refuse(size)
	}
	resized, err := h.allocator.UintptrRealloc(block, int(size))
	if err != nil && resized == 0 && size > 0 {
		return h.refuse(size)
	}
	delete(h.blocks, block)
	h.used = others
	if resized != 0 {
		usable := uint64(memory.UintptrUsableSize(resized))
		h.blocks[resized] = usable
		h.used += usable
	}
	at[lib.TJSMallocState](state).Fmalloc_size = h.used // QuickJS times its collections by this
	return resized
}

func (h *heap) refuse(size uint64) uintptr {
	h.exhausted = h.exhausted || size <= lib.MJS_MALLOC_ARENA_SIZE
	return 0
}

// seal makes every later use of the heap a fault or a panic. Only close may follow.
func (h *heap) seal() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sealed = true
	h.setAccess(false)
}

func (h *heap) isSealed() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.sealed
}

// close gives all of the heap back to the system.
func (h *heap) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.sealed {
		h.setAccess(true) // the allocator keeps its own records in these pages
	}
	_ = h.allocator.Close() // what cannot be unmapped is only lost
	h.blocks = nil
	h.used = 0
}

// setAccess goes block by block, because Windows cannot change two mappings in one call.
func (h *heap) setAccess(allowed bool) {
	pageMask := uintptr(os.Getpagesize() - 1)
	for block, size := range h.blocks {
		start := block &^ pageMask
		end := (block + uintptr(size) + pageMask) &^ pageMask
		_ = setPageAccess(start, end-start, allowed) // the pages are mapped, and nothing else could be tried
	}
}

// at returns what lies at an address outside Go's heap.
func at[T any](address uintptr) *T { return (*T)(unsafe.Add(nil, address)) }

// cFunction returns a Go function as translated C calls it. The caller must keep the function alive.
func cFunction[F any](function *F) uintptr { return *(*uintptr)(unsafe.Pointer(function)) }
