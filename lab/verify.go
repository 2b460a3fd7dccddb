package lab

import (
	"errors"
	"strings"

	"re2dlab/debugviews"
)

// Verify holds the GPU's pictures of the scene against exact rays: see [debugviews.Verify].
// Each failure has a command that shows it.
func (l *Lab) Verify(poses int, seed uint64, progress func()) (debugviews.Verdict, error) {
	if l.Flat() {
		return debugviews.Verdict{}, errors.New("scrolling layers alone have no world to hold against rays, so there is nothing to verify")
	} else if l.mapName == "" {
		return debugviews.Verdict{}, errors.New("the scene loads no map, so there is nothing to verify")
	}
	verdict, err := debugviews.Verify(l.renderer, l.Present(), poses, seed, progress)
	for i := range verdict.Failures {
		f := &verdict.Failures[i]
		view := debugviews.Owner
		switch f.Kind {
		case "wrong_depth":
			view = debugviews.Depth
		case "wrong_shadow":
			view = debugviews.ShadowMask
		}
		f.Command = l.CommandLine(Shot{Camera: &f.Pose.Camera, View: &view, Eval: strings.TrimSpace(l.staged + moverCode(l.state.World, f.Pose.Movers)), Width: l.Width, Height: l.Height})
	}
	return verdict, err
}
