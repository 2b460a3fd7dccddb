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
	Schema     string                     `json:"$schema"`
	Version    int                        `json:"version" is:"min=1,max=1" doc:"The format's version: 1."`
	Albedo     string                     `json:"albedo" is:"required" doc:"The sheet of colours. Alpha is cut at 0.5."`
	Normal     string                     `json:"normal" doc:"The sheet of normals: red is right, green up, blue toward the viewer."`
	Depth      string                     `json:"depth" doc:"The sheet of depths: 0.5 is the frame's own plane, and brighter is nearer."`
	Frame      [2]int                     `json:"frame" is:"required,min=1,max=4096" doc:"The size of a frame in pixels."`
	Size       [2]float64                 `json:"size" is:"required,positive,max=100" doc:"The size of a frame in metres."`
	Center     float64                    `json:"center" is:"required,min=-100,max=100" doc:"The height above the feet of the point in the middle of every frame."`
	DepthRange float64                    `json:"depthRange" is:"min=0,max=100" doc:"Metres from black to white in the depth sheet."`
	Directions int                        `json:"directions" is:"required,min=1,max=360" doc:"The first shows the face; the viewer then walks round by the figure's right side."`
	Elevations []float64                  `json:"elevations" is:"min=-90,max=90" doc:"Degrees from which each direction is pictured; positive is from above. Default [0]."`
	Filter     string                     `json:"filter" enum:"linear,nearest"`
	Motions    map[string]CharacterMotion `json:"motions" is:"required" noun:"motion"`

	usual string // the motion of a sprite that names none
}

// A CharacterMotion is a named run of poses.
type CharacterMotion struct {
	jsonc.Place
	Poses []int   `json:"poses" is:"required,min=0,max=100000"`
	FPS   float64 `json:"fps" is:"min=0,max=1000" doc:"Poses per second."`
	Loop  *bool   `json:"loop" doc:"Default true. Otherwise the last pose is held."`
}

// DecodeCharacter reads the *.character.json file called name. It returns nil if a problem is an error.
func DecodeCharacter(name string, data []byte) (*Character, jsonc.Problems) {
	c := &Character{}
	problems := jsonc.Decode(name, data, c)
	if problems.Err() != nil {
		return nil, problems
	}
	names := c.MotionNames()
	if len(names) == 0 {
		problems.Errorf(c.At("motions"), "a character needs at least one motion")
	}
	for _, name := range names {
		if m := c.Motions[name]; len(m.Poses) == 0 {
			problems.Errorf(m.At("poses"), "%s has no poses", m.Subject())
		}
		if c.usual == "" || name == "idle" {
			c.usual = name
		}
	}
	if problems.Err() != nil {
		return nil, problems
	}
	if len(c.Elevations) == 0 {
		c.Elevations = []float64{0}
	}
	c.Albedo, c.Normal, c.Depth = Beside(name, c.Albedo), Beside(name, c.Normal), Beside(name, c.Depth)
	return c, problems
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

// FrameOf returns the frame that shows a sprite at a time, to a viewer in the given unit direction from it.
func (c *Character) FrameOf(s *Sprite, time float64, toViewer Vec3) int {
	m, ok := c.Motions[s.Motion]
	if !ok {
		m = c.Motions[c.usual]
	}
	step := int(max(0, time-s.Since+timeTolerance) * m.FPS)
	if m.Loop != nil && !*m.Loop {
		step = min(step, len(m.Poses)-1)
	}
	turns := (math.Atan2(toViewer.X, toViewer.Y) - Radians(s.Yaw)) / (2 * math.Pi)
	direction := int(math.Round((turns-math.Floor(turns))*float64(c.Directions))) % c.Directions
	elevation, degrees := 0, math.Atan2(toViewer.H, toViewer.XY().Len())*180/math.Pi
	for i, e := range c.Elevations {
		if math.Abs(e-degrees) < math.Abs(c.Elevations[elevation]-degrees) {
			elevation = i
		}
	}
	return (m.Poses[step%len(m.Poses)]*len(c.Elevations)+elevation)*c.Directions + direction
}
