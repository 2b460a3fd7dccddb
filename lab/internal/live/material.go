package live

import (
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// maxMaterials bounds what a script can make the lab hold outside the script's own memory.
const maxMaterials = 65536

// Material returns the material with a name, for reading, or nil.
func (s *Scene) Material(name string) *world.Material {
	id := s.pending.materials.find(s.state, name)
	if id == world.None {
		return nil
	}
	return &s.state.Materials[id]
}

type materialEdit struct {
	world.MaterialSpec
	scene *Scene
	name  string
}

func (e *materialEdit) Apply(from Origin) error {
	return e.scene.SetMaterial(e.name, &e.MaterialSpec, from)
}

// SetMaterial changes a material, or makes it.
func (s *Scene) SetMaterial(name string, spec *world.MaterialSpec, from Origin) error {
	if len(name) > longestName {
		return fmt.Errorf("a material's name may have %d bytes, and this one has %d", longestName, len(name))
	}
	id := s.pending.materials.find(s.state, name)
	before := world.NewMaterial(name)
	if id != world.None {
		before = s.state.Materials[id]
	}
	m := before
	if err := spec.Apply(&m, s.Source.Base(from.Script)); err != nil {
		return fmt.Errorf("material: emissive: %w", err)
	}
	if before.Blend == world.Opaque && m.Blend != world.Opaque && s.isOnOpaqueSurface(id) {
		s.log.WarnOnce(fmt.Sprintf("warning: material %q stays opaque on the walls and floors that the map has "+
			"made of it; to see through a thin wall, set its blend in the map", name))
	}
	_, err := s.useMaterial(m, before, from)
	return err
}

func (s *Scene) isOnOpaqueSurface(id world.MaterialID) bool {
	w := s.state.World
	wears := func(f world.Surface) bool { return f.Material == id && f.Kind.Opaque() }
	return id != world.None && int(id) < len(w.Materials) && slices.ContainsFunc(w.Surfaces, wears)
}

// useMaterial loads the pictures that have changed in a material, and puts it in the state.
func (s *Scene) useMaterial(m, before world.Material, from Origin) (world.MaterialID, error) {
	if len(s.state.Materials) >= maxMaterials && s.Material(m.Name) == nil {
		return world.None, fmt.Errorf("the scene has the limit of %d materials already", maxMaterials)
	}
	was := [...]string{before.Albedo, before.Normal, before.Emissive}
	for i, picture := range [...]string{m.Albedo, m.Normal, m.Emissive} {
		if picture == was[i] || picture == "" {
			continue
		}
		if err := s.Source.MayRead(picture); err != nil {
			return world.None, err
		}
	}
	unplaced := m
	unplaced.Source = jsonc.Source{}
	if err := from.load(func() jsonc.Problems { return s.Source.Assets.LoadMaterials(unplaced) }); err != nil {
		return world.None, err
	}
	return s.pending.materials.set(s.state, m), nil
}
