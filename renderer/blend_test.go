package renderer_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/world"
)

func pane(material string, x0, y0, x1, y1 float64) string {
	return fmt.Sprintf(`{"from": [%g,%g], "to": [%g,%g], "bottom": 0, "top": 3, "material": %q}`, x0, y0, x1, y1, material)
}

func walls(list ...string) string { return `"walls": [` + strings.Join(list, ",") + `]` }

func TestSpriteBetweenTwoPanes(t *testing.T) {
	// The long pane's middle is beyond the sprite, which is behind it where the eye looks.
	panes := []string{pane("redGlass", 1.5, -0.5, 11.5, 3.5), pane("blueGlass", 5, -1, 5, 0.5)}
	for range 2 {
		s := hall(t, sooty, walls(panes...))
		s.AddSprite("greenGlass", at(4, 0, 1))
		s.Aim(at(0, 0, 1.5), at(4, 0, 1.5))
		wantColor(t, "from the red end", s.ColorAt(at(4, 0, 1.5)), encode(0.5, 0.25, 0.125))
		s.Aim(at(9, 0, 1.5), at(4, 0, 1.5))
		wantColor(t, "from the blue end", s.ColorAt(at(4, 0, 1.5)), encode(0.125, 0.25, 0.5))
		slices.Reverse(panes)
	}
}

func TestCrossingPanesAreOrderedOnEachSide(t *testing.T) {
	s := hall(t, sooty, walls(pane("redGlass", 4, -2, 6, 2), pane("blueGlass", 6, -2, 4, 2)))
	s.Aim(at(0, 0, 1.5), at(5, 0, 1.5))
	wantColor(t, "south of the crossing", s.ColorAt(at(5, -1, 1.5)), encode(0.5, 0, 0.25))
	wantColor(t, "north of the crossing", s.ColorAt(at(5, 1, 1.5)), encode(0.25, 0, 0.5))
}

func TestGrateWindowSmokeAndFlashShareOneOrder(t *testing.T) {
	s := hall(t, sooty, walls(pane("half", 3, 0.5, 3, -0.5), pane("blueGlass", 5, -2, 5, 2))+
		`, "solids": [{"polygon": BOX(4,3,6,4), "bottom": 0, "top": 1}]`)
	s.AddSprite("flash", at(4, 0, 1))
	s.AddSprite("greenGlass", at(2, 0, 1))
	s.AddSprite("flash", at(7, 0, 1))
	for range 2 {
		s.Aim(at(0, 0.25, 1.5), at(9, 0.25, 1.5))
		wantColor(t, "through a hole of the grate", s.ColorAt(at(9, 0.25, 1.5)), encode((0.25*0.5+0.25)*0.5, 0.5, 0.25))
		wantEqual(t, "the layers there", len(s.InspectionAt(at(9, 0.25, 1.5)).Layers), 4)
		s.Aim(at(0, -0.25, 1.5), at(9, -0.25, 1.5))
		wantColor(t, "on a bar of the grate", s.ColorAt(at(9, -0.25, 1.5)), encode(0.5, 1, 0.5))
		wantNear(t, "the depth there", s.ValueAt(renderer.Depth, at(9, -0.25, 1.5)).RGB[0], 3, 1e-3)
		slices.Reverse(s.State.Sprites)
	}
}

func TestGrateHidesSpritesByPixelAndClosesNoPortal(t *testing.T) {
	const post = `"solids": [{"polygon": BOX(8,2,9,3), "bottom": 0, "top": 1}]`
	open, s := hall(t, sooty, post), hall(t, sooty, post+","+walls(pane("half", 5, 4, 5, -4)))
	s.AddSprite("red", at(3, 0, 0.5))
	s.AddSprite("blue", at(7, 0, 0)).Scale = 3
	s.Aim(at(0, 0, 1), at(5, 0, 1))
	for range 2 {
		wantColor(t, "before the grate", s.ColorAt(at(5, 0.25, 1)), red)
		wantColor(t, "a bar", s.ColorAt(at(5, 0.25, 2.1)), white)
		wantColor(t, "behind a hole", s.ColorAt(at(5, -0.25, 2.1)), blue)
		slices.Reverse(s.State.Sprites)
	}
	open.Camera = s.Camera
	open.Draw()
	s.Draw()
	wantEqual(t, "cells_visible with the grate", s.CellsVisible, open.CellsVisible)
}

