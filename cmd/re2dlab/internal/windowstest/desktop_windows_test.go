package windowstest

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// This file has the calls by which the tests see windows and make input.

var (
	user32   = windows.NewLazySystemDLL("user32.dll")
	kernel32 = windows.NewLazySystemDLL("kernel32.dll")
)

//go:uintptrescapes
func call(function string, args ...uintptr) uintptr {
	result, _, _ := user32.NewProc(function).Call(args...)
	return result
}

// visibleWindows lists the top-level windows that are shown.
func visibleWindows() (found []uintptr) {
	for window := call("FindWindowExW", 0, 0, 0, 0); window != 0; window = call("FindWindowExW", 0, window, 0, 0) {
		if call("IsWindowVisible", window) != 0 {
			found = append(found, window)
		}
	}
	return found
}

func processOf(window uintptr) int {
	var id uint32
	call("GetWindowThreadProcessId", window, uintptr(unsafe.Pointer(&id)))
	return int(id)
}

// textOf returns a window's title, or a control's text. It does not wait for the window's thread.
func textOf(window uintptr) string {
	text := make([]uint16, 1024)
	call("InternalGetWindowText", window, uintptr(unsafe.Pointer(&text[0])), uintptr(len(text)))
	return windows.UTF16ToString(text)
}

func clipboardText() string {
	const unicodeText = 13
	runtime.LockOSThread() // the clipboard is opened for a thread
	defer runtime.UnlockOSThread()
	if call("OpenClipboard", 0) == 0 {
		return ""
	}
	defer call("CloseClipboard")
	memory := call("GetClipboardData", unicodeText)
	if memory == 0 {
		return ""
	}
	address, _, _ := kernel32.NewProc("GlobalLock").Call(memory)
	defer kernel32.NewProc("GlobalUnlock").Call(memory) //nolint:errcheck // it has been read
	return windows.UTF16PtrToString(*(**uint16)(unsafe.Pointer(&address)))
}

// A key is a virtual-key code. Those of letters and digits are their ASCII codes.
type key uintptr

const (
	shift key = windows.VK_SHIFT
	ctrl  key = windows.VK_CONTROL
	f12   key = windows.VK_F12
)

// Flags of keybd_event.
const (
	keyDown = 0
	keyUp   = 2
)

func (k key) send(flags uintptr) {
	const toScanCode = 0
	call("keybd_event", uintptr(k), call("MapVirtualKeyW", uintptr(k), toScanCode), flags, 0)
}

// clickMiddle clicks the left button in the middle of a window.
func clickMiddle(window uintptr) {
	const leftDown, leftUp = 2, 4
	var area windows.Rect
	call("GetWindowRect", window, uintptr(unsafe.Pointer(&area)))
	call("SetCursorPos", uintptr((area.Left+area.Right)/2), uintptr((area.Top+area.Bottom)/2))
	call("mouse_event", leftDown, 0, 0, 0, 0)
	call("mouse_event", leftUp, 0, 0, 0, 0)
}

// askToClose does what the button in a window's corner does.
func askToClose(window uintptr) {
	const closeMessage = 0x10
	call("PostMessageW", window, closeMessage, 0, 0)
}
