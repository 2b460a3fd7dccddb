package renderer_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestSpanLightRisesWithLevelAndFallsWithDistance(t *testing.T) {
	s := hall(t, bright, "")
	var dimmer [5]float32
	for _, level := range []float64{0, 0.1, 0.3, 0.6, 0.9, 1, 1.5, 4} {
		setRoom(s, "hall", world.LightSpec{Level: &level}, world.FogSpec{})
		nearer := float32(math.Inf(1))
		for i, d := range []float64{0.02, 0.5, 2, 6, 13} {
			s.Aim(at(12-d, 0, 3), at(12, 0, 3))
			got := s.ValueAt(renderer.SpanLight, at(12, 0, 3)).RGB[0]
			if got > nearer*(1+1e-6) || got < dimmer[i] {
				t.Errorf("level %g at %g m gives %g; nearer gave %g, and dimmer %g", level, d, got, nearer, dimmer[i])
			}
			dim := max(1-level, 0)
			wantNear(t, fmt.Sprintf("level %g at %g m", level, d), got, level*level/(1+0.15*dim*dim*d*d/(d+2)), 1e-4)
			nearer, dimmer[i] = got, got
		}
	}
	setRoom(s, "hall", world.LightSpec{Level: new(0.5)}, world.FogSpec{})
	s.Settings.Lighting.DistanceFade = false
	wantColor(t, "a far wall without the fade", s.ColorAt(at(12, 0, 3)), encode(0.25, 0.25, 0.25))
	s.Settings.Lighting.Mode = "unlit"
	wantColor(t, "a wall when unlit", s.ColorAt(at(12, 0, 3)), white)
}

func TestFloorWallAndSpriteAgreeAtOneDistance(t *testing.T) {
	for _, fog := range []string{`{}`, `{"color": "#4080c0", "density": 0.2, "start": 1}`} {
		s := hall(t, `"material": "grey", "light": {"level": 0.6, "color": "#ffd0a0"}, "fog": `+fog, "")
		s.Aim(at(7, 0, 3), at(12, 0, 3))
		s.AddSprite("grey", at(2, 0, 2.5))
		wall := s.ColorAt(at(12, 0, 3))
		wantColor(t, "the floor", s.ColorAt(at(11, 0, 0)), wall)
		wantColor(t, "the sprite", s.ColorAt(at(2, 0, 3)), wall)
		wantEqual(t, "the sprite there", s.ValueAt(renderer.Depth, at(2, 0, 3)).Owner().Sprite, 0)
	}
}

func TestOrientationContrastIsGradual(t *testing.T) {
	const sides = 64
	around := func(i float64) world.Vec3 { return at(8*math.Cos(2*math.Pi*i/sides), 8*math.Sin(2*math.Pi*i/sides), 1) }
	var corners []string
	for i := range sides {
		corners = append(corners, fmt.Sprintf("[%f, %f]", around(float64(i)).X, around(float64(i)).Y))
	}
	s := scene(t, `"rooms": [{"id": "drum", "polygon": [`+strings.Join(corners, ",")+`], "floor": 0, "ceiling": 2}]`)
	s.Aim(at(0, 0, 1), around(0))
	light := func(i int) float64 { return float64(s.ValueAt(renderer.SpanLight, around(float64(i)+0.5)).RGB[0]) }
	for i := range sides {
		wantNear(t, "a wall without contrast", light(i), 1, 1e-6)
	}
	s.Settings.Lighting.OrientationContrast = true
	for i := range sides {
		wantNear(t, "the next wall", light(i+1), light(i), 0.033)
		wantNear(t, "the opposite wall", light(i+sides/2), light(i), 1e-3)
	}
	wantNear(t, "east less north", light(0)-light(sides/4), 0.32, 0.005)
	wantNear(t, "the floor", s.ValueAt(renderer.SpanLight, at(1, 1, 0)).RGB[0], 1, 1e-6)
}

func TestFogIncreasesWithDepth(t *testing.T) {
	s := hall(t, sooty+`, "fog": {"color": "#fff", "density": 0.2, "start": 2}`, "")
	for _, d := range []float64{1, 2.5, 4, 8, 13} {
		s.Aim(at(12-d, 0, 3), at(12, 0, 3))
		fog := 1 - math.Exp(-0.2*max(d-2, 0))
		wantColor(t, fmt.Sprint("a black wall in white fog at ", d), s.ColorAt(at(12, 0, 3)), encode(fog, fog, fog))
	}
}

func TestFogOfNoDensityIsNoFog(t *testing.T) {
	s := hall(t, `"material": "grey", "light": 0.7, "fog": {"color": "#f0f", "density": 0}`, "")
	thin := s.Draw()
	s.Settings.Lighting.Fog = false
	wantSame(t, "density 0", thin, s.Draw(), 0)
	setRoom(s, "hall", world.LightSpec{}, world.FogSpec{Density: new(0.5)})
	wantSame(t, "fog switched off", s.Draw(), thin, 0)
}

// storeys are red, green and blue from the bottom up, and open to a black well west of x = 0.
func storeys(t *testing.T) *scenetest.Scene {
	s := scene(t, `"rooms": [
		{"id": "well", "polygon": BOX(-6,-3,0,3), "floor": 0, "ceiling": 9, `+sooty+`},
		{"id": "low", "polygon": BOX(0,-3,5,3), "floor": 0, "ceiling": 2.7, `+bright+`, "light": {"color": "#f00"}},
		{"id": "middle", "polygon": BOX(0,-3,5,3), "floor": 3, "ceiling": 6, `+bright+`, "light": {"color": "#0f0"}},
		{"id": "top", "polygon": BOX(0,-3,5,3), "floor": 6, "ceiling": 9, `+bright+`, "light": {"color": "#00f"}}]`)
	s.Aim(at(-5.3, 0.7, 4.4), at(0, 0, 4.5))
	s.Width, s.Height = 64, 96
	return s
}

