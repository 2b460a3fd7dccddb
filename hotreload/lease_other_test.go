//go:build !linux && !windows

package hotreload

func grantsLeases() bool { return false }
