//go:build unix

package engine

import (
	"golang.org/x/sys/unix"
	"modernc.org/libc"
)

func setPageAccess(start, size uintptr, allowed bool) error {
	access := unix.PROT_NONE
	if allowed {
		access = unix.PROT_READ | unix.PROT_WRITE
	}
	return unix.Mprotect(libc.GoBytes(start, int(size)), access)
}