func TestWaterTintsOnlyWhatIsBelowIt(t *testing.T) {
	s := hall(t, sooty+`, "water": {"h": 1, "material": "blueGlass"}`, "")
	s.AddSprite("redGlass", at(5, 0, 0.5))
	s.Aim(at(2, 0, 2.5), at(5, 0, 1))
	wantColor(t, "above the water", s.ColorAt(at(5, 0, 1.2)), encode(0.5, 0, 0.25))
	wantColor(t, "below the water", s.ColorAt(at(5, 0, 0.8)), encode(0.25, 0, 0.5))
	s.Aim(at(2, 0, 0.2), at(5, 0, 1))
	wantColor(t, "the upper half from below", s.ColorAt(at(5, 0, 1.2)), encode(0.25, 0, 0.5))
	s.Aim(at(2, 0, 1), at(5, 0, 1))
	wantColor(t, "with the eye in the water's plane", s.ColorAt(at(5, 0, 1.2)), encode(0.5, 0, 0))
}

func TestLayersAreFoggedAtTheirOwnDepth(t *testing.T) {
	s := hall(t, sooty+`, "fog": {"color": "#00f", "density": 0.1}`, "")
	s.Aim(at(0, 0, 1.5), at(12, 0, 1.5))
	s.AddSprite("greenGlass", at(2, 0, 1))
	s.AddSprite("flash", at(6, 0, 1))
	left := func(d float64) float64 { return math.Exp(-0.1 * d) }
	// The flash adds no fog of its own, which would show its rectangle.
	wantColor(t, "smoke, flash and wall", s.ColorAt(at(12, 0, 1.5)), encode(0.125*left(6), 0.5*left(2), 0.5*(1-left(2))+0.5*(1-left(12))))
}

func TestOpacityOfNoneAndOfAll(t *testing.T) {
	s := hall(t, `"material": "green"`, walls(pane("redGlass", 5, -2, 5, 2)))
	s.Aim(at(0, 0, 1.5), at(5, 0, 1.5))
	for _, opacity := range []float64{0, 1} {
		changeMaterial(s, "redGlass", func(m *world.Material) { m.Opacity = opacity })
		wantColor(t, "the pane", s.ColorAt(at(5, 0, 1.5)), encode(opacity, 1-opacity, 0))
	}
}

func TestTranslucentSpriteShowsOutsideEveryCell(t *testing.T) {
	s := hall(t, sooty, "")
	s.AddSprite("redGlass", at(-5, 0, 1))
	s.Aim(at(-9, 0, 1.5), at(0, 0, 1.5))
	wantColor(t, "the sprite", s.ColorAt(at(0, 0, 1.5)), encode(0.5, 0, 0))
}

func TestPitchDoesNotReorderSprites(t *testing.T) {
	s := hall(t, sooty, "")
	s.AddSprite("redGlass", at(5, 0, 0)).Scale = 2
	s.AddSprite("blueGlass", at(5.1, 0, 1.4))
	for _, h := range []float64{0.2, 5} {
		s.Aim(at(2, 0, h), at(5, 0, 1.7))
		wantColor(t, fmt.Sprint("upright sprites from height ", h), s.ColorAt(at(5, 0, 1.7)), encode(0.5, 0, 0.25))
	}
	s.State.Sprites[0].Screen, s.State.Sprites[1].Screen = true, true
	s.Camera = world.Camera{X: 4, H: 5, Yaw: 90, Pitch: -80, FOV: 90}
	wantColor(t, "screen-aligned sprites from above", s.ColorAt(at(5.4, 0, 1.4)), encode(0.25, 0, 0.5))
}
