package sdlboot

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/Zyko0/go-sdl3/sdl"
	puregogen "github.com/Zyko0/purego-gen"
	"github.com/ebitengine/purego"
)

// From SDL_log.h and SDL_assert.h.
const (
	logCategoryGPU  = 9
	assertionIgnore = 3
)

type assertData struct {
	_         bool
	_         uint32
	condition *byte
	_         *byte
	_         int32
	function  *byte
}

// A faultLog holds the distinct messages reported during one device's life.
// Their sources do not say which device they speak of, so every open log gets
// every message.
type faultLog struct{ lines []string }

var (
	logsMu   sync.Mutex
	openLogs []*faultLog
)

func openFaultLog() *faultLog {
	logsMu.Lock()
	defer logsMu.Unlock()
	l := &faultLog{}
	openLogs = append(openLogs, l)
	return l
}

func (l *faultLog) has(line string) bool {
	logsMu.Lock()
	defer logsMu.Unlock()
	return slices.Contains(l.lines, line)
}

func (l *faultLog) close() []string {
	flushLayer()
	logsMu.Lock()
	defer logsMu.Unlock()
	openLogs = slices.DeleteFunc(openLogs, func(other *faultLog) bool { return other == l })
	return l.lines
}

// report records a line in the open logs and says whether it was news to any.
func report(line string) (news bool) {
	logsMu.Lock()
	defer logsMu.Unlock()
	for _, l := range openLogs {
		if !slices.Contains(l.lines, line) {
			l.lines = append(l.lines, line)
			news = true
		}
	}
	return news
}

// reportMisuse also prints the line at once: a driver often crashes on what the
// checks have just refused, and then nobody closes the log.
func reportMisuse(line string) {
	if report(line) {
		fmt.Fprintln(os.Stderr, line)
	}
}

// captureSDLMessages silences SDL's log, whose errors also come back from the
// failing call, and keeps its assertions from waiting at a prompt.
func captureSDLMessages() {
	setLogPriority(logCategoryGPU, sdl.LOG_PRIORITY_WARN)
	setLogOutputFunction(purego.NewCallback(func(_ uintptr, category int32, _ sdl.LogPriority, text *byte) uintptr {
		if category == logCategoryGPU {
			report(puregogen.BytePtrToString(text))
		}
		return 0
	}), 0)
	setAssertionHandler(purego.NewCallback(func(data *assertData, _ uintptr) uintptr {
		function := puregogen.BytePtrToString(data.function)
		condition := puregogen.BytePtrToString(data.condition)
		reportMisuse(fmt.Sprintf("%s: assertion failed: %s", function, condition))
		return assertionIgnore
	}), 0)
}
