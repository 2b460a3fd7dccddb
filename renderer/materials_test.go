package renderer_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// papered is a room whose material "paper" has some keys, and may name "p.png".
func papered(t *testing.T, keys string, picture []byte) *scenetest.Scene {
	t.Helper()
	s := scenetest.New(t, `{"materials": {"paper": {`+keys+`}, "white": {}},
		"rooms": [{"id": "a", "polygon": BOX(-40,-40,40,4), "floor": 0, "ceiling": 4, "material": "paper"}]}`, scenetest.Files{"p.png": picture})
	s.Settings.Lighting.OrientationContrast = false
	s.Aim(at(0, 2, 2), at(0, 4, 2))
	return s
}

func TestPicturesOfAnySizeRepeatTheRightWayUp(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 2}, {3, 5}, {7, 1}, {33, 17}} {
		texel := func(x, y int) color.NRGBA {
			return color.NRGBA{uint8(7 * x), uint8(13 * y), uint8(50 * ((x + y) % 3)), 255}
		}
		for _, filter := range []string{"nearest", "linear"} {
			s := papered(t, `"albedo": "p.png", "size": [2, 2], "filter": "`+filter+`"`, scenetest.PNG(size[0], size[1], texel))
			for i := range 9 {
				x, y, tile := i%3*(size[0]-1)/2, i/3*(size[1]-1)/2, float64(i-4)
				p := at(2*(tile+(float64(x)+0.5)/float64(size[0])), 4, 2*(float64(1+i%2)-(float64(y)+0.5)/float64(size[1])))
				s.Aim(p.Sub(at(0, 0.1, 0)), p)
				wantColor(t, fmt.Sprintf("texel (%d, %d) of %v, %s", x, y, size, filter), s.ColorAt(p), color.RGBA(texel(x, y)))
			}
		}
	}
}

func TestLinearBlendsAcrossTheRepeatAndNearestDoesNot(t *testing.T) {
	s := papered(t, `"albedo": "p.png"`, scenetest.Texels("rb"))
	wantNear(t, "red at the joint", s.ValueAt(renderer.Albedo, at(0, 4, 2)).RGB[0], 0.5, 0.01)
	wantNear(t, "red a little past it", s.ValueAt(renderer.Albedo, at(0.125, 4, 2)).RGB[0], 0.75, 0.01)
	changeMaterial(s, "paper", func(m *world.Material) { m.Nearest = true })
	wantColor(t, "just before the joint", s.ColorAt(at(-0.001, 4, 2)), blue)
	wantColor(t, "just past the joint", s.ColorAt(at(0.001, 4, 2)), red)
}

func TestMipmapsAverageInLinearLight(t *testing.T) {
	for _, side := range []int{64, 50} {
		checks := scenetest.PNG(side, side, func(x, y int) color.NRGBA { return color.NRGBA([]color.RGBA{black, white}[(x+y)%2]) })
		for _, filter := range []string{"nearest", "linear"} {
			s := papered(t, `"albedo": "p.png", "filter": "`+filter+`"`, checks)
			s.Aim(at(0.3, -30, 1.9), at(9, 4, 1))
			for _, v := range s.Values(renderer.Albedo) {
				if math.Abs(float64(v.RGB[0])-0.5) > 0.01 {
					t.Fatalf("far checks of %d, %s, have a pixel of %g, want 0.5", side, filter, v.RGB[0])
				}
			}
		}
	}
}

func TestPicturesAreInPerspective(t *testing.T) {
	s := papered(t, `"albedo": "p.png", "filter": "nearest", "size": [16, 16]`, scenetest.Texels("rg bw"))
	s.Aim(at(-7, -9, 3.5), at(0, 0, 0))
	picture := s.Draw()
	quarters := map[[2]bool]bool{}
	for n, v := range s.Values(renderer.Depth) {
		if p := pointOf(s, n, v); p.H < 1e-3 && max(math.Abs(p.X), math.Abs(p.Y)) < 7.9 && min(math.Abs(p.X), math.Abs(p.Y)) > 0.1 {
			want := map[[2]bool]color.RGBA{{true, false}: red, {false, false}: green, {true, true}: blue, {false, true}: white}
			wantColor(t, fmt.Sprint("the floor at ", p), picture.RGBAAt(n%s.Width, n/s.Width), want[[2]bool{p.X > 0, p.Y > 0}])
			quarters[[2]bool{p.X > 0, p.Y > 0}] = true
		}
	}
	wantEqual(t, "the quarters of the floor that were checked", len(quarters), 4)
}

func TestMaskedPicturesHaveNoDarkFringe(t *testing.T) {
	s := papered(t, `"albedo": "p.png", "blend": "masked"`, scenetest.Texels("w.w. .w.. ww.w ...."))
	s.AddSprite("paper", at(0, 3, 1.5))
	s.Settings.Lighting.Mode = "unlit"
	picture, count := s.Draw(), 0
	for n, v := range s.Values(renderer.Depth) {
		if v.Owner().Sprite == 0 {
			count++
			// A filter rounds colour and alpha apart, by up to a step in 128.
			if got := picture.RGBAAt(n%s.Width, n/s.Width); gap(got, white) > 2 {
				t.Fatalf("a white cut-out has a pixel of %v", got)
			}
		}
	}
	wantNear(t, "its share of its square", float64(count)/(48*48), 6.0/16, 0.1)
}

