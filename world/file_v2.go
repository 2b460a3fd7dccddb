package world

// This file is the layout of version 2 of a .re2dworld file's body. Users have such files, so the
// layout may not change. The records hold no type of the runtime; file_records.go converts them.
//
// A reference is an index in the list of that name, or -1 for none.

func readV2(c *codec) *World {
	return readBody(c, (*materialV2).load, (*lightV2).load, (*spriteV2).load)
}

// readBody reads the lists, whose order all versions share, given the records that differ between them.
func readBody[M, L, S any, PM record[M], PL record[L], PS record[S]](
	c *codec, material func(*M) Material, light func(*L) StaticLight, sprite func(*S) Sprite,
) *World {
	var start cameraV2
	start.code(c)
	w := &World{Start: start.load()}
	w.Materials = readList[M, Material, PM](c, material)
	w.Parts = readList(c, (*partV2).load)
	w.Rooms = readList(c, (*roomV2).load)
	w.Zones = readList(c, (*zoneV2).load)
	w.Movers = readList(c, (*moverV2).load)
	w.Lights = readList[L, StaticLight, PL](c, light)
	w.Sprites = readList[S, Sprite, PS](c, sprite)
	var root childV2
	root.code(c)
	w.Root = root.load()
	w.Nodes = readList(c, (*nodeV2).load)
	w.Vertices = readList(c, (*vec2V2).load)
	w.Edges = readList(c, (*edgeV2).load)
	w.Cells = readList(c, (*cellV2).load)
	w.Planes = readList(c, (*planeV2).load)
	w.Spans = readList(c, (*spanV2).load)
	w.Portals = readList(c, (*portalV2).load)
	w.Openings = readList(c, (*openingV2).load)
	w.Surfaces = readList(c, (*surfaceV2).load)
	return w
}

// A blend, a wave or a kind of surface is stored as its index here.
var (
	blendsV2 = []Blend{Opaque, Masked, Translucent, Additive}
	wavesV2  = []Wave{Noise, Stutter, Blink, Pulse}
	kindsV2  = []SurfaceKind{Floor, Ceiling, wallV2: Wall, Water, paneV2: Pane}
)

// The kinds of surface that stand upright.
const (
	wallV2 = 2
	paneV2 = 4
)

type cameraV2 struct{ x, y, h, yaw, pitch, fov float64 }

func (r *cameraV2) code(c *codec) { c.float(&r.x, &r.y, &r.h, &r.yaw, &r.pitch, &r.fov) }

type materialV2 struct {
	name, next                         string
	source                             sourceV2
	albedo, normal, emissive           string
	color, glow                        colorV2
	size                               vec2V2
	strength, opacity, cutoff, seconds float64
	blend                              uint8
	nearest                            bool
}

func (r *materialV2) code(c *codec) {
	c.text(&r.name, &r.next)
	r.source.code(c)
	c.path(&r.albedo, &r.normal, &r.emissive)
	r.color.code(c)
	r.glow.code(c)
	r.size.code(c)
	c.float(&r.strength, &r.opacity, &r.cutoff, &r.seconds)
	number(c, &r.blend)
	c.flag(&r.nearest)
}

type partV2 struct {
	kind, id string
	source   sourceV2
}

func (r *partV2) code(c *codec) {
	c.text(&r.kind, &r.id)
	r.source.code(c)
}

// In a room, nil is what the map leaves out.
type roomV2 struct {
	id                   string
	level                *float64
	color                *colorV2
	flicker              *roomFlickerV2
	fogColor             *colorV2
	fogDensity, fogStart *float64
}

func (r *roomV2) code(c *codec) {
	c.text(&r.id)
	optional(c, &r.level, codeFloat)
	optional(c, &r.color, (*colorV2).code)
	optional(c, &r.flicker, (*roomFlickerV2).code)
	optional(c, &r.fogColor, (*colorV2).code)
	optional(c, &r.fogDensity, codeFloat)
	optional(c, &r.fogStart, codeFloat)
}

type roomFlickerV2 struct {
	min, max, rate *float64
	duty           float64
	wave           uint8
	seed           int
}

func (r *roomFlickerV2) code(c *codec) {
	optional(c, &r.min, codeFloat)
	optional(c, &r.max, codeFloat)
	optional(c, &r.rate, codeFloat)
	c.float(&r.duty)
	number(c, &r.wave)
	number(c, &r.seed)
}

type zoneV2 struct{ room, outer int32 }

func (r *zoneV2) code(c *codec) { number(c, &r.room, &r.outer) }

type moverV2 struct {
	id, kind       string
	offsets        [2]float64
	seconds, start float64
}

func (r *moverV2) code(c *codec) {
	c.text(&r.id, &r.kind)
	c.float(&r.offsets[0], &r.offsets[1], &r.seconds, &r.start)
}

type lightV2 struct {
	id                string
	at                vec3V2
	radius, intensity float64
	flicker           flickerV2
	color             colorV2
	shadow            bool
	spans             []int32
}

