//go:build cgo

package backend

// Go compiles sscanf_linux.c only in a package that imports C.

import "C"
