package scroll_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

var sixteen = image.Pt(16, 16)

func TestTheRingIs25By16AndGrowsWithTheView(t *testing.T) {
	for _, c := range []struct {
		cell, width, height int
		view, ring          image.Point
	}{
		{16, 320, 180, image.Point{}, image.Pt(25, 16)}, {16, 1920, 1080, image.Point{}, image.Pt(25, 16)}, {32, 1280, 720, image.Point{}, image.Pt(25, 16)},
		{8, 320, 180, image.Pt(320, 180), image.Pt(45, 27)}, {16, 640, 360, image.Pt(640, 360), image.Pt(45, 27)},
	} {
		var v scroll.Viewport
		s := filled(t, image.Pt(c.cell, c.cell), image.Pt(64, 64))
		s.View = c.view
		v.Follow(s, s.Look(world.Camera{}, c.width, c.height, false))
		want(t, fmt.Sprintf("%+v", c), v.Rings[0].Window.Size(), c.ring)
	}
}

func TestTheTotemStepsPastTheTriggerAndRefreshesOnlyWhatComesIn(t *testing.T) {
	var v scroll.Viewport
	s := filled(t, sixteen, image.Pt(200, 200))
	const x, y = 50*16 + 8, 50*16 + 8
	for _, step := range []struct {
		x, y    float64
		totem   image.Point
		refresh scroll.Refresh
	}{
		{x, y, image.Pt(50, 50), scroll.Refresh{Refills: 4, Tiles: 4 * 400}},
		{x + 20, y - 20, image.Pt(50, 50), scroll.Refresh{}},
		{x + 20.5, y, image.Pt(51, 50), scroll.Refresh{Columns: 4, Tiles: 4 * 16}},
		{x - 4, y, image.Pt(51, 50), scroll.Refresh{}},
		{x, y - 37, image.Pt(51, 48), scroll.Refresh{Rows: 8, Tiles: 4 * 2 * 25}},
		{x - 5, y - 11, image.Pt(50, 49), scroll.Refresh{Regions: 4, Tiles: 4 * (16 + 25 - 1)}},
		{x + 24*16 + 20, y - 11, image.Pt(74, 49), scroll.Refresh{Columns: 4 * 24, Tiles: 4 * 24 * 16}},
		{x + 49*16 + 20, y - 11, image.Pt(99, 49), scroll.Refresh{Refills: 4, Tiles: 4 * 400}},
		{-1e5, 1e5, image.Pt(10, 193), scroll.Refresh{Refills: 4, Tiles: 4 * 400}},
		{-2e5, 2e5, image.Pt(10, 193), scroll.Refresh{}},
	} {
		want(t, fmt.Sprint("the refresh at ", step.x, step.y), follow(&v, s, step.x, step.y), step.refresh)
		want(t, fmt.Sprint("the totem at ", step.x, step.y), v.Totem.Tile, step.totem)
	}
	want(t, "the clamped view", v.Rings[0].View, image.Rect(0, 3200-180, 320, 3200))
	want(t, "where the ring has the totem", v.Rings[0].Totem, image.Pt(10*16+8, 193*16+8))
	s.Bank[1], s.Shown = s.Bank[0], 1
	want(t, "another scene", follow(&v, s, -2e5, 2e5), scroll.Refresh{Refills: 4, Tiles: 4 * 400})
}

func TestJitterInsideTheTriggerRefreshesNothing(t *testing.T) {
	var v scroll.Viewport
	s, random := filled(t, sixteen, image.Pt(200, 200)), rand.New(rand.NewPCG(1, 0))
	for i, factor := range []float64{0.3, 1, 2.5, -1} {
		s.Bank[0].Layers[i].Parallax = world.Vec2{X: factor, Y: factor}
	}
	follow(&v, s, 808, 808)
	for range 2000 {
		if x, y := 808+around(random, 20), 808+around(random, 20); follow(&v, s, x, y) != (scroll.Refresh{}) || len(v.Fresh) > 0 {
			t.Fatalf("at (%v, %v) it has refreshed %+v", x, y, v.Refresh)
		}
	}
}

