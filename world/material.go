package world

import (
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/world/jsonc"
)

// Sky is the built-in material that every world has first. A surface made of it shows the
// sky, and hides what is behind it.
const Sky MaterialID = 0

// A Blend is how a material covers what is behind it.
type Blend uint8

// The blends, in the order in which they are drawn.
const (
	Opaque Blend = iota
	Masked
	Translucent
	Additive
)

var blendNames = []string{"opaque", "masked", "translucent", "additive"}

func (b Blend) String() string { return blendNames[b] }

// MarshalText writes the blend's name.
func (b Blend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a blend's name.
func (b *Blend) UnmarshalText(text []byte) error {
	i := slices.Index(blendNames, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a blend", text)
	}
	*b = Blend(i)
	return nil
}

// A Material is the look of a surface or sprite. Pictures are named by slash-separated paths.
type Material struct {
	Name                     string
	Source                   jsonc.Source
	Albedo, Normal, Emissive string
	Color                    Color // multiplies the albedo
	Glow                     Color // multiplies the emissive picture; black without one means no emission
	Strength                 float64
	Size                     Vec2 // metres that the picture covers; degrees for the sky
	Scroll                   Vec2 // metres a second that the picture moves: see [Material.Scrolled]
	Blend                    Blend
	Opacity, Cutoff          float64
	Nearest                  bool
	NoShadow                 bool   // a thin wall or billboard of it casts none
	Next                     string // the material whose pictures follow after Seconds: see [Animation]
	Seconds                  float64
}

// NewMaterial returns a plain white material.
func NewMaterial(name string) Material {
	m := Material{Name: name, Color: White, Strength: 1, Size: Vec2{1, 1}, Opacity: 1, Cutoff: 0.5, Seconds: 0.25}
	if name == "sky" {
		m.Size = Vec2{360, 180}
	}
	return m
}

// TextureMark starts the name of a material that was made for the texture of a sprite or decal.
// No map has such a name by accident.
const TextureMark = "texture:"

// MadeForTexture reports whether the material's name is internal, and means nothing to the author.
func (m *Material) MadeForTexture() bool { return strings.HasPrefix(m.Name, TextureMark) }

// A MaterialSpec is the table of a material's properties, as maps and scripts write them.
// What it leaves out is not changed.
type MaterialSpec struct {
	jsonc.Place
	Albedo   *string     `json:"albedo" doc:"The picture, as a path relative to this file."`
	Normal   *string     `json:"normal" doc:"A tangent-space normal map: red is right, green is up."`
	Emissive *string     `json:"emissive" doc:"What shines by itself: a picture, or a colour such as #ff2000."`
	Strength *float64    `json:"emissiveStrength" is:"min=0,max=1000" doc:"Multiplies the emission. Default 1."`
	Color    *Color      `json:"color" doc:"Multiplies the albedo, or stands in for it. Default #ffffff."`
	Size     *[2]float64 `json:"size" is:"min=0.001,max=100000" doc:"Metres that the picture covers; for the sky, degrees. Default [1, 1]."`
	Scroll   *[2]float64 `json:"scroll" is:"min=-1000,max=1000" doc:"Metres a second that the picture moves, to its right and down. Not for the sky or a masked material."`
	Blend    *Blend      `json:"blend" enum:"opaque,masked,translucent,additive" doc:"Counts on thin walls, water, sprites and decals."`
	Opacity  *float64    `json:"opacity" is:"min=0,max=1" doc:"Multiplies the picture's alpha when translucent or additive."`
	Cutoff   *float64    `json:"cutoff" is:"min=0,max=1" doc:"A masked material has holes where alpha is below this. Default 0.5."`
	Filter   *string     `json:"filter" enum:"linear,nearest" doc:"How the picture is sampled. Default linear."`
	Shadow   *bool       `json:"shadow" doc:"Whether a masked thin wall or a billboard of it casts shadows. Default true."`
	Next     *string     `json:"next" doc:"Animates the material: after seconds it shows the pictures of this one, then of its next, and so on round."`
	Seconds  *float64    `json:"seconds" is:"min=0.001,max=100000" doc:"How long this material's pictures show in an animation. Default 0.25."`
}

// Spec returns the material as a spec that leaves nothing out.
func (m *Material) Spec() MaterialSpec {
	m = new(*m) // the spec points into this copy
	emissive := m.Emissive
	if emissive == "" && m.Glow != (Color{}) {
		emissive = m.Glow.String()
	}
	return MaterialSpec{
		Albedo: &m.Albedo, Normal: &m.Normal, Emissive: &emissive, Strength: &m.Strength, Color: &m.Color,
		Size: new(m.Size.Pair()), Blend: &m.Blend, Opacity: &m.Opacity, Cutoff: &m.Cutoff, Filter: new(m.Filter()),
		Shadow: new(!m.NoShadow), Next: &m.Next, Seconds: &m.Seconds, Scroll: new(m.Scroll.Pair()),
	}
}

// Scrolls reports whether the picture moves. A masked one stays, as the shadows of its holes do.
func (m *Material) Scrolls() bool { return m.Scroll != (Vec2{}) && m.Blend != Masked }

// Scrolled returns how far the picture has moved at a time, as a share of its size.
func (m *Material) Scrolled(time float64) Vec2 {
	if !m.Scrolls() {
		return Vec2{}
	}
	return Vec2{math.Mod(m.Scroll.X*time/m.Size.X, 1), math.Mod(m.Scroll.Y*time/m.Size.Y, 1)}
}

// Filter returns the name of the way that the pictures are sampled.
func (m *Material) Filter() string {
	if m.Nearest {
		return "nearest"
	}
	return "linear"
}

// Apply changes m by the spec, which was written in the file called file.
func (spec *MaterialSpec) Apply(m *Material, file string) error {
	if spec.Albedo != nil {
		m.Albedo = Beside(file, *spec.Albedo)
	}
	if spec.Normal != nil {
		m.Normal = Beside(file, *spec.Normal)
	}
	set(&m.Strength, spec.Strength)
	set(&m.Color, spec.Color)
	set(&m.Blend, spec.Blend)
	set(&m.Opacity, spec.Opacity)
	set(&m.Cutoff, spec.Cutoff)
	set(&m.Next, spec.Next)
	set(&m.Seconds, spec.Seconds)
	if spec.Size != nil {
		m.Size = VecOf(*spec.Size)
	}
	if spec.Scroll != nil {
		m.Scroll = VecOf(*spec.Scroll)
	}
	if spec.Filter != nil {
		m.Nearest = *spec.Filter == "nearest"
	}
	if spec.Shadow != nil {
		m.NoShadow = !*spec.Shadow
	}
	switch e := spec.Emissive; {
	case e == nil:
	case *e == "":
		m.Emissive, m.Glow = "", Color{}
	case strings.HasPrefix(*e, "#") && path.Ext(*e) == "":
		m.Emissive = ""
		return m.Glow.UnmarshalText([]byte(*e))
	default:
		m.Emissive, m.Glow = Beside(file, *e), White
	}
	return nil
}

// Beside resolves a path that was written in the file called file. Backslashes count as slashes.
func Beside(file, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if name == "" || path.IsAbs(name) || strings.Index(name, ":/") == 1 {
		return name
	}
	// Package path would clean the two slashes of a Windows share into one.
	return filepath.ToSlash(filepath.Join(filepath.Dir(file), name))
}

// set stores a value that was given, and leaves the old one otherwise.
func set[T any](into, given *T) {
	if given != nil {
		*into = *given
	}
}
