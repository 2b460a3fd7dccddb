package world_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/internal/maptest"
)

var (
	update = flag.Bool("update", false, "rewrite testdata/random_*.re2dmap")
	maps   = flag.Uint64("maps", 18, "how many random maps each property is tried on")
)

// compile builds a map that must have no error.
func compile(t testing.TB, text string) *world.World {
	t.Helper()
	w, problems := compiler.Compile(maptest.Files{"m.re2dmap": text}, "m.re2dmap")
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return w
}

// The renderer's tests draw these files, which hold two maps of each kind of grid.
func TestRandomMapFilesAreCurrent(t *testing.T) {
	for i, seed := range []uint64{3, 1, 2, 6, 4, 5} {
		name := fmt.Sprintf("testdata/random_%d.re2dmap", i+1)
		want := fmt.Appendf(nil, "// Made by `go test ./world -run RandomMapFiles -update` from seed %d.\n%s", seed, maptest.Random(seed, 3+i/3, 3).Text())
		if _, problems := compiler.Compile(maptest.Files{name: string(want)}, name); len(problems) > 0 {
			t.Error(problems)
		}
		if *update {
			if err := os.WriteFile(name, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is not what the generator makes (%v); run with -update", name, err)
		}
	}
}

// A trial is a random map with its movers somewhere, both compiled and read by brute force.
type trial struct {
	*testing.T
	*rand.Rand
	w      *world.World
	s      *world.State
	source *maptest.Reading
	tally  *tally
}

// A tally counts the samples that a test could judge, and those too near a border.
type tally struct{ judged, skipped int }

// judge counts a sample, and returns sure.
func (t *trial) judge(sure bool) bool {
	if sure {
		t.tally.judged++
	} else {
		t.tally.skipped++
	}
	return sure
}

var compiled sync.Map // by seed

// forRandomMaps tries a property on each map: as written, and with the movers at seeded positions.
// It fails if more than the given share of the samples were skipped.
func forRandomMaps(t *testing.T, mostSkipped float64, property func(*trial)) {
	t.Parallel()
	var count tally
	for seed := range *maps {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			m := maptest.Random(seed, 3, 2)
			w, ok := compiled.Load(seed)
			if !ok {
				w, _ = compiled.LoadOrStore(seed, compile(t, string(m.Text())))
			}
			r := &trial{T: t, Rand: rand.New(rand.NewPCG(seed, 1)), w: w.(*world.World), tally: &count}
			r.s = world.NewState(r.w)
			for range 3 {
				positions := make([]float64, len(r.s.Movers))
				for i, m := range r.s.Movers {
					positions[i] = m.Position
				}
				r.source = maptest.Read(m, positions)
				property(r)
				for id := range world.MoverID(len(positions)) {
					r.s.Move(id, r.position(), 0)
				}
			}
		})
	}
	if float64(count.skipped) > mostSkipped*float64(count.judged+count.skipped) {
		t.Errorf("%d samples were skipped and only %d judged", count.skipped, count.judged)
	}
}

// position favours the ends and the quarters, at which moving planes meet still ones.
func (t *trial) position() float64 {
	return [...]float64{0, 1, 1, float64(t.IntN(5)) / 4, t.Float64(), t.Float64()}[t.IntN(6)]
}

func (t *trial) between(lo, hi float64) float64 { return lo + (hi-lo)*t.Float64() }

func point(p world.Vec3) maptest.Point { return maptest.Point{p.X, p.Y} }

// anywhere returns a point in or around the map. Half of them are by a corner of some room,
// since small rooms would otherwise hardly be met.
func (t *trial) anywhere() world.Vec3 {
	ring, spread := t.source.Rooms[t.IntN(len(t.source.Rooms))].Polygon, [2]float64{0.6, 6}[t.IntN(2)]
	p := ring[t.IntN(len(ring))]
	return world.Vec3{X: p[0] + t.between(-spread, spread), Y: p[1] + t.between(-spread, spread), H: t.between(-2, 16)}
}

// inAir returns a point that is surely in the air. With overSky it may be above a sky ceiling.
func (t *trial) inAir(overSky bool) world.Vec3 {
	for {
		p := t.anywhere()
		if _, ok := t.source.AirAt(point(p), p.H, overSky); ok && t.source.Sure(point(p)) {
			return p
		}
	}
}

// onBorder returns a point of the air on a vertex or on an edge of a cell.
func (t *trial) onBorder() world.Vec3 {
	for {
		from, to := t.w.Ends(world.EdgeID(t.IntN(len(t.w.Edges))))
		p := from.Lerp(to, [...]float64{0, 0.5, t.Float64()}[t.IntN(3)]).At(t.between(-1, 12))
		if t.s.SpanAt(p) != world.None {
			return p
		}
	}
}

// direction returns a unit vector, more often near the level than a uniform one is.
func (t *trial) direction() world.Vec3 {
	sin, cos := math.Sincos(t.between(0, 2*math.Pi))
	return world.Vec3{X: cos, Y: sin, H: t.NormFloat64() * [...]float64{0, 0.1, 0.3, 2}[t.IntN(4)]}.Unit()
}

// describe names a surface for a message.
func describe(w *world.World, id world.SurfaceID) string {
	if id == world.None {
		return "nothing"
	}
	f := &w.Surfaces[id]
	return fmt.Sprintf("%s %d of %s (%s, span %d)", f.Kind, id, w.Parts[f.Part].ID, w.Materials[f.Material].Name, f.Span)
}

// hallAir is the keys of a room of 10 by 8 by 4 m.
const hallAir = `"polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 0, "ceiling": 4`

// inHall returns the state of a map of that room, called "hall", with more rooms and more keys.
func inHall(t testing.TB, rooms, keys string) *world.State {
	t.Helper()
	if rooms != "" {
		rooms = ", " + rooms
	}
	return world.NewState(compile(t, `{"materials": {"glass": {"blend": "translucent"}}, "rooms": [{"id": "hall", `+hallAir+`}`+rooms+`], `+keys+`}`))
}

func box(x0, y0, x1, y1 float64) string {
	return fmt.Sprintf(`"polygon": [[%v,%v], [%[3]v,%[2]v], [%[3]v,%[4]v], [%[1]v,%[4]v]]`, x0, y0, x1, y1)
}

func at(x, y, h float64) world.Vec3 { return world.Vec3{X: x, Y: y, H: h} }

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-6) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
