package renderer_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// addBall adds a Re2DSprite of one frame: a white ball 1 m wide that rests on a point.
func addBall(t *testing.T, s *scenetest.Scene, on world.Vec3) *world.Sprite {
	t.Helper()
	sheet := func(paint func(right, up, near uint8, inside bool) color.NRGBA) []byte {
		return scenetest.PNG(64, 64, func(x, y int) color.NRGBA {
			u, v := (float64(x)+0.5)/32-1, 1-(float64(y)+0.5)/32
			code := func(a float64) uint8 { return uint8(128 + 127*a) }
			return paint(code(u), code(v), code(math.Sqrt(max(0, 1-u*u-v*v))), u*u+v*v < 1)
		})
	}
	s.Assets = art.NewLibrary(scenetest.Files{
		"ball.json": []byte(`{"albedo": "a.png", "normal": "n.png", "depth": "d.png", "frame": [64, 64], "size": [1, 1],
			"center": 0.5, "depthRange": 1, "directions": 1, "motions": {"idle": {"poses": [0]}}}`),
		"a.png": sheet(func(_, _, _ uint8, inside bool) color.NRGBA {
			return map[bool]color.NRGBA{true: color.NRGBA(white)}[inside]
		}),
		"n.png": sheet(func(right, up, near uint8, _ bool) color.NRGBA { return color.NRGBA{right, up, near, 255} }),
		"d.png": sheet(func(_, _, near uint8, _ bool) color.NRGBA { return color.NRGBA{near, near, near, 255} }),
	}.ReadFile)
	if _, problems := s.Assets.LoadCharacter("ball.json"); len(problems) > 0 {
		t.Fatal(problems)
	}
	ball := s.AddSprite("", on)
	ball.Character = "ball.json"
	return ball
}

// eachKind runs a check with a billboard and with a Re2DSprite, both white and 1 m across.
func eachKind(t *testing.T, build func(testing.TB) *scenetest.Scene, on world.Vec3, check func(*testing.T, *scenetest.Scene, *world.Sprite)) {
	t.Run("billboard", func(t *testing.T) {
		s := build(t)
		check(t, s, s.AddSprite("white", on))
	})
	t.Run("Re2DSprite", func(t *testing.T) {
		s := build(t)
		check(t, s, addBall(t, s, on))
	})
}

func TestSpriteTakesTheLightAndFogOfWhereItStands(t *testing.T) {
	eachKind(t, twoRooms, at(2, 0, 0), func(t *testing.T, s *scenetest.Scene, p *world.Sprite) {
		s.State.Move(0, 1, 0)
		setRoom(s, "far", world.LightSpec{Level: new(1.0), Color: &world.Color{R: 255}}, world.FogSpec{})
		s.Aim(at(0.5, 0, 0.5), at(9, 0, 0.5))
		wantColor(t, "in the dark room", s.ColorAt(at(9, 0, 0.5)), black)
		p.At.X = 6.5
		wantColor(t, "in the red room", s.ColorAt(at(9, 0, 0.5)), red)

		depth := 6.0
		if p.Character != "" {
			depth -= 0.5
		}
		v := s.ValueAt(renderer.Depth, at(9, 0, 0.5))
		wantEqual(t, "the owner", v.Owner(), renderer.Owner{Surface: world.None, Sprite: 0})
		wantNear(t, "the depth", v.RGB[0], depth, 0.01)
		setRoom(s, "far", world.LightSpec{}, world.FogSpec{Color: &world.Color{B: 255}, Density: new(0.1)})
		wantColor(t, "in fog", s.ColorAt(at(9, 0, 0.5)), encode(math.Exp(-0.1*depth), 0, 1-math.Exp(-0.1*depth)))
		p.Hidden = true
		wantEqual(t, "the pixels of a hidden sprite", spritePixels(s, 0), 0)
	})
}