func TestNormalMapTiltsTowardThePicturesRightAndTop(t *testing.T) {
	tilted := scenetest.PNG(1, 1, func(int, int) color.NRGBA { return color.NRGBA{189, 204, 209, 255} }) // (0.48, 0.6, 0.64)
	s := papered(t, `"normal": "p.png"`, tilted)
	setRoom(s, "a", world.LightSpec{Level: new(0.0)}, world.FogSpec{})
	l := s.AddLight(at(0, 0, 0), 50)
	for point, normal := range map[world.Vec3]world.Vec3{
		at(0, 4, 2): at(0.48, -0.64, 0.6), at(0, 2.5, 0): at(0.48, 0.6, 0.64), at(0, 2.5, 4): at(0.48, 0.6, -0.64),
	} {
		got := s.ValueAt(renderer.Normal, point).RGB
		wantNear(t, fmt.Sprint("the normal's error at ", point), at(float64(got[0]), float64(got[1]), float64(got[2])).Sub(normal).Len(), 0, 0.01)
		l.At, l.Shadow = point.Add(normal), false
		wantNear(t, "the light along it", lightOn(t, s, point), world.Falloff(1, 50), 1e-3)
		wantNear(t, "the same without the map", s.ValueAt(renderer.Unmapped, point).RGB[0], 0.25+0.75*0.64, 1e-3)
	}
	// Unlike the ceiling's own picture, a decal there is not mirrored.
	s.AddDecal("paper", at(0, 2.5, 4), 1)
	l.At = at(0.48, 2.5-0.6, 4-0.64)
	wantColor(t, "a decal on the ceiling", s.ColorAt(at(0, 2.5, 4)), white)
}

func TestDrawCallsDoNotGrowWithMaterials(t *testing.T) {
	for _, count := range []int{1, 200} {
		var materials, solids []string
		files := scenetest.Files{}
		for i := range count {
			files[fmt.Sprint(i, ".png")] = scenetest.PNG(1+i%15, 1+i%7, func(int, int) color.NRGBA { return color.NRGBA{uint8(i), 99, 0, 255} })
			materials = append(materials, fmt.Sprintf(`"m%d": {"albedo": "%[1]d.png"}`, i))
			solids = append(solids, fmt.Sprintf(`{"polygon": BOX(%d,%d,%[1]d.9,%[2]d.9), "bottom": 0, "top": 0.1, "material": "m%d"}`, i%20, i/20, i))
		}
		s := scenetest.New(t, `{"materials": {`+strings.Join(materials, ",")+`}, "solids": [`+strings.Join(solids, ",")+`],
			"rooms": [{"id": "a", "polygon": BOX(0,0,20,10), "floor": 0, "ceiling": 15}]}`, files)
		s.Aim(at(10, 5, 14), at(10, 5, 0))
		s.Draw()
		wantEqual(t, fmt.Sprintf("draw_calls with %d materials", count), s.DrawCalls, 1)
		for i := 0; i < count; i += 7 {
			wantColor(t, fmt.Sprint("material ", i), s.ColorAt(at(float64(i%20)+0.45, float64(i/20)+0.45, 0.1)), color.RGBA{uint8(i), 99, 0, 255})
		}
	}
}

func TestBrokenPictureIsReportedAndLeftOut(t *testing.T) {
	s := papered(t, `"albedo": "p.png", "color": "#0f0"`, scenetest.Texels("k"))
	s.Assets = art.NewLibrary(scenetest.Files{"p.png": []byte("<html>")}.ReadFile)
	if err := s.Assets.LoadMaterials(s.State.Materials...).Err(); err == nil || !strings.Contains(err.Error(), `material "paper": p.png: not a PNG`) {
		t.Errorf("the error is %v", err)
	}
	wantColor(t, "the wall", s.ColorAt(at(0, 4, 2)), green)
}

func TestAScrollingPictureMovesRightAndDown(t *testing.T) {
	s := papered(t, `"albedo": "p.png", "size": [2, 2], "filter": "nearest", "scroll": [0.5, 0.25]`, scenetest.Texels("rb gw"))
	topLeft := at(0.5, 4, 1.5)
	s.Aim(topLeft.Sub(at(0, 1, 0)), topLeft)
	for seconds, want := range map[float64]color.RGBA{0: red, 1.5: blue, 4: green, 5.5: white, 8000: red} {
		s.State.Time = seconds
		wantColor(t, fmt.Sprintf("after %g s", seconds), s.ColorAt(topLeft), want)
	}
	if !renderer.Animated(&s.Frame, 0) {
		t.Error("the frame does not count as animated")
	}
}