func TestTheCacheFollowsWritesAndNothingElse(t *testing.T) {
	var v scroll.Viewport
	s := filled(t, sixteen, image.Pt(200, 200))
	follow(&v, s, 808, 808)
	before := *s
	set(t, s, 1, image.Rect(49, 50, 52, 52), 0)
	want(t, "a region", follow(&v, s, 808, 808), scroll.Refresh{Written: 6, Tiles: 6})
	set(t, s, 1, image.Rect(100, 100, 200, 200), 0)
	want(t, "a region outside the ring", follow(&v, s, 808, 808), scroll.Refresh{})
	s.Fade, s.Bank[0] = scroll.Fade{To: 0.5}, s.Bank[0].Edit()
	s.Bank[0].Planes[0].Opacity, s.Bank[0].Planes[1].Hidden = 0.5, true
	want(t, "a fade and looks", follow(&v, s, 808, 808), scroll.Refresh{})
	want(t, "the earlier state", follow(&v, &before, 808, 808), scroll.Refresh{Written: 6, Tiles: 6})
}

func TestOnceRoundASceneThatWrapsIsNoJump(t *testing.T) {
	var v scroll.Viewport
	s := filled(t, sixteen, image.Pt(64, 20))
	for yaw := 0.0; yaw < 800; yaw += 2 {
		if v.Follow(s, s.Look(world.Camera{Yaw: math.Mod(yaw, 360)}, 320, 180, true)); yaw > 0 && v.Refresh.Refills > 0 {
			t.Fatalf("a backdrop is refilled at yaw %v", yaw)
		}
	}
}

// A placed is a tile at a pixel of the view.
type placed struct {
	plane int
	at    image.Point
	tile  scroll.Tile
}

// fromCache lists what a renderer would draw from a copy of the slots that only ever gets what is fresh.
func fromCache(t *testing.T, v *scroll.Viewport, slots []uint32) (list []placed) {
	for _, run := range v.Runs {
		if ring := &v.Rings[run.Layer]; !run.Tiles.In(ring.Window) {
			t.Fatalf("the view needs %v, and the ring has %v", run.Tiles, ring.Window)
		}
		for i := range run.Tiles.Dx() * run.Tiles.Dy() {
			x, y := i%run.Tiles.Dx(), i/run.Tiles.Dx()
			if word := slots[v.Rings[run.Layer].Slot(run.Plane, run.Tiles.Min.Add(image.Pt(x, y)))]; word != 0 {
				list = append(list, placed{run.Layer, run.At.Add(image.Pt(x*v.Cell.X, y*v.Cell.Y)), v.Art.Glyphs[word<<3>>3-1].Tile | scroll.Tile(word>>29<<29)})
			}
		}
	}
	return list
}

// fromBank lists the same by the definition.
func fromBank(s *scroll.Scene, look scroll.Sight) (list []placed) {
	s = s.Edit()
	s.WrapX = s.WrapX || look.Backdrop
	for plane, l := range s.Layers {
		left := int(math.Floor(look.Camera.X*l.Parallax.X+look.Turn.X-l.Offset.X+0.5)) - look.Size.X/2
		top := int(math.Floor(look.Camera.Y*l.Parallax.Y+look.Turn.Y-l.Offset.Y+0.5)) - look.Size.Y/2
		for y := top/s.Cell.Y - 1; y*s.Cell.Y < top+look.Size.Y; y++ {
			for x := left/s.Cell.X - 1; x*s.Cell.X < left+look.Size.X; x++ {
				at := image.Pt(x*s.Cell.X-left, y*s.Cell.Y-top)
				if tile := s.Tile(plane, image.Pt(x, y)); tile != 0 && at.X > -s.Cell.X && at.Y > -s.Cell.Y {
					list = append(list, placed{plane, at, tile})
				}
			}
		}
	}
	return list
}

