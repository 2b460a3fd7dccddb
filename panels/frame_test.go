//go:build cgo && linux

package panels

import "testing"

func TestTheFramePanelMeasuresAndOpensATarget(t *testing.T) {
	u := startOutdoors(t)
	u.menu("Tools", "Measure the frame")
	u.until("the costs", func() bool { return u.sees("Frame/scene") && u.sees("Frame/light day") })
	u.shot("frame-costs")
	u.click("Frame/Target")
	u.click("Frame/depth")
	u.click("Frame/R")
	u.moveTo(u.at("Frame/picture", 0.5, 0.5))
	u.shot("frame-target")
	if u.sees("Frame/scene") {
		t.Error("the costs are still shown over the target")
	}
	u.click("Frame/Target")
	u.click("Frame/No target")
	u.find("Frame/scene")
}
