package world

import (
	"maps"
	"math"
	"slices"

	"re2dlab/world/jsonc"
)

// A Character is a Re2DSprite: a figure pictured in several poses, from several directions and
// elevations. Frames fill its sheets row by row, in the order pose, elevation, direction.
type Character struct {
	jsonc.Place
	Albedo, Normal, Depth string     // paths of the sheets; the last two may be ""
	Frame                 [2]int     // the size of a frame in pixels
	Size                  [2]float64 // and in metres
	Center                float64    // metres from the feet up to the middle of a frame
	DepthRange            float64    // metres from black to white in the depth sheet
	Directions            int
	Elevations            []float64 // degrees; at least one
	Filter                string    // "nearest", or else linear
	Motions               map[string]CharacterMotion

	usual string // the motion of a sprite that names none
}

// A CharacterMotion is a named run of poses.
type CharacterMotion struct {
	Poses []int
	FPS   float64
	Loop  bool // otherwise the last pose is held
}

// MotionNames lists the motions in alphabetical order.
func (c *Character) MotionNames() []string { return slices.Sorted(maps.Keys(c.Motions)) }

// Frames returns how many frames the sheets must hold.
func (c *Character) Frames() int {
	last := 0
	for _, m := range c.Motions {
		last = max(last, slices.Max(m.Poses))
	}
	return (last + 1) * len(c.Elevations) * c.Directions
}

// PoseOf returns the pose that a sprite has at a time.
func (c *Character) PoseOf(s *Sprite, time float64) int {
	m, ok := c.Motions[s.Motion]
	if !ok {
		m = c.Motions[c.usual]
	}
	step := int(max(0, time-s.Since+timeTolerance) * m.FPS)
	if !m.Loop {
		step = min(step, len(m.Poses)-1)
	}
	return m.Poses[step%len(m.Poses)]
}

// FrameOf returns the frame that shows a sprite at a time, to a viewer in the given unit direction from it.
func (c *Character) FrameOf(s *Sprite, time float64, toViewer Vec3) int {
	turns := (math.Atan2(toViewer.X, toViewer.Y) - Radians(s.Yaw)) / (2 * math.Pi)
	direction := int(math.Round((turns-math.Floor(turns))*float64(c.Directions))) % c.Directions
	elevation, degrees := 0, math.Atan2(toViewer.H, toViewer.XY().Len())*180/math.Pi
	for i, e := range c.Elevations {
		if math.Abs(e-degrees) < math.Abs(c.Elevations[elevation]-degrees) {
			elevation = i
		}
	}
	return (c.PoseOf(s, time)*len(c.Elevations)+elevation)*c.Directions + direction
}
