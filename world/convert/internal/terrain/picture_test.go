package terrain_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"re2dlab/debugviews/verify"
	"re2dlab/internal/shareddata"
	"re2dlab/scenes/scenetest"
	"re2dlab/world/tiled"
)

type disk struct{}

func (disk) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

func (disk) Check(name string) error {
	_, err := os.Stat(name)
	return err
}

func TestRealMapsLookFromAboveAsTheyDoIn2D(t *testing.T) {
	corpus := shareddata.Path(t, "tiled")
	table := shareddata.Read(t, "tiled/SOURCE.md")
	compared := 0
	for line := range strings.Lines(string(table)) {
		row := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		// The reader's tests show that the other encodings of the city are the same map.
		if len(row) != 8 || !strings.Contains(row[0], ".") || strings.Contains(row[7], "**") || strings.Contains(row[0], "city-") && !strings.Contains(row[0], "infinite") {
			continue
		}
		name := path.Join(corpus, row[0])
		scene, s := load(t, disk{}, name)
		if got, want := fmt.Sprint(scene.Counts["tiles"], scene.Counts["gid_sum"]), row[4]+" "+row[5]; got != want {
			t.Errorf("%s has tiles and gid_sum %s, want %s", row[0], got, want)
		}
		m, _ := tiled.Read(os.ReadFile, name)
		area := image.Rect(-64, -64, 896, 576)
		s.State.Sprites, s.State.Time = nil, 0.16
		compared += wantPicture(t, row[0], fromAbove(s, area, float64(m.Grid.X)), compose(m, area, 160))
	}
	if compared < 3e6 {
		t.Errorf("only %d pixels were compared", compared)
	}
}

// randomLayer has tiles with any flips, in clumps.
func randomLayer(random *rand.Rand, attributes string, count int, tiles []uint32, properties ...string) string {
	cells, tile := make([]string, count), tiles[0]
	for i := range cells {
		if random.IntN(3) == 0 {
			tile = tiles[random.IntN(len(tiles))]
		}
		cells[i] = fmt.Sprint(tile | random.Uint32()&0xe0000000)
	}
	return fmt.Sprintf(`<layer %s>%s<data encoding="csv">%s</data></layer>`, attributes, props(properties...), strings.Join(cells, ","))
}

func randomTown(seed uint64, side int) scenetest.Files {
	random, count := rand.New(rand.NewPCG(seed, 0)), side*side
	return town(side, side,
		randomLayer(random, `name="ground"`, count, []uint32{0, 1, 1, 2, 3, 5}),
		randomLayer(random, `name="litter" offsetx="-3" offsety="1" opacity="0.7" tintcolor="#c0ffe0"`, count, []uint32{0, 0, 4, 6}),
		randomLayer(random, `name="bridge"`, count, []uint32{0, 0, 0, 1, 4}, "height=2", "sideDepth=0.25"),
		`<imagelayer name="veil" offsetx="5" offsety="6" opacity="0.5"><image source="tiles.png"/></imagelayer>`)
}

func TestRaisedMapsLookFromAboveAsTheyDoIn2D(t *testing.T) {
	for seed := range uint64(8) {
		files := randomTown(seed, 12)
		_, s := load(t, files, "town.tmx")
		m, _ := tiled.Read(files.ReadFile, "town.tmx")
		for _, milliseconds := range []int{0, 120, 280, 560, 1490, 1620} {
			area := image.Rect(-4, -4, 52, 52)
			s.State.Time = float64(milliseconds) / 1000
			if n := wantPicture(t, fmt.Sprint("seed ", seed, " at ", milliseconds), fromAbove(s, area, 4), compose(m, area, milliseconds)); n < 1500 {
				t.Fatalf("only %d pixels were compared", n)
			}
		}
	}
}

