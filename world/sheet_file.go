package world

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"re2dlab/internal/picture"
	"re2dlab/world/jsonc"
)

// A sheetFile has one page, in Frames and Meta, or a list of them in Textures. A field of type any holds JSON
// text, which is read later so that no fault in it refuses the sheet.
type sheetFile struct {
	jsonc.Place
	Frames     sheetFrames         `json:"frames"`
	Textures   []sheetTexture      `json:"textures" noun:"texture" is:"most=256"`
	Animations map[string][]string `json:"animations"`
	Meta       struct {
		Image  string     `json:"image"`
		Size   *sheetBox  `json:"size"`
		Tags   []sheetTag `json:"frameTags" noun:"tag" is:"most=4096"`
		Slices any        `json:"slices"`
	} `json:"meta"`
}

type sheetTexture struct {
	jsonc.Place
	Image  string      `json:"image" is:"required"`
	Size   sheetBox    `json:"size" is:"required"`
	Frames sheetFrames `json:"frames" is:"required"`
}

type sheetFrames struct {
	List  []sheetFrame          `is:"short,most=65536" noun:"frame"`
	Table map[string]sheetFrame `is:"rest" noun:"frame"`
}

type sheetFrame struct {
	jsonc.Place
	Name     string    `json:"filename"`
	Frame    sheetBox  `json:"frame" is:"required"`
	Rotated  bool      `json:"rotated"`
	Trim     sheetBox  `json:"spriteSourceSize"`
	Source   *sheetBox `json:"sourceSize"`
	Duration float64   `json:"duration" is:"min=0,max=1e9"`
	Pivot    any       `json:"pivot"`
	Anchor   any       `json:"anchor"` // the pivot, as it is exported for PixiJS and Phaser
}

type sheetBox struct {
	X int `json:"x" is:"min=-65536,max=65536"`
	Y int `json:"y" is:"min=-65536,max=65536"`
	W int `json:"w" is:"required,min=0,max=65536"`
	H int `json:"h" is:"required,min=0,max=65536"`
}

func (b *sheetBox) corner() image.Point { return image.Pt(b.X, b.Y) }
func (b *sheetBox) size() image.Point   { return image.Pt(b.W, b.H) }

// A sheetReader is the state of one DecodeSheet.
type sheetReader struct {
	name     string
	sheet    *Sheet
	problems jsonc.Problems
	badPivot bool // one has been warned of
}

// DecodeSheet reads a sheet's JSON: its hash or array form, or TexturePacker's list of textures.
// It returns nil if a problem is an error.
func DecodeSheet(name string, data []byte) (*Sheet, jsonc.Problems) {
	r := sheetReader{name: name, sheet: &Sheet{tags: map[string]tag{}}}
	f := r.decode(data)
	if r.problems.Err() != nil {
		return nil, r.problems
	}
	r.addPages(f)
	if r.problems.Err() != nil {
		return nil, r.problems
	}
	if len(r.sheet.Frames) == 0 {
		r.problems.Errorf(f.At("frames"), "the sheet has no frames")
		return nil, r.problems
	}
	r.addSlicePivots(f.Meta.Slices, f.At("meta"))
	for i := range f.Meta.Tags {
		r.addTag(&f.Meta.Tags[i])
	}
	r.addAnimations(f)
	return r.sheet, r.problems
}

func (r *sheetReader) decode(data []byte) *sheetFile {
	f, errs := decodeSheetFile(r.name, data)
	isRepeat := func(p jsonc.Problem) bool { return strings.HasSuffix(p.Message, "is given twice") }
	if first := slices.IndexFunc(errs, isRepeat); first >= 0 {
		if numbered, changed := numberRepeatedFrames(data); changed {
			r.problems.Warnf(errs[first].Source, "%s; the name means the first of them", errs[first].Message)
			f, errs = decodeSheetFile(r.name, numbered)
		}
	}
	r.problems = append(r.problems, errs...)
	return f
}

func decodeSheetFile(name string, data []byte) (*sheetFile, jsonc.Problems) {
	f := &sheetFile{}
	// Exporters add keys of their own, and none of them is a misspelling.
	return f, slices.DeleteFunc(jsonc.Decode(name, data, f), func(p jsonc.Problem) bool { return p.Warning })
}

// numberRepeatedFrames gives each frame of the hash form a key of its own. Aseprite repeats a key when its
// pattern for names lacks the frame's number, and its tags count all of them.
func numberRepeatedFrames(data []byte) (numbered []byte, changed bool) {
	text, _ := jsonc.Text(data)
	root, err := hujson.Parse(append(slices.Clip(text), '\n'))
	if err != nil {
		return nil, false
	}
	frames := root.Find("/frames")
	if frames == nil || frames.Value.Kind() != '{' {
		return nil, false
	}
	members, seen := frames.Value.(*hujson.Object).Members, map[string]bool{}
	for i := range members {
		name := members[i].Name.Value.(hujson.Literal).String()
		if seen[name] {
			members[i].Name.Value = hujson.String(fmt.Sprintf("%s #%d", name, i))
			changed = true
		}
		seen[name] = true
	}
	return root.Pack(), changed
}

