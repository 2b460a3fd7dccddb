package windowstest

import (
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// printedInTerminal starts the program as a shell in a terminal does, and returns what that then shows.
func (u *user) printedInTerminal(args ...string) string {
	u.Helper()
	_, _, _ = kernel32.NewProc("FreeConsole").Call() // if there is one
	if ok, _, err := kernel32.NewProc("AllocConsole").Call(); ok == 0 {
		u.Fatal(err)
	}
	defer kernel32.NewProc("FreeConsole").Call() //nolint:errcheck // there is one
	screen, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	u.must(err)
	defer screen.Close() //nolint:errcheck // it is only read

	u.await("the program's end", u.start(0, args).ended)
	text := make([]uint16, 1000)
	var count uint32
	ok, _, err := kernel32.NewProc("ReadConsoleOutputCharacterW").Call(
		screen.Fd(), uintptr(unsafe.Pointer(&text[0])), uintptr(len(text)), 0, uintptr(unsafe.Pointer(&count)))
	if ok == 0 {
		u.Fatal(err)
	}
	return strings.TrimSpace(windows.UTF16ToString(text[:count]))
}
