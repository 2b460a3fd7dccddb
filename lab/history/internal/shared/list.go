// Package shared keeps many versions of a list for little more than the price of their differences.
package shared

import (
	"slices"
	"unsafe"
)

// A change to one element costs a chunk of this many, and one slice header for each chunk of the list.
const chunk = 16

// A List is a copy of a slice that never changes. The zero List is empty.
type List[T comparable] struct{ chunks [][]T }

// Next returns a list of the items that shares with l whatever is the same. It also returns how
// many bytes l holds that the new list does not, which letting go of l will free.
func (l List[T]) Next(items []T) (next List[T], left int) {
	count := (len(items) + chunk - 1) / chunk
	part := func(i int) []T { return items[i*chunk : min(len(items), (i+1)*chunk)] }
	same := 0
	for same < min(count, len(l.chunks)) && equal(l.chunks[same], part(same)) {
		same++
	}
	if same == count && same == len(l.chunks) {
		return l, 0
	}
	next.chunks, left = make([][]T, count), l.Bytes()
	for i := range next.chunks {
		if i < same || i < len(l.chunks) && equal(l.chunks[i], part(i)) {
			next.chunks[i], left = l.chunks[i], left-bytes(l.chunks[i])
		} else {
			next.chunks[i] = slices.Clone(part(i))
		}
	}
	return next, left
}

// Same reports whether one list came from the other with nothing changed.
func (l List[T]) Same(other List[T]) bool {
	return len(l.chunks) == len(other.chunks) && (len(l.chunks) == 0 || &l.chunks[0] == &other.chunks[0])
}

// Items returns the list as a new slice.
func (l List[T]) Items() []T { return slices.Concat(l.chunks...) }

// Bytes returns the memory that the list holds, shared or not.
func (l List[T]) Bytes() int {
	total := bytes(l.chunks)
	for _, c := range l.chunks {
		total += bytes(c)
	}
	return total
}

func bytes[T any](items []T) int { return cap(items) * int(unsafe.Sizeof(*new(T))) }

// equal compares the memory first: a copy that nothing has touched has the same, and that is ten times
// as quick to see as field by field.
func equal[T comparable](a, b []T) bool { return memoryOf(a) == memoryOf(b) || slices.Equal(a, b) }

func memoryOf[T any](items []T) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(*new(T))))
}
