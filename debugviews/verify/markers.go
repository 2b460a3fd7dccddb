package verify

import (
	"math"

	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

// mostLayers is how many blended layers the brightness of one pixel can count.
const mostLayers = 8

// inMarkers returns a frame in which a pixel tells what was drawn on it. Everything is black, cut-outs
// have no holes, and each blended thing adds one step of light. Characters, whose holes cannot be
// filled, are left out.
func inMarkers(frame renderer.Frame) renderer.Frame {
	real := frame.State
	s := real.Clone()
	s.Decals = nil
	s.Materials = nil
	for i := range real.Materials {
		s.Materials = append(s.Materials, markerFor(&real.Materials[i]))
	}
	layer := world.MaterialID(len(s.Materials))
	s.Materials = append(s.Materials, markerFor(&world.Material{Blend: world.Additive}))
	// Listing the real materials too keeps their pictures on the GPU.
	s.Materials = append(s.Materials, real.Materials...)

	for i := range s.Sprites {
		p := &s.Sprites[i]
		p.Hidden = !cutouts.IsShown(p) || p.Character != ""
		if spriteBlends(real, p) {
			p.Material = layer
			p.Tint = world.White
			p.Opacity = 1
		}
	}
	settings := *frame.Settings
	settings.Lighting.Dynamic = false
	settings.Lighting.Fog = false
	frame.State = s
	frame.Settings = &settings
	return frame
}

func markerFor(m *world.Material) world.Material {
	marker := world.NewMaterial("")
	marker.Color = world.Color{}
	marker.Blend = m.Blend
	if cutouts.IsBlended(m) {
		marker.Blend = world.Additive
		marker.Glow = world.White
		marker.Strength = 1.0 / mostLayers
	}
	return marker
}

// judgeLayers holds the number of blended layers that a pixel of a marker frame shows against the rays.
func (p *pixel) judgeLayers(owner renderer.Owner, color world.Color) finding {
	drawn := int(math.Round(float64(color.Linear()[0]) * mostLayers))
	s := p.state
	if owner.Surface != world.None && cutouts.IsBlended(&s.Materials[s.World.Surfaces[owner.Surface].Material]) {
		drawn-- // a wall or floor of such a material is opaque, and has the marker's glow
	}
	saturated := color.R == math.MaxUint8
	p.centre.confirmLayers()
	least, most := p.centre.layers()
	low, high := least, most
	// The edges of several layers may run through one pixel, so each ray widens the range.
	fits := func(line *sightLine) bool {
		fewest, greatest := line.layers()
		low, high = min(low, fewest), max(high, greatest)
		return (drawn >= low || saturated) && drawn <= high
	}
	if fits(&p.centre) {
		return finding{}
	}
	if p.anyBeside(fits) {
		return finding{kind: excused}
	}
	if drawn > most {
		return wrong(wrongPicture, "%d translucent layers are drawn where a ray passes %d", drawn, most)
	}
	return wrong(notDrawn, "%d translucent layers are drawn where a ray passes %d, among them %s",
		drawn, least, names.Owner(p.state, p.centre.someLayer()))
}
