package script

import (
	"fmt"

	"re2dlab/lab/control"
	"re2dlab/lab/logbook"
)

func opKey(c call, args struct {
	Key string `json:"key" is:"required"`
}) (any, error) {
	return c.Scene.Display.Input.Key(args.Key)
}

func opText(c call) (any, error) {
	in := &c.Scene.Display.Input
	in.ReadsText = true
	return in.Text, nil
}

func opMouse(c call) (any, error) {
	in := &c.Scene.Display.Input
	return object{"x": in.X, "y": in.Y, "dx": in.DX, "dy": in.DY, "wheel": in.Wheel}, nil
}

func opControls(c call, args struct {
	Mode control.Mode `json:"mode" enum:"fly,walk,orbit,off"`
}) (any, error) {
	if args.Mode != "" {
		c.Scene.Rig.SetMode(c.Scene.State(), args.Mode)
	}
	return c.Scene.Rig.Mode(), nil
}

func opWalker(c call) (any, error) {
	before := c.Scene.Rig.Build()
	build := before
	build.Eye = 0 // unless it is given
	if err := c.decode(c.args, &build); err != nil {
		return nil, err
	}
	if build.Eye == 0 {
		build.Eye = before.Eye * (build.Height / before.Height)
	}
	if build.Eye >= build.Height {
		return nil, fmt.Errorf("an eye at %g m is not below the walker's height of %g m", build.Eye, build.Height)
	}
	if build.Step >= build.Height {
		return nil, fmt.Errorf("a step of %g m is not below the walker's height of %g m", build.Step, build.Height)
	}
	c.Scene.Rig.SetBuild(build)
	return build, nil
}

func opWindow(c call, args struct {
	Title      *string `json:"title"`
	Fullscreen *bool   `json:"fullscreen"`
	Cursor     string  `json:"cursor" enum:"normal,hidden"`
}) (any, error) {
	d := c.Scene.Display
	assign(&d.Title, args.Title)
	assign(&d.Window.Fullscreen, args.Fullscreen)
	if args.Cursor != "" {
		d.Window.HideCursor = args.Cursor == "hidden"
	}
	cursor := "normal"
	if d.Window.HideCursor {
		cursor = "hidden"
	}
	return object{
		"title": d.Title, "width": d.Width, "height": d.Height, "fullscreen": d.Window.Fullscreen, "cursor": cursor,
	}, nil
}

// assign sets a value if it was given.
func assign[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func opTime(c call) (any, error) { return c.Scene.State().Time, nil }

var logLevels = map[string]logbook.Level{"warning": logbook.Warning, "error": logbook.Error}

func opLog(c call, args struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}) (any, error) {
	c.Log.Printf(logLevels[args.Level], "%s", args.Text)
	return nil, nil
}
