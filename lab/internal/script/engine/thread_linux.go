package engine

import (
	"time"

	"golang.org/x/sys/unix"
)

// A thread is one of the system's threads, by the id of its clock.
type thread int32

// thisThread is what pthread_getcpuclockid does: see MAKE_THREAD_CPUCLOCK in the kernel.
func thisThread() thread {
	const perThread, scheduled = 4, 2
	return thread(^unix.Gettid()<<3 | perThread | scheduled)
}

// processorTime returns how long the thread has run. Any thread may ask.
func (t thread) processorTime() (time.Duration, error) {
	var used unix.Timespec
	err := unix.ClockGettime(int32(t), &used)
	return time.Duration(used.Nano()), err
}
