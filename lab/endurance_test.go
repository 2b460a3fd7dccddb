package lab_test

import (
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"testing"
)

var endurance = flag.Int("frames", 1200, "how many frames TestALongRunKeepsMemoryFlat draws")

func residentBytes(t *testing.T) int {
	debug.FreeOSMemory()
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip(err)
	}
	var pages int
	_, err = fmt.Sscan(string(text), new(int), &pages)
	must(t, err)
	return pages * os.Getpagesize()
}

// The script makes and drops something of every kind in every frame. The first quarter of the run
// fills what is bounded: of 100,000 frames, that is all of history's ring and of the log.
func TestALongRunKeepsMemoryFlat(t *testing.T) {
	files := house(`let frame = 0, last;
		$.update(async () => {
			const x = 7 + Math.sin(++frame / 30), hit = $.world.raycast({x, y: 2, h: 2}, {x: 20, y: 2, h: 2});
			$("<light>").at(x, 4, 2).shadow(false).life(0.05);
			$("<decal>", {texture: "a.png"}).onSurface(hit.surface).atUV(hit.u, hit.v).life(0.1);
			last?.remove();
			last = $("<billboard#b" + frame + ">", {texture: "a.png"}).at(x + 1, 3);
			if (frame % 90 === 0) $("#red").toggle();
			$.re2dWorld.camera({yaw: 60 + frame % 60});
			await Promise.reject(new Error("heard")).catch(() => console.log("frame", frame));
		});`)
	files["a.png"] = solidPNG(0, 255, 0)
	l := open(t, files)
	l.Width, l.Height = 32, 18
	l.History().MostBytes = 256 << 10
	run := func(frames int) int {
		for range frames {
			must(t, l.Step(1.0/60))
		}
		return residentBytes(t)
	}
	before, objects := run(*endurance/4), l.Viewer.Renderer.Objects()
	after := run(*endurance - *endurance/4)
	wantProblems(t, l)
	t.Logf("resident memory: %d kB after %d frames, %d kB after %d", before>>10, *endurance/4, after>>10, *endurance)
	if after-before > 4<<20 || l.Viewer.Renderer.Objects() != objects {
		t.Errorf("resident memory has grown by %d kB, and the GPU's objects by %d", (after-before)>>10, l.Viewer.Renderer.Objects()-objects)
	}
}
