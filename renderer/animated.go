package renderer

import (
	"slices"

	"re2dlab/world"
)

// Animated reports whether time alone may have changed a frame's picture since an earlier time.
func Animated(f *Frame, since float64) bool {
	s := f.State
	if f.Settings != nil {
		if post := &f.Settings.Post; post.Underwater > 0 || post.Flash.at(since) != post.Flash.at(s.Time) {
			return true
		}
	}
	for i := range s.Sprites {
		if p := &s.Sprites[i]; p.Character != "" && !p.Hidden && f.Assets != nil {
			above := world.Vec3{H: 1}
			if c := f.Assets.Character(p.Character); c != nil && c.FrameOf(p, since, above) != c.FrameOf(p, s.Time, above) {
				return true
			}
		} else if p.Flipbook.Playing && !p.Hidden && f.Assets != nil {
			sheet := f.Assets.Sheet(p.Flipbook.Sheet)
			before, _ := p.Flipbook.At(sheet, since-p.Since)
			if now, _ := p.Flipbook.At(sheet, s.Time-p.Since); now != before {
				return true
			}
		}
	}
	for zone := range s.World.Zones {
		if a := s.Ambience(world.ZoneID(zone)); a.LevelAt(since) != a.LevelAt(s.Time) {
			return true
		}
	}
	return scrollAnimated(f, since) || slices.ContainsFunc(s.Materials, func(m world.Material) bool { return m.Next != "" }) ||
		slices.ContainsFunc(s.Lights, func(l world.Light) bool { return l.Power(since) != l.Power(s.Time) })
}
