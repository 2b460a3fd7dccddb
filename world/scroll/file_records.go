package scroll

import (
	"image"

	"re2dlab/world"
)

// The records are a scene as captures and built programs store it. Their JSON names are the format:
// never change one. Goldens keep a checksum of this JSON, so the order of the fields counts too,
// and a new field needs omitzero.

type sceneRecord struct {
	Bounds     rectangleRecord     `json:"Bounds"`
	Cell       pointRecord         `json:"Cell"`
	WrapX      bool                `json:"WrapX"`
	WrapY      bool                `json:"WrapY"`
	Leftward   bool                `json:"Leftward"`
	Upward     bool                `json:"Upward"`
	Background world.Color         `json:"Background"`
	Origin     vec2Record          `json:"Origin"`
	Start      vec2Record          `json:"Start"`
	Art        *artRecord          `json:"Art"`
	Layers     [Layers]layerRecord `json:"Layers"`
	Planes     []planeRecord       `json:"Planes"`
	Marks      []markRecord        `json:"Marks"`
	Tiles      [][]byte            `json:"Tiles"` // the leaves of each plane's grid
}

func newSceneRecord(v Scene) sceneRecord {
	return sceneRecord{
		Bounds:     newRectangleRecord(v.Bounds),
		Cell:       pointRecord(v.Cell),
		WrapX:      v.WrapX,
		WrapY:      v.WrapY,
		Leftward:   v.Leftward,
		Upward:     v.Upward,
		Background: v.Background,
		Origin:     vec2Record(v.Origin),
		Start:      vec2Record(v.Start),
		Art:        convertPointer(v.Art, newArtRecord),
		Layers:     [Layers]layerRecord(convertSlice(v.Layers[:], newLayerRecord)),
		Planes:     convertSlice(v.Planes, newPlaneRecord),
		Marks:      convertSlice(v.Marks, newMarkRecord),
		Tiles:      convertSlice(v.Planes, encodeTiles),
	}
}

// live returns the scene without its tiles, which can be written only after it has been checked.
func (r sceneRecord) live() Scene {
	return Scene{
		Bounds:     r.Bounds.live(),
		Cell:       image.Point(r.Cell),
		WrapX:      r.WrapX,
		WrapY:      r.WrapY,
		Leftward:   r.Leftward,
		Upward:     r.Upward,
		Background: r.Background,
		Origin:     world.Vec2(r.Origin),
		Start:      world.Vec2(r.Start),
		Art:        convertPointer(r.Art, artRecord.live),
		Layers:     [Layers]Layer(convertSlice(r.Layers[:], layerRecord.live)),
		Planes:     convertSlice(r.Planes, planeRecord.live),
		Marks:      convertSlice(r.Marks, markRecord.live),
	}
}

type artRecord struct {
	Glyphs []glyphRecord `json:"Glyphs"`
}

func newArtRecord(v Art) artRecord {
	return artRecord{Glyphs: convertSlice(v.Glyphs, newGlyphRecord)}
}

func (r artRecord) live() Art {
	return Art{Glyphs: convertSlice(r.Glyphs, glyphRecord.live)}
}

type glyphRecord struct {
	Tile    Tile               `json:"Tile"`
	Picture *pictureRecord     `json:"Picture"`
	Boxes   [2]rectangleRecord `json:"Boxes"`
	Frames  []frameRecord      `json:"Frames"`
}

func newGlyphRecord(v Glyph) glyphRecord {
	return glyphRecord{
		Tile:    v.Tile,
		Picture: convertPointer(v.Picture, newPictureRecord),
		Boxes:   [2]rectangleRecord(convertSlice(v.Boxes[:], newRectangleRecord)),
		Frames:  convertSlice(v.Frames, newFrameRecord),
	}
}

func (r glyphRecord) live() Glyph {
	return Glyph{
		Tile:    r.Tile,
		Picture: convertPointer(r.Picture, pictureRecord.live),
		Boxes:   [2]image.Rectangle(convertSlice(r.Boxes[:], rectangleRecord.live)),
		Frames:  convertSlice(r.Frames, frameRecord.live),
	}
}

type pictureRecord struct {
	Pix    []byte          `json:"Pix"`
	Stride int             `json:"Stride"`
	Rect   rectangleRecord `json:"Rect"`
}

func newPictureRecord(v image.NRGBA) pictureRecord {
	return pictureRecord{Pix: v.Pix, Stride: v.Stride, Rect: newRectangleRecord(v.Rect)}
}

func (r pictureRecord) live() image.NRGBA {
	return image.NRGBA{Pix: r.Pix, Stride: r.Stride, Rect: r.Rect.live()}
}

type frameRecord struct {
	Glyph        int `json:"Glyph"`
	Milliseconds int `json:"Milliseconds"`
}

