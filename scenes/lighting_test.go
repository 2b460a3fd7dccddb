package scenes_test

import (
	"math"
	"testing"

	"re2dlab/renderer"
)

// Points 9 to 12: the terms of light.

func TestPoint09MuzzleFlashLightsTheLowerPig(t *testing.T) {
	s := start(t, station, "-0.5,4.5,3.2,15,-5,115")
	look := func(id string) float64 { return brightness(s.values(renderer.Shaded, ""), s.some(id)...) }
	before := look("gunner")
	s.press("f")
	if during := look("gunner"); during < 2*before {
		t.Errorf("the flash takes the lower pig from %.3f to %.3f, want at least twice as bright", before, during)
	}
	if above := brightness(s.values(renderer.Dynamic, "muzzle"), s.some("lookout")...); above != 0 {
		t.Errorf("the pig on the bridge gets %.4f of the flash under it, want 0", above)
	}
	s.wait(0.4)
	if after := look("gunner"); math.Abs(after/before-1) > 0.1 {
		t.Errorf("after the flash the pig is at %.3f, want %.3f again", after, before)
	}
	if got := s.eval("[$('#muzzle, #flame').length, $('decal').length]"); got != "[0,1]" {
		t.Errorf("the shot leaves [flashes, holes] %s, want [0,1]", got)
	}
}

func TestPoint10NormalMappedWallAnswersTheLight(t *testing.T) {
	s := start(t, station, "6.8,4,1.2,90,0,60") // only brick is in view
	// relief is how much more light each pixel takes than a flat wall would, with the lamp at a height.
	relief := func(h string) (gain []float64) {
		s.eval("$('#lower-east').at(7.4, 4, " + h + ")")
		mapped, flat := s.values(renderer.Dynamic, "lower-east"), s.values(renderer.Unmapped, "lower-east")
		for i := range mapped {
			gain = append(gain, float64(mapped[i].RGB[0]-flat[i].RGB[0]))
		}
		return gain
	}
	fromAbove, fromBelow := relief("2.4"), relief("0.3")
	var up, down int
	for i, n := range s.values(renderer.Normal, "") {
		switch tilt := float64(n.RGB[2]); {
		case math.Abs(tilt) < 0.3 || math.Abs(tilt) > 0.6 || math.Abs(float64(n.RGB[1])) > 0.1:
			// Only a bevel that leans straight up or down, and not past the lamp, has a plain answer.
		case fromAbove[i]*tilt <= 0 || fromBelow[i]*tilt >= 0:
			t.Fatalf("pixel %d has normal %.2f, and gains %.3f from above and %.3f from below", i, n.RGB, fromAbove[i], fromBelow[i])
		case tilt > 0:
			up++
		default:
			down++
		}
	}
	if up < 100 || down < 100 {
		t.Errorf("%d upper and %d lower edges of bricks follow the lamp, want over 100 of each", up, down)
	}
}

func TestPoint11EmissivePanelShowsInTheDark(t *testing.T) {
	s := start(t, station, "5.8,11,1.4,90,0")
	s.eval("$('light').remove(); $.re2dWorld.span('lower').light(0)")
	panel, colors := s.some("panel"), s.values(renderer.Shaded, "")
	glowing := 0
	for _, i := range panel {
		if c := colors[i].RGB; c[1] > 0.3 && c[1] > 2*c[0] {
			glowing++
		}
	}
	if glowing < 50 || glowing > len(panel)/2 {
		t.Errorf("%d of the panel's %d pixels glow green, want its traces and not its case", glowing, len(panel))
	}
	if base := brightness(colors, s.some("panel-base")...); base != 0 {
		t.Errorf("the panel's base is at %.4f with no light at all, want 0", base)
	}
}

func TestPoint12CorridorHasBlueFog(t *testing.T) {
	const density, from = 0.07, 2 // as in the map
	s := start(t, station, "camera_04_fog")
	lens := s.Camera().Lens(width, height)
	depths, shares := s.values(renderer.Depth, ""), s.values(renderer.Fog, "")
	var far []int
	for i, v := range depths {
		if s.room(v) != "corridor" {
			continue
		}
		ray := lens.Ray(float64(i%width)+0.5, float64(i/width)+0.5)
		distance := float64(v.RGB[0]) * ray.Len() / ray.Dot(lens.Forward)
		if got, want := float64(shares[i].RGB[0]), math.Exp(-density*max(distance-from, 0)); math.Abs(got-want) > 0.005 {
			t.Fatalf("pixel %d is %.1f m away and keeps %.3f of its colour, want %.3f", i, distance, got, want)
		}
		if distance > 10 {
			far = append(far, i)
		}
	}
	s.eval("$('light').remove()")
	foggy := mean(s.values(renderer.Shaded, ""), far)
	s.eval("$.re2dWorld.lighting({fog: false})")
	plain := mean(s.values(renderer.Shaded, ""), far)
	if len(far) < 100 || foggy[2] < plain[2]+0.05 || foggy[2] < 3*foggy[1] {
		t.Errorf("fog turns the far %d pixels from %.3f to %.3f, want them blue", len(far), plain, foggy)
	}
}
