package doom

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"math"
	"regexp"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
)

// A library makes the scene's pictures and materials as they are asked for.
type library struct {
	*art.Art
	draft     *draft.Draft
	report    *report
	byName    map[textureName]*texture
	textures  map[*art.Definition]*texture
	labels    map[string]bool
	materials map[look]*material
	figures   map[figureKey]*figure

	found   int    // textures and flats that the packs had
	lacking string // the first that they did not
	err     error
}

func newLibrary(d *draft.Draft, r *report, pictures *art.Art) *library {
	return &library{
		Art: pictures, draft: d, report: r,
		byName: map[textureName]*texture{}, textures: map[*art.Definition]*texture{}, labels: map[string]bool{},
		materials: map[look]*material{}, figures: map[figureKey]*figure{},
	}
}

type textureName struct {
	text string
	kind art.Kind
}

// A texture is a picture for walls or planes, or the chequer that stands in for one.
type texture struct {
	definition   *art.Definition // nil for the chequer
	label        string          // no two textures share one, even in another letter case
	missing      string          // for the chequer, the label of its finding
	size         image.Point
	scale        world.Vec2 // texels a map unit; a negative one mirrors
	worldPanning bool
	holes        bool
	mean         [3]float64   // its colour from far away, in linear light
	texels       *image.NRGBA // until its first file is written
}

const chequerFile, chequerSide = "art/missing.png", 64

// texture returns what a side or a plane shows for a name, or nil for a name that stands for none.
// A warning about it names where it was first used.
func (l *library) texture(text string, kind art.Kind, at place) *texture {
	name := textureName{text, kind}
	t, known := l.byName[name]
	if known || text == "" {
		return t
	}
	if d := l.Find(text, kind); d == nil {
		t = l.load(nil, name, at)
	} else if !d.Null {
		t = l.defined(d, at)
	}
	l.byName[name] = t
	return t
}

func (l *library) defined(d *art.Definition, at place) *texture {
	if l.textures[d] == nil {
		l.textures[d] = l.load(d, textureName{d.Name, d.Kind}, at)
	}
	return l.textures[d]
}

func (l *library) load(d *art.Definition, name textureName, at place) *texture {
	noun, label := "texture", fileName(name.text)
	if name.kind == art.Flat {
		noun, label = "flat", label+" flat"
	}
	for l.labels[label] {
		label += "+"
	}
	l.labels[label] = true
	t := &texture{label: label, size: image.Pt(chequerSide, chequerSide), scale: world.Vec2{X: 1, Y: 1}}
	p, err := l.Picture(d)
	if err != nil {
		t.missing = l.lack(noun, name.text, err, at, "a chequer stands in")
		t.mean = meanColor(chequer())
		l.lacking = cmp.Or(l.lacking, name.text)
		return t
	}
	l.found++
	t.definition, t.texels = d, p.NRGBA
	t.size, t.scale, t.worldPanning = p.Rect.Size(), p.Scale, p.WorldPanning
	t.holes, t.mean = !p.Opaque(), meanColor(p.NRGBA)
	if d.Camera {
		l.report.skip(leftOut, at, "camera texture")
	}
	if d.Dropped {
		l.report.repair(at, "texture of a list that a later WAD replaces", "it is shown, as ZDoom would")
	}
	return t
}

// lack reports a picture that cannot be read, and returns the label of the finding.
func (l *library) lack(noun, name string, err error, at place, remedy string) string {
	if art.IsPastLimit(err) {
		l.err = cmp.Or(l.err, err)
	}
	l.draft.Counts["missing pictures"]++
	t := missingArt
	if noun == "sprite" {
		t = hiddenThings
	} else if noun != "sky" {
		at.area = 0 // each face adds its own
	}
	label := fmt.Sprintf("%s %.80q", noun, name)
	l.report.warn(t, at, label, fmt.Sprintf("%s cannot be shown: %v; %s", label, err, remedy))
	return label
}

