package inputs

import (
	"cmp"
	"path"
	"strings"

	"re2dlab/lab/golden/internal/plate"
	"re2dlab/renderer"
	"re2dlab/world"
)

// see marks an input as one that can have had a part in the picture. An unknown name is ignored.
func (r *recorder) see(name string) {
	if in, ok := r.inputs[name]; ok {
		in.Seen = true
		r.inputs[name] = in
	}
}

// markSeen marks what owns a pixel, what is blended over one, and what lights or shades one.
func (r *recorder) markSeen() {
	for _, name := range []string{kindCamera, kindShot, kindLighting, kindPost} {
		r.see(name)
	}
	for _, owner := range r.Shown {
		switch {
		case owner.Surface != world.None:
			r.seeSurface(owner.Surface)
		case owner.Sprite != world.None:
			r.seeSprite(owner.Sprite)
		case r.state.World.HasSky():
			r.seeMaterial(world.Sky)
		}
	}
	switch r.Frame.View.Channel {
	case renderer.Final:
		r.seeUnowned(false)
		r.seeLights()
	case renderer.LightCount, renderer.Shadow, renderer.Own:
		r.seeLights()
	case renderer.Overdraw:
		r.seeUnowned(true)
	}
}

// seeUnowned marks what is drawn and need own no pixel: all that is blended or, with hidden, all.
func (r *recorder) seeUnowned(hidden bool) {
	s := r.state
	for _, id := range r.Sight.Surfaces {
		f := &s.World.Surfaces[id]
		if hidden || !f.Kind.Opaque() && r.blends(f.Material) {
			r.seeSurface(id)
		}
	}
	for i := range s.Sprites {
		p := &s.Sprites[i]
		blended := p.Opacity < 1 || p.NoDepth || r.blends(p.Material)
		if (hidden || blended) && !p.Hidden && r.mayShow(p.At, r.reachOf(p)) {
			r.seeSprite(i)
		}
	}
	for i, d := range s.Decals {
		if d.Surface != world.None && r.mayShow(s.PointAt(d.Surface, d.U, d.V), d.Size.Len()/2) {
			r.see(r.decals[i])
			r.seeMaterial(d.Material)
		}
	}
}

func (r *recorder) blends(id world.MaterialID) bool {
	return id != world.None && r.state.Materials[id].Blend >= world.Translucent
}

// reachOf bounds how far a sprite's picture lies from its pivot.
func (r *recorder) reachOf(p *world.Sprite) float64 {
	if c := r.Frame.Assets.Character(p.Character); c != nil {
		return p.Scale * (max(c.Center, -c.Center) + max(c.Size[0], c.Size[1]))
	}
	across, down := max(p.Pivot.X, 1-p.Pivot.X), max(p.Pivot.Y, 1-p.Pivot.Y)
	return p.Scale * world.Vec2{X: across * p.Size.X, Y: down * p.Size.Y}.Len()
}

func (r *recorder) mayShow(centre world.Vec3, radius float64) bool {
	lens := r.Frame.Camera.Lens(r.Frame.Width, r.Frame.Height)
	frustum := lens.Frustum()
	return frustum.MeetsSphere(centre, radius) && (r.Sight.Outside || r.Sight.Touches(centre, radius))
}

// seeLights marks the lights in use, the cut-outs in their way, and whatever bounds the air that they
// reach: that may cast a shadow or shut them out, wherever the camera looks.
func (r *recorder) seeLights() {
	w := r.state.World
	for _, owner := range r.Cutouts {
		if owner.Surface != world.None {
			r.seeSurface(owner.Surface)
		} else {
			r.seeSprite(owner.Sprite)
		}
	}
	for _, used := range r.Lights {
		r.see(r.lights[used.Index])
		light := &r.state.Lights[used.Index]
		for _, span := range used.Spans {
			for id := w.Spans[span].Surfaces.First; id < w.Spans[span].Surfaces.End; id++ {
				if w.Surfaces[id].Kind.Opaque() && (light.Sun || w.SurfaceBounds(id).Within(used.From, light.Radius)) {
					r.seeShape(id)
				}
			}
		}
	}
}

func (r *recorder) seeShape(id world.SurfaceID) {
	w := r.state.World
	r.see(r.parts[w.Surfaces[id].Part])
	if mover := w.MoverOf(id); mover != world.None {
		r.see(r.movers[mover])
	}
}

func (r *recorder) seeSurface(id world.SurfaceID) {
	f := &r.state.World.Surfaces[id]
	r.seeShape(id)
	r.seeMaterial(f.Material)
	r.seeRooms(f.Span)
}

func (r *recorder) seeSprite(index int) {
	s := &r.state.Sprites[index]
	r.see(r.sprites[index])
	r.see(kindCharacter + " " + s.Character)
	r.see(kindSheet + " " + s.Flipbook.Sheet)
	r.seeMaterial(s.Material)
	r.seeRooms(r.state.SpanOfSprite(s))
}

// seeMaterial marks a material, and those that its animation goes through.
func (r *recorder) seeMaterial(id world.MaterialID) {
	for id != world.None {
		m := &r.state.Materials[id]
		if r.inputs[materialInput(m)].Seen {
			return
		}
		r.see(materialInput(m))
		if m.Next == "" {
			return
		}
		id = r.state.Material(m.Next)
	}
}

// seeRooms marks the light and fog of a span's room, and of those that it takes them from.
func (r *recorder) seeRooms(span world.SpanID) {
	if span == world.None {
		return
	}
	w := r.state.World
	for zone := w.Spans[span].Zone; zone != world.None; zone = w.Zones[zone].Outer {
		r.see(kindRoomLight + " " + w.Rooms[w.Zones[zone].Room].ID)
	}
}

// describe names an owner by the author's ids.
func (r *recorder) describe(owner renderer.Owner) plate.Owner {
	w := r.state.World
	var o plate.Owner
	var span world.SpanID
	switch {
	case owner.Surface != world.None:
		f := &w.Surfaces[owner.Surface]
		span = f.Span
		o = plate.Owner{Thing: r.parts[f.Part], Material: r.state.Materials[f.Material].Name, Holes: !f.Kind.Opaque()}
		if part := w.Parts[f.Part]; part.Kind == "room" {
			o.Room = part.ID
		}
		if mover := w.MoverOf(owner.Surface); mover != world.None {
			o.Part = o.Thing
			o.Thing = r.movers[mover]
		}
	case owner.Sprite != world.None:
		s := &r.state.Sprites[owner.Sprite]
		span = r.state.SpanOfSprite(s)
		o = plate.Owner{Thing: r.sprites[owner.Sprite], Holes: true}
		if s.Character != "" {
			o.Material = strings.TrimSuffix(path.Base(s.Character), ".json")
		} else {
			o.Material = materialName(&r.state.Materials[s.Material])
		}
	default:
		return o
	}
	if span != world.None {
		o.Room = cmp.Or(o.Room, w.RoomOf(span).ID)
	}
	return o
}
