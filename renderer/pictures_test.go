package renderer_test

import (
	"fmt"
	"image/color"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// sheetScene has a billboard at (0, 2, 1) that shows one frame of a strip, against a black wall.
func sheetScene(t *testing.T, filter string, strip []byte, frames, frame int) *scenetest.Scene {
	t.Helper()
	s := scenetest.New(t, `{
		"materials": {"black": {"color": "#000"}, "strip": {"albedo": "p.png", "filter": "`+filter+`"}},
		"rooms": [{"id": "a", "polygon": BOX(-90,-90,90,4), "floor": 0, "ceiling": 4, "material": "black"}]}`,
		scenetest.Files{"p.png": strip})
	s.AddSprite("strip", at(0, 2, 1)).Flipbook = world.Flipbook{Columns: frames, Frame: frame}
	return s
}

func TestALongStripKeepsEveryTexel(t *testing.T) {
	const frames, side = 85, 64
	stripes := func(x, _ int) color.NRGBA { return color.NRGBA([]color.RGBA{red, blue}[x%2]) }
	s := sheetScene(t, "nearest", scenetest.PNG(frames*side, side, stripes), frames, frames-1)
	s.Width, s.Height = 320, 180
	s.Aim(at(0, 1, 1.5), at(0, 2, 1.5))
	count, last := 0, [3]float32{}
	for _, v := range s.Values(renderer.Albedo)[s.Height/2*s.Width:][:s.Width] {
		if v.Owner().Sprite == 0 && v.RGB != last {
			count++
			last = v.RGB
		}
	}
	wantEqual(t, "stripes across the frame", count, side)
}

func TestNoFrameShowsItsNeighbourAtAnyDistance(t *testing.T) {
	// The longest strip has a texture of its own.
	for _, strip := range []struct{ frames, side int }{{3, 16}, {5, 23}, {85, 64}} {
		paint := func(x, _ int) color.NRGBA {
			if x/strip.side == 1 {
				return color.NRGBA(green)
			}
			return color.NRGBA(red)
		}
		picture := scenetest.PNG(strip.frames*strip.side, strip.side, paint)
		for _, filter := range []string{"nearest", "linear"} {
			s := sheetScene(t, filter, picture, strip.frames, 1)
			shown := 0
			for distance := 0.7; distance < 60; distance *= 1.3 {
				s.Aim(at(0.02, 2-distance, 1.5), at(0, 2, 1.5))
				for _, v := range s.Values(renderer.Albedo) {
					if v.RGB[0] > 0.004 {
						t.Fatalf("%v, %s: from %.1f m a pixel has %g of its neighbour", strip, filter, distance, v.RGB[0])
					}
					if v.RGB[1] > 0.99 {
						shown++
					}
				}
			}
			if shown < 1000 {
				t.Errorf("%v, %s: only %d pixels show the frame", strip, filter, shown)
			}
		}
	}
}

func TestALargePictureReachesTheGPUWhenItIsFirstShown(t *testing.T) {
	plain := func(c color.RGBA) []byte {
		return scenetest.PNG(6000, 2, func(int, int) color.NRGBA { return color.NRGBA(c) })
	}
	s := scenetest.New(t, `{
		"materials": {"north": {"albedo": "n.png"}, "south": {"albedo": "s.png"}, "white": {}},
		"rooms": [{"id": "a", "polygon": BOX(-9,-2,9,2), "floor": 0, "ceiling": 4, "material": "white",
			"edges": [{"edge": 0, "material": "south"}, {"edge": 2, "material": "north"}]}]}`,
		scenetest.Files{"n.png": plain(red), "s.png": plain(blue)})
	s.Settings.Lighting.OrientationContrast = false
	s.Aim(at(0, 0, 2), at(0, 2, 2))
	wantColor(t, "the north wall", s.ColorAt(at(0, 2, 2)), red)
	before := s.Objects()
	s.Aim(at(0, 0, 2), at(0, -2, 2))
	wantColor(t, "the south wall", s.ColorAt(at(0, -2, 2)), blue)
	wantEqual(t, "textures that came with the south wall", s.Objects()-before, 1)
}

func TestPicturesOnSeveralPagesShowTheirOwnColours(t *testing.T) {
	// Every second one is just too wide for the shared page, and has a texture of its own.
	const count, side = 5, 2700
	files, materials := scenetest.Files{}, ""
	for i := range count {
		name := fmt.Sprint("m", i)
		files[name+".png"] = scenetest.PNG(side+i%2*100, 8, func(int, int) color.NRGBA {
			return color.NRGBA{uint8(50 * i), 0, 0, 255}
		})
		materials += fmt.Sprintf(`%q: {"albedo": "%[1]s.png"},`, name)
	}
	s := scenetest.New(t, `{"materials": {`+materials+`},
		"rooms": [{"id": "a", "polygon": BOX(-9,-9,9,4), "floor": 0, "ceiling": 4, "material": "m0"}]}`, files)
	for i := range count {
		s.AddSprite(fmt.Sprint("m", i), at(1.2*float64(i-2), 2, 1))
	}
	s.Aim(at(0, -3, 1.5), at(0, 2, 1.5))
	picture := s.Draw()
	for i := range count {
		x := s.Width/2 + int(float64(i-2)*1.2/5/s.Camera.Lens(s.Width, s.Height).Half.X*float64(s.Width)/2)
		wantColor(t, fmt.Sprint("sprite ", i), picture.RGBAAt(x, s.Height/2), color.RGBA{uint8(50 * i), 0, 0, 255})
	}
}
