package live

import "re2dlab/world"

// choosePivot settles whose pivot a sprite has after an edit, which may have given it one. A pivot that a
// script or the map has given stays. Otherwise the sprite's sheet decides, or else it has the usual one.
func (s *Scene) choosePivot(b *world.Flipbook, pivot, given *world.Vec2, usual world.Vec2) {
	switch {
	case given != nil:
		*pivot = *given
		b.Pivots = world.GivenPivot
	case b.Pivots == world.GivenPivot || b.Pivots == world.PlainPivot && *pivot != usual:
	case b.Sheet == "":
		*pivot = usual
		b.Pivots = world.PlainPivot
	default:
		*pivot = usual
		b.Pivots = world.SheetPivots
		// A script that asks for the pivot gets that of the first frame.
		if sheet := s.Source.Assets.Sheet(b.Sheet); sheet != nil && sheet.Frames[0].Pivot != nil {
			*pivot = *sheet.Frames[0].Pivot
		}
	}
}