func (r *lightV2) code(c *codec) {
	c.text(&r.id)
	r.at.code(c)
	c.float(&r.radius, &r.intensity)
	r.flicker.code(c)
	r.color.code(c)
	c.flag(&r.shadow)
	c.ids(&r.spans)
}

type flickerV2 struct {
	min, max, rate, duty float64
	wave                 uint8
	seed                 int
}

func (r *flickerV2) code(c *codec) {
	c.float(&r.min, &r.max, &r.rate, &r.duty)
	number(c, &r.wave)
	number(c, &r.seed)
}

type spriteV2 struct {
	id, motion            string
	source                sourceV2
	character             string
	material              int32
	at                    vec3V2
	size, pivot           vec2V2
	yaw, scale, opacity   float64
	tint                  colorV2
	raised, screen, flipX bool
}

func (r *spriteV2) code(c *codec) {
	c.text(&r.id, &r.motion)
	r.source.code(c)
	c.path(&r.character)
	number(c, &r.material)
	r.at.code(c)
	r.size.code(c)
	r.pivot.code(c)
	c.float(&r.yaw, &r.scale, &r.opacity)
	r.tint.code(c)
	c.flag(&r.raised, &r.screen, &r.flipX)
}

// A childV2 is a node from 0 up, no air at -1, and cell n at -2-n.
type childV2 struct{ index int32 }

func (r *childV2) code(c *codec) { number(c, &r.index) }

type nodeV2 struct {
	line        lineV2
	front, back childV2
}

func (r *nodeV2) code(c *codec) {
	r.line.code(c)
	r.front.code(c)
	r.back.code(c)
}

type edgeV2 struct {
	from, to int32 // vertices
	line     lineV2
}

func (r *edgeV2) code(c *codec) {
	number(c, &r.from, &r.to)
	r.line.code(c)
}

type cellV2 struct{ edges, spans rangeV2 }

func (r *cellV2) code(c *codec) {
	r.edges.code(c)
	r.spans.code(c)
}

type planeV2 struct {
	a, b, c float64
	mover   int32
}

func (r *planeV2) code(c *codec) {
	c.float(&r.a, &r.b, &r.c)
	number(c, &r.mover)
}

type spanV2 struct {
	band            bandV2
	lid, cell, zone int32
	surfaces        rangeV2
}

func (r *spanV2) code(c *codec) {
	r.band.code(c)
	number(c, &r.lid, &r.cell, &r.zone)
	r.surfaces.code(c)
}

type portalV2 struct {
	edges    [2]int32
	openings rangeV2
}

func (r *portalV2) code(c *codec) {
	number(c, &r.edges[0], &r.edges[1])
	r.openings.code(c)
}

type openingV2 struct {
	band   bandV2
	portal int32
	spans  [2]int32
}

func (r *openingV2) code(c *codec) {
	r.band.code(c)
	number(c, &r.portal, &r.spans[0], &r.spans[1])
}

type surfaceV2 struct {
	kind                                     uint8
	span, edge, plane, material, part, rides int32
	normal                                   vec3V2
	along, offset                            vec2V2

	// Only walls and panes have these.
	band            bandV2
	from, to, slope vec2V2
	flush, passable bool
}

func (r *surfaceV2) code(c *codec) {
	number(c, &r.kind)
	number(c, &r.span, &r.edge, &r.plane, &r.material, &r.part, &r.rides)
	r.normal.code(c)
	r.along.code(c)
	r.offset.code(c)
	if r.kind != wallV2 && r.kind != paneV2 {
		return
	}
	r.band.code(c)
	r.from.code(c)
	r.to.code(c)
	r.slope.code(c)
	c.flag(&r.flush, &r.passable)
}

type bandV2 struct{ floors, ceilings []int32 }

func (r *bandV2) code(c *codec) {
	c.ids(&r.floors)
	c.ids(&r.ceilings)
}

type sourceV2 struct {
	line, column int
	file         string
}

func (r *sourceV2) code(c *codec) {
	number(c, &r.line, &r.column)
	if r.line == 0 {
		c.text(&r.file) // a place in an imported map's original, and no path
	} else {
		c.path(&r.file)
	}
}

type rangeV2 struct{ first, end int32 }

func (r *rangeV2) code(c *codec) { number(c, &r.first, &r.end) }

type colorV2 struct{ red, green, blue uint8 }

func (r *colorV2) code(c *codec) { number(c, &r.red, &r.green, &r.blue) }

type vec2V2 struct{ x, y float64 }

func (r *vec2V2) code(c *codec) { c.float(&r.x, &r.y) }

type vec3V2 struct{ x, y, h float64 }

func (r *vec3V2) code(c *codec) { c.float(&r.x, &r.y, &r.h) }

type lineV2 struct{ normalX, normalY, offset float64 }

func (r *lineV2) code(c *codec) { c.float(&r.normalX, &r.normalY, &r.offset) }
