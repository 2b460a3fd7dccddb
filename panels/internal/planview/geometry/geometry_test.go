package geometry

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/sample"
)

func planOf(t *testing.T, text string) (*Plan, *world.State) {
	t.Helper()
	s := scenetest.New(t, text).State
	return NewPlan(s.World), s
}

func TestWalkRetracesTheSight(t *testing.T) {
	p, s := planOf(t, scenetest.Everything)
	random := rand.New(rand.NewPCG(1, 1))
	var k Walk
	walls := 0
	for range 300 {
		camera, _ := sample.Pose(s, random)
		lens := camera.Lens(96, 54)
		k.Look(p, s, &lens, true)
		var entered []world.CellID
		accounted := 0
		for _, step := range k.Steps {
			if step.Skipped || step.At.Cell() != world.None {
				accounted += p.of(step.At).cells
			}
			if !step.Skipped && step.At.Cell() != world.None {
				entered = append(entered, step.At.Cell())
			}
		}
		if !slices.Equal(entered, k.Sight.Cells) || accounted != len(s.World.Cells) {
			t.Fatalf("from %v the steps enter %v, want %v, and account for %d of %d cells", camera, entered, k.Sight.Cells, accounted, len(s.World.Cells))
		}
		for range 20 {
			hit, ok := s.Trace(lens.Eye, lens.Eye.Add(lens.Ray(96*random.Float64(), 54*random.Float64()).Scale(100)), true)
			if !ok || k.Sight.Outside || hit.Distance < 0.1 || s.World.Surfaces[hit.Surface].Kind != world.Wall {
				continue
			}
			walls++
			v := k.Wall(hit.Surface).Visible
			if at := hit.Point.XY(); at.Sub(v.Right).Len()+at.Sub(v.Left).Len() > v.Left.Sub(v.Right).Len()+1e-6 {
				t.Fatalf("from %v a ray meets wall %d at %v, outside its visible part %v", camera, hit.Surface, at, v)
			}
		}
	}
	if walls < 1000 {
		t.Errorf("only %d rays met a wall", walls)
	}
}

func TestWallRanges(t *testing.T) {
	p, s := planOf(t, `{"rooms": [{"id": "a", "polygon": BOX(0,0,4,4), "floor": 0, "ceiling": 3}]}`)
	north := world.SurfaceID(slices.IndexFunc(s.World.Surfaces, func(f world.Surface) bool { return f.Normal.Y == -1 }))
	want := func(x, y, yaw float64, name string, left, right float64) {
		t.Helper()
		var k Walk
		k.Look(p, s, new(world.Camera{X: x, Y: y, H: 1, Yaw: yaw, FOV: 90}.Lens(96, 54)), true)
		if r := k.Wall(north); r.Case != name || math.Abs(r.Visible.Left.X-left)+math.Abs(r.Visible.Right.X-right) > 1e-9 {
			t.Errorf("from (%v, %v) at yaw %v the wall is %+v, want %q and x from %v to %v", x, y, yaw, r, name, left, right)
		}
	}
	want(2, 1, 0, "inside the field of view", 0, 4)
	want(2, 1, 180, "outside the field of view", 0, 0)
	want(2, 1, 45, "across one edge of the field of view", 2, 4)
	want(2, 3, 0, "across both edges of the field of view", 1, 3)
	want(2, 5, 180, "facing away", 0, 0)
}

func TestSectionAgreesWithSpanAt(t *testing.T) {
	_, s := planOf(t, scenetest.Everything)
	random := rand.New(rand.NewPCG(2, 2))
	anywhere := func() world.Vec2 { return world.Vec2{X: 20*random.Float64() - 2, Y: 16*random.Float64() - 6} }
	inAir := 0
	for range 200 {
		sample.Pose(s, random)
		from, to := anywhere(), anywhere()
		cut := Section(nil, s, from, to)
		for range 20 {
			share, h := random.Float64(), 8*random.Float64()-1
			along, got := share*to.Sub(from).Len(), world.SpanID(world.None)
			for _, c := range cut {
				u := (along - c.Along[0]) / (c.Along[1] - c.Along[0])
				if u >= 0 && u < 1 && h >= c.Floor[0]+u*(c.Floor[1]-c.Floor[0]) && h < c.Ceiling[0]+u*(c.Ceiling[1]-c.Ceiling[0]) {
					got, inAir = c.Span, inAir+1
				}
			}
			if p := from.Lerp(to, share).At(h); got != s.SpanAt(p) {
				t.Fatalf("the cut from %v to %v has span %d at %v, want %d", from, to, got, p, s.SpanAt(p))
			}
		}
	}
	if inAir < 500 {
		t.Errorf("only %d points were in the air", inAir)
	}
}

func TestVisitAndCut(t *testing.T) {
	p, s := planOf(t, scenetest.Everything)
	in := Area{world.Vec2{X: 3, Y: -1}, world.Vec2{X: 11, Y: 3}}
	var got, want []world.CellID
	nodes := 0
	p.Visit(in, 0, func(node world.Child) {
		nodes++
		from, to := p.Cut(node)
		children := s.World.Nodes[node].Children
		if side := s.World.Nodes[node].Line.Side(to); math.Abs(side) > 1e-9 || from == to && !slices.Contains(children[:], world.None) {
			t.Errorf("node %d is cut from %v to %v, %v off its line", node, from, to, side)
		}
	}, func(c world.Child) { got = append(got, c.Cell()) })
	for id := range world.CellID(len(s.World.Cells)) {
		if emptyArea.With(p.Corners(nil, world.Leaf(id))...).Meets(in) {
			want = append(want, id)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the area has cells %v, want %v", got, want)
	}
	if nodes == 0 || len(want) == 0 || len(want) == len(s.World.Cells) {
		t.Errorf("the area has %d nodes and %d of %d cells, want a part of the map", nodes, len(want), len(s.World.Cells))
	}
}

func TestStoreysAndCarrying(t *testing.T) {
	p, s := planOf(t, scenetest.Everything)
	if !slices.Equal(p.Storeys, []float64{0, 2.4, 4.5}) {
		t.Fatalf("the storeys are at %v, want the hall, the bridge and the roof", p.Storeys)
	}
	want := func(eye world.Vec3, x, y float64, storey int, h float64) {
		t.Helper()
		if got := p.MoveEye(s, eye, world.Vec2{X: x, Y: y}, storey); got.Sub(scenetest.V(x, y, h)).Len() > 1e-9 {
			t.Errorf("%v is carried to %v on storey %d, want height %v", eye, got, storey, h)
		}
	}
	want(scenetest.V(1, 1, 1.5), 15.5, 4, AllStoreys, 2.7) // up the stairs
	want(scenetest.V(1, 1, 6), 5, 4, AllStoreys, 6)        // along the roof
	want(scenetest.V(1, 1, 1.5), 5, 4, 1, 3.9)             // onto the bridge
	want(scenetest.V(1, 1, 3), 5, 4, 0, 2.1)               // under it
	want(scenetest.V(1, 1, 1.5), -9, 4, AllStoreys, 1.5)   // out of the map
}

func TestMain(m *testing.M) { scenetest.Main(m) }
