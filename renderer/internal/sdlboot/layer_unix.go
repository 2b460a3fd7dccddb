//go:build unix

package sdlboot

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The validation layer prints on standard output unless its settings name a
// file, and SDL hides the instance that a callback would need. The file we name
// is a pipe: each new instance would truncate a real one, some versions read
// their settings only once a process, and a killed run would leave it behind.
var layer struct {
	pipe    *os.File // the writing end; nil until a device is validated
	flushed chan struct{}
}

const flushMark = "re2dlab: flush"

const layerSettings = `khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
khronos_validation.report_flags = error,warn
khronos_validation.log_filename = /dev/fd/%d
khronos_validation.enable_message_limit = true
khronos_validation.duplicate_message_limit = 10
`

// writeLayerSettings writes the file for VK_LAYER_SETTINGS_PATH into dir.
func writeLayerSettings(dir string) (string, error) {
	if layer.pipe == nil {
		r, w, err := os.Pipe()
		if err != nil {
			return "", err
		}
		layer.pipe, layer.flushed = w, make(chan struct{})
		go readLayer(bufio.NewReader(r))
	}
	path := filepath.Join(dir, "vk_layer_settings.txt")
	return path, os.WriteFile(path, fmt.Appendf(nil, layerSettings, layer.pipe.Fd()), 0o600)
}

func readLayer(r *bufio.Reader) {
	for {
		line, err := r.ReadString('\n')
		if err != nil {
			return
		}
		line, flush := strings.CutSuffix(strings.TrimRight(line, "\n"), flushMark)
		if line != "" {
			reportMisuse(line)
		}
		if flush {
			layer.flushed <- struct{}{}
		}
	}
}

// flushLayer returns once all that the layer has written is reported.
func flushLayer() {
	if layer.pipe == nil {
		return
	}
	if _, err := layer.pipe.WriteString(flushMark + "\n"); err == nil {
		<-layer.flushed
	}
}
