package project

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"re2dlab/debugviews"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

const (
	shotWidth, shotHeight = 640, 360
	longestShot           = 3600 // seconds
)

// A Shot is a picture that can be taken again: the scene started afresh, then Eval, then steps
// of 1/60 s up to Time.
type Shot struct {
	Camera *world.Camera    `json:"camera,omitempty"` // nil leaves the scene's own
	View   *debugviews.View `json:"view,omitempty"`   // likewise
	Time   float64          `json:"time,omitempty" is:"min=0,max=3600"`
	Eval   string           `json:"eval,omitempty"`
	Width  int              `json:"width,omitempty" is:"min=1,max=16384"`
	Height int              `json:"height,omitempty" is:"min=1,max=16384"`
	// Tolerance, if set, is how far the picture may be from its golden.
	Tolerance *Tolerance `json:"tolerance,omitempty"`
}

// A Tolerance bounds the FLIP error of a picture, on the mean and in its worst region. Nil is the default.
type Tolerance struct {
	Mean *float64 `json:"mean,omitempty" is:"min=0,max=1"`
	Max  *float64 `json:"max,omitempty" is:"min=0,max=1"`
}

// NewShot returns a shot of a camera, view and time, with numbers as short as a person would write them.
func NewShot(camera world.Camera, view debugviews.View, time float64) Shot {
	return Shot{Camera: new(rounded(camera)), View: &view, Time: min(Round(time), longestShot)}
}

// Round returns a number with the three decimals that a project's file gets.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 turns -0 into 0

func rounded(c world.Camera) world.Camera {
	for _, x := range [...]*float64{&c.X, &c.Y, &c.H, &c.Yaw, &c.Pitch, &c.FOV} {
		*x = Round(*x)
	}
	return c
}

// Size returns the size of the shot's picture.
func (s Shot) Size() (width, height int) {
	return cmp.Or(s.Width, shotWidth), cmp.Or(s.Height, shotHeight)
}

// AddEval appends code to the shot's own, as a statement apart.
func (s *Shot) AddEval(code string) {
	if s.Eval != "" && code != "" {
		s.Eval += "\n;"
	}
	s.Eval += code
}

// FindShot returns the shot with this name or, for "x,y,h,yaw,pitch[,fov]", one from that camera.
func (p *Project) FindShot(text string) (Shot, error) {
	if s, ok := p.Shots[text]; ok {
		return s, nil
	}
	parts := strings.Split(text, ",")
	if len(parts) != 5 && len(parts) != 6 {
		const message = "%q is neither x,y,h,yaw,pitch[,fov] nor one of the scene's shots %v%s"
		return Shot{}, fmt.Errorf(message, text, p.ShotNames(), jsonc.Hint(text, p.ShotNames()))
	}
	camera := &world.Camera{FOV: world.DefaultFOV}
	for i, key := range []string{"x", "y", "h", "yaw", "pitch", "fov"}[:len(parts)] {
		var n float64
		_, err := fmt.Sscanf(parts[i]+" ;", "%g ;", &n)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return Shot{}, fmt.Errorf("camera %s must be a number, not %q", key, parts[i])
		}
		parts[i] = fmt.Sprintf("%q: %g", key, n)
	}
	if problems := jsonc.Decode("", []byte("{"+strings.Join(parts, ",")+"}"), camera); problems != nil {
		return Shot{}, fmt.Errorf("camera %s", problems[0].Message)
	}
	return Shot{Camera: camera}, nil
}
