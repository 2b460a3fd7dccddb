package renderer

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

// What the last number of a run's value says of the others. These match tiles.frag.
const (
	valueShaded = iota + 1
	valueColor
	valueNumbered
	valueCounted
)

// A layer that moves with the camera counts as this many metres away, and others by their parallax.
const flatDepth = 4

// valueOf returns what a run has in a channel: it is unlit, and faces a camera that looks north.
func (s *scroller) valueOf(run int, channel Channel) vec4 {
	source := s.sources[run]
	switch channel {
	case Tint:
		hue := func(turn float64) float32 { return float32(0.62 + 0.33*math.Cos(2.4*float64(run)+turn*2*math.Pi/3)) }
		return vec4{hue(0), hue(1), hue(2), valueShaded}
	case Depth:
		parallax := float64(flatDepth * 2)
		if source.Run != nil {
			parallax = source.Parallax.X
		} else if source.layer != scroll.HUD {
			parallax = s.viewport.Rings[source.layer].Parallax.X
		}
		depth := float32(flatDepth / max(math.Abs(parallax), 1.0/16))
		return vec4{depth, depth, 0, valueNumbered}
	case Level:
		return vec4{1}
	case Shadow:
		return vec4{-1}
	case Normal:
		return vec4{0, -1}
	case Overdraw:
		return vec4{1, 0, 0, valueCounted}
	case Albedo, Shaded:
		return vec4{3: valueColor}
	case SpanLight:
		return vec4{1, 1, 1}
	case Fog:
		return vec4{1, 1}
	}
	return vec4{}
}

// drawScrollValues draws the view's channel of a flat frame.
func (p *pass) drawScrollValues() {
	r, blend := p.r, blendOff
	if r.frame.View.Channel == Overdraw {
		blend = blendAdd
	}
	p.drawQuads("tiles.values.frag", blend, &r.values, r.scroller.viewport.Zoom, 0, r.scroller.quads)
}

// Scrolled names the tile or sprite of a flat frame that a value shows, or returns "". The value
// must be of the Depth channel, from the last Probe.
func (r *Renderer) Scrolled(v Value) string {
	s, quad := &r.scroller, int32(v.RGB[2])-1
	if !r.frame.Flat() || quad < 0 {
		return ""
	}
	after, _ := slices.BinarySearchFunc(s.runs, quad+1, func(g gpuRun, quad int32) int { return cmp.Compare(g.first, quad) })
	run, source, view := &s.runs[after-1], s.sources[after-1], &s.viewport
	n, where := int(quad-run.first), fmt.Sprint("layer ", source.layer)
	if source.layer == scroll.HUD {
		where = "the HUD"
	} else if source.Run != nil && source.Name != "" {
		where = fmt.Sprintf("%q in %s", source.Name, where)
	}
	if run.ring[0] == 0 {
		switch sprite := s.sprites[int(run.start)+n]; {
		case source.Run != nil:
			return "a picture of " + where
		case sprite == world.None:
			return "the fade"
		default:
			return fmt.Sprintf("the sprite %s on %s", r.frame.Scroll.Sprites[sprite].Picture, where)
		}
	}
	tiles := source.Tiles
	at := tiles.Min.Add(image.Pt(n%tiles.Dx(), n/tiles.Dx()))
	if view.Leftward {
		at.X = tiles.Min.X + tiles.Max.X - 1 - at.X
	}
	if view.Upward {
		at.Y = tiles.Min.Y + tiles.Max.Y - 1 - at.Y
	}
	tile, at := view.Tile(view.Rings[source.layer].Slot(source.Plane, at)), at.Sub(source.Shift)
	return fmt.Sprintf("tile %d of %s, column %d, row %d", tile, where, at.X, at.Y)
}
