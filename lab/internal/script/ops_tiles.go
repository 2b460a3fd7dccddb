package script

import (
	"fmt"
	"image"
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

func opObjects(c call, at slotRef) (any, error) {
	s, err := at.scene(c)
	if err != nil {
		return nil, err
	}
	return nonNil(s.Marks), nil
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
	if args.Set == nil {
		return object{
			"slot": args.Slot, "file": c.Scene.Bank()[args.Slot].Name, "names": planeNames(s),
			"x": s.Bounds.Min.X, "y": s.Bounds.Min.Y, "width": s.Bounds.Dx(), "height": s.Bounds.Dy(),
			"tile": [2]int{s.Cell.X, s.Cell.Y}, "wrapX": s.WrapX, "wrapY": s.WrapY, "background": s.Background,
		}, nil
	}
	next := s.Edit()
	assign(&next.WrapX, args.Set.WrapX)
	assign(&next.WrapY, args.Set.WrapY)
	assign(&next.Background, args.Set.Background)
	if next.WrapX != s.WrapX || next.WrapY != s.WrapY || next.Background != s.Background {
		c.Scene.EditLayers(args.Slot, next)
	}
	return nil, nil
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
	s, err = at.scene(c)
	if err != nil {
		return nil, 0, err
	}
	if at.Name == nil {
		holdsTiles := func(p scroll.Plane) bool { return p.Layer == at.Layer && p.Decor == nil }
		return s, slices.IndexFunc(s.Planes, holdsTiles), nil
	}
	plane = slices.IndexFunc(s.Planes, func(p scroll.Plane) bool { return p.Name == *at.Name })
	if plane < 0 {
		names := planeNames(s)
		err = fmt.Errorf("the scene has no layer %q (it has %q)%s", *at.Name, names, jsonc.Hint(*at.Name, names))
	}
	return s, plane, err
}

// planeProps are what a script can change of a plane.
type planeProps struct {
	Parallax [2]float64  `json:"parallax"`
	Offset   [2]float64  `json:"offset"`
	Visible  bool        `json:"visible"`
	Opacity  float64     `json:"opacity"`
	Tint     world.Color `json:"tint"`
}

func propsOfPlane(s *scroll.Scene, plane int) planeProps {
	p := &s.Planes[plane]
	layer := &s.Layers[p.Layer]
	props := planeProps{layer.Parallax.Pair(), layer.Offset.Pair(), !p.Hidden, p.Opacity, p.Tint}
	if p.Decor != nil {
		props.Parallax = p.Decor.Parallax.Pair()
		props.Offset = [2]float64{float64(p.Offset.X), float64(p.Offset.Y)}
	}
	return props
}

// applied returns a copy of a scene in which a plane has these props.
func (props planeProps) applied(s *scroll.Scene, plane int) *scroll.Scene {
	next := s.Edit()
	p := &next.Planes[plane]
	p.Hidden = !props.Visible
	p.Opacity = props.Opacity
	p.Tint = props.Tint
	if p.Decor != nil {
		p.Offset = image.Pt(int(math.Round(props.Offset[0])), int(math.Round(props.Offset[1])))
	} else {
		next.Layers[p.Layer].Parallax = world.VecOf(props.Parallax)
		next.Layers[p.Layer].Offset = world.VecOf(props.Offset)
	}
	return next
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
	p := &s.Planes[plane]
	was := propsOfPlane(s, plane)
	if args.Set == nil {
		return struct {
			Name  string `json:"name"`
			Layer int    `json:"layer"`
			Tiles bool   `json:"tiles"`
			planeProps
		}{p.Name, p.Layer, p.Decor == nil, was}, nil
	}
	if p.Decor != nil && args.Set.Parallax != nil {
		return nil, fmt.Errorf("%q holds pictures, whose parallax only the map sets", p.Name)
	}
	props := was
	assign(&props.Parallax, args.Set.Parallax)
	assign(&props.Offset, args.Set.Offset)
	assign(&props.Visible, args.Set.Visible)
	assign(&props.Opacity, args.Set.Opacity)
	assign(&props.Tint, args.Set.Tint)
	if props != was {
		c.Scene.EditLayers(args.Slot, props.applied(s, plane))
	}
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
	s, plane, err = r.plane(c)
	if err == nil && r.Width*r.Height > mostTiles {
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
	}
	for _, tile := range args.Tiles {
		if tile != math.Trunc(tile) {
			return nil, fmt.Errorf("a tile is a whole number, not %v", tile)
		}
	}
	next, err := s.Write(plane, area, func(at image.Point) scroll.Tile {
		i := (at.Y-args.Y)*args.Width + at.X - args.X
		return scroll.Tile(int64(args.Tiles[i%len(args.Tiles)]))
	})
	if err != nil {
		return nil, err
	}
	c.Scene.EditLayers(args.Slot, next)
	return nil, nil
}
