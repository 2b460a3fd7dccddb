package renderer

import (
	"slices"

	"re2dlab/shaders"
	"re2dlab/world"
)

// Animated reports whether time alone may have changed a frame's picture since an earlier time.
func Animated(frame *Frame, since float64) bool {
	f := frame.Complete()
	s, post := f.State, &f.Settings.Post
	flickers := func(l world.Light) bool { return l.Power(since) != l.Power(s.Time) }
	return post.Underwater > 0 ||
		slices.ContainsFunc(f.Shaders.Effects(), func(e shaders.Own) bool { return e.Animated }) ||
		post.Flash.at(since) != post.Flash.at(s.Time) ||
		slices.ContainsFunc(s.Materials, func(m world.Material) bool { return m.Next != "" || m.Scrolls() }) ||
		slices.ContainsFunc(s.Lights, flickers) ||
		f.spritesAnimated(since) ||
		f.roomsAnimated(since) ||
		f.layersAnimated(since)
}

func (f *Frame) spritesAnimated(since float64) bool {
	above := world.Vec3{H: 1}
	for i := range f.State.Sprites {
		p := &f.State.Sprites[i]
		if p.Hidden {
			continue
		}
		c := f.Assets.Character(p.Character)
		if c != nil && c.FrameOf(p, since, above) != c.FrameOf(p, f.State.Time, above) {
			return true
		}
		if p.Character == "" && f.flips(&p.Flipbook, p.Since, since) {
			return true
		}
	}
	return false
}

// flips reports whether a flipbook whose clip began at start shows another frame than at an earlier time.
func (f *Frame) flips(book *world.Flipbook, start, since float64) bool {
	if !book.Playing {
		return false
	}
	sheet := f.Assets.Sheet(book.Sheet)
	before, _ := book.At(sheet, since-start)
	now, _ := book.At(sheet, f.State.Time-start)
	return now != before
}

func (f *Frame) roomsAnimated(since float64) bool {
	for zone := range f.State.World.Zones {
		air := f.State.Ambience(world.ZoneID(zone))
		if air.LevelAt(since) != air.LevelAt(f.State.Time) {
			return true
		}
	}
	return false
}

func (f *Frame) layersAnimated(since float64) bool {
	for i := range f.Scroll.Sprites {
		if p := &f.Scroll.Sprites[i]; !p.Hidden && f.flips(&p.Flipbook, p.Since, since) {
			return true
		}
	}
	return f.Scroll.Animated(since, f.State.Time)
}
