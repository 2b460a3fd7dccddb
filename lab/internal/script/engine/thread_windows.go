package engine

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A thread is one of the system's threads, by its id.
type thread uint32

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

func thisThread() thread { return thread(windows.GetCurrentThreadId()) }

// processorTime returns how long the thread has run, in steps of about 16 ms. Any thread may ask.
func (t thread) processorTime() (time.Duration, error) {
	handle, err := windows.OpenThread(windows.THREAD_QUERY_LIMITED_INFORMATION, false, uint32(t))
	if err != nil {
		return 0, err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var created, exited, kernel, user int64 // in units of 100 ns
	ok, _, err := getThreadTimes.Call(uintptr(handle),
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)),
		uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	if ok == 0 {
		return 0, err
	}
	return time.Duration(kernel+user) * 100, nil
}
