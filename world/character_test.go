package world_test

import (
	"testing"

	"re2dlab/world"
)

func FuzzCharacter(f *testing.F) {
	f.Add([]byte(`{"albedo": "a.png", "frame": [4, 4], "size": [1, 1], "center": 0.5, "directions": 8, "elevations": [0, 45],
		"motions": {"idle": {"poses": [0, 2], "fps": 2}, "fall": {"poses": [1], "fps": 9, "loop": false}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, problems := world.DecodeCharacter("c.json", data)
		if (c == nil) != (problems.Err() != nil) {
			t.Fatalf("a character %v comes with %v", c, problems)
		} else if c == nil {
			return
		}
		for _, motion := range append(c.MotionNames(), "") {
			if frame := c.FrameOf(&world.Sprite{Motion: motion, Yaw: 200}, 3.7, world.Vec3{X: 0.6, H: 0.8}); frame < 0 || frame >= c.Frames() {
				t.Errorf("motion %q shows frame %d of %d", motion, frame, c.Frames())
			}
		}
	})
}
