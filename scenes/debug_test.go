package scenes_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// Points 13 to 17: what the lab says about a picture, and who draws it.

func colorOf(picture *image.RGBA, i int) color.RGBA { return picture.RGBAAt(i%width, i/width) }

func luma(c color.RGBA) int { return 2*int(c.R) + 7*int(c.G) + int(c.B) }

func TestPoint13BSPViewExplainsCells(t *testing.T) {
	s := start(t, station, "0,0.5,3,0,-25")
	owners, w := s.values(renderer.Depth, ""), s.State().World
	s.View = debugviews.BSP
	picture := s.picture()
	order := inspect(t, s.Lab).Sight.Cells
	if own := w.CellAt(world.Vec2{Y: 0.5}); order[0] != own {
		t.Fatalf("the walk starts at cell %d, want the camera's, %d", order[0], own)
	}

	// floor is the cell whose floor a pixel shows.
	floor := func(i int) world.CellID {
		if id := owners[i].Owner().Surface; id != world.None && w.Surfaces[id].Kind == world.Floor && s.name(owners[i]) == "lower" {
			return w.Spans[w.Surfaces[id].Span].Cell
		}
		return world.None
	}
	// Away from the lines on its borders, a cell's floor has one colour.
	colors, lined := map[world.CellID]color.RGBA{}, 0
	for i := 2 * width; i < width*(height-2); i++ {
		cell, c := floor(i), colorOf(picture, i)
		if cell == world.None || i%width < 2 || i%width >= width-2 {
			continue
		}
		inside := true
		for n := range 25 {
			inside = inside && floor(i+(n/5-2)*width+n%5-2) == cell
		}
		if old, ok := colors[cell]; inside && ok && old != c {
			t.Fatalf("cell %d is both %v and %v", cell, old, c)
		} else if inside {
			colors[cell] = c
		} else if min(c.R, c.G, c.B) > 190 {
			lined++
		}
	}
	order = slices.DeleteFunc(order, func(id world.CellID) bool { return colors[id].A == 0 })
	if len(order) < 5 || lined < 100 {
		t.Fatalf("%d cells and %d pixels of border show, want at least 5 and 100", len(order), lined)
	}
	lighter := func(a, b world.CellID) int { return luma(colors[a]) - luma(colors[b]) }
	if !slices.IsSortedFunc(order, lighter) || lighter(order[0], order[len(order)-1]) == 0 {
		t.Errorf("the cells' colours %v do not grow lighter along the walk %v", colors, order)
	}
}

func TestPoint14LightViewShowsAffectedCells(t *testing.T) {
	s := start(t, station, "camera_09_top_down")
	// reached returns the rooms that the view, narrowed to the alarm, marks.
	reached := func() (rooms []string) {
		counts := s.values(renderer.LightCount, "alarm")
		s.View, s.ViewOptions = debugviews.DynamicLightCount, debugviews.Options{Light: s.light("alarm").Key}
		picture := s.picture()
		unlit := colorOf(picture, s.some("corridor")[0])
		for i, v := range counts {
			if marked := colorOf(picture, i) != unlit; s.room(v) != "" && v.RGB[0] >= 0 && marked != (v.RGB[0] == 1) {
				t.Fatalf("pixel %d has %v lights and is %v; one with none is %v", i, v.RGB[0], colorOf(picture, i), unlit)
			}
			if v.RGB[0] > 0 && !slices.Contains(rooms, s.room(v)) {
				rooms = append(rooms, s.room(v))
			}
		}
		return rooms
	}
	open := reached()
	s.eval("$('#red').close(0)")
	shut := reached()
	for _, c := range []struct {
		room       string
		open, shut bool
	}{{"upper", true, true}, {"lower", true, true}, {"lobby", true, false}} {
		if slices.Contains(open, c.room) != c.open || slices.Contains(shut, c.room) != c.shut {
			t.Errorf("the view marks %v with the door open and %v with it shut, which is wrong about %q", open, shut, c.room)
		}
	}
}

func TestPoint15DepthViewExplainsOcclusion(t *testing.T) {
	s := start(t, station, "camera_06_sprite_occlusion")
	s.View = debugviews.Depth
	seen, depths, picture := s.some("gunner"), s.values(renderer.Depth, ""), s.picture()
	lens := s.Camera().Lens(width, height)
	pig := s.State().Sprites[depths[seen[0]].Owner().Sprite].At
	_, _, pigDepth := lens.Project(pig.Add(world.Vec3{H: 0.8}))
	for _, i := range seen {
		if d := float64(depths[i].RGB[0]); math.Abs(d-pigDepth) > 1 {
			t.Fatalf("a pixel of the pig has depth %.2f, want within 1 m of %.2f", d, pigDepth)
		}
	}

	// Its head shows. Where its feet would be there is a crate, which is nearer and so darker.
	x, y, _ := lens.Project(pig.Add(world.Vec3{H: 0.15}))
	feet := int(y)*width + int(x)
	if name, d := s.name(depths[feet]), float64(depths[feet].RGB[0]); name != "crate-1" || d > pigDepth-2 {
		t.Errorf("at the pig's feet is %q at depth %.2f, want crate-1 well before %.2f", name, d, pigDepth)
	}
	if crate, head := colorOf(picture, feet), colorOf(picture, seen[0]); luma(crate) >= luma(head) {
		t.Errorf("the view shows the crate as %v and the pig behind it as %v, want the nearer darker", crate, head)
	}
}

func TestPoint16ProfilerShowsCulling(t *testing.T) {
	s := start(t, station, "camera_01_corridor")
	culled, with := s.picture(), s.Counters()
	if cells := len(s.State().World.Cells); with.CellsVisible+with.CellsRejected != cells || with.CellsRejected < cells/2 {
		t.Errorf("%d cells are visible and %d rejected, want most of %d rejected", with.CellsVisible, with.CellsRejected, cells)
	}
	if with.LightsVisible == 0 || with.LightsVisible > with.LightsTotal/2 {
		t.Errorf("%d of %d lights are visible, want some, and none of the hall's", with.LightsVisible, with.LightsTotal)
	}
	scenetest.WantDetail(t, "with culling", culled)
	culled.Pix = slices.Clone(culled.Pix)
	s.eval("$.re2dWorld.debug.culling(false)")
	whole, without := s.picture(), s.Counters()
	if without.SurfacesVisible < 4*with.SurfacesVisible || without.SurfacesRejected >= with.SurfacesRejected {
		t.Errorf("the counters are %+v with culling and %+v without", with, without)
	}
	if !bytes.Equal(culled.Pix, whole.Pix) {
		t.Error("culling changes the picture")
	}
}

// The map is opened without its script. Light, shadow, the door's travel and the
// pigs' motion must all go on as they do with it.
func TestPoint17ScriptHasNoRenderLoop(t *testing.T) {
	play := func(s take) (before, after []byte) {
		s.eval("$('#patrol').visible(false); $.re2dWorld.post({bloom: 0, tone: false}); $('#red').open()")
		before = slices.Clone(s.picture().Pix)
		s.wait(0.75)
		return before, slices.Clone(s.picture().Pix)
	}
	const camera = "0,-3,1.65,0,5"
	before, scripted := play(start(t, station, camera))
	if bytes.Equal(before, scripted) {
		t.Fatal("nothing moves in this view")
	}
	if _, bare := play(start(t, station+"/station.re2dmap", camera)); !bytes.Equal(scripted, bare) {
		t.Error("the picture differs without main.js, so the script takes part in drawing it")
	}
}
