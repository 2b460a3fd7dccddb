package renderer

import (
	"cmp"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// LoadSheet reads a sheet's JSON, unless it has been read. It returns nil if a problem is an error.
func (a *Assets) LoadSheet(name string) (*world.Sheet, jsonc.Problems) {
	if s := a.sheets[name]; s != nil {
		return s, nil
	}
	data, err := a.read(name)
	if err != nil {
		return nil, jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
	}
	s, problems := world.DecodeSheet(name, data)
	if s != nil {
		a.sheets[name] = s
	}
	return s, problems
}

// Sheet returns a loaded sheet, or nil.
func (a *Assets) Sheet(name string) *world.Sheet { return a.sheets[name] }

func (r *Renderer) cutoutOf(p *world.Sprite) world.Cutout {
	return p.Cutout(r.assets.sheets[p.Flipbook.Sheet], r.frame.State.Time)
}

func share(x, y, width, height int) world.Vec2 {
	return world.Vec2{X: float64(x) / float64(max(width, 1)), Y: float64(y) / float64(max(height, 1))}
}

func (r *Renderer) billboardFace(c *world.Cutout, p *world.Sprite, nearest bool) cardFace {
	up := world.Vec3{H: 1}
	if p.Screen {
		up = r.lens.Up
	}
	face := cardFace{
		origin: p.At.Add(r.lens.Right.Scale(c.Min.X)).Sub(up.Scale(c.Min.Y)), normal: r.lens.Right.Cross(up),
		right: r.lens.Right.Scale(c.Max.X - c.Min.X), down: up.Scale(c.Min.Y - c.Max.Y), turned: c.Turned,
	}
	// Inside the picture, an edge keeps the filter off the next frame.
	inset, texels := 0.5, r.materials.table[p.Material].albedoRect
	if nearest {
		inset = 1.0 / 64
	}
	edge := func(at, other float64, texels float32) float64 {
		if at == 0 || at == 1 {
			return at
		}
		return at + float64(cmp.Compare(other, at))*inset/float64(texels)
	}
	size := r.frame.State.Materials[p.Material].Size
	face.uv0 = world.Vec2{X: edge(c.UV0.X, c.UV1.X, texels[2]) * size.X, Y: edge(c.UV0.Y, c.UV1.Y, texels[3]) * size.Y}
	face.uv1 = world.Vec2{X: edge(c.UV1.X, c.UV0.X, texels[2]) * size.X, Y: edge(c.UV1.Y, c.UV0.Y, texels[3]) * size.Y}
	return face
}