// textures returns the pages of either form.
func (r *sheetReader) textures(f *sheetFile) []sheetTexture {
	switch {
	case len(f.Textures) > 0:
		return f.Textures
	case f.Frames.List == nil && f.Frames.Table == nil:
		r.problems.Errorf(f.At("frames"), "frames is missing")
	case f.Meta.Image == "":
		r.problems.Errorf(f.At("meta"), "meta.image is missing")
	case f.Meta.Size == nil:
		r.problems.Errorf(f.At("meta"), "meta.size is missing")
	default:
		return []sheetTexture{{Place: f.Place, Image: f.Meta.Image, Size: *f.Meta.Size, Frames: f.Frames}}
	}
	return nil
}

// pageRow is the width in pixels at which pages go on in another row.
const pageRow = 8192

// addPages lays the pages side by side, and adds their frames.
func (r *sheetReader) addPages(f *sheetFile) {
	s := r.sheet
	var at image.Point
	for _, t := range r.textures(f) {
		if at.X > 0 && at.X+t.Size.W > pageRow {
			at = image.Pt(0, s.Size.Y)
		}
		page := SheetPage{Picture: r.pictureOf(&t), Area: image.Rectangle{at, at.Add(t.Size.size())}}
		s.Pages = append(s.Pages, page)
		s.Size = image.Pt(max(s.Size.X, page.Area.Max.X), max(s.Size.Y, page.Area.Max.Y))
		s.Picture = page.Picture
		at.X = page.Area.Max.X
		for _, frame := range t.Frames.inOrder() {
			r.addFrame(&frame, page.Area)
		}
	}
	if len(s.Pages) < 2 {
		return
	}
	s.Picture = r.name
	if max(s.Size.X, s.Size.Y) > picture.MaxSide || s.Size.X*s.Size.Y > picture.MaxPixels {
		const message = "the %d textures together take %dx%d pixels; the limits are %d a side and %d megapixels"
		r.problems.Errorf(f.At("textures"), message,
			len(s.Pages), s.Size.X, s.Size.Y, picture.MaxSide, picture.MaxPixels>>20)
	}
}

// pictureOf returns a page's file. Old exporters write where it was on their author's disk.
func (r *sheetReader) pictureOf(t *sheetTexture) string {
	written := strings.ReplaceAll(t.Image, `\`, "/")
	if path.IsAbs(written) || strings.Index(written, ":/") == 1 {
		written = path.Base(written)
		r.problems.Warnf(t.At("meta"), "the picture has an absolute path; %s beside the sheet is taken for it", written)
	}
	return Beside(r.name, written)
}

// inOrder lists the frames as the file does, since tags count them that way.
func (f *sheetFrames) inOrder() []sheetFrame {
	frames := f.List
	for name, frame := range f.Table {
		frame.Name = name
		frames = append(frames, frame)
	}
	slices.SortFunc(frames, func(a, b sheetFrame) int {
		p, q := a.At("frame"), b.At("frame")
		return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	return frames
}

// content returns the frame's corner and upright size, without Aseprite's inner padding. The file does not
// state that: it shows in a frame that is larger than what was kept of it, by as much on every side.
func (f *sheetFrame) content() (corner, size image.Point) {
	corner, size = f.Frame.corner(), f.Frame.size()
	extra := size.Sub(f.Trim.size())
	if f.Trim.W > 0 && f.Trim.H > 0 && extra.X > 0 && extra.X == extra.Y && extra.X%2 == 0 {
		return corner.Add(extra.Div(2)), f.Trim.size()
	}
	return corner, size
}

func (r *sheetReader) addFrame(f *sheetFrame, page image.Rectangle) {
	corner, size := f.content()
	source := cmp.Or(f.Source, &f.Frame)
	frame := SheetFrame{
		Name:    f.Name,
		Size:    image.Pt(max(source.W, 1), max(source.H, 1)),
		Filled:  image.Rectangle{Max: size}.Add(f.Trim.corner()),
		At:      page.Min.Add(corner),
		Rotated: f.Rotated,
		seconds: cmp.Or(f.Duration/1000, 1.0/usualFPS),
	}
	frame.Pivot = r.pivotOf(f)
	if f.Rotated {
		size.X, size.Y = size.Y, size.X
	}
	const outside = "%s %s (%d, %d), outside the picture of %dx%d"
	if end := corner.Add(size); end.X > page.Dx() || end.Y > page.Dy() {
		r.problems.Errorf(f.At("frame"), outside, f.Subject(), "reaches to", end.X, end.Y, page.Dx(), page.Dy())
	} else if corner.X < 0 || corner.Y < 0 {
		r.problems.Errorf(f.At("frame"), outside, f.Subject(), "starts at", corner.X, corner.Y, page.Dx(), page.Dy())
	}
	r.sheet.Frames = append(r.sheet.Frames, frame)
}

// addAnimations adds TexturePacker's lists of frames as tags.
func (r *sheetReader) addAnimations(f *sheetFile) {
	numbers := map[string]int{}
	for i, frame := range slices.Backward(r.sheet.Frames) {
		numbers[frame.Name] = i
	}
	for _, name := range slices.Sorted(maps.Keys(f.Animations)) {
		var run tag
		var unknown []string
		for _, frame := range f.Animations[name] {
			if number, ok := numbers[frame]; ok {
				run.frames = append(run.frames, number)
			} else {
				unknown = append(unknown, frame)
			}
		}
		switch {
		case run.frames == nil:
			r.problems.Warnf(f.At("animations"), "animation %q lists no frame of the sheet, and is left out", name)
			continue
		case unknown != nil:
			const message = "animation %q plays without %d frames that the sheet lacks, %q first"
			r.problems.Warnf(f.At("animations"), message, name, len(unknown), unknown[0])
		}
		r.sheet.tags[name] = run
	}
}
