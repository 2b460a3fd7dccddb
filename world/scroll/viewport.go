package scroll

import (
	"image"
	"slices"

	"re2dlab/world"
)

// A Viewport is the resolver and its cache: all that it takes to draw a scene from a camera. What
// it has followed before changes only how much it must refresh, never the picture. The zero value
// is ready. Its fields are for reading, and good until the next Follow.
type Viewport struct {
	Sight
	Art              *Art // nil if no scene is shown, and then nothing below counts
	Cell             image.Point
	Background       world.Color
	Leftward, Upward bool

	Totem Totem
	Rings [Layers]Ring
	// Slots holds the rings. Each is 0, or the index of a glyph plus 1 under a Tile's flips.
	Slots []uint32
	// Stamps has for each slot the Stamp of the Follow that filled it. Only those that fill any count.
	Stamps []int
	Stamp  int

	// What the last Follow has done. Fresh lists the first and the end of each stretch of slots that it filled.
	Refresh Refresh
	Fresh   [][2]int

	Runs  []Run // lowest first
	Quads []Quad

	scene *Scene
	slot  int
	wrapX bool
	turn  Totem      // follows a backdrop's Turn
	rest  world.Vec2 // the Turn that it stands for
	near  []int
}

// A Run is what one plane shows: tiles of a ring, or else quads.
type Run struct {
	Name     string
	Layer    int
	Tint     world.Color
	Opacity  float64
	Parallax world.Vec2

	Plane int             // among the ring's
	Tiles image.Rectangle // of its window
	At    image.Point     // where in the view the first of them has its cell
	Shift image.Point     // how many cells further the ring has them than the bank

	Quads [2]int // the first and the end, in Viewport.Quads
}

// Follow brings the viewport up to date with a stage and a camera. Its cost depends on the size
// of the view, and not on that of the scene.
func (v *Viewport) Follow(s *Stage, sight Sight) {
	scene, old := s.Scene(), v.scene
	v.Refresh, v.Fresh, v.Runs, v.Quads = Refresh{}, v.Fresh[:0], v.Runs[:0], v.Quads[:0]
	resized := v.Size != sight.Size || v.Backdrop != sight.Backdrop
	v.Sight = sight
	v.scene = scene
	v.Art = nil
	if scene == nil {
		return
	}
	wrapX := scene.WrapX || sight.Backdrop
	changed := old == nil || v.slot != s.Shown || old.Art != scene.Art || v.wrapX != wrapX || old.WrapY != scene.WrapY
	v.slot, v.wrapX = s.Shown, wrapX
	v.Art, v.Cell, v.Background = scene.Art, scene.Cell, scene.Background
	v.Leftward, v.Upward = scene.Leftward, scene.Upward
	if changed || resized {
		v.Totem.place(sight.Camera, v.Cell)
		v.turn.place(sight.Turn, v.Cell)
	}
	v.Totem.follow(sight.Camera, v.Cell)
	v.rest = world.Vec2{}
	if sight.Backdrop {
		v.turn.follow(sight.Turn, v.Cell)
		v.rest = v.turn.middle(v.Cell)
	}

	var windows, kept [Layers]image.Rectangle
	for i := range windows {
		windows[i] = v.window(&scene.Layers[i])
		changed = changed || windows[i].Size() != v.Rings[i].Window.Size()
	}
	if changed {
		v.layOut(&windows)
	}
	for i := range v.Rings {
		l, r := &scene.Layers[i], &v.Rings[i]
		r.View = v.viewOf(l.Parallax, l.Offset, v.Camera, v.Turn)
		r.Parallax = l.Parallax
		r.Totem = v.atRest(l).Min.Add(v.Size.Div(2))
		if !changed {
			kept[i] = v.move(r, windows[i])
		}
	}
	var planes [Layers]int
	for i := range scene.Planes {
		p := &scene.Planes[i]
		if p.Decor != nil {
			v.listDecor(p)
			continue
		}
		v.fill(&v.Rings[p.Layer], planes[p.Layer], i, kept[p.Layer], !changed && p.Cells != old.Planes[i].Cells)
		v.listTiles(p, planes[p.Layer])
		planes[p.Layer]++
	}
	if v.Refresh.Tiles > 0 {
		v.Stamp++
	}
}

