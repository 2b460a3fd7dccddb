package world

import (
	"math"
	"slices"

	"re2dlab/world/jsonc"
)

// This file converts between the runtime's types and the records of a .re2dworld file. Every record
// has a load method. Only those of the newest version have a store function.

func (r *cameraV2) load() Camera {
	return Camera{X: r.x, Y: r.y, H: r.h, Yaw: r.yaw, Pitch: r.pitch, FOV: r.fov}
}

func storeCamera(c *Camera) cameraV2 {
	return cameraV2{x: c.X, y: c.Y, h: c.H, yaw: c.Yaw, pitch: c.Pitch, fov: c.FOV}
}

// Materials, lights and sprites start from their defaults, which a field that is not stored keeps.

func (r *materialV2) load() Material {
	m := NewMaterial(r.name)
	m.Source = r.source.load()
	m.Albedo = r.albedo
	m.Normal = r.normal
	m.Emissive = r.emissive
	m.Color = r.color.load()
	m.Glow = r.glow.load()
	m.Strength = r.strength
	m.Size = r.size.load()
	m.Blend = loadEnum(blendsV2, r.blend)
	m.Opacity = r.opacity
	m.Cutoff = r.cutoff
	m.Nearest = r.nearest
	m.Next = r.next
	m.Seconds = r.seconds
	return m
}

func (r *materialV3) load() Material {
	m := r.materialV2.load()
	m.NoShadow = r.noShadow
	m.Scroll = Vec2{r.scrollX, r.scrollY}
	return m
}

func storeMaterial(m *Material) materialV3 {
	base := materialV2{
		name:     m.Name,
		source:   storeSource(&m.Source),
		albedo:   m.Albedo,
		normal:   m.Normal,
		emissive: m.Emissive,
		color:    storeColor(&m.Color),
		glow:     storeColor(&m.Glow),
		strength: m.Strength,
		size:     storeVec2(&m.Size),
		blend:    storeEnum(blendsV2, m.Blend),
		opacity:  m.Opacity,
		cutoff:   m.Cutoff,
		nearest:  m.Nearest,
		next:     m.Next,
		seconds:  m.Seconds,
	}
	return materialV3{materialV2: base, noShadow: m.NoShadow, scrollX: m.Scroll.X, scrollY: m.Scroll.Y}
}

func (r *lightV2) load() StaticLight {
	l := NewLight()
	l.ID = r.id
	l.At = r.at.load()
	l.Radius = r.radius
	l.Intensity = r.intensity
	l.Color = r.color.load()
	l.Shadow = r.shadow
	l.Flicker = r.flicker.load()
	return StaticLight{Light: l, Spans: convertIDs[SpanID](r.spans)}
}

func (r *lightV3) load() StaticLight {
	l := r.lightV2.load()
	l.Sun = r.sun
	l.Cone = r.cone
	l.Yaw, l.Pitch = r.yaw, r.pitch
	return l
}

func storeLight(l *StaticLight) lightV3 {
	base := lightV2{
		id:        l.ID,
		at:        storeVec3(&l.At),
		radius:    l.Radius,
		intensity: l.Intensity,
		color:     storeColor(&l.Color),
		shadow:    l.Shadow,
		flicker:   storeFlicker(&l.Flicker),
		spans:     convertIDs[int32](l.Spans),
	}
	return lightV3{lightV2: base, cone: l.Cone, yaw: l.Yaw, pitch: l.Pitch, sun: l.Sun}
}

func (r *spriteV2) load() Sprite {
	s := NewSprite()
	s.ID = r.id
	s.Source = r.source.load()
	s.At = r.at.load()
	s.Raised = r.raised
	s.Yaw = r.yaw
	s.Tint = r.tint.load()
	s.Character = r.character
	s.Motion = r.motion
	s.Scale = r.scale
	s.Material = MaterialID(r.material)
	s.Size = r.size.load()
	s.Pivot = r.pivot.load()
	s.Screen = r.screen
	s.FlipX = r.flipX
	s.Opacity = r.opacity
	return s
}

func (r *spriteV3) load() Sprite {
	s := r.spriteV2.load()
	s.NoShadow = r.noShadow
	return s
}

func storeSprite(s *Sprite) spriteV3 {
	base := spriteV2{
		id:        s.ID,
		source:    storeSource(&s.Source),
		at:        storeVec3(&s.At),
		raised:    s.Raised,
		yaw:       s.Yaw,
		tint:      storeColor(&s.Tint),
		character: s.Character,
		motion:    s.Motion,
		scale:     s.Scale,
		material:  int32(s.Material),
		size:      storeVec2(&s.Size),
		pivot:     storeVec2(&s.Pivot),
		screen:    s.Screen,
		flipX:     s.FlipX,
		opacity:   s.Opacity,
	}
	return spriteV3{spriteV2: base, noShadow: s.NoShadow}
}

