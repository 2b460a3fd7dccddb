package golden

import (
	"re2dlab/internal/version"
	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/project"
	"re2dlab/renderer"
)

// capture takes a shot, with each pixel's depth and owner and all that went into it.
func (r *Review) capture(shot project.Shot) (*plate.Plate, error) {
	l := r.lab
	picture, err := l.Take(shot)
	if err != nil {
		return nil, err
	}
	frame := l.Present()
	depthFrame := frame
	depthFrame.View = renderer.View{Channel: renderer.Depth}
	found, err := l.Viewer.Renderer.Inspect(&depthFrame, picture.Rect)
	if err != nil {
		return nil, err
	}
	values := found.Values
	taken := &inputs.Shot{
		Frame: frame, View: l.View.String(), Sight: found.Sight, Lights: found.Lights, Cutouts: found.Cutouts,
		ReadFile: r.readFile,
	}
	p := &plate.Plate{
		Picture: picture, Device: r.device, Program: version.String(),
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
