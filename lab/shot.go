package lab

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"re2dlab/debugviews"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

const (
	shotWidth, shotHeight = 640, 360
	shotStep              = 1.0 / 60
	longestShot           = 3600
)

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
func (l *Lab) FindShot(text string) (Shot, error) {
	if s, ok := l.project.Shots[text]; ok {
		return s, nil
	}
	parts := strings.Split(text, ",")
	if len(parts) != 5 && len(parts) != 6 {
		names := l.project.ShotNames()
		return Shot{}, fmt.Errorf("%q is neither x,y,h,yaw,pitch[,fov] nor one of the scene's shots %v%s", text, names, jsonc.Hint(text, names))
	}
	camera := &world.Camera{FOV: world.DefaultFOV}
	for i, key := range []string{"x", "y", "h", "yaw", "pitch", "fov"}[:len(parts)] {
		var n float64
		if _, err := fmt.Sscanf(parts[i]+" ;", "%g ;", &n); err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return Shot{}, fmt.Errorf("camera %s must be a number, not %q", key, parts[i])
		}
		parts[i] = fmt.Sprintf("%q: %g", key, n)
	}
	if problems := jsonc.Decode("", []byte("{"+strings.Join(parts, ",")+"}"), camera); problems != nil {
		return Shot{}, fmt.Errorf("camera %s", problems[0].Message)
	}
	return Shot{Camera: camera}, nil
}

// Stage starts the scene afresh and brings it to the moment of a shot, leaving the picture's size
// as it is. The error holds the scene's problems, or what the shot's own code has thrown.
func (l *Lab) Stage(s Shot) error {
	l.restart()
	if s.Camera != nil {
		l.SetCamera(*s.Camera)
		l.camera.pinned = true
		defer func() { l.camera.pinned = false }()
	}
	if s.View != nil {
		l.View = *s.View
	}
	if err := l.problems.Err(); err != nil {
		return err
	}
	if s.Eval != "" {
		l.staged = s.Eval + "\n;"
		if _, err := l.Eval(s.Eval); err != nil {
			return err
		}
	}
	for left := s.Time; left > 1e-9 && l.problems.Err() == nil; left -= shotStep {
		l.Advance(min(left, shotStep))
	}
	return l.problems.Err()
}

// Take stages a shot and returns its picture.
func (l *Lab) Take(s Shot) (*image.RGBA, error) {
	l.Width, l.Height = s.Size()
	if err := l.Stage(s); err != nil {
		return nil, err
	}
	return l.Screenshot()
}

// Sheet returns a labelled picture of every view of the scene as it is.
func (l *Lab) Sheet() (*image.RGBA, error) {
	view, width, height := l.View, l.Width, l.Height
	defer func() { l.View, l.Width, l.Height = view, width, height }()
	return debugviews.Sheet(width, height, func(v debugviews.View, width, height int) (image.Image, error) {
		l.View, l.Width, l.Height = v, width, height
		return l.Screenshot()
	})
}
