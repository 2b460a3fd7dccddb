package convert_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

type (
	lumps = []wadtest.Lump
	thing = wadtest.Thing
)

// iwad is a folder with test.wad, which holds the tests' art and some more lumps.
func iwad(more ...lumps) folder {
	return folder{"test.wad": wadtest.File("IWAD", append([]lumps{wadtest.Art()}, more...)...)}
}

// A level is a converted and compiled WAD. Its methods take map units.
type level struct {
	*testing.T
	*convert.Scene
	*world.State
}

func loadWAD(t *testing.T, more ...lumps) level {
	t.Helper()
	scene, s := load(t, iwad(more...), "test.wad", convert.Options{})
	return level{t, scene, s}
}

// twoRooms is sector 0 from x 0 to 128 and sector 1 from there to 256, both from y 0 to 100, and
// the lines of sector 0: west, north, east (which is two-sided) and south.
func twoRooms(west, east *wadtest.Sector) (*wadtest.Map, []*wadtest.Line) {
	m := &wadtest.Map{Things: []thing{{X: 64, Y: 50, Type: 1}}}
	lines := m.Box(0, 0, 128, 100, west)
	m.Box(128, 0, 256, 100, east)
	return m, lines
}

// inEachFormat runs a test on a map whose specials, if it has any, mean the same in both numberings.
func inEachFormat(t *testing.T, m *wadtest.Map, test func(level)) {
	t.Helper()
	for format, written := range map[string]lumps{"doom": m.Doom("MAP01"), "hexen": m.Hexen("MAP01"), "udmf": m.UDMF("MAP01", "ZDoom")} {
		t.Run(format, func(t *testing.T) { test(loadWAD(t, written)) })
	}
}

func (l level) span(x, y, h, floor, ceiling, light float64) {
	l.Helper()
	wantSpan(l.T, l.State, x, y, h, floor, ceiling, light)
}

func (l level) solid(x, y, h float64) { l.Helper(); wantSolid(l.T, l.State, x, y, h) }

func (l level) warns(want ...string) { l.Helper(); wantWarnings(l.T, l.Scene, want...) }

func (l level) count(what string, want int) {
	l.Helper()
	if l.Counts[what] != want {
		l.Errorf("%d %s, want %d: %v", l.Counts[what], what, want, l.Counts)
	}
}

func (l level) picture(name string) image.Image {
	l.Helper()
	picture, err := png.Decode(bytes.NewReader(l.Files[name]))
	if err != nil {
		l.Fatalf("picture %q: %v", name, err)
	}
	return picture
}

// index returns the palette index of a texel.
func index(picture image.Image, x, y int) int {
	if c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c.A > 0 {
		return int(c.R)
	}
	return wadtest.Clear
}

var (
	east, west = at(1000, 0, 0), at(-1000, 0, 0)
	north      = at(0, 1000, 0)
	up, down   = at(0, 0, 1000), at(0, 0, -1000)
)

// A sight is what a ray meets.
type sight struct {
	world.Hit
	*world.Surface
	material *world.Material
	source   string
}

func (l level) look(from, toward world.Vec3) sight {
	l.Helper()
	hit, ok := l.Raycast(from, from.Add(toward))
	if !ok {
		l.Fatalf("the ray from %v meets nothing", from.Scale(32))
	}
	f := &l.World.Surfaces[hit.Surface]
	return sight{hit, f, &l.Materials[f.Material], l.World.Parts[f.Part].Source.String()}
}

// shows checks the palette index of the texel that a ray meets.
func (l level) shows(from, toward world.Vec3, want int) {
	l.Helper()
	s := l.look(from, toward)
	picture := l.picture(s.material.Albedo)
	texel := func(along, size float64, texels int) int {
		return int((along/size - math.Floor(along/size)) * float64(texels))
	}
	got := index(picture, texel(s.U, s.material.Size.X, picture.Bounds().Dx()), texel(s.V, s.material.Size.Y, picture.Bounds().Dy()))
	if got != want {
		l.Errorf("%v shows index %d (column %d, row %d) of %s, want %d (column %d, row %d)",
			s.Point.Scale(32), got, got%16, got/16, s.material.Name, want, want%16, want/16)
	}
}

// wallTexel is the texel of WALL that lies so far right of its left edge and under its top.
func wallTexel(right, under float64) int {
	wrap := func(x float64, size int) int { return (int(math.Floor(x))%size + size) % size }
	return wadtest.Grid(wrap(right, wadtest.WallWidth), wrap(under, wadtest.WallHeight))
}

func (l level) mover(id string) world.MoverID {
	l.Helper()
	for n, m := range l.World.Movers {
		if m.ID == id {
			return world.MoverID(n)
		}
	}
	l.Fatalf("there is no %s among %v", id, l.World.Movers)
	return world.None
}
