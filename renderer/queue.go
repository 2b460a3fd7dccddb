package renderer

import (
	"math"
	"unsafe"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// A slot is one thing to draw: Slot in slots.glsl.
type slot struct {
	corners, header, material, ambience uint32
	owner                               float32
	tint, flags                         uint32
	shift                               float32
	pairing
}

// cornerBits is how much of an index numbers a corner. A larger shape takes several slots in a row.
const cornerBits = 6

// faceShift is where an index holds the face of a shadow map.
const faceShift = 28

// These match varyings.glsl.
const (
	flagNearest uint32 = 1 << iota
	flagMasked
	flagBlended
	flagAdditive
	flagClampU
	flagClampV
	flagOnTop
	flagBumpy
	flagBillboard
	flagFigure
	flagSky
	// flagCulled marks what only NoCulling draws. It loses ties in depth, which a hidden wall has
	// along the line where it touches the back of a thin wall or slab.
	flagCulled
)

// A gpuAmbience is Ambience in world.vert.
type gpuAmbience struct{ light, fog, rest vec4 }

// How fast the dimmest span fades with distance; tuned on final_acceptance.
const fadeRate = 0.15

// A queue is all that one frame sends to the GPU.
type queue struct {
	slots     []slot
	ambiences []gpuAmbience
	zones     []uint32 // by zone plus 1: its entry in ambiences plus 1
	zonesUsed []world.ZoneID
	batches   [batchCount][]uint32
	indices   []uint32               // all the batches in a row
	starts    [batchCount + 1]uint32 // of each batch there
	lighting  [batchCount]lighting   // the most that anything in each needs
	stream    polygons
	// blendsCards says that a sprite is among what is blended.
	blendsCards bool

	// Each upload costs a barrier, so the stream, the ambiences and the slots share one, in that order.
	packed              []byte
	firstSlot           int32 // there
	buffer, indexBuffer gpu.Buffer
}

func (q *queue) reset() {
	q.slots, q.ambiences, q.stream.data = q.slots[:0], q.ambiences[:0], q.stream.data[:0]
	q.blendsCards, q.lighting = false, [batchCount]lighting{}
	for _, zone := range q.zonesUsed {
		q.zones[zone+1] = 0
	}
	q.zonesUsed = q.zonesUsed[:0]
	for i := range q.batches {
		q.batches[i] = q.batches[i][:0]
	}
}

// claim adds the slots of a shape, and returns the index of its first corner.
func (q *queue) claim(s *slot, corners uint32) uint32 {
	first := uint32(len(q.slots)) << cornerBits
	for end := s.corners + corners; s.corners < end; s.corners += 1 << cornerBits {
		q.slots = append(q.slots, *s)
	}
	return first
}

func (q *queue) add(b batch, first uint32, indices []uint32) {
	start := len(q.batches[b])
	q.batches[b] = append(q.batches[b], indices...)
	for list := q.batches[b][start:]; len(list) >= 3; list = list[3:] {
		list[0], list[1], list[2] = list[0]+first, list[1]+first, list[2]+first
	}
}

// addRing queues one streamed ring, whose header is in the stream already.
func (q *queue) addRing(b batch, s slot, ring []world.Vec3) {
	base := len(q.stream.data)
	q.stream.indices = q.stream.indices[:0]
	q.stream.add(ring, base)
	s.corners, q.lighting[b] = uint32(base), max(q.lighting[b], s.lighting())
	q.add(b, q.claim(&s, uint32(len(q.stream.data)-base)), q.stream.indices)
}

// ambience returns the entry for a span, or for the outside if that is None.
func (q *queue) ambience(s *world.State, span world.SpanID, l *Lighting) uint32 {
	zone := world.ZoneID(world.None)
	if span != world.None {
		zone = s.World.Spans[span].Zone
	}
	if i := q.zones[zone+1]; i > 0 {
		return i - 1
	}
	a := s.Ambience(zone)
	a.Level = a.LevelAt(s.Time)
	g := gpuAmbience{fog: scaled(a.FogColor, 1, a.FogDensity), rest: vec4{float32(a.FogStart), float32(a.Level)}}
	if l.Mode == "unlit" {
		a.Level, a.Color = 1, world.White
	}
	dim := max(1-a.Level, 0)
	if g.light = scaled(a.Color, a.Level*a.Level, fadeRate*dim*dim); !l.DistanceFade {
		g.light[3] = 0
	}
	if !l.Fog || a.FogDensity == 0 {
		g.fog = vec4{}
	}
	q.ambiences, q.zonesUsed = append(q.ambiences, g), append(q.zonesUsed, zone)
	q.zones[zone+1] = uint32(len(q.ambiences))
	return q.zones[zone+1] - 1
}

func (q *queue) upload(c *gpu.Context) {
	q.packed = append(q.packed[:0], gpu.Bytes(q.stream.data)...)
	var first int32
	q.packed, first = pack(q.packed, q.ambiences)
	for i := range q.slots {
		q.slots[i].ambience += uint32(first)
	}
	q.packed, q.firstSlot = pack(q.packed, q.slots)
	c.Fill(&q.buffer, q.packed)
	for b, indices := range q.batches {
		q.starts[b+1] = q.starts[b] + uint32(len(indices))
	}
	q.indices = q.indices[:0]
	for _, indices := range q.batches {
		q.indices = append(q.indices, indices...)
	}
	c.Fill(&q.indexBuffer, gpu.Bytes(q.indices))
}

// pack appends items where an array of them that starts with data has an entry, and returns its index.
func pack[T any](data []byte, items []T) ([]byte, int32) {
	size := int(unsafe.Sizeof(*new(T)))
	first := (len(data) + size - 1) / size
	return append(append(data, make([]byte, first*size-len(data))...), gpu.Bytes(items)...), int32(first)
}

func packColor(c world.Color, alpha float64) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(alpha*255+0.5)<<24
}

