//go:build cgo

package backend

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/natefinch/atomic"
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
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = atomic.WriteFile(path, strings.NewReader(imgui.SaveIniSettingsToMemory()))
	}
	if err != nil {
		return fmt.Errorf("the layout is not saved in %s: %w", path, err)
	}
	return nil
}
