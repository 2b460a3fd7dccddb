//go:build cgo && !windows

package main

// hideOwnConsole has nothing to do here, where no console opens with a program.
func hideOwnConsole() {}
