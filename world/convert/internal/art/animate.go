package art

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"re2dlab/world/convert/internal/defs"
	"re2dlab/world/convert/internal/wad"
)

// A Frame is a picture of an animation, and how long it shows.
type Frame struct {
	*Definition
	Tics float64
}

const (
	// A run of ANIMATED that is longer than this comes of its two ends having drifted apart in a merged WAD.
	longestRun = 64
	// mostFrames is the map format's limit.
	mostFrames = 256
)

func kindFor(flat bool) Kind {
	if flat {
		return Flat
	}
	return Wall
}

// animate gives the pictures the animations of ANIMATED, or the usual ones, and then those of ANIMDEFS.
func (a *Art) animate() {
	runs := wad.UsualRuns()
	if files := a.lumps.Files(a.packs.Lumps("ANIMATED")); files != nil {
		runs = wad.ReadRuns(files[len(files)-1].Text)
	}
	for _, r := range runs {
		if members := a.run(r.First, r.Last, kindFor(r.Flat)); len(members) <= longestRun {
			cycle(members, float64(r.Tics), false)
		}
	}
	for _, f := range a.lumps.Files(a.packs.Lumps("ANIMDEFS")) {
		defined := a.lumps.Animations(f)
		for _, c := range defined.Cameras {
			a.addCamera(c)
		}
		for _, q := range defined.Sequences {
			a.addSequence(q)
		}
		for _, w := range defined.Warps {
			if d := a.Find(w.Name, kindFor(w.Flat)); d != nil {
				d.Ripple = w.Speed
			}
		}
	}
}

// run returns the pictures from one name to another, in the order of the newest list that has both.
func (a *Art) run(first, last string, kind Kind) []*Definition {
	const mostTried = 16 // real packs redefine a name a few times at most
	newest := func(name string) []*Definition {
		all := a.byName[name]
		if d := a.Find(name, kind); all == nil && d != nil {
			all = a.byName[d.Name]
		}
		return all[max(len(all)-mostTried, 0):]
	}
	shown := a.Find(first, kind)
	for _, from := range slices.Backward(newest(first)) {
		for _, to := range newest(last) {
			if to.list == from.list && to != from && (from.Kind == kind || from.Kind == shown.Kind) {
				return a.members(from, to.index, kind)
			}
		}
	}
	return nil
}

// members returns what the names from a picture to another place in its list now mean, in either direction.
func (a *Art) members(from *Definition, last int, kind Kind) (members []*Definition) {
	lo, hi := min(from.index, last), max(from.index, last)
	if from.list == nil || lo < 0 || hi >= len(*from.list) || hi-lo >= mostFrames {
		return nil
	}
	for _, d := range (*from.list)[lo : hi+1] {
		members = append(members, a.Find(d.Name, kind))
	}
	if last < from.index {
		slices.Reverse(members)
	}
	return members
}

// cycle animates each member through all of them, from itself on.
func cycle(members []*Definition, tics float64, oscillate bool) {
	frames := make([]Frame, len(members))
	for i, d := range members {
		frames[i] = Frame{d, tics}
	}
	if oscillate {
		frames = thereAndBack(frames)
	}
	twice := slices.Concat(frames, frames)
	for i, d := range members {
		d.Frames = twice[i : i+min(len(frames), mostFrames)]
	}
}

func thereAndBack(frames []Frame) []Frame {
	for i := len(frames) - 2; i > 0; i-- {
		frames = append(frames, frames[i])
	}
	return frames
}

func (a *Art) addSequence(q defs.Sequence) {
	kind := kindFor(q.Flat)
	base := a.Find(q.Name, kind)
	// Projects share lumps that define far more than they hold.
	if base == nil || len(q.Frames) == 0 {
		return
	}
	if q.Range {
		a.addRange(q, base)
		return
	}
	var frames []Frame
	for _, f := range q.Frames {
		d := a.Find(f.Name, kind)
		if f.Name == "" {
			d = a.numbered(base, f.Number)
		}
		if d != nil {
			frames = append(frames, Frame{d, f.Tics})
		} else if !q.Optional {
			a.Warn(q.Place, fmt.Sprintf("the animation of %.80q names a picture that no pack has", q.Name))
		}
	}
	if q.Oscillate {
		frames = thereAndBack(frames)
	}
	if len(frames) > mostFrames {
		a.Warn(q.Place, fmt.Sprintf("the animation of %.80q is cut to the limit of %d frames", q.Name, mostFrames))
	}
	base.Frames = frames[:min(len(frames), mostFrames)]
}

// numbered returns a picture by its place in a list, where 1 is base, or nil.
func (a *Art) numbered(base *Definition, number int) *Definition {
	index := base.index + number - 1
	if base.list == nil || index < 0 || index >= len(*base.list) {
		return nil
	}
	return (*base.list)[index]
}

func (a *Art) addRange(q defs.Sequence, base *Definition) {
	last, kind := q.Frames[0], kindFor(q.Flat)
	members := a.run(q.Name, last.Name, kind)
	if last.Name == "" {
		members = a.members(base, base.index+last.Number, kind)
	}
	if members == nil && !q.Optional {
		const message = "the range of %.80q does not end in its own pack within %d pictures; it is not animated"
		a.Warn(q.Place, fmt.Sprintf(message, q.Name, mostFrames))
	}
	cycle(members, last.Tics, q.Oscillate)
}

// addCamera defines a camera's picture as a screen that is switched off.
func (a *Art) addCamera(c defs.Camera) {
	load := func() (*Picture, error) {
		p, err := wad.NewPicture(c.Width, c.Height)
		if err != nil {
			return nil, err
		}
		draw.Draw(p.NRGBA, p.Rect, image.NewUniform(color.Gray{24}), image.Point{}, draw.Src)
		return &Picture{Picture: p, Scale: unscaled}, a.Spend(p.Rect.Size())
	}
	a.add(&Definition{Name: c.Name, Kind: Override, Camera: true, load: load}, new([]*Definition))
}
