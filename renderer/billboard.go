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

// A cutout is the part of its picture that a billboard shows now.
type cutout struct {
	lo, hi   world.Vec2 // its top left and bottom right from the pivot, in metres to the right and down
	uv0, uv1 world.Vec2 // at those corners, from 0 to 1
	turned   bool       // u runs down and v across
}

func (r *Renderer) cutoutOf(p *world.Sprite) cutout {
	b, sheet := &p.Flipbook, r.assets.sheets[p.Flipbook.Sheet]
	frame, _ := b.At(sheet, r.frame.State.Time-p.Since)
	// Where it is within its frame, and the size of that in units of the sprite's size.
	lo, hi, size := world.Vec2{}, world.Vec2{X: 1, Y: 1}, world.Vec2{X: 1, Y: 1}
	var c cutout
	switch columns, rows := max(b.Columns, 1), max(b.Rows, 1); {
	case b.Part != [4]float64{}:
		c.uv0, c.uv1 = world.Vec2{X: b.Part[0], Y: b.Part[1]}, world.Vec2{X: b.Part[2], Y: b.Part[3]}
	case sheet != nil:
		f := &sheet.Frames[frame]
		w, h := f.Filled.Dx(), f.Filled.Dy()
		lo, hi = share(f.Filled.Min.X, f.Filled.Min.Y, f.Size.X, f.Size.Y), share(f.Filled.Max.X, f.Filled.Max.Y, f.Size.X, f.Size.Y)
		size = share(f.Size.X, f.Size.Y, sheet.Frames[0].Size.X, sheet.Frames[0].Size.Y)
		c.uv0, c.uv1 = share(f.At.X, f.At.Y, sheet.Size.X, sheet.Size.Y), share(f.At.X+w, f.At.Y+h, sheet.Size.X, sheet.Size.Y)
		if c.turned = f.Rotated; c.turned {
			c.uv0, c.uv1 = share(f.At.X+h, f.At.Y, sheet.Size.X, sheet.Size.Y), share(f.At.X, f.At.Y+w, sheet.Size.X, sheet.Size.Y)
		}
	default:
		c.uv0, c.uv1 = share(frame%columns, frame/columns, columns, rows), share(frame%columns+1, frame/columns+1, columns, rows)
	}
	place := func(at world.Vec2) world.Vec2 {
		if p.FlipX {
			at.X = 1 - at.X
		}
		if p.FlipY {
			at.Y = 1 - at.Y
		}
		return world.Vec2{X: (at.X - p.Pivot.X) * size.X * p.Size.X * p.Scale, Y: (at.Y - p.Pivot.Y) * size.Y * p.Size.Y * p.Scale}
	}
	c.lo, c.hi = place(lo), place(hi)
	return c
}

func share(x, y, width, height int) world.Vec2 {
	return world.Vec2{X: float64(x) / float64(max(width, 1)), Y: float64(y) / float64(max(height, 1))}
}

// bounds returns a sphere that holds the cutout from any side: its height above the pivot, and its radius.
func (c *cutout) bounds(screen bool) (above, radius float64) {
	reach := world.Vec2{X: max(c.lo.X, -c.lo.X, c.hi.X, -c.hi.X), Y: max(c.lo.Y, -c.lo.Y, c.hi.Y, -c.hi.Y)}
	if !screen {
		above, reach.Y = -(c.lo.Y+c.hi.Y)/2, (c.hi.Y-c.lo.Y)/2
	}
	return above, reach.Len()
}

func (r *Renderer) billboardFace(c *cutout, p *world.Sprite, nearest bool) cardFace {
	up := world.Vec3{H: 1}
	if p.Screen {
		up = r.lens.Up
	}
	face := cardFace{
		origin: p.At.Add(r.lens.Right.Scale(c.lo.X)).Sub(up.Scale(c.lo.Y)), normal: r.lens.Right.Cross(up),
		right: r.lens.Right.Scale(c.hi.X - c.lo.X), down: up.Scale(c.lo.Y - c.hi.Y), turned: c.turned,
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
	face.uv0 = world.Vec2{X: edge(c.uv0.X, c.uv1.X, texels[2]) * size.X, Y: edge(c.uv0.Y, c.uv1.Y, texels[3]) * size.Y}
	face.uv1 = world.Vec2{X: edge(c.uv1.X, c.uv0.X, texels[2]) * size.X, Y: edge(c.uv1.Y, c.uv0.Y, texels[3]) * size.Y}
	return face
}
