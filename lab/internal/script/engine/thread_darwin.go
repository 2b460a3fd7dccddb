package engine

import (
	"fmt"
	"sync"
	"time"

	"github.com/ebitengine/purego"
)

// A thread is one of the system's threads, by its Mach port.
type thread uint32

// threadBasicInfo is thread_basic_info of mach/thread_info.h.
type threadBasicInfo struct {
	user, system struct{ seconds, microseconds int32 }
	_            [6]int32
}

// The calls that x/sys does not wrap. CLOCK_THREAD_CPUTIME_ID, which it does, tells only of the caller.
var (
	pthreadSelf       func() uintptr
	pthreadMachThread func(pthread uintptr) uint32
	threadInfo        func(port, flavor uint32, info *threadBasicInfo, words *uint32) int32
)

var loadThreadCalls = sync.OnceValue(func() error {
	library, err := purego.Dlopen("/usr/lib/libSystem.B.dylib", purego.RTLD_NOW)
	if err != nil {
		return err
	}
	purego.RegisterLibFunc(&pthreadSelf, library, "pthread_self")
	purego.RegisterLibFunc(&pthreadMachThread, library, "pthread_mach_thread_np")
	purego.RegisterLibFunc(&threadInfo, library, "thread_info")
	return nil
})

func thisThread() thread {
	if loadThreadCalls() != nil {
		return 0 // processorTime says why
	}
	return thread(pthreadMachThread(pthreadSelf()))
}

// processorTime returns how long the thread has run. Any thread may ask.
func (t thread) processorTime() (time.Duration, error) {
	if err := loadThreadCalls(); err != nil {
		return 0, err
	}
	const basicInfo = 3 // THREAD_BASIC_INFO
	words := uint32(10) // THREAD_BASIC_INFO_COUNT
	var info threadBasicInfo
	if status := threadInfo(uint32(t), basicInfo, &info, &words); status != 0 {
		return 0, fmt.Errorf("thread_info failed with %d", status)
	}
	seconds := time.Duration(info.user.seconds+info.system.seconds) * time.Second
	return seconds + time.Duration(info.user.microseconds+info.system.microseconds)*time.Microsecond, nil
}
