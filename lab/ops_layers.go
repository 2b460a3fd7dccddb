package lab

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// The operations of $.layers, but for its sprites.
func init() {
	operations["layers.load"], operations["layers.create"], operations["layers.show"] = with(opLoadLayers), with(opCreateLayers), with(opShowLayers)
	operations["layers.camera"], operations["layers.view"], operations["layers.fade"] = opScrollCamera, opScrollView, opFade
	operations["layers.info"], operations["layers.scene"], operations["layers.layer"] = opLayersInfo, with(opScene), with(opLayer)
	operations["layers.read"], operations["layers.write"] = with(opReadTiles), with(opWriteTiles)
	operations["layers.objects"] = with(func(c call, at slotRef) (any, error) {
		s, err := at.scene(c)
		if err != nil {
			return nil, err
		}
		return append([]scroll.Mark{}, s.Marks...), nil
	})
	operations["layers.unload"] = with(func(c call, at slotRef) (any, error) {
		if c.bank[at.Slot], c.layers.Bank[at.Slot] = (banked{}), nil; c.layers.Shown == at.Slot {
			c.layers.Shown = world.None
		}
		return nil, nil
	})
}

type slotRef struct {
	Slot int `json:"slot" is:"min=0,max=15"`
}

func (at slotRef) scene(c call) (*scroll.Scene, error) {
	if c.layers.Bank[at.Slot] == nil {
		return nil, fmt.Errorf("slot %d of the bank holds no scene", at.Slot)
	}
	return c.layers.Bank[at.Slot], nil
}

func (c call) loadRecipe(slot int, r recipe) (err error) {
	if r.name == "" {
		return errors.New(c.op + ": the path is empty")
	}
	if r.name, err = c.scene.resolve(c.file, r.name); err != nil {
		return err
	}
	return c.load(func() jsonc.Problems { return c.loadLayers(slot, r) })
}

func opLoadLayers(c call, args struct {
	slotRef
	Path string `json:"path" is:"required"`
}) (any, error) {
	return nil, c.loadRecipe(args.Slot, recipe{name: args.Path})
}

func opCreateLayers(c call, args struct {
	slotRef
	Tileset string `json:"tileset" is:"required"`
	Tile    [2]int `json:"tile" is:"required,min=1,max=16384"`
	Width   int    `json:"width" is:"required,min=1"`
	Height  int    `json:"height" is:"required,min=1"`
}) (any, error) {
	return nil, c.loadRecipe(args.Slot, recipe{args.Tileset, image.Pt(args.Tile[0], args.Tile[1]), image.Pt(args.Width, args.Height)})
}

func opShowLayers(c call, args struct {
	Slot *int `json:"slot" is:"min=0,max=15"`
}) (any, error) {
	if args.Slot == nil {
		c.layers.Shown = world.None
		return nil, nil
	}
	_, err := slotRef{*args.Slot}.scene(c)
	if err == nil && c.layers.Shown != *args.Slot {
		c.showLayers(*args.Slot)
	}
	return nil, err
}

// A spot is a place in pixels of the art.
type spot struct {
	X float64 `json:"x" is:"min=-1e9,max=1e9"`
	Y float64 `json:"y" is:"min=-1e9,max=1e9"`
}

func opScrollCamera(c call) (any, error) {
	scene := c.layers.Scene()
	if scene == nil {
		return nil, errors.New("no scene is shown, so there is no camera; load one first")
	}
	at := spot(new(c.live()).Look().Camera)
	if string(c.args) == noArguments {
		return spot{tidy(at.X), tidy(at.Y)}, nil
	}
	if err := c.decode(c.args, &at); err != nil {
		return nil, err
	}
	if c.layers.Anchor = world.Vec2(at); c.Flat() {
		// A map that is loaded later still starts at its own camera.
		placed := c.camera.placed
		c.scriptCamera(scene.Aim(c.camera.now, c.layers.Anchor))
		c.camera.placed = placed
	}
	return nil, nil
}

func opScrollView(c call) (any, error) {
	look := new(c.live()).Look()
	if string(c.args) == noArguments {
		return object{"width": look.Size.X, "height": look.Size.Y, "zoom": look.Zoom}, nil
	}
	var want struct {
		Width  int `json:"width" is:"required,min=1,max=16384"`
		Height int `json:"height" is:"required,min=1,max=16384"`
	}
	err := c.decode(c.args, &want)
	if err == nil {
		c.layers.View = image.Pt(want.Width, want.Height)
	}
	return nil, err
}