func (r *flickerV2) load() Flicker {
	return Flicker{Min: r.min, Max: r.max, Rate: r.rate, Duty: r.duty, Wave: loadEnum(wavesV2, r.wave), Seed: r.seed}
}

func storeFlicker(f *Flicker) flickerV2 {
	wave := storeEnum(wavesV2, f.Wave)
	return flickerV2{min: f.Min, max: f.Max, rate: f.Rate, duty: f.Duty, wave: wave, seed: f.Seed}
}

func (r *partV2) load() Part { return Part{Kind: r.kind, ID: r.id, Source: r.source.load()} }

func storePart(p *Part) partV2 { return partV2{kind: p.Kind, id: p.ID, source: storeSource(&p.Source)} }

func (r *roomV2) load() Room {
	return Room{
		ID: r.id,
		Light: LightSpec{
			Level:   r.level,
			Color:   convertOptional(r.color, (*colorV2).load),
			Flicker: convertOptional(r.flicker, (*roomFlickerV2).load),
		},
		Fog: FogSpec{Color: convertOptional(r.fogColor, (*colorV2).load), Density: r.fogDensity, Start: r.fogStart},
	}
}

func storeRoom(r *Room) roomV2 {
	return roomV2{
		id:         r.ID,
		level:      r.Light.Level,
		color:      convertOptional(r.Light.Color, storeColor),
		flicker:    convertOptional(r.Light.Flicker, storeRoomFlicker),
		fogColor:   convertOptional(r.Fog.Color, storeColor),
		fogDensity: r.Fog.Density,
		fogStart:   r.Fog.Start,
	}
}

func (r *roomFlickerV2) load() FlickerSpec {
	wave := loadEnum(wavesV2, r.wave)
	return FlickerSpec{Min: r.min, Max: r.max, Rate: r.rate, Duty: r.duty, Wave: wave, Seed: r.seed}
}

func storeRoomFlicker(f *FlickerSpec) roomFlickerV2 {
	wave := storeEnum(wavesV2, f.Wave)
	return roomFlickerV2{min: f.Min, max: f.Max, rate: f.Rate, duty: f.Duty, wave: wave, seed: f.Seed}
}

func (r *zoneV2) load() Zone { return Zone{Room: RoomID(r.room), Outer: ZoneID(r.outer)} }

func storeZone(z *Zone) zoneV2 { return zoneV2{room: int32(z.Room), outer: int32(z.Outer)} }

func (r *moverV2) load() Mover {
	return Mover{ID: r.id, Kind: r.kind, Offsets: r.offsets, Seconds: r.seconds, Start: r.start}
}

func storeMover(m *Mover) moverV2 {
	return moverV2{id: m.ID, kind: m.Kind, offsets: m.Offsets, seconds: m.Seconds, start: m.Start}
}

func (r *childV2) load() Child { return Child(r.index) }

func storeChild(c Child) childV2 { return childV2{index: int32(c)} }

func (r *nodeV2) load() Node {
	return Node{Line: r.line.load(), Children: [2]Child{r.front.load(), r.back.load()}}
}

func storeNode(n *Node) nodeV2 {
	return nodeV2{line: storeLine(&n.Line), front: storeChild(n.Children[0]), back: storeChild(n.Children[1])}
}

func (r *edgeV2) load() Edge {
	return Edge{From: VertexID(r.from), To: VertexID(r.to), Line: r.line.load()}
}

func storeEdge(e *Edge) edgeV2 {
	return edgeV2{from: int32(e.From), to: int32(e.To), line: storeLine(&e.Line)}
}

func (r *cellV2) load() Cell {
	return Cell{Edges: loadRange[EdgeID](r.edges), Spans: loadRange[SpanID](r.spans)}
}

func storeCell(c *Cell) cellV2 { return cellV2{edges: storeRange(c.Edges), spans: storeRange(c.Spans)} }

func (r *planeV2) load() Plane { return Plane{A: r.a, B: r.b, C: r.c, Mover: MoverID(r.mover)} }

func storePlane(p *Plane) planeV2 { return planeV2{a: p.A, b: p.B, c: p.C, mover: int32(p.Mover)} }

func (r *spanV2) load() Span {
	return Span{
		Band:     r.band.load(),
		Lid:      PlaneID(r.lid),
		Cell:     CellID(r.cell),
		Zone:     ZoneID(r.zone),
		Surfaces: loadRange[SurfaceID](r.surfaces),
	}
}

func storeSpan(s *Span) spanV2 {
	return spanV2{
		band:     storeBand(&s.Band),
		lid:      int32(s.Lid),
		cell:     int32(s.Cell),
		zone:     int32(s.Zone),
		surfaces: storeRange(s.Surfaces),
	}
}

func (r *portalV2) load() Portal {
	edges := [2]EdgeID{EdgeID(r.edges[0]), EdgeID(r.edges[1])}
	return Portal{Edges: edges, Openings: loadRange[OpeningID](r.openings)}
}

