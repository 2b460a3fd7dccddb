package renderer

import (
	"slices"

	"re2dlab/renderer/internal/lights"
	"re2dlab/world"
)

// A Caster is the outline of what throws one convex volume of shadow, or of a cut-out.
type Caster struct {
	// Owner is a sprite or a surface. Of several surfaces that throw one volume together, it is one.
	Owner  Owner
	Cutout bool // its picture decides which light passes
	Ring   []world.Vec3
}

// Casters returns all that shades something in a frame from one of its lights. A light that is not in
// use has none.
func (s *Survey) Casters(f *Frame, light world.Key) ([]Caster, error) {
	frame := *f
	frame.View = View{}
	if _, err := s.Count(&frame); err != nil {
		return nil, err
	}
	isIt := func(u lights.Light) bool { return f.State.Lights[u.Index].Key == light }
	var casters []Caster
	for _, c := range s.shadows.Casters(slices.IndexFunc(s.lights.InUse, isIt)) {
		casters = append(casters, Caster{Owner{c.Surface, c.Sprite}, c.Cutout, c.Ring})
	}
	return casters, nil
}
