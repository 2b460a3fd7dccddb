package renderer

// A batch is what one draw call draws. Those before batchSky are opaque surfaces, by their features.
type batch uint8

const (
	batchNearest batch = 1 << iota
	batchEmissive
	batchBumpy
	batchLit // times a lighting
)

// The rest follow in the order of drawing. From batchFigures on they use the streamed geometry.
const (
	batchSky batch = batchLit*batch(shaded+1) + iota
	batchMasked
	batchGeneral // masked, with a normal map or emissive
	batchFigures
	batchBillboards
	batchDecals
	batchBlended
	batchShadows
	batchCount
)

// A lighting is how much of the dynamic light's code something needs.
type lighting uint8

const (
	unlit lighting = iota
	lit
	shaded // it reads shadow maps
)

// scenePrograms holds the program of each batch of the picture, by its lighting and by whether shadows are soft.
// In the place of batchShadows is the one for what is blended when a sprite is among it: writing
// depth forgoes the early test, so other frames do without.
var scenePrograms = func() (all [batchCount][shaded + 1][2]program) {
	for b := range batchCount {
		for l := range shaded + 1 {
			all[b][l] = [2]program{sceneProgram(b, l, "-hard"), sceneProgram(b, l, "-soft")}
		}
	}
	return all
}()

func sceneProgram(b batch, l lighting, shadows string) program {
	p, kind, filter := program{depth: depthWrite, cull: true}, "solid", ""
	switch b {
	case batchSky:
		p.vertex, p.fragment = "sky.vert", "sky.frag"
		return p
	case batchMasked:
		kind = "masked"
	case batchGeneral:
		kind, l = "general", max(l, lit)
	case batchFigures:
		kind, p.cull = "figure", false
	case batchBillboards:
		kind, p.cull = "billboard", false
	case batchDecals, batchBlended:
		kind, l, p.depth, p.blend = "general", max(l, lit), depthTest, blendOver
	case batchShadows:
		kind, l, p.depth, p.blend = "general-card", max(l, lit), depthTest, blendOver
	default:
		if l = lighting(b / batchLit); b&batchBumpy != 0 && l != unlit {
			kind += "-bumpy"
		}
		if b&batchEmissive != 0 {
			kind += "-emissive"
		}
		if b&batchNearest != 0 {
			filter = "-nearest"
		}
	}
	p.vertex = "world." + kind + [...]string{"", "-lit", "-shaded"}[l] + ".vert"
	p.fragment = "world." + kind + [...]string{"", "-lit", shadows}[l] + filter + ".frag"
	return p
}

func (r *Renderer) programOf(b batch, l lighting) program {
	return scenePrograms[b][l][flag(r.settings.Lighting.Shadows == QualityShadows)]
}