func TestTerrainPassesVerify(t *testing.T) {
	_, s := load(t, randomTown(1, 12), "town.tmx")
	s.AddLight(scenetest.V(6.3, -5.6, 3), 9)
	s.AddLight(scenetest.V(3.4, -8.3, 1.4), 6)
	verdict, err := verify.Run(scenetest.Renderer(t), s.Frame, 16, 1, func() {})
	if err != nil || !verdict.Pass || verdict.ShadowRays == 0 {
		t.Errorf("verdict %+v, error %v", verdict, err)
	}
}

func TestAHundredByHundredMapStaysWithinSixteenDrawCalls(t *testing.T) {
	const side = 100
	random := rand.New(rand.NewPCG(1, 0))
	var hills, bridges strings.Builder
	for i := range side * side {
		hills.WriteByte("0203005"[(i%side/7+i/side/5*3)%7])
		bridges.WriteByte("10"[min(1, i/side%20)])
	}
	scene, s := raise(t, side, side, randomLayer(random, `name="ground"`, side*side, []uint32{1, 7, 8}), layer("hills", hills.String()),
		randomLayer(random, `name="litter"`, side*side, []uint32{0, 4}), layer("bridges", bridges.String(), "height=3", "sideDepth=0.2"),
		`<objectgroup><object gid="4" x="200" y="200"/><object type="light" x="210" y="210"/></objectgroup>`)
	if n := scene.Counts; n["tiles"] < 15000 || n["rooms"] > 400 || n["solids"] > 20 {
		t.Errorf("the tiles have not merged: %v", n)
	}
	s.Draw()
	t.Logf("%d draw calls, %d rooms", s.DrawCalls, scene.Counts["rooms"])
	if c := s.Counters; c.DrawCalls > 16 || c.SurfacesVisible < 500 {
		t.Errorf("%d draw calls for %d surfaces", c.DrawCalls, c.SurfacesVisible)
	}
}

func TestSidesHangFromTheTopAndNeverFlip(t *testing.T) {
	flipped := fmt.Sprintf(`<layer name="block">%s<data encoding="csv">%d,0</data></layer>`, props("height=0.75", "side=rock"), uint32(0xe0000001))
	_, s := raise(t, 2, 1, props("sideDepth=2"), flipped, layer("deck", "01", "height=3", "sideDepth=0.5", "side:file=tiles.png", "tint=#ff0000"))
	s.Settings.Lighting.Mode, s.Settings.Lighting.OrientationContrast = "unlit", false
	s.Aim(scenetest.V(1, -4, 1), scenetest.V(1, -1, 1))
	for _, c := range []struct {
		x, h float64
		want color.RGBA
	}{{0.1, 0.7, color.RGBA{230, 40, 40, 255}}, {0.9, 0.4, color.RGBA{230, 220, 100, 255}}, {0.1, -1.9, color.RGBA{230, 40, 160, 255}}, {1.1, 2.9, color.RGBA{50, 0, 0, 255}}} {
		if got := s.ColorAt(scenetest.V(c.x, -1, c.h)); got != c.want {
			t.Errorf("the south side at x %v, h %v is %v, want %v", c.x, c.h, got, c.want)
		}
	}
}

func TestFlatObjectsAndRepeatedImagesArePainted(t *testing.T) {
	_, s := raise(t, 12, 2, `<imagelayer repeatx="1" offsetx="-8"><image source="tiles.png"/></imagelayer>`,
		`<objectgroup>`+props("billboard=false")+`<object gid="8" x="0" y="0" width="8" height="4" rotation="90"/></objectgroup>`)
	got := fromAbove(s, image.Rect(0, 0, 48, 8), 4)
	for at, want := range map[image.Point]color.RGBA{{0, 0}: {230, 40, 220, 255}, {3, 7}: {230, 220, 40, 255}, {24, 0}: {20, 40, 40, 255}, {47, 1}: {170, 220, 100, 255}} {
		if got.RGBAAt(at.X, at.Y) != want || len(s.State.Sprites) > 0 {
			t.Errorf("pixel %v is %v, want %v", at, got.RGBAAt(at.X, at.Y), want)
		}
	}
}
