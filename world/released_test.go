package world_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/internal/maptest"
)

// The files in testdata/released stand for those that users have. Never change them or make them
// again: add files for a new version. The listings here name each field, so that a new field of a
// Go type changes none of them.

func released(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/released/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func releasedWorld(t *testing.T) *world.World {
	t.Helper()
	w, err := world.Decode("everything.re2dworld", released(t, "everything.re2dworld"))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func releasedMap(t *testing.T) *world.World {
	t.Helper()
	files := maptest.Files{
		"everything.re2dmap": string(released(t, "everything.re2dmap")), "everything.character.json": "",
		"art/brick.png": "", "art/brick_n.png": "", "art/brick_e.png": "",
	}
	w, problems := compiler.Compile(files, "everything.re2dmap")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return w
}

// given shows a value that may be left out.
func given[T any](v *T) any {
	if v == nil {
		return "-"
	}
	return *v
}

func waveName(w world.Wave) string {
	name, _ := w.MarshalText()
	return string(name)
}

// listAuthored lists what a world keeps of its map, apart from the geometry.
func listAuthored(w *world.World) string {
	out := &strings.Builder{}
	fmt.Fprintln(out, "start", w.Start.X, w.Start.Y, w.Start.H, w.Start.Yaw, w.Start.Pitch, w.Start.FOV)
	for _, m := range w.Materials {
		fmt.Fprintf(out, "material %s, from %q: pictures %q %q %q\n", m.Name, m.Source, m.Albedo, m.Normal, m.Emissive)
		fmt.Fprintln(out, "  color", m.Color, "glow", m.Glow, m.Strength, "size", m.Size.X, m.Size.Y)
		fmt.Fprintln(out, " ", m.Blend, "opacity", m.Opacity, "cutoff", m.Cutoff, "nearest", m.Nearest)
		fmt.Fprintf(out, "  next %q after %v\n", m.Next, m.Seconds)
	}
	for _, p := range w.Parts {
		fmt.Fprintf(out, "part %s %q, from %q\n", p.Kind, p.ID, p.Source)
	}
	for _, r := range w.Rooms {
		fmt.Fprintln(out, "room", r.ID, "light", given(r.Light.Level), given(r.Light.Color),
			"fog", given(r.Fog.Color), given(r.Fog.Density), given(r.Fog.Start))
		if f := r.Light.Flicker; f != nil {
			fmt.Fprintln(out, "  flicker", waveName(f.Wave), given(f.Min), given(f.Max), given(f.Rate), f.Duty, f.Seed)
		}
	}
	for _, m := range w.Movers {
		fmt.Fprintln(out, "mover", m.ID, m.Kind, "offsets", m.Offsets, "seconds", m.Seconds, "start", m.Start)
	}
	for _, l := range w.Lights {
		fmt.Fprintf(out, "light %q at %v %v %v\n", l.ID, l.At.X, l.At.Y, l.At.H)
		fmt.Fprintln(out, "  radius", l.Radius, "intensity", l.Intensity, l.Color, "shadow", l.Shadow)
		f := l.Flicker
		fmt.Fprintln(out, "  flicker", waveName(f.Wave), f.Min, f.Max, f.Rate, f.Duty, f.Seed)
	}
	for _, s := range w.Sprites {
		fmt.Fprintf(out, "sprite %s, from %q: character %q, motion %q\n", s.ID, s.Source, s.Character, s.Motion)
		fmt.Fprintln(out, "  at", s.At.X, s.At.Y, s.At.H, "raised", s.Raised, "yaw", s.Yaw, "scale", s.Scale)
		fmt.Fprintln(out, "  material", s.Material, "size", s.Size.X, s.Size.Y, "pivot", s.Pivot.X, s.Pivot.Y)
		fmt.Fprintln(out, "  tint", s.Tint, "opacity", s.Opacity, "screen", s.Screen, "flipX", s.FlipX)
	}
	return out.String()
}

// listGeometry lists all that listAuthored leaves out.
func listGeometry(out io.Writer, w *world.World) {
	fmt.Fprintln(out, w.Root)
	for _, z := range w.Zones {
		fmt.Fprintln(out, z.Room, z.Outer)
	}
	for _, l := range w.Lights {
		fmt.Fprintln(out, l.Spans)
	}
	for _, n := range w.Nodes {
		fmt.Fprintln(out, n.Line.Normal.X, n.Line.Normal.Y, n.Line.Offset, n.Children)
	}
	for _, v := range w.Vertices {
		fmt.Fprintln(out, v.X, v.Y)
	}
	for _, e := range w.Edges {
		fmt.Fprintln(out, e.From, e.To, e.Line.Normal.X, e.Line.Normal.Y, e.Line.Offset)
	}
	for _, c := range w.Cells {
		fmt.Fprintln(out, c.Edges.First, c.Edges.End, c.Spans.First, c.Spans.End)
	}
	for _, p := range w.Planes {
		fmt.Fprintln(out, p.A, p.B, p.C, p.Mover)
	}
	for _, s := range w.Spans {
		fmt.Fprintln(out, s.Floors, s.Ceilings, s.Lid, s.Cell, s.Zone, s.Surfaces.First, s.Surfaces.End)
	}
	for _, p := range w.Portals {
		fmt.Fprintln(out, p.Edges, p.Openings.First, p.Openings.End)
	}
	for _, o := range w.Openings {
		fmt.Fprintln(out, o.Floors, o.Ceilings, o.Portal, o.Spans)
	}
	for _, f := range w.Surfaces {
		fmt.Fprintln(out, f.Kind, f.Floors, f.Ceilings, f.Flush, f.Passable)
		fmt.Fprintln(out, f.Span, f.Edge, f.Plane, f.Material, f.Part)
		fmt.Fprintln(out, f.From.X, f.From.Y, f.To.X, f.To.Y, f.Normal.X, f.Normal.Y, f.Normal.H)
		m := f.Mapping
		fmt.Fprintln(out, m.Along.X, m.Along.Y, m.Offset.X, m.Offset.Y, m.Slope.X, m.Slope.Y, m.Rides)
	}
}

func wantAuthored(t *testing.T, w *world.World) {
	t.Helper()
	got, want := listAuthored(w), string(released(t, "everything.txt"))
	if got != want {
		t.Errorf("the world holds\n%s\nwant\n%s", got, want)
	}
}

func TestAReleasedWorldOpensWithTheSameContent(t *testing.T) {
	w := releasedWorld(t)
	wantAuthored(t, w)
	const asTheReleaseReadIt = 0x8e3bedc0
	sum := crc32.NewIEEE()
	listGeometry(sum, w)
	if sum.Sum32() != asTheReleaseReadIt {
		t.Errorf("the listing of the geometry has checksum %#x, want %#x", sum.Sum32(), asTheReleaseReadIt)
	}
}

func TestAWorldOfVersion3OpensWithTheSameContent(t *testing.T) {
	data := released(t, "version3.re2dworld")
	stored, err := world.Decode("version3.re2dworld", data)
	if err != nil {
		t.Fatal(err)
	}
	files := maptest.Files{"version3.re2dmap": string(released(t, "version3.re2dmap"))}
	compiled, problems := compiler.Compile(files, "version3.re2dmap")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	for _, w := range []*world.World{stored, compiled} {
		got := fmt.Sprintln(w.Sprites[0].NoShadow, w.Materials[w.Sprites[0].Material].NoShadow)
		for _, l := range w.Lights {
			got += fmt.Sprintln(l.ID, l.Sun, l.Cone, l.Yaw, l.Pitch)
		}
		if want := "true true\nday true 0 80 -35\ndusk true 0 0 -45\ntorch false 40 90 -10\n"; got != want {
			t.Errorf("it holds\n%swant\n%s", got, want)
		}
	}
	// This holds for as long as Encode writes version 3.
	if !bytes.Equal(stored.Encode(samePath), data) {
		t.Error("the bytes differ, though the version is the same")
	}
}

// probe says what a ray starts in and what it meets, in terms that do not depend on how the plan is cut.
func probe(s *world.State, from, to world.Vec3) (words string, measures [3]float64) {
	w := s.World
	span := s.SpanAt(from)
	if span == world.None {
		return "rock", measures
	}
	ambience := s.Ambience(w.Spans[span].Zone)
	words = fmt.Sprintln(w.RoomOf(span).ID, ambience.Level, ambience.FogDensity)
	hit, ok := s.Raycast(from, to)
	if !ok {
		return words, measures
	}
	f := &w.Surfaces[hit.Surface]
	words += fmt.Sprintln(f.Kind, w.Materials[f.Material].Name, w.Parts[f.Part].Source, f.Passable)
	return words, [3]float64{hit.Distance, hit.U, hit.V}
}

// waterLevels returns the material of the water at each height.
func waterLevels(w *world.World) map[float64]string {
	levels := map[float64]string{}
	for _, f := range w.Surfaces {
		if f.Kind == world.Water {
			levels[w.Planes[f.Plane].C] = w.Materials[f.Material].Name
		}
	}
	return levels
}

// A later compiler may cut the plan in another way, so the geometry is compared by rays.
func TestAReleasedMapGivesTheWorldThatItDid(t *testing.T) {
	now, then := world.NewState(releasedMap(t)), world.NewState(releasedWorld(t))
	wantAuthored(t, now.World)
	if got := fmt.Sprint(waterLevels(now.World)); got != "map[0.25:glass]" {
		t.Errorf("the water is %s", got)
	}
	random := rand.New(rand.NewPCG(1, 1))
	somewhere := func() world.Vec3 {
		return world.Vec3{X: random.Float64()*18 - 4, Y: random.Float64()*8 - 1, H: random.Float64()*9 - 1}
	}
	for range 20000 {
		mover, position := world.MoverID(random.IntN(len(now.Movers))), random.Float64()
		now.Move(mover, position, 0)
		then.Move(mover, position, 0)
		from, to := somewhere(), somewhere()
		got, gotMeasures := probe(now, from, to)
		want, wantMeasures := probe(then, from, to)
		for i := range wantMeasures {
			if got != want || math.Abs(gotMeasures[i]-wantMeasures[i]) > world.HeightTolerance {
				t.Fatalf("from %v to %v: got %q %v, want %q %v", from, to, got, gotMeasures, want, wantMeasures)
			}
		}
	}
}

func TestAReleasedCharacterOpensWithTheSameContent(t *testing.T) {
	c, problems := world.DecodeCharacter("cast/c.character.json", released(t, "everything.character.json"))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	got := fmt.Sprintln(c.Albedo, c.Normal, c.Depth) +
		fmt.Sprintln(c.Frame, c.Size, c.Center, c.DepthRange, c.Directions, c.Elevations, c.Filter) +
		fmt.Sprintln(c.MotionNames(), c.Frames())
	const want = "cast/art/guard.png cast/art/guard_n.png cast/art/guard_d.png\n" +
		"[4 6] [1.25 1.875] 0.875 0.5 4 [-20 45] nearest\n" +
		"[fall idle] 24\n"
	if got != want {
		t.Errorf("it holds\n%swant\n%s", got, want)
	}
	ahead, right, aboveBehind := world.Vec3{Y: 1}, world.Vec3{X: 1}, world.Vec3{Y: -0.6, H: 0.8}
	for _, shown := range []struct {
		motion   string
		time     float64
		toViewer world.Vec3
		frame    int
	}{
		{"", 0, ahead, 0},
		{"", 0, right, 1},
		{"", 0, aboveBehind, 6},
		{"idle", 0.49, ahead, 0},
		{"idle", 0.5, ahead, 8},
		{"idle", 1, ahead, 0},
		{"fall", 0.12, ahead, 8},
		{"fall", 0.125, ahead, 16},
		{"fall", 0.25, ahead, 16},
	} {
		if got := c.FrameOf(&world.Sprite{Motion: shown.motion}, shown.time, shown.toViewer); got != shown.frame {
			t.Errorf("%+v: got frame %d", shown, got)
		}
	}
}
