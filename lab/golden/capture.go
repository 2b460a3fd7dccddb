package golden

import (
	"image"

	"re2dlab/internal/version"
	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/project"
	"re2dlab/renderer"
)

// capture takes a shot.
func (r *Review) capture(shot project.Shot) (*plate.Plate, error) {
	l := r.lab
	picture, err := l.Take(shot)
	if err != nil {
		return nil, err
	}
	p, err := plateOf(l.Viewer.Renderer, Side{l.Present(), l.View, r.readFile}, picture)
	if err == nil {
		p.Device = r.device
	}
	return p, err
}

// plateOf returns a frame's picture with each pixel's depth and owner, and all that went into it.
func plateOf(r *renderer.Renderer, s Side, picture *image.RGBA) (*plate.Plate, error) {
	frame := s.Frame
	depthFrame := frame
	depthFrame.View = renderer.View{Channel: renderer.Depth}
	found, err := r.Inspect(&depthFrame, picture.Rect)
	if err != nil {
		return nil, err
	}
	values := found.Values
	taken := &inputs.Shot{
		Frame: frame, View: s.View.String(), Sight: found.Sight, Lights: found.Lights, Cutouts: found.Cutouts,
		ReadFile: s.ReadFile,
	}
	p := &plate.Plate{
		Picture: picture, Program: version.String(),
		Shaders: frame.Shaders.Checksums(), OwnShaders: !frame.Shaders.IsBuiltIn(),
		Owner: make([]int32, len(values)), Depth: make([]int32, len(values)),
	}
	shownAs := map[renderer.Owner]int32{}
	for i, value := range values {
		index, ok := shownAs[value.Owner()]
		if !ok {
			index = int32(len(taken.Shown))
			shownAs[value.Owner()] = index
			taken.Shown = append(taken.Shown, value.Owner())
		}
		p.Owner[i] = index
		p.Depth[i] = plate.Depth(value.RGB[0])
	}
	p.Inputs, p.Owners = inputs.Record(taken)
	p.Checksums = inputs.Checksums(taken)
	mergeOwners(p)
	return p, nil
}

// mergeOwners leaves one owner for all the surfaces that the author drew as one. They stay in the
// order in which the picture shows them, which no BSP changes.
func mergeOwners(p *plate.Plate) {
	var merged []plate.Owner
	indices := map[plate.Owner]int32{}
	renumbered := make([]int32, len(p.Owners))
	for i, owner := range p.Owners {
		if _, ok := indices[owner]; !ok {
			indices[owner] = int32(len(merged))
			merged = append(merged, owner)
		}
		renumbered[i] = indices[owner]
	}
	for i, owner := range p.Owner {
		p.Owner[i] = renumbered[owner]
	}
	p.Owners = merged
}

// readFile reads one of the scene's files, and keeps it for the next shots.
func (r *Review) readFile(name string) ([]byte, error) {
	if data, ok := r.files[name]; ok {
		return data, nil
	}
	data, err := r.lab.ReadFile(name)
	if err == nil {
		r.files[name] = data
	}
	return data, err
}
