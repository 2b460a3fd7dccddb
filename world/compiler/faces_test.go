package compiler

import (
	"math"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/internal/maptest"
)

// open compiles the keys of a map, with a material for each of some words and the doors shut.
func open(t testing.TB, keys string) *world.State {
	t.Helper()
	names := strings.Fields("all floor ceiling wall side other edge lower upper moving slab top bottom back")
	text := `{"materials": {"` + strings.Join(names, `": {}, "`) + `": {}}, ` + shorthand.Replace(keys) + `}`
	w, problems := Compile(maptest.Files{"m": text}, "m")
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return world.NewState(w)
}

var (
	east, west   = world.Vec3{X: 1}, world.Vec3{X: -1}
	north, south = world.Vec3{Y: 1}, world.Vec3{Y: -1}
	up, down     = world.Vec3{H: 1}, world.Vec3{H: -1}
)

func look(t *testing.T, s *world.State, x, y, h float64, toward world.Vec3) world.Hit {
	t.Helper()
	from := world.Vec3{X: x, Y: y, H: h}
	hit, ok := s.Raycast(from, from.Add(toward.Scale(100)))
	if !ok {
		t.Fatalf("nothing is seen from %v", from)
	}
	return hit
}

func wantFace(t *testing.T, s *world.State, x, y, h float64, toward world.Vec3, material string) {
	t.Helper()
	if got := s.Materials[s.World.Surfaces[look(t, s, x, y, h, toward).Surface].Material].Name; got != material {
		t.Errorf("got material %q, want %q", got, material)
	}
}

func wantUV(t *testing.T, s *world.State, x, y, h float64, toward world.Vec3, u, v float64) {
	t.Helper()
	if hit := look(t, s, x, y, h, toward); math.Abs(hit.U-u) > 1e-9 || math.Abs(hit.V-v) > 1e-9 {
		t.Errorf("got u, v = %v, %v, want %v, %v", hit.U, hit.V, u, v)
	}
}

const (
	dressedHall = `{"id": "hall", "polygon": [[0,0], [10,0], [10,8], [0,8]], AIR, "floorMaterial": "floor", "ceilingMaterial": "ceiling", "wallMaterial": "wall"`
	niche       = `{"id": "niche", "polygon": [[10,2], [12,2], [12,6], [10,6]], "floor": 1, "ceiling": 3, "material": "other"`
)

func TestRoomFaces(t *testing.T) {
	s := open(t, `"rooms": [`+dressedHall+`}, `+niche+`}]`)
	wantFace(t, s, 5, 4, 2, down, "floor")
	wantFace(t, s, 5, 4, 2, up, "ceiling")
	wantFace(t, s, 5, 4, 2, west, "wall")
	wantFace(t, s, 5, 4, 2, east, "other")
	wantFace(t, s, 5, 4, 0.5, east, "wall")
	wantFace(t, s, 5, 4, 3.5, east, "wall")
	wantFace(t, open(t, `"rooms": [HALL]`), 5, 4, 2, up, "default")

	s = open(t, `"rooms": [`+dressedHall+`}, `+niche+`, "sideMaterial": "side"}]`)
	wantFace(t, s, 5, 4, 0.5, east, "side")
	wantFace(t, s, 5, 4, 3.5, east, "side")
	wantFace(t, s, 5, 1, 2, east, "wall")
}

func TestEdgeFaces(t *testing.T) {
	s := open(t, `"rooms": [`+dressedHall+`, "holes": [[[1,5], [2,5], [2,6], [1,6]]],
		"edges": [{"edge": [0, 5], "material": "edge"}, {"edge": 1, "lower": "lower"}, {"edge": 1, "upper": "upper"}]},
		`+niche+`, "sideMaterial": "side"}, {"id": "rug", "in": "hall", "polygon": [[7,0], [8,0], [8,1], [7,1]]}]`)
	wantFace(t, s, 5, 4, 2, south, "edge")
	wantFace(t, s, 7.5, 4, 2, south, "edge")
	wantFace(t, s, 5, 5.5, 2, west, "edge")
	wantFace(t, s, 5, 4, 2, north, "wall")
	wantFace(t, s, 5, 4, 0.5, east, "lower")
	wantFace(t, s, 5, 4, 3.5, east, "upper")
	wantFace(t, s, 5, 1, 2, east, "wall")
}

