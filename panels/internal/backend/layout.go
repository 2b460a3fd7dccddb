//go:build cgo

package backend

import (
	"fmt"
	"os"

	"re2dlab/internal/output"

	"github.com/AllenDang/cimgui-go/imgui"
)

// loadLayout takes the ini file away from ImGui, which would write it in place,
// in the working folder by default. An unreadable file is a first start.
func (w *Window) loadLayout() {
	w.io.CData.IniFilename = nil
	w.io.CData.LogFilename = nil
	if text, err := os.ReadFile(w.options.IniPath); err == nil {
		imgui.LoadIniSettingsFromMemory(string(text))
	}
}

func (w *Window) saveLayout() error {
	path := w.options.IniPath
	if path == "" || imgui.FrameCount() == 0 {
		return nil
	}
	if err := output.Write(path, []byte(imgui.SaveIniSettingsToMemory())); err != nil {
		return fmt.Errorf("the layout is not saved in %s: %w", path, err)
	}
	return nil
}
