package engine

import "golang.org/x/sys/windows"

func setPageAccess(start, size uintptr, allowed bool) error {
	var before uint32
	access := uint32(windows.PAGE_NOACCESS)
	if allowed {
		access = windows.PAGE_READWRITE
	}
	return windows.VirtualProtect(start, size, access, &before)
}
