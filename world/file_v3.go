package world

// Version 3 of a .re2dworld file's body is version 2 with suns, spots, things that cast no shadow, and scrolling.

func readV3(c *codec) *World {
	return readBody(c, (*materialV3).load, (*lightV3).load, (*spriteV3).load)
}

func writeV3(c *codec, w *World) {
	start := storeCamera(&w.Start)
	start.code(c)
	writeList(c, w.Materials, storeMaterial)
	writeList(c, w.Parts, storePart)
	writeList(c, w.Rooms, storeRoom)
	writeList(c, w.Zones, storeZone)
	writeList(c, w.Movers, storeMover)
	writeList(c, w.Lights, storeLight)
	writeList(c, w.Sprites, storeSprite)
	root := storeChild(w.Root)
	root.code(c)
	writeList(c, w.Nodes, storeNode)
	writeList(c, w.Vertices, storeVec2)
	writeList(c, w.Edges, storeEdge)
	writeList(c, w.Cells, storeCell)
	writeList(c, w.Planes, storePlane)
	writeList(c, w.Spans, storeSpan)
	writeList(c, w.Portals, storePortal)
	writeList(c, w.Openings, storeOpening)
	writeList(c, w.Surfaces, storeSurface)
}

type materialV3 struct {
	materialV2
	noShadow         bool
	scrollX, scrollY float64
}

func (r *materialV3) code(c *codec) {
	r.materialV2.code(c)
	c.flag(&r.noShadow)
	c.float(&r.scrollX, &r.scrollY)
}

type lightV3 struct {
	lightV2
	cone, yaw, pitch float64
	sun              bool
}

func (r *lightV3) code(c *codec) {
	r.lightV2.code(c)
	c.float(&r.cone, &r.yaw, &r.pitch)
	c.flag(&r.sun)
}

type spriteV3 struct {
	spriteV2
	noShadow bool
}

func (r *spriteV3) code(c *codec) {
	r.spriteV2.code(c)
	c.flag(&r.noShadow)
}
