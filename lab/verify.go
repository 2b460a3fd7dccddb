package lab

import (
	"errors"
	"strings"

	"re2dlab/debugviews"
	"re2dlab/debugviews/verify"
)

// Verify holds the GPU's pictures of the scene against exact rays: see [verify.Run].
// Each failure has a command that shows it.
func (l *Lab) Verify(poses int, seed uint64, progress func()) (verify.Verdict, error) {
	if l.Flat() {
		return verify.Verdict{}, errors.New("scrolling layers alone have no world to hold against rays, so there is nothing to verify")
	} else if l.mapName == "" {
		return verify.Verdict{}, errors.New("the scene loads no map, so there is nothing to verify")
	}
	verdict, err := verify.Run(l.renderer, l.Present(), poses, seed, progress)
	for i := range verdict.Failures {
		f := &verdict.Failures[i]
		view := debugviews.Owner
		switch f.Kind {
		case "wrong_depth":
			view = debugviews.Depth
		case "wrong_shadow":
			view = debugviews.ShadowMask
		case "wrong_picture", "not_drawn":
			view = debugviews.Final
		}
		f.Command = l.CommandLine(Shot{Camera: &f.Pose.Camera, View: &view, Eval: strings.TrimSpace(l.staged + moverCode(l.state.World, f.Pose.Movers)), Width: l.Width, Height: l.Height})
	}
	return verdict, err
}
