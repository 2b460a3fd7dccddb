package windowstest

import (
	"os"
	"slices"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// An app is a running program that has a window. Tests of one take the keyboard, and so never run in parallel.
type app struct {
	*user
	id      int
	process windows.Handle
	window  uintptr
}

// open starts the program with its log in a file, and waits for a window with some text in its title.
func (u *user) open(title string, args ...string) *app {
	u.Helper()
	log, err := os.CreateTemp(u.TempDir(), "log")
	u.must(err)
	cmd := u.command(args...)
	cmd.Stderr = log
	u.must(cmd.Start())
	u.Cleanup(func() {
		_ = cmd.Wait() // the test's context has ended it
		u.must(log.Close())
		u.Logf("the program's log:\n%s", u.read(log.Name()))
	})
	const access = windows.SYNCHRONIZE | windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_TERMINATE
	process, err := windows.OpenProcess(access, false, uint32(cmd.Process.Pid))
	u.must(err)
	a := u.follow(cmd.Process.Pid, process)
	a.awaitTitle(title)
	return a
}

// doubleClick starts the program as Explorer does, and waits for a window with some text in its title.
func (u *user) doubleClick(title string, args ...string) *app {
	u.Helper()
	a := u.startAlone(args...)
	a.awaitTitle(title)
	return a
}

// startAlone starts the program with a new console if it asks for one.
func (u *user) startAlone(args ...string) *app {
	u.Helper()
	return u.start(windows.CREATE_NEW_CONSOLE, args)
}

// start gives the program no streams, which package exec cannot do.
func (u *user) start(flags uint32, args []string) *app {
	u.Helper()
	line := windows.ComposeCommandLine(append([]string{u.program}, args...))
	u.Setenv("TMP", u.temp)
	start := windows.StartupInfo{Flags: windows.STARTF_USESHOWWINDOW, ShowWindow: windows.SW_SHOWNORMAL}
	start.Cb = uint32(unsafe.Sizeof(start))
	var info windows.ProcessInformation
	u.must(windows.CreateProcess(nil, windows.StringToUTF16Ptr(line), nil, nil, false,
		flags, nil, windows.StringToUTF16Ptr(u.dir), &start, &info))
	u.must(windows.CloseHandle(info.Thread))
	return u.follow(int(info.ProcessId), info.Process)
}

func (u *user) follow(id int, process windows.Handle) *app {
	u.Helper()
	a := &app{user: u, id: id, process: process}
	u.Cleanup(func() {
		_ = windows.TerminateProcess(process, 1) // it has ended, unless the test has failed
		u.await("the program's end", a.ended)
		u.must(windows.CloseHandle(process))
	})
	return a
}

func (a *app) ended() bool {
	state, _ := windows.WaitForSingleObject(a.process, 0)
	return state == windows.WAIT_OBJECT_0
}

// hasTitle looks for the program's window that has some text in its title.
func (a *app) hasTitle(text string) bool {
	for _, window := range visibleWindows() {
		if processOf(window) == a.id && strings.Contains(textOf(window), text) {
			a.window = window
			return true
		}
	}
	return false
}

func (a *app) awaitTitle(text string) {
	a.Helper()
	if !eventually(func() bool { return a.ended() || a.hasTitle(text) }) || a.ended() {
		a.Fatalf("the title is %q, and never had %q; the program has ended: %v", textOf(a.window), text, a.ended())
	}
}

// repeat gives the window some input until that has had its effect. A window may miss the first,
// while it is still taking the focus.
func (a *app) repeat(what string, input func(), done func() bool) {
	a.Helper()
	var given time.Time
	a.await(what, func() bool {
		if done() {
			return true
		}
		if time.Since(given) > time.Second {
			call("SetForegroundWindow", a.window)
			input()
			given = time.Now()
		}
		return false
	})
}

// titleGets repeats some input until the script has put a word into the title.
func (a *app) titleGets(word string, input func()) {
	a.Helper()
	a.repeat(word+" in the title", input, func() bool { return a.hasTitle(word) })
}

// chord returns the input that presses keys in order, and lets them go.
func chord(keys ...key) func() {
	return func() {
		for _, k := range keys {
			k.send(keyDown)
		}
		for _, k := range slices.Backward(keys) {
			k.send(keyUp)
		}
	}
}

// play checks that keys and text reach the camera and the script of the scene "my cell".
func (a *app) play() {
	a.Helper()
	a.titleGets("pressed", chord('E'))
	a.titleGets("walked", func() { key('W').send(keyDown) })
	key('W').send(keyUp)
}

// quit ends the program by some input, and checks its exit code.
func (a *app) quit(want uint32, input func()) {
	a.Helper()
	a.repeat("the program's end", input, a.ended)
	var code uint32
	a.must(windows.GetExitCodeProcess(a.process, &code))
	if code != want {
		a.Errorf("the exit code is %d, want %d", code, want)
	}
}

func (a *app) close() { askToClose(a.window) }

// message returns what a message box says.
func (a *app) message() string {
	const textControl = 0xffff
	return textOf(call("GetDlgItem", a.window, textControl))
}

// consoleIsShown looks for a console's window, whose title is the path of its program.
func (a *app) consoleIsShown() bool {
	return slices.ContainsFunc(visibleWindows(), func(window uintptr) bool { return textOf(window) == a.program })
}