func TestStackedSpansShowOnlyTheirOwnLight(t *testing.T) {
	s := storeys(t)
	s.AddSprite("white", at(2, 0, 3))
	picture, seen := s.Draw(), map[color.RGBA]bool{}
	for n, v := range s.Values(renderer.Depth) {
		want, p := black, pointOf(s, n, v)
		if p.X > 1e-3 {
			want = map[string]color.RGBA{"low": red, "middle": green, "top": blue}[roomOf(s, v)]
		}
		got := picture.RGBAAt(n%s.Width, n/s.Width)
		if seen[got] = true; got != want && math.Abs(p.X) > 1e-3 {
			t.Fatalf("%v is %v, want %v", p, got, want)
		}
	}
	wantEqual(t, "the number of colours", len(seen), 4)
	wantColor(t, "a sprite exactly on the middle floor", s.ColorAt(at(2, 0, 3.5)), green)
}

func roomOf(s *scenetest.Scene, v renderer.Value) string {
	w, owner := s.State.World, v.Owner()
	if owner.Sprite != world.None {
		return w.RoomOf(s.State.SpanOfSprite(&s.State.Sprites[owner.Sprite])).ID
	}
	return w.RoomOf(w.Surfaces[owner.Surface].Span).ID
}

func TestFogStaysInItsSpan(t *testing.T) {
	s := storeys(t)
	clear, owners := s.Draw(), s.Values(renderer.Depth)
	setRoom(s, "low", world.LightSpec{}, world.FogSpec{Color: &world.White, Density: new(0.3)})
	foggy := s.Draw()
	wantDifferent(t, "fog", foggy, clear)
	for _, p := range differing(foggy, clear, 0) {
		wantEqual(t, "the room of a fogged pixel", roomOf(s, owners[p.Y*s.Width+p.X]), "low")
	}
}

func TestWhatStandsOnADeckIsInTheSpanAbove(t *testing.T) {
	s := scene(t, `"rooms": [
		{"id": "below", "polygon": BOX(0,0,8,8), "floor": 0, "ceiling": 3, `+dark+`},
		{"id": "above", "polygon": BOX(0,0,8,8), "floor": 4, "ceiling": 7, `+bright+`}],
		"lights": [{"x": 4, "y": 4, "h": 4}], "sprites": [{"x": 5, "y": 4, "h": 4, "material": "green"}]`)
	loaded, err := world.Decode("deck.re2dworld", s.State.World.Encode(func(path string) string { return path }))
	if err != nil {
		t.Fatal(err)
	}
	for _, s.State = range []*world.State{s.State, world.NewState(loaded)} {
		s.Aim(at(1, 4, 4), at(5, 4, 4.5))
		wantNear(t, "the sprite's level", s.ValueAt(renderer.Level, at(5, 4, 4.5)).RGB[0], 1, 0)
		wantEqual(t, "the camera's span", s.State.World.RoomOf(s.State.SpanAt(s.Eye())).ID, "above")
		if s.ValueAt(renderer.Dynamic, at(5, 4, 4.5)).RGB[0] == 0 {
			t.Error("the light does not reach the sprite")
		}
		s.Aim(at(1, 4, 1), at(4, 4, 3))
		wantLit(t, s, at(4, 4, 3), false)
	}
}

func TestEmissiveSurvivesDarkness(t *testing.T) {
	s := scenetest.New(t, `{"materials": {"panel": {"albedo": "grey.png", "emissive": "glow.png", "filter": "nearest", "emissiveStrength": 0.25}},
		"rooms": [{"id": "a", "polygon": BOX(0,0,4,4), "floor": 0, "ceiling": 3, "light": 0, "material": "panel"}],
		"walls": [{"from": [0,2], "to": [4,2], "bottom": 0, "top": 2}]}`,
		scenetest.Files{"grey.png": scenetest.Texels("w"), "glow.png": scenetest.Texels("gk gk")})
	s.Aim(at(2, 3, 1), at(2, 4, 1))
	lamp, rest := at(2.25, 4, 0.5), at(2.75, 4, 0.5)
	wantColor(t, "the lamp", s.ColorAt(lamp), encode(0, 0.25, 0))
	wantColor(t, "the rest of the panel", s.ColorAt(rest), black)
	s.Draw()
	wantEqual(t, "lights_total", s.LightsTotal, 0)

	s.AddLight(at(2, 1, 0.5), 8)
	wantColor(t, "the lamp in a shadow", s.ColorAt(lamp), encode(0, 0.25, 0))
	changeMaterial(s, "panel", func(m *world.Material) { m.Strength = 8 })
	wantNear(t, "the lamp at strength 8", s.ValueAt(renderer.Shaded, lamp).RGB[1], 8, 1e-4)
	changeMaterial(s, "panel", func(m *world.Material) { m.Strength = 16 })
	wantNear(t, "the lamp at strength 16", s.ValueAt(renderer.Shaded, lamp).RGB[1], 16, 1e-4)

	setRoom(s, "a", world.LightSpec{}, world.FogSpec{Color: &world.Color{B: 255}, Density: new(100.0)})
	wantColor(t, "the lamp in thick fog", s.ColorAt(lamp), blue)
	s.Assets, s.Settings.Lighting.Fog = nil, false
	wantColor(t, "the panel without its pictures", s.ColorAt(lamp), black)
}