// meanColor returns the mean of a picture in linear light, from at most 64 by 64 samples.
func meanColor(p *image.NRGBA) (mean [3]float64) {
	const most = 64
	size := p.Rect.Size()
	columns, rows := min(size.X, most), min(size.Y, most)
	for i := range columns * rows {
		c := p.NRGBAAt(p.Rect.Min.X+i%columns*size.X/columns, p.Rect.Min.Y+i/columns*size.Y/rows)
		for channel, light := range linear(c) {
			mean[channel] += light / float64(columns*rows)
		}
	}
	return mean
}

func linear(c color.NRGBA) [3]float64 { return linearOf(world.Color{R: c.R, G: c.G, B: c.B}) }

func linearOf(c world.Color) [3]float64 {
	l := c.Linear()
	return [3]float64{float64(l[0]), float64(l[1]), float64(l[2])}
}

// A variant is how a texture's file differs from its picture.
type variant struct {
	flipX, flipY bool
	ripple       int // the frame, from 1
}

// file returns the file of a texture, and writes it if it is new.
func (l *library) file(t *texture, v variant) string {
	if t.definition == nil {
		if l.draft.Files[chequerFile] == nil {
			l.draft.AddPicture(chequerFile, chequer())
		}
		return chequerFile
	}
	name := "art/textures/" + t.label
	if t.definition.Kind == art.Flat {
		name = "art/flats/" + strings.Replace(t.label, " flat", "", 1)
	}
	if v.flipX {
		name += ".flipx"
	}
	if v.flipY {
		name += ".flipy"
	}
	if v.ripple > 0 {
		name += fmt.Sprint(".ripple", v.ripple)
	}
	name += ".png"
	if l.draft.Files[name] != nil {
		return name
	}
	texels := t.texels
	t.texels = nil
	if texels == nil {
		p, err := l.Picture(t.definition)
		if err != nil { // it has been read before, and so this is a limit
			l.err = cmp.Or(l.err, err)
			return name
		}
		texels = p.NRGBA
	}
	if v.ripple > 0 {
		texels = rippled(texels, float64(v.ripple)/rippleFrames)
	}
	l.draft.AddPicture(name, art.Turned(texels, v.flipX, v.flipY, 0))
	return name
}

// A rippling picture becomes this many frames, unless it has too many texels for that.
const rippleFrames, rippleSeconds, mostRippleTexels = 24, 4, 256 * 256

// rippled moves a picture's rows and columns by waves, at a phase from 0 to 1. It still tiles.
func rippled(p *image.NRGBA, phase float64) *image.NRGBA {
	const depth = 1.0 / 24 // of the picture's size
	size := p.Rect.Size()
	wave := func(across, of, along int) int {
		return int(math.Round(depth * float64(along) * math.Sin(2*math.Pi*(float64(across)/float64(of)+phase))))
	}
	out := image.NewNRGBA(p.Rect)
	for y := range size.Y {
		sideways := wave(y, size.Y, size.X)
		for x := range size.X {
			out.SetNRGBA(x, y, p.NRGBAAt(modulo(x+sideways, size.X), modulo(y+wave(x, size.X, size.Y), size.Y)))
		}
	}
	return out
}

func modulo(n, by int) int { return (n%by + by) % by }

var deviceName = regexp.MustCompile("^" + output.DeviceNames + "$")

// fileName escapes whatever a file system could take amiss, and keeps a long name within any one's limit.
func fileName(text string) string {
	const longest = 100
	if deviceName.MatchString(text) {
		return fmt.Sprintf("~%02x%s", text[0], text[1:])
	}
	var name strings.Builder
	for _, c := range []byte(cmp.Or(text, "-")) {
		if 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "~%02x", c)
		}
	}
	if name.Len() > longest {
		return fmt.Sprintf("%s~%.8x", name.String()[:longest], sha256.Sum256([]byte(text)))
	}
	return name.String()
}

func chequer() *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, chequerSide, chequerSide))
	for i := range chequerSide * chequerSide {
		x, y := i%chequerSide, i/chequerSide
		p.SetNRGBA(x, y, [2]color.NRGBA{{255, 0, 255, 255}, {32, 32, 32, 255}}[(x/16+y/16)%2])
	}
	return p
}