func opFade(c call) (any, error) {
	now := c.layers.Fade.At(c.state.Time)
	fade := struct {
		Amount  float64     `json:"amount" is:"min=0,max=1"`
		Color   world.Color `json:"color"`
		Seconds float64     `json:"seconds" is:"min=0,max=1000"`
	}{Amount: now, Color: c.layers.Fade.Color}
	if string(c.args) == noArguments {
		return object{"amount": now, "color": fade.Color}, nil
	}
	err := c.decode(c.args, &fade)
	if err == nil {
		c.layers.Fade = scroll.Fade{Color: fade.Color, From: now, To: fade.Amount, Since: c.state.Time, Seconds: fade.Seconds}
	}
	return nil, err
}

func opLayersInfo(c call) (any, error) {
	slots, rings := []int{}, [][2]int{}
	for slot, s := range c.layers.Bank {
		if s != nil {
			slots = append(slots, slot)
		}
	}
	info := object{"slots": slots, "shown": nil, "totem": nil, "drift": nil, "refreshed": c.work.Refreshed}
	if c.layers.Shown != world.None {
		info["shown"] = c.layers.Shown
	}
	if c.renderer != nil && c.renderer.Viewport().Art != nil {
		v := c.renderer.Viewport()
		info["totem"], info["drift"] = object{"x": v.Totem.Tile.X, "y": v.Totem.Tile.Y}, spot{tidy(v.Totem.Drift.X), tidy(v.Totem.Drift.Y)}
		for _, r := range v.Rings {
			rings = append(rings, [2]int{r.Window.Dx(), r.Window.Dy()})
		}
	}
	info["rings"] = rings
	return info, nil
}

func opScene(c call, args struct {
	slotRef
	Set *struct {
		WrapX      *bool        `json:"wrapX"`
		WrapY      *bool        `json:"wrapY"`
		Background *world.Color `json:"background"`
	} `json:"set"`
}) (any, error) {
	s, err := args.scene(c)
	if err != nil {
		return nil, err
	}
	if set := args.Set; set != nil {
		if next := s.Edit(); assign(&next.WrapX, set.WrapX)+assign(&next.WrapY, set.WrapY)+assign(&next.Background, set.Background) > 0 {
			c.layers.Bank[args.Slot] = next
		}
		return nil, nil
	}
	return object{
		"slot": args.Slot, "file": c.bank[args.Slot].name, "x": s.Bounds.Min.X, "y": s.Bounds.Min.Y, "width": s.Bounds.Dx(), "height": s.Bounds.Dy(),
		"tile": [2]int{s.Cell.X, s.Cell.Y}, "wrapX": s.WrapX, "wrapY": s.WrapY, "background": s.Background, "names": planeNames(s),
	}, nil
}

// assign sets a value that was given, and counts 1 if that changes it.
func assign[T comparable](field, given *T) int {
	if given == nil || *given == *field {
		return 0
	}
	*field = *given
	return 1
}

