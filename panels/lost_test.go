//go:build cgo && linux

package panels

import (
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/scenes/scenetest"
)

func TestALostDeviceClosesTheWindowWithAMessage(t *testing.T) {
	u := startWith(t, writeScene(t, nil), Options{Player: true, Lab: lab.Options{Width: 160, Height: 90}})
	u.settle()
	defer scenetest.LoseDevice(0)()
	u.lab.AlwaysDraw = true
	if u.runOnce(); !u.quit || u.failure == nil || !strings.Contains(u.failure.Error(), "VK_ERROR_DEVICE_LOST") {
		t.Errorf("the window quits: %v, with %v", u.quit, u.failure)
	}
	u.failure = nil
}