func TestFlashLightsSpriteWallAndFloorAtOnce(t *testing.T) {
	eachKind(t, twoRooms, at(3, 2, 0), func(t *testing.T, s *scenetest.Scene, p *world.Sprite) {
		s.Aim(at(0.5, 0, 1), at(3, 2, 0.5))
		s.AddLight(at(2, 1, 1), 8)
		for _, point := range []world.Vec3{at(3, 2, 0.5), at(4, 3, 3), at(2, 0, 0)} {
			wantLit(t, s, point, true)
		}
		p.At = at(5, 0, 0)
		s.Aim(at(5, -3, 0.5), at(5, 0, 0.5))
		eachQuality(t, s, renderer.NoShadows, func(t *testing.T) { wantLit(t, s, at(5, 0, 0.5), false) })
	})
}

func TestSpriteHasItsFeetInShadowAndItsHeadInLight(t *testing.T) {
	build := func(t testing.TB) *scenetest.Scene { return hall(t, dark, lowWall) }
	eachKind(t, build, at(4, 0, 0), func(t *testing.T, s *scenetest.Scene, p *world.Sprite) {
		p.Scale = 2
		s.AddLight(at(0, 0, 1), 12)
		s.Aim(at(4, -3.5, 1), at(4, 0, 1))
		wantLit(t, s, at(4, 0, 0.8), false)
		wantLit(t, s, at(4, 0, 1.2), true)
	})
}

func TestRe2DSpriteIsLitOnTheSideThatFacesTheLamp(t *testing.T) {
	s := hall(t, dark, "")
	addBall(t, s, at(5, 0, 2))
	centre, l := at(5, 0, 2.5), s.AddLight(at(0, 0, 0), 100)
	for _, eye := range []world.Vec3{at(1, 0, 2.5), at(5, 3, 2.5), at(7, -2, 5), at(5, 0, 5.9), at(4, 1, 0.3)} {
		s.Aim(eye, centre)
		lens := s.Camera.Lens(1, 1)
		for _, side := range []world.Vec3{lens.Right, lens.Right.Scale(-1), lens.Up, lens.Up.Scale(-1)} {
			l.At, l.Shadow = centre.Add(side.Scale(2.4)), false
			near, far := lightOn(t, s, centre.Add(side.Scale(0.4))), lightOn(t, s, centre.Sub(side.Scale(0.4)))
			if near < 0.5 || far > 0.101 {
				t.Errorf("from %v with the lamp toward %v, the near side has %g and the far side %g", eye, side, near, far)
			}
		}
	}
}

func TestGeometryCutsARe2DSpriteByItsDepth(t *testing.T) {
	s := hall(t, sooty, `"walls": [{"from": [4.7,-4], "to": [4.7,4], "bottom": 0, "top": 6, "material": "black"}]`)
	ball := addBall(t, s, at(5, 0, 1))
	s.Aim(at(-1, 0, 1.5), at(5, 0, 1.5))
	// The cap that comes through the wall has a radius of 0.4 m.
	for _, ball.Opacity = range []float64{1, 0.5} {
		k := float64(uint8(ball.Opacity*255+0.5)) / 255
		wantColor(t, "the cap", s.ColorAt(at(5, 0.36, 1.5)), encode(k, k, k))
		wantColor(t, "the rim", s.ColorAt(at(5, 0.44, 1.5)), black)
	}
}

func TestFeetStayOutOfTheFloor(t *testing.T) {
	s := hall(t, sooty, "")
	p := s.AddSprite("white", at(5, 0, 0))
	p.Pivot.Y = 0.95
	s.Aim(at(2, 0, 1.6), at(5, 0, 0))
	wantColor(t, "what hangs below the pivot", s.ColorAt(at(5, 0, -0.04)), white)
	p.Opacity = 0.2
	wantColor(t, "the same when translucent", s.ColorAt(at(5, 0, -0.04)), encode(0.2, 0.2, 0.2))
	p.Opacity, p.Pivot.Y = 1, 0.5
	wantColor(t, "what is deep in the floor", s.ColorAt(at(5, 0, -0.45)), black)
}