// layOut makes all rings afresh.
func (v *Viewport) layOut(windows *[Layers]image.Rectangle) {
	total := 0
	for i, window := range windows {
		v.Rings[i] = Ring{Window: window, First: total}
		for p := range v.scene.Planes {
			if plane := &v.scene.Planes[p]; plane.Layer == i && plane.Decor == nil {
				v.Rings[i].Planes++
			}
		}
		total += v.Rings[i].Planes * window.Dx() * window.Dy()
	}
	v.Slots, v.Stamps = slices.Grow(v.Slots[:0], total)[:total], slices.Grow(v.Stamps[:0], total)[:total]
	v.Refresh.Refills = Layers
}

// viewOf returns the pixels of a layer that show from a camera.
func (v *Viewport) viewOf(parallax, offset, camera, turn world.Vec2) image.Rectangle {
	away := camera.Sub(v.scene.Origin)
	middle := v.scene.Origin.Add(world.Vec2{X: away.X * parallax.X, Y: away.Y * parallax.Y}).Add(turn).Sub(offset)
	return image.Rectangle{Max: v.Size}.Add(nearest(middle).Sub(v.Size.Div(2)))
}

func (v *Viewport) listTiles(p *Plane, n int) {
	if p.Hidden || p.Opacity == 0 || p.Cells == (grid{}) {
		return
	}
	l, view := &v.scene.Layers[p.Layer], v.Rings[p.Layer].View
	tiles := cellsOf(v.needs(l, view), v.Cell)
	shift, rest := v.scene.split(p.Offset)
	v.Runs = append(v.Runs, Run{
		Name: p.Name, Layer: p.Layer, Tint: p.Tint, Opacity: p.Opacity, Parallax: l.Parallax,
		Plane: n, Tiles: tiles, At: v.scene.pixels(tiles.Min).Add(rest).Sub(view.Min), Shift: shift,
	})
}

func (v *Viewport) listDecor(p *Plane) {
	if p.Hidden || p.Opacity == 0 {
		return
	}
	d, first, s := p.Decor, len(v.Quads), v.scene
	view, period := v.viewOf(d.Parallax, vec(p.Offset), v.Camera, v.Turn), s.pixels(s.Bounds.Size())
	// One more each way, for what hangs over the scene's edge.
	copies := cellsOf(view.Sub(s.pixels(s.Bounds.Min)), period).Inset(-1)
	if !v.wrapX || d.RepeatX {
		copies.Min.X, copies.Max.X = 0, 1
	}
	if !s.WrapY || d.RepeatY {
		copies.Min.Y, copies.Max.Y = 0, 1
	}
	for at := range points(copies) {
		v.gather(d, view.Sub(image.Pt(at.X*period.X, at.Y*period.Y)))
	}
	if len(v.Quads) > first {
		v.Runs = append(v.Runs, Run{
			Name: p.Name, Layer: p.Layer, Tint: p.Tint, Opacity: p.Opacity,
			Parallax: d.Parallax, Quads: [2]int{first, len(v.Quads)},
		})
	}
}

// Place returns where in the view a sprite has its pivot. In a scene that wraps, that is where it comes nearest.
func (v *Viewport) Place(s *Sprite) image.Point {
	if s.Layer == HUD {
		return nearest(s.At.Add(world.Vec2{X: s.Anchor.X * float64(v.Size.X), Y: s.Anchor.Y * float64(v.Size.Y)}))
	}
	at, period := nearest(s.At).Sub(v.Rings[s.Layer].View.Min), v.scene.pixels(v.scene.Bounds.Size())
	round := at.Mod(image.Rectangle{Max: period}.Add(v.Size.Sub(period).Div(2)))
	if v.wrapX {
		at.X = round.X
	}
	if v.scene.WrapY {
		at.Y = round.Y
	}
	return at
}
