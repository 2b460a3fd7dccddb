package renderer_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"re2dlab/internal/shareddata"
	"re2dlab/renderer/art"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/scroll"
	"re2dlab/world/tiled"
)

// flat returns a stage that shows a Tiled map alone, pixel for pixel.
func flat(t *testing.T, read func(string) ([]byte, error), name string, width, height int) *scenetest.Scene {
	t.Helper()
	s, layers := hall(t, "", ""), scroll.NewState()
	scene, problems := scroll.Read(read, name)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	nowhere := &world.World{Root: world.None, Materials: s.State.Materials}
	if err := nowhere.Link(); err != nil {
		t.Fatal(err)
	}
	layers.Bank[0], layers.Shown, layers.View = scene, 0, image.Pt(width, height)
	s.State, s.Scroll, s.Assets, s.Width, s.Height = world.NewState(nowhere), layers, art.NewLibrary(read), width, height
	return s
}

// A painter composes a Tiled map in the plainest way: every tile of every layer, in order.
type painter struct {
	*image.RGBA
	layer *tiled.Layer
	// unsure marks the pixels whose middles lie on the border of a texel of a scaled or turned object.
	unsure map[image.Point]bool
}

func (p *painter) blend(at image.Point, c color.NRGBA, opacity float64) {
	tint := p.layer.Tint
	if alpha := float64(c.A) / 255 * float64(tint.A) / 255 * p.layer.Opacity * opacity; at.In(p.Rect) {
		mix := func(under, over, tint uint8) uint8 {
			return uint8(float64(under)*(1-alpha) + float64(over)*float64(tint)/255*alpha + 0.5)
		}
		old := p.RGBAAt(at.X, at.Y)
		p.SetRGBA(at.X, at.Y, color.RGBA{mix(old.R, c.R, tint.R), mix(old.G, c.G, tint.G), mix(old.B, c.B, tint.B), 255})
	}
}

func (p *painter) paste(picture *image.NRGBA, at image.Point) {
	area := picture.Rect.Add(at).Intersect(p.Rect)
	for i := range area.Dx() * area.Dy() {
		to := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		p.blend(to, picture.NRGBAAt(to.X-at.X, to.Y-at.Y), 1)
	}
}

func (p *painter) object(o *tiled.Object, corner image.Point, milliseconds int) {
	tile := o.Tile.At(milliseconds)
	size, origin := tile.Picture.Rect.Size(), o.Place(tiled.Vec{})
	picture := tile.Flipped(o.Flips, size)
	sin, cos := math.Sincos(world.Radians(o.Rotation))
	reach := int(math.Hypot(o.Size.X, o.Size.Y)) + 2
	area := image.Rect(-reach, -reach, reach, reach).Add(image.Pt(int(origin.X), int(origin.Y)).Add(corner)).Intersect(p.Rect)
	for i := range area.Dx() * area.Dy() {
		at := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		x, y := float64(at.X-corner.X)+0.5-origin.X, float64(at.Y-corner.Y)+0.5-origin.Y
		u, v := (x*cos+y*sin)/o.Size.X*float64(size.X), (y*cos-x*sin)/o.Size.Y*float64(size.Y)
		if u < -0.1 || v < -0.1 || u > float64(size.X)+0.1 || v > float64(size.Y)+0.1 {
			continue
		}
		// The rasteriser snaps corners to 1/256 of a pixel, and the shader settles ties by as much of a texel.
		if near := (2 + max(float64(size.X)/o.Size.X, float64(size.Y)/o.Size.Y)) / 256; min(math.Abs(u-math.Round(u)), math.Abs(v-math.Round(v))) < near {
			p.unsure[at] = true
		}
		p.blend(at, picture.NRGBAAt(int(math.Floor(u)), int(math.Floor(v))), o.Opacity)
	}
}