func planeNames(s *scroll.Scene) []string {
	names := []string{}
	for _, p := range s.Planes {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// A planeRef names a plane as the map does or, by a layer's number, the first that holds its tiles.
type planeRef struct {
	slotRef
	Layer int     `json:"layer" is:"min=0,max=3"`
	Name  *string `json:"name"`
}

func (at planeRef) plane(c call) (s *scroll.Scene, plane int, err error) {
	if s, err = at.scene(c); err != nil {
		return nil, 0, err
	}
	if at.Name == nil {
		return s, slices.IndexFunc(s.Planes, func(p scroll.Plane) bool { return p.Layer == at.Layer && p.Decor == nil }), nil
	}
	if plane = slices.IndexFunc(s.Planes, func(p scroll.Plane) bool { return p.Name == *at.Name }); plane < 0 {
		err = fmt.Errorf("the scene has no layer %q (it has %q)%s", *at.Name, planeNames(s), jsonc.Hint(*at.Name, planeNames(s)))
	}
	return s, plane, err
}

func opLayer(c call, args struct {
	planeRef
	Set *struct {
		Parallax *[2]float64  `json:"parallax" is:"min=-16,max=16"`
		Offset   *[2]float64  `json:"offset" is:"min=-1e9,max=1e9"`
		Visible  *bool        `json:"visible"`
		Opacity  *float64     `json:"opacity" is:"min=0,max=1"`
		Tint     *world.Color `json:"tint"`
	} `json:"set"`
}) (any, error) {
	s, plane, err := args.plane(c)
	if err != nil {
		return nil, err
	}
	next := s.Edit()
	p, set := &next.Planes[plane], args.Set
	l := &next.Layers[p.Layer]
	parallax, offset, visible := pair(l.Parallax), pair(l.Offset), !p.Hidden
	if p.Decor != nil {
		parallax, offset = pair(p.Decor.Parallax), [2]float64{float64(p.Offset.X), float64(p.Offset.Y)}
	}
	switch {
	case set == nil:
		return object{"name": p.Name, "layer": p.Layer, "tiles": p.Decor == nil, "parallax": parallax, "offset": offset, "visible": visible, "opacity": p.Opacity, "tint": p.Tint}, nil
	case p.Decor != nil && set.Parallax != nil:
		return nil, fmt.Errorf("%q holds pictures, whose parallax only the map sets", p.Name)
	case assign(&parallax, set.Parallax)+assign(&offset, set.Offset)+assign(&visible, set.Visible)+assign(&p.Opacity, set.Opacity)+assign(&p.Tint, set.Tint) == 0:
		return nil, nil
	case p.Decor != nil:
		p.Offset = image.Pt(int(math.Round(offset[0])), int(math.Round(offset[1])))
	default:
		l.Parallax, l.Offset = vec(parallax), vec(offset)
	}
	p.Hidden, c.layers.Bank[args.Slot] = !visible, next
	return nil, nil
}

// A region is tiles of a plane.
type region struct {
	planeRef
	X      int `json:"x" is:"required"`
	Y      int `json:"y" is:"required"`
	Width  int `json:"width" is:"required,min=0,max=16384"`
	Height int `json:"height" is:"required,min=0,max=16384"`
}

// mostTiles bounds a region, so that one call stays well inside a script's time.
const mostTiles = 1 << 22

func (r *region) find(c call) (s *scroll.Scene, plane int, area image.Rectangle, err error) {
	if s, plane, err = r.plane(c); err == nil && r.Width*r.Height > mostTiles {
		err = fmt.Errorf("a region may have %d tiles, and this one has %dx%d", mostTiles, r.Width, r.Height)
	}
	return s, plane, image.Rect(0, 0, r.Width, r.Height).Add(image.Pt(r.X, r.Y)), err
}

func opReadTiles(c call, r region) (any, error) {
	s, plane, area, err := r.find(c)
	if err != nil {
		return nil, err
	}
	tiles := make([]scroll.Tile, r.Width*r.Height)
	for i := range tiles {
		tiles[i] = s.Tile(plane, area.Min.Add(image.Pt(i%r.Width, i/r.Width)))
	}
	return tiles, nil
}

func opWriteTiles(c call, args struct {
	region
	// One fills the region. JavaScript's "|" makes a flipped tile negative.
	Tiles []float64 `json:"tiles" is:"required,min=-2147483648,max=4294967295"`
}) (any, error) {
	s, plane, area, err := args.find(c)
	if err != nil || area.Empty() {
		return nil, err
	}
	if n := len(args.Tiles); n != 1 && n != args.Width*args.Height {
		return nil, fmt.Errorf("%d tiles do not fill %dx%d", n, args.Width, args.Height)
	} else if i := slices.IndexFunc(args.Tiles, func(t float64) bool { return t != math.Trunc(t) }); i >= 0 {
		return nil, fmt.Errorf("a tile is a whole number, not %v", args.Tiles[i])
	}
	s, err = s.Write(plane, area, func(at image.Point) scroll.Tile {
		return scroll.Tile(int64(args.Tiles[((at.Y-args.Y)*args.Width+at.X-args.X)%len(args.Tiles)]))
	})
	if err == nil {
		c.layers.Bank[args.Slot] = s
	}
	return nil, err
}
