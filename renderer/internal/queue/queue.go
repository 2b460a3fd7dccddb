// Package queue turns what is visible into what the GPU draws: a slot for each thing, and indices in a
// few batches. It needs no GPU.
package queue

import (
	"re2dlab/renderer/art"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/vec"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// Options are the settings that bear on the queue.
type Options struct {
	Unlit, DistanceFade, Fog, PixelSampling bool
	// NormalMaps says that they count on what no light reaches too.
	NormalMaps bool
	// Tinter, unless it is nil, gives each owner a colour in place of its own tint.
	Tinter Tinter
}

// A Tinter colours a surface or a sprite; the other is None.
type Tinter interface {
	TintOf(surface world.SurfaceID, sprite int) world.Color
}

// A Queue is all that one frame sends to the GPU. The zero value is ready, and each Fill reuses its memory.
type Queue struct {
	Geometry Geometry // which stays on the GPU between frames
	Stream   Polygons // the geometry of sprites, decals and translucent pieces
	Slots    []Slot
	Indices  [Batches][]uint32
	Runs     [Batches][]Run
	Needs    [Batches]lightlist.Need // the most that anything in each batch needs
	// BlendsCards says that a sprite is among what is blended.
	BlendsCards bool
	// The numbers of surfaces and of characters that are drawn.
	Surfaces, Figures int

	view      *visible.Set
	lists     *lightlist.Lists
	looks     []art.Look
	options   Options
	ambiences ambiences
	cardOrder []rankedCard
	sorter    sorter
	decals    decalCutter
	outliner  world.Outliner

	spareRuns    []Run
	spareIndices []uint32
}

// Fill replaces the queue's contents. looks has one entry for each material, and then one for each figure.
func (q *Queue) Fill(view *visible.Set, lists *lightlist.Lists, looks []art.Look, o Options) {
	q.view = view
	q.lists = lists
	q.looks = looks
	q.options = o
	q.reset()
	q.addSurfaces()
	q.addCards()
	q.addDecals()
	q.addBlended()
	q.gatherRuns()
}

func (q *Queue) reset() {
	w := q.view.State.World
	q.Geometry.update(q.view.State)
	q.Stream.Data = q.Stream.Data[:0]
	q.Slots = q.Slots[:0]
	for i := range q.Indices {
		q.Indices[i] = q.Indices[i][:0]
		q.Runs[i] = q.Runs[i][:0]
	}
	clear(q.Needs[:])
	q.BlendsCards = false
	q.Surfaces, q.Figures = 0, 0
	q.ambiences.reset(w)
	q.sorter.reset(w, &q.view.Lens)
}

// Ambiences returns the light and fog that the slots refer to.
func (q *Queue) Ambiences() []Ambience { return q.ambiences.list }

// OffsetAmbiences adds to every slot's reference the place at which the ambiences start on the GPU.
func (q *Queue) OffsetAmbiences(first int) {
	for i := range q.Slots {
		q.Slots[i].ambience += uint32(first)
	}
}

func (q *Queue) lookOf(id world.MaterialID) art.Look {
	look := q.looks[id]
	look.Nearest = look.Nearest || q.options.PixelSampling
	return look
}

func (q *Queue) tintOf(surface world.SurfaceID, sprite int, own world.Color, opacity float64) uint32 {
	if q.options.Tinter != nil {
		own = q.options.Tinter.TintOf(surface, sprite)
	}
	return vec.Pack(own, opacity)
}

// claim adds the slots of a shape, and returns the index of its first corner.
func (q *Queue) claim(s *Slot, corners uint32) uint32 {
	first := uint32(len(q.Slots)) << CornerBits
	for end := s.corners + corners; s.corners < end; s.corners += 1 << CornerBits {
		q.Slots = append(q.Slots, *s)
	}
	return first
}

// addTriangles adds indices that are counted from a first corner.
func (q *Queue) addTriangles(b Batch, first uint32, indices []uint32) {
	start := len(q.Indices[b])
	q.Indices[b] = append(q.Indices[b], indices...)
	added := q.Indices[b][start:]
	for i := range added {
		added[i] += first
	}
	q.extendRuns(b, q.looks[q.Slots[first>>CornerBits].material].Binding, len(indices))
}

// addRing queues one streamed ring, whose header is in the stream already.
func (q *Queue) addRing(b Batch, s Slot, ring []world.Vec3) {
	base := len(q.Stream.Data)
	q.Stream.indices = q.Stream.indices[:0]
	q.Stream.add(ring, base)
	s.corners = uint32(base)
	q.Needs[b] = max(q.Needs[b], s.need())
	first := q.claim(&s, uint32(len(q.Stream.Data)-base))
	q.addTriangles(b, first, q.Stream.indices)
}

// streamHeader adds a header for the streamed pieces of a surface, and returns its address.
func (q *Queue) streamHeader(u, v world.Axis, id world.SurfaceID) uint32 {
	address := uint32(len(q.Stream.Data))
	q.Stream.Data = appendHeader(q.Stream.Data, u, v, &q.view.State.World.Surfaces[id])
	return address
}
