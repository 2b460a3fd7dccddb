package lab_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/debugviews/explain"
	"re2dlab/world"
)

type answer struct{ Reason, By string }

func TestExplainNamesWhatAPixelShows(t *testing.T) {
	l := open(t, house(`$('#red').open(1, 0)`))
	e := evalAs[explain.Explanation](t, l, "$.re2dWorld.debug.explain(80, 45)")
	if e.Kind != "wall" || *e.Room != "vault" || *e.Material != "brick" || math.Abs(e.Point.X-16) > 1e-3 || math.Abs(*e.Depth-10) > 1e-3 {
		t.Errorf("got a %s of %s, %s, at %v, depth %v", e.Kind, *e.Room, *e.Material, e.Point, *e.Depth)
	}
	if e.Source.File != "house.re2dmap" || e.Source.Line != 7 {
		t.Errorf("source %v, want line 7 of the map", e.Source)
	}
	rooms := []string{"hall"}
	for _, p := range e.Portals {
		rooms = append(rooms, p.To)
	}
	if rooms = slices.Compact(rooms); !slices.Equal(rooms, []string{"hall", "gate", "vault"}) {
		t.Errorf("seen through %v", rooms)
	}
	if len(e.Lights) != 1 || e.Lights[0].ID != "lamp" || e.Lights[0].Contribution <= 0 || e.Lights[0].BlockedBy != nil {
		t.Errorf("lights %+v", e.Lights)
	}
	wantThrow(t, l, "$.re2dWorld.debug.explain(160, 0)", "outside the picture of 160x90")
}

func TestExplainBlamesTheDoorForALight(t *testing.T) {
	l := open(t, house(""))
	e := evalAs[explain.Explanation](t, l, "$.re2dWorld.debug.explain(80, 88)")
	if len(e.Lights) != 1 || e.Lights[0].Contribution != 0 || e.Lights[0].BlockedBy == nil || *e.Lights[0].BlockedBy != "red" {
		t.Errorf("the %s has lights %+v", e.Kind, e.Lights)
	}
}

func TestTermsAddUpToThePixel(t *testing.T) {
	l := openPath(t, "final_acceptance")
	l.Width, l.Height = 64, 36
	kinds := map[string]bool{}
	for _, name := range []string{"camera_01_corridor", "camera_03_red_light", "camera_06_sprite_occlusion"} {
		if err := l.Stage(l.Project().Shots[name]); err != nil {
			t.Fatal(err)
		}
		picture := screenshot(t, l)
		for i := range 12 {
			x, y := 4+i*5, 3+i*13%30
			e, err := l.Viewer.Explain(x, y)
			if err != nil {
				t.Fatal(err)
			}
			kinds[e.Kind] = true
			var sum explain.RGB
			for _, term := range e.Terms {
				for c := range sum {
					sum[c] += term.Adds[c]
				}
			}
			pixel := picture.RGBAAt(x, y)
			for c, want := range [3]uint8{pixel.R, pixel.G, pixel.B} {
				if got := encode(sum[c]); math.Abs(got-float64(want)) > 1 {
					t.Errorf("%s (%d, %d): channel %d sums to %.1f, and the pixel has %d", name, x, y, c, got, want)
				}
			}
		}
	}
	if len(kinds) < 3 {
		t.Errorf("the pixels show only %v", kinds)
	}
}

// With no post effect and nothing blended, no term is a remainder, so the sum checks the shader's order of light.
func TestTermsFollowTheOrderOfLight(t *testing.T) {
	l := open(t, house(`$('#red').open(1, 0); $.re2dWorld.span('vault').fog({color: '#204060', density: 0.05});
		$.re2dWorld.material('brick', {emissive: '#001800'})`))
	e, err := l.Viewer.Explain(80, 45)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, term := range e.Terms {
		names = append(names, term.Name)
		if idle := term.Adds == (explain.RGB{}); idle != slices.Contains([]string{"shadow", "normal map", "blending", "post"}, term.Name) {
			t.Errorf("%s adds %v", term.Name, term.Adds)
		}
	}
	if want := "[albedo span light orientation contrast dynamic lights shadow normal map emissive fog blending post]"; fmt.Sprint(names) != want {
		t.Errorf("terms %v", names)
	}
	pixel, sum := centre(t, l), e.Terms[len(e.Terms)-1].Result
	for c, want := range [3]uint8{pixel.R, pixel.G, pixel.B} {
		if math.Abs(encode(sum[c])-float64(want)) > 1 {
			t.Errorf("the terms give %v, and the pixel is %v", sum, pixel)
		}
	}
}

func encode(linear float64) float64 {
	if linear <= 0.0031308 {
		return 255 * 12.92 * linear
	}
	return 255 * (1.055*math.Pow(linear, 1/2.4) - 0.055)
}

func TestExplainListsLayersAndSprites(t *testing.T) {
	files := house(`$('<billboard#sign>', {texture: 'a.png', size: [1, 3]}).at(9, 4);
		$('<billboard#smoke>', {texture: 'a.png', size: [1, 3], blend: 'translucent'}).at(8, 4).opacity(0.5);
		$('<billboard#hidden>', {texture: 'a.png', size: [1, 3], blend: 'translucent'}).at(9.5, 4)`)
	files["a.png"] = solidPNG(0, 255, 0)
	e := evalAs[explain.Explanation](t, open(t, files), "$.re2dWorld.debug.explain(80, 45)")
	if e.Kind != "billboard" || e.ID != "sign" || len(e.Layers) != 1 || e.Layers[0].ID != "smoke" {
		t.Errorf("got %s %q under %+v", e.Kind, e.ID, e.Layers)
	}
}

