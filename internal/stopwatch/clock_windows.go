package stopwatch

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Go's own clock moves in steps of 0.5 to 16 ms on Windows, and most stages of a frame are shorter.
// The performance counter's steps are under a microsecond.
var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter").Addr()
	ticksPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())
)

// now returns the time since some moment in the past.
func now() time.Duration { return duration(query(counter), ticksPerSecond) }

// query calls one of the two functions, which never fail.
func query(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}

// duration converts the whole seconds apart: at 10 MHz, ticks times 10⁹ overflows after 15 minutes.
func duration(ticks, perSecond int64) time.Duration {
	seconds, rest := ticks/perSecond, ticks%perSecond
	return time.Duration(seconds)*time.Second + time.Duration(rest)*time.Second/time.Duration(perSecond)
}