func TestRisersAndPits(t *testing.T) {
	const stairs = `"floor": {"from": 0, "to": 1, "along": [[1,0], [3,0]], "steps": 4}`
	inner := func(keys string) *world.State {
		return open(t, `"rooms": [`+dressedHall+`}, {"id": "a", "in": "hall", BOX, `+keys+`}]`)
	}
	wantFace(t, inner(stairs), 0.5, 2, 0.6, east, "wall")
	wantFace(t, inner(stairs), 2, 2, 2, down, "floor")
	wantFace(t, inner(stairs+`, "material": "all"`), 0.5, 2, 0.6, east, "all")
	wantFace(t, inner(stairs+`, "material": "all"`), 2, 2, 2, up, "ceiling")
	wantFace(t, inner(stairs+`, "material": "all", "sideMaterial": "side"`), 5, 2, 0.6, west, "side")
	wantFace(t, inner(`"floor": -1, "material": "all"`), 2, 2, -0.5, east, "all")
	wantFace(t, inner(`"ceiling": 3, "material": "all"`), 5, 2, 3.5, west, "all")
	wantFace(t, inner(`"ceiling": 3, "material": "all"`), 2, 2, 2, up, "all")
}

func TestDoorLiftAndWellFaces(t *testing.T) {
	s := open(t, `"rooms": [`+dressedHall+`}, `+niche+`}], "movers": [{"id": "d", "kind": "door", "room": "niche", "material": "moving"}]`)
	wantFace(t, s, 5, 4, 2, east, "moving")
	wantFace(t, s, 5, 4, 3.5, east, "wall")
	wantFace(t, s, 5, 4, 0.5, east, "wall")
	wantUV(t, s, 5, 5, 2.5, east, 1, -1.5)
	s.Move(0, 0.5, 0)
	wantUV(t, s, 5, 5, 2.5, east, 1, -0.5)

	s = open(t, `"rooms": [`+dressedHall+`}, `+niche+`}], "movers": [{"id": "l", "kind": "lift", "room": "niche", "to": 2, "material": "moving"}]`)
	wantFace(t, s, 5, 4, 0.5, east, "moving")
	wantUV(t, s, 5, 5, 0.5, east, 1, 0.5)
	s.Move(0, 1, 0)
	wantUV(t, s, 5, 5, 0.5, east, 1, 1.5)

	s = open(t, `"rooms": [`+dressedHall+`}, LOFT], "openings": [{BOX, "between": ["hall", "loft"], "material": "slab"}]`)
	wantFace(t, s, 2, 2, 4.5, east, "slab")
	wantFace(t, s, 2, 2, 6, down, "floor")
	wantFace(t, s, 2, 2, 6, west, "default")
	wantFace(t, open(t, `"rooms": [`+dressedHall+`}, LOFT], "openings": [{BOX, "between": ["loft", "hall"]}]`), 2, 2, 4.5, east, "wall")
}

func TestSolidAndThinWallFaces(t *testing.T) {
	s := open(t, `"rooms": [HALL], "walls": [{"from": [6,1], "to": [6,3], "bottom": 0.5, "top": 2, "material": "wall", "backMaterial": "back"}],
		"solids": [{BOX, "bottom": 1, "top": 2, "material": "all", "topMaterial": "top", "bottomMaterial": "bottom", "edges": [{"edge": 0, "material": "edge"}]}]`)
	wantFace(t, s, 2, 2, 3, down, "top")
	wantFace(t, s, 2, 2, 0, up, "bottom")
	wantFace(t, s, 2, 0.5, 1.5, north, "edge")
	wantFace(t, s, 4, 2, 1.5, west, "all")
	wantFace(t, s, 8, 2, 1.5, west, "wall")
	wantFace(t, s, 4, 2, 1.5, east, "back")
	wantUV(t, s, 4, 1.25, 1.5, west, 0.25, -0.5)
	wantUV(t, s, 8, 1.25, 1.5, west, 0.25, -1)
	wantUV(t, s, 1.5, 1.25, 3, down, 0.5, -0.25)
}

func TestPictureAlignment(t *testing.T) {
	s := open(t, `"rooms": [{"id": "a", "polygon": [[1,1], [9,1], [9,7], [1,7]], AIR,
		"ceilingMaterial": {"material": "all", "angle": 90, "offset": [0.5, 0.25]}, "edges": [{"edge": 0, "material": {"material": "edge", "offset": [1, 2]}}]}]`)
	wantUV(t, s, 3, 2, 1, down, 3, -2)
	wantUV(t, s, 3, 2, 1, north, 3, -1)
	wantUV(t, s, 3, 2, 1, up, 1.5, 3.25)
	wantUV(t, s, 3, 2, 1, south, 5, 1)
}

func TestRayStopsAtSkyUnderASolid(t *testing.T) {
	s := open(t, `"rooms": [{"id": "yard", BOX, AIR, "ceilingMaterial": "sky"}], "solids": [{BOX, "bottom": 6, "top": 7}]`)
	wantFace(t, s, 2, 2, 1, up, "sky")
	if hit := look(t, s, 2, 2, 1, up); math.Abs(hit.Distance-3) > 1e-9 {
		t.Errorf("the ray ends at %v, want height 4", hit.Point)
	}
}
