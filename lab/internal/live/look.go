package live

import (
	"fmt"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Look chooses the picture of a billboard or decal: a material, or a file with a blend.
type Look struct {
	Material *string      `json:"material,omitempty"`
	Texture  *string      `json:"texture,omitempty"`
	Blend    *world.Blend `json:"blend,omitempty" enum:"opaque,masked,translucent,additive"`
	// With a Glow above 0, it shines by itself this strongly, and takes no light.
	Glow   *float64 `json:"glow,omitempty" is:"min=0,max=1000"`
	Cutoff *float64 `json:"cutoff,omitempty" is:"min=0,max=1"`
	Filter *string  `json:"filter,omitempty" enum:"linear,nearest"`
}

// LookOf returns the look of what wears a material.
func (s *Scene) LookOf(id world.MaterialID) Look {
	if id == world.None {
		return Look{}
	}
	m := s.state.Materials[id]
	look := Look{Texture: &m.Albedo, Blend: &m.Blend, Cutoff: &m.Cutoff, Filter: new(m.Filter())}
	if !m.MadeForTexture() {
		look.Material = &m.Name
	} else if m.Emissive != "" {
		look.Glow = &m.Strength
	}
	return look
}

// resolved turns the path that a script has given into the file's name.
func (s *Scene) resolved(look Look, from Origin) Look {
	if look.Texture != nil {
		look.Texture = new(world.Beside(s.Source.Base(from.Script), *look.Texture))
	}
	return look
}

// materialFor returns the material that a look asks for, given the present one and the usual blend.
func (s *Scene) materialFor(look Look, id world.MaterialID, usual world.Blend, from Origin) (world.MaterialID, error) {
	if look.Material != nil {
		id = s.pending.materials.find(s.state, *look.Material)
		if id == world.None {
			return id, s.noSuchMaterial(*look.Material)
		}
	}
	if look == (Look{Material: look.Material}) {
		return id, nil
	}
	before := world.NewMaterial("")
	before.Blend = usual
	if id != world.None {
		before = s.state.Materials[id]
	}
	m := look.over(before)
	before.Emissive = m.Emissive // it is the albedo, which is checked as such
	return s.useMaterial(m, before, from)
}

func (s *Scene) noSuchMaterial(name string) error {
	var names []string
	for _, m := range s.state.Materials {
		names = append(names, m.Name)
	}
	return fmt.Errorf("there is no material %q%s", name, jsonc.Hint(name, names))
}

// over returns the material that is made for a look, and named after all that it is.
func (look Look) over(m world.Material) world.Material {
	glow := 0.0
	if m.Color == (world.Color{}) && m.Glow == world.White {
		glow = m.Strength
	}
	if look.Texture != nil {
		m.Albedo = *look.Texture
	}
	if look.Cutoff != nil {
		m.Cutoff = *look.Cutoff
	}
	if look.Filter != nil {
		m.Nearest = *look.Filter == "nearest"
	}
	if look.Blend != nil {
		m.Blend = *look.Blend
		if m.Blend == world.Additive && glow == 0 {
			glow = 1
		}
	}
	if look.Glow != nil {
		glow = *look.Glow
	}
	if glow > 0 {
		m.Emissive = m.Albedo
		m.Glow = world.White
		m.Strength = glow
		m.Color = world.Color{}
	} else if m.Color == (world.Color{}) {
		m.Emissive = ""
		m.Glow = world.Color{}
		m.Color = world.White
	}
	m.Source = jsonc.Source{}
	m.Name = fmt.Sprintf("%s%s %s %g %s %s %g %s %s",
		world.TextureMark, m.Albedo, m.Blend, glow, m.Color, m.Normal, m.Cutoff, m.Filter(), m.Next)
	if m.NoShadow {
		m.Name += " no shadow"
	}
	return m
}
