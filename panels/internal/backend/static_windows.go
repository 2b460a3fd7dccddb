//go:build cgo

package backend

// ImGui needs MinGW's C++ library, whose DLLs no user has, so it is linked in.

// #cgo LDFLAGS: -static
import "C"