func TestOverSeededWalksTheCacheEqualsTheBank(t *testing.T) {
	compared := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		cell, size := image.Pt(1+random.IntN(33), 1+random.IntN(33)), image.Pt(1+random.IntN(70), 1+random.IntN(70))
		s, backdrop := filled(t, cell, size), seed%4 == 3
		s.Bank[0].WrapX, s.Bank[0].WrapY = seed%3 == 0, seed%5 == 0
		for i := range scroll.Layers - 1 {
			s.Bank[0].Layers[i].Parallax = world.Vec2{X: around(random, 3), Y: around(random, 1.5)}
		}
		var v scroll.Viewport
		var slots []uint32
		camera, width, height, past := world.Camera{}, 200, 120, []scroll.Stage{*s}
		for step := range 120 {
			switch reach := []float64{0.3, 2, 2, 12, 90}[random.IntN(5)]; random.IntN(14) {
			case 0:
				at := image.Pt(random.IntN(size.X), random.IntN(size.Y))
				set(t, s, random.IntN(4), image.Rectangle{at, at.Add(image.Pt(9, 9))}.Intersect(s.Scene().Bounds), scroll.Tile(random.IntN(10)|random.IntN(8)<<29))
				past = append(past, *s)
			case 1:
				*s = past[random.IntN(len(past))]
			case 2:
				width, height = 1+random.IntN(400), 1+random.IntN(300)
			case 3:
				s.Bank[0] = s.Bank[0].Edit()
				s.Bank[0].Layers[random.IntN(4)].Offset = world.Vec2{X: around(random, 70), Y: around(random, 70)}
			default:
				camera.X, camera.Y = min(max(camera.X+around(random, reach), -9), 80), min(max(camera.Y+around(random, reach), -80), 9)
				camera.Yaw, camera.Pitch, s.Anchor = camera.Yaw+around(random, 4*reach), around(random, 9), world.Vec2{X: camera.X * 9, Y: -camera.Y * 9}
			}
			look := s.Look(camera, width, height, backdrop)
			if v.Follow(s, look); len(slots) != len(v.Slots) {
				slots = make([]uint32, len(v.Slots))
			}
			for _, fresh := range v.Fresh {
				copy(slots[fresh[0]:], v.Slots[fresh[0]:fresh[1]])
			}
			got, direct := fromCache(t, &v, slots), fromBank(s.Scene(), look)
			if compared += len(got); !slices.Equal(got, direct) {
				t.Fatalf("seed %d, step %d: the cache shows %d tiles and the bank %d, or others", seed, step, len(got), len(direct))
			}
		}
	}
	if compared < 1e6 {
		t.Errorf("only %d tiles were compared", compared)
	}
}

// walk is a frame of a walk near the scene's corner, with a write in it.
func walk(t testing.TB, v *scroll.Viewport, s *scroll.Stage, frame int) {
	sin, cos := math.Sincos(float64(frame) / 40)
	set(t, s, 2, image.Rect(30, 30, 31, 31), scroll.Tile(1+frame%2))
	follow(v, s, 500+300*cos, 500+300*sin)
}

func TestAFramesCostDoesNotDependOnTheMapsSize(t *testing.T) {
	type cost struct{ slots, refreshed, drawn, kept, allocations int }
	measure := func(side int) (c cost) {
		var v scroll.Viewport
		s, frame := filled(t, sixteen, image.Pt(side, side)), 0
		c.allocations = int(testing.AllocsPerRun(250, func() {
			before := *s
			walk(t, &v, s, frame)
			for _, run := range v.Runs {
				c.drawn += run.Tiles.Dx() * run.Tiles.Dy()
			}
			frame, c.slots, c.refreshed, c.kept = frame+1, len(v.Slots), c.refreshed+v.Refresh.Tiles, c.kept+before.Unshared(s)
		}))
		return c
	}
	small := measure(64)
	if want(t, "256 times the tiles", measure(1024), small); small.refreshed < 5000 || small.kept/251 > 4096 {
		t.Errorf("the walk costs %+v", small)
	}
}

func BenchmarkFollow(b *testing.B) {
	for _, side := range []int{64, 2048} {
		b.Run(fmt.Sprint(side, "x", side), func(b *testing.B) {
			var v scroll.Viewport
			s := filled(b, sixteen, image.Pt(side, side))
			for frame := 0; b.Loop(); frame++ {
				walk(b, &v, s, frame)
			}
		})
	}
}
