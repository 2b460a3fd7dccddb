package main

import (
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"re2dlab/internal/shell"
)

// re2dlab.exe is a console program, so that shells wait for it, and a double click gives it a
// console of its own. A built program is a windowed one, and starts with no console even in a shell.

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	attachConsole         = kernel32.NewProc("AttachConsole")
	getConsoleProcessList = kernel32.NewProc("GetConsoleProcessList")
)

func init() {
	os.Args = shell.Unescape(os.Args)
	joinParentsConsole()
}

// joinParentsConsole lets a windowed program print in the shell that has started it.
func joinParentsConsole() {
	const parentProcess = ^uint32(0)
	redirectedOut, redirectedErr := isRedirected(os.Stdout), isRedirected(os.Stderr)
	if joined, _, _ := attachConsole.Call(uintptr(parentProcess)); joined == 0 {
		return // it has a console already, or its parent has none
	}
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return
	}
	if !redirectedOut {
		os.Stdout = console
	}
	if !redirectedErr {
		os.Stderr = console
	}
}

// isRedirected reports whether a stream goes to a file, a pipe or NUL.
func isRedirected(stream *os.File) bool {
	handle := windows.Handle(stream.Fd())
	if _, err := windows.GetFileType(handle); err != nil {
		return false
	}
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) != nil
}

// consoleUsers returns the number of processes on this one's console: 0 without one, and 1 if no shell is there.
func consoleUsers() int {
	var first uint32
	count, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&first)), 1)
	return int(count)
}

// showIfUnseen shows an error in a message box if standard error leads nowhere, or to a console
// that will close with the program.
func showIfUnseen(failure error) {
	if isRedirected(os.Stderr) || consoleUsers() > 1 {
		return
	}
	title := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	text := strings.ReplaceAll(failure.Error(), "\x00", " ")
	const style = windows.MB_ICONERROR | windows.MB_SETFOREGROUND
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), windows.StringToUTF16Ptr(title), style)
}
