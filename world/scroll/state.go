package scroll

import (
	"image"
	"math"
	"slices"
	"unsafe"

	"re2dlab/world"
)

// A State is all that a picture of the layers depends on, besides the time and the camera.
type State struct {
	Stage
	Sprites []Sprite // by Key
}

// A Stage is a state without its sprites. Two that are equal give the same picture.
type Stage struct {
	Bank  [Scenes]*Scene
	Shown int // a slot of the bank, or world.None
	// View is how much a picture should show. The zero value is 320x180 for tiles of 16 pixels,
	// and in proportion for others.
	View image.Point
	// Anchor is the point of a backdrop that a level camera sees when it looks north.
	Anchor world.Vec2
	Fade   Fade
}

// HUD is the layer of the sprites that are over the world, its post effects and the fade.
const HUD = Layers

// A Sprite is a picture over one of the layers, with which it moves.
type Sprite struct {
	Key          world.Key
	Layer        int
	Order        float64    // among the layer's sprites; the higher is in front
	At           world.Vec2 // of the pivot
	Anchor       world.Vec2 // in the HUD, the point of the view that At counts from: (1, 1) is bottom right
	Pivot        world.Vec2 // the point of its frame that is at At, likewise
	Scale        float64
	FlipX, FlipY bool
	Tint         world.Color
	Opacity      float64
	Hidden       bool
	Picture      string
	Flipbook     world.Flipbook
	Since        float64 // when the clip began
}

// A Fade covers all but the HUD with a colour, by an amount that goes from one value to another.
type Fade struct {
	Color                    world.Color
	From, To, Since, Seconds float64
}

// At returns the amount at a time, from 0 to 1.
func (f *Fade) At(time float64) float64 {
	if time >= f.Since+f.Seconds-1e-9 || f.Seconds == 0 {
		return f.To
	}
	return f.From + (f.To-f.From)*max(time-f.Since, 0)/f.Seconds
}

// NewState returns an empty bank.
func NewState() *State { return &State{Stage: Stage{Shown: world.None}} }

// Scene returns the scene that is shown, or nil.
func (s *Stage) Scene() *Scene {
	if s.Shown == world.None {
		return nil
	}
	return s.Bank[s.Shown]
}

// Animated reports whether the fade or a tile differs between two times.
func (s *Stage) Animated(since, now float64) bool {
	scene := s.Scene()
	changes := func(g int) bool { return scene.Art.At(g, since) != scene.Art.At(g, now) }
	return s.Fade.At(since) != s.Fade.At(now) || scene != nil && slices.ContainsFunc(scene.Art.animated, changes)
}

// Unshared returns the bytes that the stage holds and a later one does not.
func (s *Stage) Unshared(later *Stage) (bytes int) {
	for i, old := range s.Bank {
		next := later.Bank[i]
		if old == nil || old == next {
			continue
		}
		bytes += int(unsafe.Sizeof(*old)) + len(old.Planes)*int(unsafe.Sizeof(Plane{}))
		same := next != nil && next.Art == old.Art
		if !same {
			bytes += old.Art.bytes
		}
		for p := range old.Planes {
			var kept grid
			if same {
				kept = next.Planes[p].Cells
			}
			bytes += old.Planes[p].Cells.compare(kept, func(image.Rectangle) {})
		}
	}
	return bytes
}

// A Sight is what a picture shows of a stage.
type Sight struct {
	Zoom     int         // pixels of the picture for one of the art: always a whole number
	Size     image.Point // in pixels of the art; the last row and column may be cut
	Camera   world.Vec2  // the middle of the view, clamped to the scene
	Turn     world.Vec2  // how far the camera's yaw and pitch shift all layers of a backdrop
	Backdrop bool
}

const (
	mostAcross = 512 // tiles in a view
	steepest   = 80  // degrees of pitch that a backdrop follows
)

// Look returns what a camera shows in a picture of a size. Alone, the layers take the camera's x
// and y in tiles, with y upward as in a world. A backdrop turns with its yaw and pitch.
func (s *Stage) Look(c world.Camera, width, height int, backdrop bool) Sight {
	scene, want, cell := s.Scene(), s.View, image.Pt(16, 16)
	if scene != nil {
		cell = scene.Cell
	}
	if want == (image.Point{}) {
		want = image.Pt(20*cell.X, (45*cell.Y+3)/4)
	}
	zoom := max(1, int(math.Round(max(float64(width)/float64(want.X), float64(height)/float64(want.Y)))))
	zoom = max(zoom, (width-1)/(mostAcross*cell.X)+1, (height-1)/(mostAcross*cell.Y)+1)
	sight := Sight{Zoom: zoom, Size: image.Pt(width+zoom-1, height+zoom-1).Div(zoom), Backdrop: backdrop}
	switch {
	case scene == nil:
	case backdrop:
		// A whole turn is a whole number of the scene's widths, so that it has no seam.
		focal, period := float64(width)/float64(2*zoom)/c.Lens(1, 1).Half.X, float64(scene.Bounds.Dx()*cell.X)
		round := max(1, math.Round(2*math.Pi*focal/period)) * period
		sight.Camera = s.Anchor
		pitch := world.Radians(min(max(c.Pitch, -steepest), steepest))
		sight.Turn = world.Vec2{X: math.Mod(c.Yaw, 360) / 360 * round, Y: -focal * math.Tan(pitch)}
	default:
		lo, hi := scene.pixels(scene.Bounds.Min), scene.pixels(scene.Bounds.Max)
		sight.Camera.X = clamp(c.X*float64(cell.X), lo.X, hi.X, sight.Size.X, scene.WrapX)
		sight.Camera.Y = clamp(-c.Y*float64(cell.Y), lo.Y, hi.Y, sight.Size.Y, scene.WrapY)
	}
	return sight
}

// clamp keeps a view inside a scene, or centres a scene that is smaller.
func clamp(at float64, lo, hi, view int, wraps bool) float64 {
	switch {
	case wraps:
		return at + 0
	case hi-lo < view:
		return float64(lo + (hi-lo)/2)
	}
	return min(max(at, float64(lo+view/2)), float64(hi-view+view/2))
}

// Aim returns a camera moved so that Look takes it to be at a pixel of the scene.
func (s *Scene) Aim(c world.Camera, at world.Vec2) world.Camera {
	c.X, c.Y = at.X/float64(s.Cell.X), 0-at.Y/float64(s.Cell.Y)
	return c
}

// Clone returns a state that shares nothing changeable with s.
func (s *State) Clone() *State { return &State{Stage: s.Stage, Sprites: slices.Clone(s.Sprites)} }
