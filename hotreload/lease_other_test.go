//go:build !linux

package hotreload

func grantsLeases() bool { return false }
