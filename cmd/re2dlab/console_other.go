//go:build !windows

package main

// showIfUnseen has nothing to do here, where a desktop keeps a program's standard error.
func showIfUnseen(error) {}
