package lab

import (
	"errors"
	"strings"

	"re2dlab/debugviews"
	"re2dlab/debugviews/verify"
	"re2dlab/lab/project"
)

// Verify holds the GPU's pictures of the scene against exact rays: see [verify.Run].
// Each failure has a command that shows it.
func (l *Lab) Verify(poses int, seed uint64, progress func()) (verify.Verdict, error) {
	if l.Flat() {
		return verify.Verdict{}, errors.New(
			"scrolling layers alone have no world to hold against rays, so there is nothing to verify")
	}
	if l.scene.MapName() == "" {
		return verify.Verdict{}, errors.New("the scene loads no map, so there is nothing to verify")
	}
	verdict, err := verify.Run(l.Viewer.Renderer, l.Present(), poses, seed, progress)
	for i := range verdict.Failures {
		f := &verdict.Failures[i]
		f.Command = l.CommandLine(l.shotOf(f))
	}
	return verdict, err
}

// shotOf returns the shot that shows a failure.
func (l *Lab) shotOf(f *verify.Failure) project.Shot {
	view := debugviews.Owner
	switch f.Kind {
	case "wrong_depth":
		view = debugviews.Depth
	case "wrong_shadow":
		view = debugviews.ShadowMask
	case "wrong_light", "wrong_picture", "not_drawn":
		view = debugviews.Final
	}
	var movers []string
	for i, position := range f.Pose.Movers {
		movers = append(movers, moverCode(&l.State().World.Movers[i], position))
	}
	shot := project.Shot{Camera: &f.Pose.Camera, View: &view, Eval: l.stagedCode(), Width: l.Width, Height: l.Height}
	shot.AddEval(strings.Join(movers, " "))
	return shot
}
