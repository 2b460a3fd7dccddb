package world

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"re2dlab/world/jsonc"
)

// farthestPivot is in frames from a frame's corner, as for a sprite's own pivot.
const farthestPivot = 10

type sheetPoint struct {
	X float64 `json:"x" is:"required"`
	Y float64 `json:"y" is:"required"`
}

// A sheetSlice is a named box of an Aseprite file, which each key changes from some frame on.
type sheetSlice struct {
	Name string     `json:"name"`
	Keys []sliceKey `json:"keys"`
}

type sliceKey struct {
	Frame  int         `json:"frame"`
	Bounds sheetPoint  `json:"bounds"`
	Pivot  *sheetPoint `json:"pivot"` // in pixels from the box's corner
}

// pivotOf returns the pivot that TexturePacker has given a frame, or nil.
func (r *sheetReader) pivotOf(f *sheetFrame) *Vec2 {
	text, _ := cmp.Or(f.Pivot, f.Anchor).(string)
	if text == "" || text == "null" {
		return nil
	}
	var pivot sheetPoint
	if jsonc.Decode(r.name, []byte(text), &pivot).Err() != nil {
		r.warnOfPivot(f.At("pivot"))
		return nil
	}
	return r.checkPivot(Vec2(pivot), f.At("pivot"))
}

// checkPivot returns nil for a pivot that is too far from its frame.
func (r *sheetReader) checkPivot(pivot Vec2, at jsonc.Source) *Vec2 {
	if max(math.Abs(pivot.X), math.Abs(pivot.Y)) > farthestPivot {
		r.warnOfPivot(at)
		return nil
	}
	return &pivot
}

// warnOfPivot warns once, since an exporter writes all its pivots alike.
func (r *sheetReader) warnOfPivot(at jsonc.Source) {
	if !r.badPivot {
		r.problems.Warnf(at, "a pivot is ignored: it must have x and y, within %d frames of its own", farthestPivot)
	}
	r.badPivot = true
}

// addSlicePivots gives the frames the pivots of the only slice that has any, or of the one called "pivot".
func (r *sheetReader) addSlicePivots(list any, at jsonc.Source) {
	text, _ := list.(string)
	if !strings.Contains(text, `"pivot"`) {
		return
	}
	var all []sheetSlice
	if jsonc.Decode(r.name, []byte(text), &all).Err() != nil {
		r.problems.Warnf(at, "the slices are not as Aseprite writes them, so their pivots are ignored")
		return
	}
	hasPivot := func(k sliceKey) bool { return k.Pivot != nil }
	all = slices.DeleteFunc(all, func(s sheetSlice) bool { return !slices.ContainsFunc(s.Keys, hasPivot) })
	named := slices.IndexFunc(all, func(s sheetSlice) bool { return strings.EqualFold(s.Name, "pivot") })
	switch {
	case named >= 0:
		r.addKeys(all[named].Keys, at)
	case len(all) == 1:
		r.addKeys(all[0].Keys, at)
	case len(all) > 1:
		r.problems.Warnf(at, `%d slices have pivots, so none is used; call the sprite's own "pivot"`, len(all))
	}
}

func (r *sheetReader) addKeys(keys []sliceKey, at jsonc.Source) {
	slices.SortStableFunc(keys, func(a, b sliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
	for i := range r.sheet.Frames {
		for len(keys) > 1 && keys[1].Frame <= i {
			keys = keys[1:]
		}
		key, frame := keys[0], &r.sheet.Frames[i]
		if key.Frame <= i && key.Pivot != nil {
			pixel := Vec2(key.Bounds).Add(Vec2(*key.Pivot))
			frame.Pivot = r.checkPivot(Vec2{pixel.X / float64(frame.Size.X), pixel.Y / float64(frame.Size.Y)}, at)
		}
	}
}