func TestWhyHidden(t *testing.T) {
	files := house("")
	files["house.re2dmap"] = replace(t, houseMap, `{"id": "shaft"`, `{"id": "nook", "polygon": [[14,8], [16,8], [16,10], [14,10]], "floor": 0, "ceiling": 3, "material": "grey"},
		{"id": "loft", "polygon": [[12,0], [16,0], [16,8], [12,8]], "floor": 4.5, "ceiling": 6, "material": "grey"}, {"id": "shaft"`)
	l := open(t, files)
	for _, c := range []struct {
		code, room string
		want       answer
	}{
		{"", "hall", answer{}},
		{"", "shaft", answer{"outside-view", ""}},
		{"", "vault", answer{"shut-door", "red"}},
		{"", "loft", answer{"behind-wall", "hall"}},
		{"$('#red').open(1, 0)", "vault", answer{}},
		{"", "nook", answer{"clipped-at-opening", "gate"}},
		{"$.re2dWorld.debug.freeze(true).camera({yaw: 225})", "shaft", answer{"outside-view", ""}},
		{"$.re2dWorld.debug.freeze(false)", "shaft", answer{}},
	} {
		eval(t, l, c.code)
		if got := evalAs[answer](t, l, "$.re2dWorld.debug.whyHidden('"+c.room+"')"); got != c.want {
			t.Errorf("%s: %s is hidden by %+v, want %+v", c.code, c.room, got, c.want)
		}
	}
	wantEval(t, l, "$.re2dWorld.debug.whyHidden($.world.cellAt(13, 4)).reason", `"outside-view"`)
	wantThrow(t, l, "$.re2dWorld.debug.whyHidden('valt')", `did you mean "vault"`)
	wantThrow(t, l, "$.re2dWorld.debug.whyHidden(9999)", "not 9999")
}

func TestWhyUnlit(t *testing.T) {
	l := open(t, house(""))
	for _, c := range []struct {
		code, point string
		want        answer
	}{
		{"", "13, 4, 1", answer{}},
		{"", "1, 4, 1", answer{"out-of-radius", ""}},
		{"", "8, 4, 1", answer{"no-open-path", "red"}},
		{"$('#red').open(1, 0)", "8, 4, 1", answer{}},
		{"", "9.5, 7, 1", answer{"in-shadow", "vault"}},
		{"$('<light#sun>', {intensity: 9}).at(8, 4, 2); $.re2dWorld.lighting({maxLights: 1})", "8, 4, 1", answer{"over-budget", "maxLights"}},
		{"$.re2dWorld.lighting({maxLights: 8, maxLightsPerSpan: 1})", "8, 4, 1", answer{"over-budget", "maxLightsPerSpan"}},
		{"$('#lamp').intensity(0)", "13, 4, 1", answer{"light-off", ""}},
	} {
		eval(t, l, c.code)
		if got := evalAs[answer](t, l, "$.re2dWorld.debug.whyUnlit('lamp', "+c.point+")"); got != c.want {
			t.Errorf("%s: (%s) is dark by %+v, want %+v", c.code, c.point, got, c.want)
		}
	}
	wantThrow(t, l, "$.re2dWorld.debug.whyUnlit('lump', 0, 0, 0)", `did you mean "lamp"`)
}

func TestValueAtAndAutoFit(t *testing.T) {
	l := open(t, house(""))
	l.View = debugviews.Depth
	l.Wipe.On, l.Wipe.At, l.Wipe.View = true, 0.75, debugviews.LightLevel
	wantEval(t, l, "[80, 130].map(x => $.re2dWorld.debug.valueAt(x, 45).text)", `["4.0000 m","level 0.25"]`)
	if err := l.Viewer.AutoFit(); err != nil || math.Abs(l.ViewOptions.High-4) > 1e-3 || l.ViewOptions.Low < 2 || l.ViewOptions.Low > 3.5 {
		t.Errorf("the range is %+v, %v", l.ViewOptions, err)
	}
}

func TestWipeJoinsTwoViews(t *testing.T) {
	l := open(t, house(""))
	left := screenshot(t, l)
	l.View = debugviews.CellID
	right := screenshot(t, l)
	for x := range width {
		if left.RGBAAt(x, 40) == right.RGBAAt(x, 40) {
			t.Fatalf("column %d is alike in both views, so it cannot show which was drawn", x)
		}
	}
	l.View, l.Wipe.On, l.Wipe.View = debugviews.Final, true, debugviews.CellID
	for _, at := range []float64{0, 0.25, 1} {
		l.Wipe.At = at
		both := screenshot(t, l)
		for x := range width {
			if want := map[bool][]uint8{true: left.Pix, false: right.Pix}[float64(x) < at*width]; !slices.Equal(both.Pix[40*both.Stride+4*x:][:4], want[40*both.Stride+4*x:][:4]) {
				t.Fatalf("wiped at %v, column %d is of the wrong view", at, x)
			}
		}
	}
}

func TestCostMapAgreesWithTheRenderer(t *testing.T) {
	l := open(t, house(`$('#red').open(1, 0)`))
	m := l.Inspector.StartCostMap()
	m.Wait()
	spots, total, ended, err := m.Progress()
	if err != nil || !ended || len(spots) != total || total < 400 {
		t.Fatalf("%d of %d spots, %v", len(spots), total, err)
	}
	const surfacesVisible = 11
	for i := 0; i < len(spots); i += 97 {
		s := spots[i]
		l.SetCamera(world.Camera{X: s.Eye.X, Y: s.Eye.Y, H: s.Eye.H, Yaw: s.Yaw[surfacesVisible]})
		if screenshot(t, l); float64(l.Counters().SurfacesVisible) != s.Worst[surfacesVisible] {
			t.Errorf("at %v the map has %v surfaces, and the renderer %d", s.Eye, s.Worst[surfacesVisible], l.Counters().SurfacesVisible)
		}
	}
}