func storePortal(p *Portal) portalV2 {
	return portalV2{edges: [2]int32{int32(p.Edges[0]), int32(p.Edges[1])}, openings: storeRange(p.Openings)}
}

func (r *openingV2) load() Opening {
	return Opening{Band: r.band.load(), Portal: r.portal, Spans: [2]SpanID{SpanID(r.spans[0]), SpanID(r.spans[1])}}
}

func storeOpening(o *Opening) openingV2 {
	spans := [2]int32{int32(o.Spans[0]), int32(o.Spans[1])}
	return openingV2{band: storeBand(&o.Band), portal: o.Portal, spans: spans}
}

func (r *surfaceV2) load() Surface {
	return Surface{
		Band:     r.band.load(),
		Kind:     loadEnum(kindsV2, r.kind),
		Flush:    r.flush,
		Passable: r.passable,
		Span:     SpanID(r.span),
		Edge:     EdgeID(r.edge),
		Plane:    PlaneID(r.plane),
		From:     r.from.load(),
		To:       r.to.load(),
		Normal:   r.normal.load(),
		Material: MaterialID(r.material),
		Part:     PartID(r.part),
		Mapping: Mapping{
			Along:  r.along.load(),
			Offset: r.offset.load(),
			Slope:  r.slope.load(),
			Rides:  MoverID(r.rides),
		},
	}
}

func storeSurface(f *Surface) surfaceV2 {
	return surfaceV2{
		band:     storeBand(&f.Band),
		kind:     storeEnum(kindsV2, f.Kind),
		flush:    f.Flush,
		passable: f.Passable,
		span:     int32(f.Span),
		edge:     int32(f.Edge),
		plane:    int32(f.Plane),
		from:     storeVec2(&f.From),
		to:       storeVec2(&f.To),
		normal:   storeVec3(&f.Normal),
		material: int32(f.Material),
		part:     int32(f.Part),
		along:    storeVec2(&f.Mapping.Along),
		offset:   storeVec2(&f.Mapping.Offset),
		slope:    storeVec2(&f.Mapping.Slope),
		rides:    int32(f.Mapping.Rides),
	}
}

func (r *bandV2) load() Band {
	return Band{Floors: convertIDs[PlaneID](r.floors), Ceilings: convertIDs[PlaneID](r.ceilings)}
}

func storeBand(b *Band) bandV2 {
	return bandV2{floors: convertIDs[int32](b.Floors), ceilings: convertIDs[int32](b.Ceilings)}
}

func (r *sourceV2) load() jsonc.Source {
	return jsonc.Source{File: r.file, Line: r.line, Column: r.column}
}

func storeSource(s *jsonc.Source) sourceV2 {
	return sourceV2{file: s.File, line: s.Line, column: s.Column}
}

func (r *colorV2) load() Color { return Color{R: r.red, G: r.green, B: r.blue} }

func storeColor(c *Color) colorV2 { return colorV2{red: c.R, green: c.G, blue: c.B} }

func (r *vec2V2) load() Vec2 { return Vec2{X: r.x, Y: r.y} }

func storeVec2(v *Vec2) vec2V2 { return vec2V2{x: v.X, y: v.Y} }

func (r *vec3V2) load() Vec3 { return Vec3{X: r.x, Y: r.y, H: r.h} }

func storeVec3(v *Vec3) vec3V2 { return vec3V2{x: v.X, y: v.Y, h: v.H} }

func (r *lineV2) load() Line { return Line{Normal: Vec2{X: r.normalX, Y: r.normalY}, Offset: r.offset} }

func storeLine(l *Line) lineV2 {
	return lineV2{normalX: l.Normal.X, normalY: l.Normal.Y, offset: l.Offset}
}

func loadRange[ID ~int32](r rangeV2) Range[ID] { return Range[ID]{First: ID(r.first), End: ID(r.end)} }

func storeRange[ID ~int32](r Range[ID]) rangeV2 {
	return rangeV2{first: int32(r.First), end: int32(r.End)}
}

// unknownEnum stands for a value that is not in its table. Link refuses it, and names the item.
const unknownEnum = math.MaxUint8

func loadEnum[T ~uint8](table []T, stored uint8) T {
	if int(stored) >= len(table) {
		return unknownEnum
	}
	return table[stored]
}

func storeEnum[T ~uint8](table []T, value T) uint8 {
	i := slices.Index(table, value)
	if i < 0 {
		return unknownEnum
	}
	return uint8(i)
}

// convertIDs returns nil for an empty list.
func convertIDs[To, From ~int32](ids []From) []To {
	if len(ids) == 0 {
		return nil
	}
	converted := make([]To, len(ids))
	for i, id := range ids {
		converted[i] = To(id)
	}
	return converted
}

func convertOptional[From, To any](v *From, convert func(*From) To) *To {
	if v == nil {
		return nil
	}
	return new(convert(v))
}
