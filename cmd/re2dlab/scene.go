package main

import (
	"cmp"
	"fmt"
	"os"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/world/convert"
)

// pictureFlags say what to show of a scene.
type pictureFlags struct {
	View   string `placeholder:"NAME" help:"A view, such as depth or cell-id, or one in the views/ of --shaders."`
	Camera string `placeholder:"SHOT|x,y,h,yaw,pitch[,fov]" help:"One of the scene's shots, or a camera."`
	Width  *int   `placeholder:"PIXELS"`
	Height *int   `placeholder:"PIXELS"`
}

func (f *pictureFlags) Validate() error {
	for _, side := range []*int{f.Width, f.Height} {
		if side != nil && (*side < 1 || *side > 16384) {
			return fmt.Errorf("--width and --height must be from 1 to 16384, not %d", *side)
		}
	}
	return nil
}

// size returns the size given, with zero for a side that was not.
func (f *pictureFlags) size() (width, height int) {
	return *cmp.Or(f.Width, new(0)), *cmp.Or(f.Height, new(0))
}

// shot returns the shot that the flags ask for.
func (f *pictureFlags) shot(l *lab.Lab) (shot project.Shot, err error) {
	if f.Camera != "" {
		shot, err = l.Project().FindShot(f.Camera)
	}
	if f.View != "" && err == nil {
		shot.View = new(debugviews.View)
		err = shot.View.UnmarshalText([]byte(f.View))
	}
	return shot, err
}

// options returns how the flags say to open a scene.
func (g *globals) options(device *renderer.Device, stage func(*lab.Lab) (project.Shot, error)) lab.Options {
	return lab.Options{
		Device: device, Log: os.Stderr, Stage: stage, Shaders: g.Shaders, Convert: convert.Options(g.convertFlags),
	}
}

// A stager chooses the shot that a scene opens at.
type stager = func(*lab.Lab) (project.Shot, error)

// withScene runs work on a scene that has no errors, without a display.
func (g *globals) withScene(scene string, stage stager, work func(*lab.Lab) error) error {
	return g.withDevice(false, func(device *renderer.Device) error {
		l, err := g.openScene(device, scene, stage)
		if err != nil {
			return err
		}
		defer l.Close()
		return work(l)
	})
}

// openScene opens a scene that has no errors. The caller closes it.
func (g *globals) openScene(device *renderer.Device, scene string, stage stager) (*lab.Lab, error) {
	l, err := lab.Open(scene, g.options(device, stage))
	if err != nil {
		return nil, err
	}
	if err := l.Problems().Err(); err != nil {
		l.Close()
		return nil, fmt.Errorf("%w:\n%w", errReported, err)
	}
	return l, nil
}