func newFrameRecord(v Frame) frameRecord {
	return frameRecord(v)
}

func (r frameRecord) live() Frame {
	return Frame(r)
}

type layerRecord struct {
	Parallax vec2Record `json:"Parallax"`
	Offset   vec2Record `json:"Offset"`
}

func newLayerRecord(v Layer) layerRecord {
	return layerRecord{Parallax: vec2Record(v.Parallax), Offset: vec2Record(v.Offset)}
}

func (r layerRecord) live() Layer {
	return Layer{Parallax: world.Vec2(r.Parallax), Offset: world.Vec2(r.Offset)}
}

type planeRecord struct {
	Name    string       `json:"Name"`
	Layer   int          `json:"Layer"`
	Offset  pointRecord  `json:"Offset"`
	Tint    world.Color  `json:"Tint"`
	Opacity float64      `json:"Opacity"`
	Hidden  bool         `json:"Hidden"`
	Decor   *decorRecord `json:"Decor"`
}

func newPlaneRecord(v Plane) planeRecord {
	return planeRecord{
		Name:    v.Name,
		Layer:   v.Layer,
		Offset:  pointRecord(v.Offset),
		Tint:    v.Tint,
		Opacity: v.Opacity,
		Hidden:  v.Hidden,
		Decor:   convertPointer(v.Decor, newDecorRecord),
	}
}

func (r planeRecord) live() Plane {
	return Plane{
		Name:    r.Name,
		Layer:   r.Layer,
		Offset:  image.Point(r.Offset),
		Tint:    r.Tint,
		Opacity: r.Opacity,
		Hidden:  r.Hidden,
		Decor:   convertPointer(r.Decor, decorRecord.live),
	}
}

type decorRecord struct {
	Parallax vec2Record   `json:"Parallax"`
	Quads    []quadRecord `json:"Quads"`
	RepeatX  bool         `json:"RepeatX"`
	RepeatY  bool         `json:"RepeatY"`
}

func newDecorRecord(v decor) decorRecord {
	return decorRecord{
		Parallax: vec2Record(v.Parallax),
		Quads:    convertSlice(v.Quads, newQuadRecord),
		RepeatX:  v.RepeatX,
		RepeatY:  v.RepeatY,
	}
}

func (r decorRecord) live() decor {
	return decor{
		Parallax: world.Vec2(r.Parallax),
		Quads:    convertSlice(r.Quads, quadRecord.live),
		RepeatX:  r.RepeatX,
		RepeatY:  r.RepeatY,
	}
}

type quadRecord struct {
	Glyph   int        `json:"Glyph"`
	Corner  vec2Record `json:"Corner"`
	Right   vec2Record `json:"Right"`
	Down    vec2Record `json:"Down"`
	From    vec2Record `json:"From"`
	To      vec2Record `json:"To"`
	Opacity float64    `json:"Opacity"`
}

func newQuadRecord(v Quad) quadRecord {
	return quadRecord{
		Glyph:   v.Glyph,
		Corner:  vec2Record(v.Corner),
		Right:   vec2Record(v.Right),
		Down:    vec2Record(v.Down),
		From:    vec2Record(v.From),
		To:      vec2Record(v.To),
		Opacity: v.Opacity,
	}
}

func (r quadRecord) live() Quad {
	return Quad{
		Glyph:   r.Glyph,
		Corner:  world.Vec2(r.Corner),
		Right:   world.Vec2(r.Right),
		Down:    world.Vec2(r.Down),
		From:    world.Vec2(r.From),
		To:      world.Vec2(r.To),
		Opacity: r.Opacity,
	}
}

type markRecord struct {
	Name   string  `json:"name"`
	Class  string  `json:"class"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func newMarkRecord(v Mark) markRecord {
	return markRecord(v)
}

func (r markRecord) live() Mark {
	return Mark(r)
}

type rectangleRecord struct {
	Min pointRecord `json:"Min"`
	Max pointRecord `json:"Max"`
}

func newRectangleRecord(v image.Rectangle) rectangleRecord {
	return rectangleRecord{Min: pointRecord(v.Min), Max: pointRecord(v.Max)}
}

func (r rectangleRecord) live() image.Rectangle {
	return image.Rectangle{Min: image.Point(r.Min), Max: image.Point(r.Max)}
}

type pointRecord struct {
	X int `json:"X"`
	Y int `json:"Y"`
}

type vec2Record struct {
	X float64 `json:"X"`
	Y float64 `json:"Y"`
}

// convertSlice converts each element. Nil stays nil, which JSON tells from an empty list.
func convertSlice[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

func convertPointer[From, To any](p *From, convert func(From) To) *To {
	if p == nil {
		return nil
	}
	return new(convert(*p))
}
