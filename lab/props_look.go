package lab

import (
	"fmt"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// lookProps choose the picture of a billboard or decal: a material, or a file with a blend.
type lookProps struct {
	Material *string  `json:"material,omitempty"`
	Texture  *string  `json:"texture,omitempty"`
	Blend    *string  `json:"blend,omitempty" enum:"opaque,masked,translucent,additive"`
	Glow     *float64 `json:"glow,omitempty" is:"min=0,max=1000"` // above 0, it shines by itself this strongly, and takes no light
	Cutoff   *float64 `json:"cutoff,omitempty" is:"min=0,max=1"`
	Filter   *string  `json:"filter,omitempty" enum:"linear,nearest"`
}

func (l *Lab) lookOf(id world.MaterialID) (p lookProps) {
	if id == world.None {
		return p
	}
	m := &l.state.Materials[id]
	p.Cutoff, p.Filter = &m.Cutoff, new(filterName(m))
	if p.Texture, p.Blend = &m.Albedo, new(m.Blend.String()); !m.MadeForTexture() {
		p.Material = &m.Name
	} else if m.Emissive != "" {
		p.Glow = &m.Strength
	}
	return p
}

// placeTexture turns the path that a script has given into the file's name.
func (c call) placeTexture(p *lookProps) {
	if p.Texture != nil {
		*p.Texture = world.Beside(c.scene.beside(c.file), *p.Texture)
	}
}

// setLook returns the material that the props ask for, given the present one and the usual blend.
func (c call) setLook(p lookProps, id world.MaterialID, usual world.Blend) (world.MaterialID, error) {
	if p.Material != nil {
		id = c.edits.materials.find(c.state, *p.Material)
		if id == world.None {
			var names []string
			for _, m := range c.state.Materials {
				names = append(names, m.Name)
			}
			return id, fmt.Errorf("there is no material %q%s", *p.Material, jsonc.Hint(*p.Material, names))
		}
	}
	if p.Texture == nil && p.Blend == nil && p.Glow == nil && p.Cutoff == nil && p.Filter == nil {
		return id, nil
	}
	m := world.NewMaterial("")
	if m.Blend = usual; id != world.None {
		m = c.state.Materials[id]
	}
	before, glow := m, 0.0
	if m.Color == (world.Color{}) && m.Glow == world.White {
		glow = m.Strength
	}
	if p.Texture != nil {
		m.Albedo = *p.Texture
	}
	if p.Cutoff != nil {
		m.Cutoff = *p.Cutoff
	}
	if p.Filter != nil {
		m.Nearest = *p.Filter == "nearest"
	}
	if p.Blend != nil {
		if err := m.Blend.UnmarshalText([]byte(*p.Blend)); err != nil {
			return id, err
		}
		if m.Blend == world.Additive && glow == 0 {
			glow = 1
		}
	}
	if p.Glow != nil {
		glow = *p.Glow
	}
	if glow > 0 {
		m.Emissive, before.Emissive, m.Glow, m.Strength, m.Color = m.Albedo, m.Albedo, world.White, glow, world.Color{}
	} else if m.Color == (world.Color{}) {
		m.Emissive, m.Glow, m.Color = "", world.Color{}, world.White
	}
	m.Name, m.Source = "", jsonc.Source{}
	m.Name = fmt.Sprintf("%s%s %s %g %s %s %g %s %s", world.TextureMark, m.Albedo, m.Blend, glow, m.Color, m.Normal, m.Cutoff, filterName(&m), m.Next)
	return c.useMaterial(m, before)
}
