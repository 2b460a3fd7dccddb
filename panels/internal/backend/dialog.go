//go:build cgo

package backend

import (
	"sync"

	"github.com/Zyko0/go-sdl3/sdl"
)

// chosen carries the dialog's answer from whichever thread SDL calls back on.
var chosen = make(chan string, 1)

// dialogCallback is made once, because callbacks are never freed.
var dialogCallback = sync.OnceValue(func() sdl.DialogFileCallback {
	return sdl.NewDialogFileCallback(func(files []string, _ int32) {
		select {
		case chosen <- append(files, "")[0]:
			Wake()
		default: // an earlier answer has not been read
		}
	})
})

// Browse opens the desktop's dialog for choosing a file or a folder, and returns at once.
func (w *Window) Browse(folder bool, start string) {
	if folder {
		sdl.ShowOpenFolderDialog(dialogCallback(), w.window, start, false)
	} else {
		sdl.ShowOpenFileDialog(dialogCallback(), w.window, nil, start, false)
	}
}

// Browsed reports, once, that the dialog has closed. The path is empty if it was
// cancelled, or if the desktop has no dialog.
func (w *Window) Browsed() (path string, closed bool) {
	select {
	case path = <-chosen:
		return path, true
	default:
		return "", false
	}
}