func TestSpriteOnABridgeIsHiddenFromBeneath(t *testing.T) {
	build := func(t testing.TB) *scenetest.Scene {
		return hall(t, bright, `"solids": [{"polygon": BOX(3,-4,7,4), "bottom": 3, "top": 3.2}]`)
	}
	eachKind(t, build, at(5, 0, 3.2), func(t *testing.T, s *scenetest.Scene, p *world.Sprite) {
		s.Aim(at(4, 0, 1), p.At)
		wantEqual(t, "its pixels from beneath", spritePixels(s, 0), 0)
		if s.Aim(at(2, 0, 5), p.At); spritePixels(s, 0) == 0 {
			t.Error("it does not show from above")
		}
	})
}

func TestCoincidentSpritesKeepTheirOrder(t *testing.T) {
	s := hall(t, sooty, "")
	for materials, want := range map[[2]string]color.RGBA{{"red", "green"}: green, {"redGlass", "greenGlass"}: encode(0.25, 0.5, 0)} {
		s.State.Sprites = nil
		s.AddSprite(materials[0], at(5, 0, 1))
		s.AddSprite(materials[1], at(5, 0, 1)).Scale = 1.5
		for turn := 0.0; turn < 360; turn += 7.5 {
			sin, cos := math.Sincos(world.Radians(turn))
			s.Aim(at(5+3*cos, 3*sin, 2+sin), at(5, 0, 1.5))
			wantColor(t, fmt.Sprint(materials, " from ", turn), s.Draw().RGBAAt(s.Width/2, s.Height/2), want)
		}
	}
}

func TestHoleInASpriteBelongsToWhatIsBehind(t *testing.T) {
	s := hall(t, sooty, "")
	p := s.AddSprite("half", at(5, 0, 1))
	s.Aim(at(1, 0, 1.5), at(5, 0, 1.5))
	for _, p.FlipX = range []bool{false, true} {
		left, right := s.ValueAt(renderer.Depth, at(5, 0.25, 1.5)), s.ValueAt(renderer.Depth, at(5, -0.25, 1.5))
		wantEqual(t, "the sprite's halves", [2]bool{left.Owner().Sprite == 0, right.Owner().Sprite == 0}, [2]bool{p.FlipX, !p.FlipX})
		wantNear(t, "the depth in the hole", max(left.RGB[0], right.RGB[0]), 11, 0.03)
	}
}

func TestScreenAlignedBillboardKeepsItsShapeFromAbove(t *testing.T) {
	s := hall(t, bright, "")
	p := s.AddSprite("red", at(5, 0, 1))
	p.Pivot.Y = 0.5
	s.Camera = world.Camera{X: 5, H: 5, Pitch: -90, FOV: 90}
	wantEqual(t, "the pixels of an upright one", spritePixels(s, 0), 0)
	p.Screen = true
	wantEqual(t, "the pixels of a screen-aligned one", spritePixels(s, 0), 12*12)
}

func TestPigTurnsWalksAndIsCounted(t *testing.T) {
	s := hall(t, sooty, `"sprites": [{"x": 5, "y": 0, "character": "art/pig.character.json", "motion": "walk", "yaw": 270}]`)
	s.Aim(at(3, 0, 1), at(5, 0, 0.8))
	face := s.Draw()
	wantEqual(t, "re2dsprites_visible", s.Re2DSpritesVisible, 1)
	s.State.Sprites[0].Yaw = 180
	wantDifferent(t, "turning the pig", s.Draw(), face)
	s.Aim(at(5, -2, 1), at(5, 0, 0.8))
	wantSame(t, "after walking round to its face", s.Draw(), face, 2)
	s.State.Advance(0.2)
	wantDifferent(t, "time", s.Draw(), face)
	s.Camera.Yaw += 180
	s.Draw()
	wantEqual(t, "re2dsprites_visible behind the camera", s.Re2DSpritesVisible, 0)
}
