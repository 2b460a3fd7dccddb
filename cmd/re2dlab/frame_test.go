package main

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFrameListsPassesAndWritesTargets(t *testing.T) {
	u := newUser(t).withGPU()
	const bloom = " --eval $.re2dWorld.post({bloom:1})"
	text := u.run("frame cell --rounds 3"+bloom, 0)
	for _, want := range []string{"\nscene ", "\nbloom ", "\npost ", "\nbloom-0 ", "rgba16f", "64x36"} {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in\n%s", want, text)
		}
	}
	if passes, _ := u.result("frame cell --rounds 3 --view depth", 0)["passes"].([]any); len(passes) != 2 {
		t.Errorf("a view has the passes %v", passes)
	}

	written := u.result("frame cell --target depth -o d.exr", 0)
	file, err := os.ReadFile(filepath.Join(u.dir, "d.exr"))
	u.must(err)
	last := float64(math.Float32frombits(binary.LittleEndian.Uint32(file[len(file)-4:])))
	if last <= 0 || last < written["min"].(float64) || last > written["max"].(float64) {
		t.Errorf("the last depth is %g, and the command says %v", last, written)
	}

	u.run("shot cell -o shot.png", 0)
	u.run("frame cell --target picture -o target.png", 0)
	if text := u.run("golden diff shot.png target.png", 0); !strings.Contains(text, "identical") {
		t.Errorf("the target is not the picture: %s", text)
	}
	u.run("frame cell --target scene -o s.png", 2, `no target "scene"`)
	u.run("frame cell --target depth", 2, "go together")
}

func TestShadersWritesAFolderThatDrawsTheSame(t *testing.T) {
	u := newUser(t).withGPU()
	u.run("shaders glsl", 0)
	u.run("shaders glsl", 2, "is not empty")
	u.run("shot cell -o a.png", 0)
	u.run("shot cell -o b.png --shaders glsl", 0)
	u.run("golden diff a.png b.png", 0)
	u.run("shot cell -o c.png --shaders cell", 2, "no file here has the name")
}