// surfaceSlot returns the slot of the nth drawn surface, without its geometry.
func (r *Renderer) surfaceSlot(n int) slot {
	s, id := r.frame.State, r.drawn.Surfaces[n]
	f := &s.World.Surfaces[id]
	out := slot{
		material: uint32(f.Material), ambience: r.queue.ambience(s, f.Span, &r.settings.Lighting), owner: float32(id + 1),
		tint: r.tint(Owner{id, world.None}, world.White, 1), flags: r.lookOf(f.Material).flags, pairing: r.lights.pairs[n],
	}
	if f.Kind.Opaque() {
		out.flags &^= flagMasked | flagBlended | flagAdditive
	}
	if f.Material == world.Sky {
		out.flags |= flagSky
	}
	if r.settings.NoCulling && r.culled[n] {
		out.flags |= flagCulled
	}
	if f.Flush {
		out.flags |= flagOnTop
	}
	if f.Kind == world.Pane {
		// A picture that covers the pane once must not wrap its bottom row round to the top.
		_, v := s.Axes(id)
		bottom, top := s.Heights(&f.Band, f.From)
		size := s.Materials[f.Material].Size.Y
		v0, v1 := v.At(f.From.At(top))/size, v.At(f.From.At(bottom))/size
		if tile := math.Floor((v0 + v1) / 2); v0 > tile-1e-3 && v1 < tile+1+1e-3 {
			out.flags, out.shift = out.flags|flagClampV, float32(-tile)
		}
	}
	return out
}

// queueSurfaces queues all but the translucent surfaces, nearest first within each batch.
func (r *Renderer) queueSurfaces() {
	s, q := r.frame.State, &r.queue
	for n, id := range r.drawn.Surfaces {
		f, sh := &s.World.Surfaces[id], r.geometry.shape(s, id)
		if sh.indices == 0 {
			continue
		}
		r.counters.SurfacesVisible++
		out := r.surfaceSlot(n)
		b, lighting := r.lookOf(f.Material).features, out.lighting()
		switch {
		case out.flags&flagBlended != 0:
			r.blender.note(s.World.Spans[f.Span].Cell)
			continue
		case !f.Kind.Opaque() && b&^batchNearest == 0:
			b = batchMasked
		case !f.Kind.Opaque():
			b = batchGeneral
		case f.Material == world.Sky:
			b = batchSky
		case lighting == unlit:
			b &^= batchBumpy
		default:
			b += batchLit * batch(lighting)
		}
		q.lighting[b] = max(q.lighting[b], lighting)
		out.header, out.corners = sh.header, sh.header+headerSize
		q.add(b, q.claim(&out, sh.corners), r.geometry.indices[sh.first:][:sh.indices])
	}
}