// wantComposed draws a stage, and holds the picture against the plain one. It returns the pixels
// compared that are not the background.
func wantComposed(t *testing.T, what string, s *scenetest.Scene, m *tiled.Map) (compared int) {
	t.Helper()
	got, camera, milliseconds := s.Draw(), s.Look().Camera, int(math.Round(s.State.Time*1000))
	p, c := painter{RGBA: image.NewRGBA(got.Rect), unsure: map[image.Point]bool{}}, s.Scroll.Scene().Background
	for i := range len(p.Pix) / 4 {
		copy(p.Pix[4*i:], []byte{c.R, c.G, c.B, 255})
	}
	for _, l := range m.Layers {
		shift := func(camera, origin, parallax, offset float64, side int) int {
			return side/2 + int(math.Floor(offset+0.5)) - int(math.Floor(origin+(camera-origin)*parallax+0.5))
		}
		corner := image.Pt(shift(camera.X, m.ParallaxOrigin.X, l.Parallax.X, l.Offset.X, s.Width), shift(camera.Y, m.ParallaxOrigin.Y, l.Parallax.Y, l.Offset.Y, s.Height))
		if p.layer = l; !l.Visible {
			continue
		}
		for i := range l.Cells {
			x, y := i%l.Bounds.Dx(), i/l.Bounds.Dx()
			if m.Leftward {
				x = l.Bounds.Dx() - 1 - x
			}
			if m.Upward {
				y = l.Bounds.Dy() - 1 - y
			}
			x, y = x+l.Bounds.Min.X, y+l.Bounds.Min.Y
			if cell := corner.Add(image.Pt(x*m.Grid.X, y*m.Grid.Y)); l.At(x, y) != 0 && cell.In(p.Rect.Inset(-8*m.Grid.X)) {
				picture, at := m.Stamp(l.At(x, y), milliseconds)
				p.paste(picture, cell.Add(at))
			}
		}
		for _, o := range l.Objects {
			if o.Tile != nil && o.Visible {
				p.object(o, corner, milliseconds)
			}
		}
		for i := -99; l.Picture != nil && i < 99; i++ {
			if i == 0 || l.RepeatX {
				p.paste(l.Picture, corner.Add(image.Pt(i*l.Picture.Rect.Dx(), 0)))
			}
		}
	}
	// Each translucent layer may round the other way.
	for _, at := range differing(got, p.RGBA, 2) {
		if !p.unsure[at] {
			t.Fatalf("%s, camera %v: pixel %v is %v, want %v", what, camera, at, got.At(at.X, at.Y), p.At(at.X, at.Y))
		}
	}
	for i := range len(p.Pix) / 4 {
		if !p.unsure[image.Pt(i%s.Width, i/s.Width)] && [3]byte(p.Pix[4*i:]) != [3]byte{c.R, c.G, c.B} {
			compared++
		}
	}
	return compared
}

func TestRealMapsScrollAsTheyAreComposedIn2D(t *testing.T) {
	corpus := shareddata.Path(t, "tiled")
	table := shareddata.Read(t, "tiled/SOURCE.md")
	maps, compared := 0, 0
	for line := range strings.Lines(string(table)) {
		row := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		// The reader's tests show that the other encodings of the city are the same map.
		if len(row) != 8 || !strings.Contains(row[0], ".") || strings.Contains(row[7], "**") || strings.Contains(row[0], "city-") && !strings.Contains(row[0], "infinite") {
			continue
		}
		s := flat(t, os.ReadFile, path.Join(corpus, row[0]), 400, 240)
		m, _ := tiled.Read(os.ReadFile, path.Join(corpus, row[0]))
		scene := s.Scroll.Scene()
		for _, at := range []world.Vec2{scene.Start, scene.Start.Add(world.Vec2{X: 131, Y: -57}), {}} {
			s.Camera, s.State.Time = scene.Aim(s.Camera, at), s.State.Time+0.17
			compared += wantComposed(t, row[0], s, m)
		}
		maps++
	}
	if t.Log(maps, "maps,", compared, "pixels"); maps < 22 || compared < 2e6 {
		t.Error("too little was compared")
	}
}

