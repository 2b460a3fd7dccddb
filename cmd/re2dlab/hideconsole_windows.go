//go:build cgo

package main

import "golang.org/x/sys/windows"

// hideOwnConsole hides the console that a double click has opened. Unlike one that is closed, it
// still takes the log, and the tools that compile shaders open no others.
func hideOwnConsole() {
	if consoleUsers() != 1 {
		return
	}
	window, _, _ := kernel32.NewProc("GetConsoleWindow").Call()
	_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("ShowWindow").Call(window, windows.SW_HIDE)
}