// meadow is a map of six tile layers with all flips, tiles that overlap, an animation, objects and an image layer.
func meadow(seed uint64) scenetest.Files {
	random := rand.New(rand.NewPCG(seed, 0))
	noise := func(int, int) color.NRGBA {
		return color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), []uint8{0, 255, 255, 128}[random.IntN(4)]}
	}
	text := fmt.Sprintf(`<map width="40" height="30" tilewidth="8" tileheight="6" renderorder="%s" parallaxoriginx="90" parallaxoriginy="33">
<tileset firstgid="1" tilewidth="8" tileheight="6"><image source="small.png"/>
<tile id="0"><animation><frame tileid="1" duration="70"/><frame tileid="2" duration="30"/></animation></tile></tileset>
<tileset firstgid="5" tilewidth="19" tileheight="13"><tileoffset x="-5" y="2"/><image source="large.png"/></tileset>
<imagelayer repeatx="1" parallaxx="0.2" offsety="80"><image source="large.png"/></imagelayer>`, []string{"right-down", "left-up", "right-up"}[seed%3])
	for i, attributes := range []string{`parallaxx="0.3"`, `offsetx="-29" offsety="3"`, `opacity="0.6" tintcolor="#c0ffe0"`, `visible="0"`, `parallaxy="0.5"`, `parallaxx="2.25"`} {
		cells := make([]string, 40*30)
		for j := range cells {
			cells[j] = fmt.Sprint(uint32(random.IntN(6)*(random.IntN(3)/2)) | random.Uint32()&0xe0000000)
		}
		if text += fmt.Sprintf(`<layer name="n%d" %s><data encoding="csv">%s</data></layer>`, i, attributes, strings.Join(cells, ",")); i == 2 {
			text += `<objectgroup parallaxx="0.8"><object gid="5" x="250" y="90"/><object gid="2147483649" x="120" y="70" width="33" height="20" rotation="25"/></objectgroup>`
		}
	}
	return scenetest.Files{"m.tmx": []byte(text + "</map>"), "small.png": scenetest.PNG(32, 6, noise), "large.png": scenetest.PNG(19, 13, noise)}
}

func TestOverSeededWalksTheCachedPictureEqualsADirectOne(t *testing.T) {
	var sum scroll.Refresh
	for seed := range uint64(3) {
		files, random := meadow(seed), rand.New(rand.NewPCG(seed, 1))
		s, at := flat(t, files.ReadFile, "m.tmx", 64, 45), world.Vec2{X: 160, Y: 90}
		m, _ := tiled.Read(files.ReadFile, "m.tmx")
		for step := range 40 {
			reach := []float64{3, 12, 25, 400}[step%7%4]
			at = world.Vec2{X: min(max(at.X+reach*(random.Float64()-0.5), 0), 320), Y: min(max(at.Y+reach*(random.Float64()-0.5), 0), 180)}
			s.Camera, s.State.Time = s.Scroll.Scene().Aim(s.Camera, at), float64(step)*0.03
			if cell, tile := image.Pt(min(int(at.X)/8, 39), min(int(at.Y)/6, 29)), 1+random.IntN(4); step%3 == 0 {
				s.Scroll.Bank[0], _ = s.Scroll.Scene().Write(3, image.Rectangle{cell, cell.Add(image.Pt(1, 1))}, func(image.Point) scroll.Tile { return scroll.Tile(tile) })
				m.Layers[3].Cells[cell.Y*40+cell.X] = tiled.GID(tile)
			}
			wantComposed(t, fmt.Sprint("seed ", seed, ", step ", step), s, m)
			r := s.Work.Refreshed
			sum = scroll.Refresh{Columns: sum.Columns + r.Columns, Rows: sum.Rows + r.Rows, Regions: sum.Regions + r.Regions, Refills: sum.Refills + r.Refills, Written: sum.Written + r.Written}
			wantEqual(t, "the draw calls", s.DrawCalls, 2)
		}
	}
	if min(sum.Columns, sum.Rows, sum.Regions, sum.Refills-12, sum.Written) <= 0 {
		t.Errorf("the walks miss a kind of refresh: %+v", sum)
	}
}

func TestLayersAreCrispAtAnySize(t *testing.T) {
	files := meadow(0)
	s := flat(t, files.ReadFile, "m.tmx", 64, 45)
	for _, c := range [][3]int{{128, 90, 2}, {200, 131, 3}, {443, 101, 7}} {
		s.Width, s.Height, s.Scroll.View = c[0], c[1], image.Pt(64, 45)
		large, zoom := s.Draw(), c[2]
		s.Width, s.Height = (c[0]+zoom-1)/zoom, (c[1]+zoom-1)/zoom
		s.Scroll.View = image.Pt(s.Width, s.Height)
		small, want := s.Draw(), image.NewRGBA(large.Rect)
		for i := range c[0] * c[1] {
			want.Set(i%c[0], i/c[0], small.At(i%c[0]/zoom, i/c[0]/zoom))
		}
		wantSame(t, fmt.Sprint(c), large, want, 0)
	}
}
