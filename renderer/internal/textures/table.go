// Package textures keeps a state's materials, with their pictures, on the GPU.
package textures

import (
	"cmp"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/art"
	"re2dlab/renderer/internal/atlas"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// An entry is Material in world.vert.
type entry struct {
	albedoRect, normalRect, emissiveRect vec.Vec4
	color, glow, scale                   vec.Vec4
}

// A Table has an entry for each of a state's materials, followed by one for each figure.
type Table struct {
	Colors, Normals atlas.Atlas
	Buffer          gpu.Buffer
	Looks           []art.Look // by entry
	Sky             *atlas.Picture

	entries    []entry
	still      []entry // the same, with every animated material's own pictures
	animations []world.Animation

	// What stands in for a picture that a material lacks.
	white, flat, plainSky *atlas.Picture

	// What the table was made from.
	materials []world.Material
	library   *art.Library
	loaded    int
}

// New returns an empty table.
func New() *Table {
	sampled := func(format sdl.GPUTextureFormat) atlas.Atlas {
		return atlas.Atlas{Texture: gpu.Texture{Format: format, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER}}
	}
	return &Table{
		Colors:   sampled(sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB),
		Normals:  sampled(sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM),
		Buffer:   gpu.StorageBuffer(),
		white:    atlas.Plain(color.NRGBA{255, 255, 255, 255}, atlas.Colors),
		flat:     atlas.Plain(color.NRGBA{128, 128, 255, 128}, atlas.Data),
		plainSky: plainSky(),
	}
}

// Update brings the table and the atlases up to date with a state's materials and time.
func (t *Table) Update(c *gpu.Context, s *world.State, library *art.Library) error {
	// A state replaces its slice of materials with every change.
	sameMaterials := len(t.materials) == len(s.Materials) && &t.materials[0] == &s.Materials[0]
	if !sameMaterials || t.library != library || t.loaded != library.Count() {
		t.library = nil // so that a failure is tried again
		if err := t.rebuild(c, s.Materials, library); err != nil {
			return err
		}
		t.materials = s.Materials
		t.library = library
		t.loaded = library.Count()
	}
	t.animate(c, s.Time)
	return nil
}

// SkyRect returns the first texel and the size of the picture that the sky shows now.
func (t *Table) SkyRect() vec.Vec4 { return t.entries[world.Sky].albedoRect }

// A source is what one entry is made from.
type source struct {
	world.Material
	albedo, normal, emissive *atlas.Picture
	lastLevel                int
}

func (t *Table) rebuild(c *gpu.Context, materials []world.Material, library *art.Library) error {
	var sources []source
	for i := range materials {
		sources = append(sources, t.ofMaterial(&materials[i], i == int(world.Sky), library))
	}
	for _, f := range library.Figures() {
		sources = append(sources, t.ofFigure(f))
	}
	colors := []*atlas.Picture{t.white}
	var normals []*atlas.Picture
	for i := range sources {
		colors = append(colors, sources[i].albedo, sources[i].emissive)
		normals = append(normals, sources[i].normal)
	}
	if err := cmp.Or(t.Colors.Hold(c, colors), t.Normals.Hold(c, normals)); err != nil {
		return err
	}
	t.entries = t.entries[:0]
	t.Looks = t.Looks[:0]
	for i := range sources {
		t.add(&sources[i])
	}
	c.Fill(&t.Buffer, gpu.Bytes(t.entries))
	t.Sky = sources[world.Sky].albedo
	t.still = slices.Clone(t.entries)
	t.animations = world.Animations(materials)
	return nil
}

func (t *Table) ofMaterial(m *world.Material, isSky bool, library *art.Library) source {
	plain := t.white
	if isSky && m.Color == world.White {
		plain = t.plainSky
	}
	s := source{
		Material:  *m,
		albedo:    cmp.Or(library.Colors(m.Albedo), plain),
		normal:    cmp.Or(library.Data(m.Normal), t.flat),
		emissive:  cmp.Or(library.Colors(m.Emissive), t.white),
		lastLevel: atlas.AllLevels,
	}
	if m.Emissive != "" && s.emissive == t.white {
		s.Strength = 0 // without its picture, all of it would shine
	}
	if m.Blend == world.Masked {
		s.lastLevel = s.albedo.Bars
	}
	return s
}

func (t *Table) ofFigure(f *art.Figure) source {
	m := world.NewMaterial("")
	m.Blend = world.Masked
	m.Nearest = f.Filter == "nearest"
	return source{Material: m, albedo: f.Colors, normal: f.Relief, emissive: t.white, lastLevel: f.LastLevel}
}

func (t *Table) maskOf(s *source) art.Mask {
	switch {
	case s.NoShadow || s.Blend == world.Translucent || s.Blend == world.Additive:
		return art.Mask{}
	case s.Blend == world.Opaque || s.Cutoff == 0:
		return art.Mask{Casts: true, Rect: t.Colors.Rect(t.white), Cutoff: 0.5}
	}
	mask := art.Mask{Casts: true, Rect: t.Colors.Rect(s.albedo), Cutoff: s.Cutoff, Nearest: s.Nearest}
	mask.LastLevel = min(s.albedo.LastLevel, bits.Len(uint(min(s.albedo.Width, s.albedo.Height)))-1)
	return mask
}

func (t *Table) add(s *source) {
	look := art.Look{
		Blend:    s.Blend,
		Nearest:  s.Nearest,
		Bumpy:    s.normal != t.flat,
		Emissive: s.Glow != (world.Color{}) && s.Strength > 0,
		Texels:   image.Pt(s.albedo.Width, s.albedo.Height),
		Mask:     t.maskOf(s),
	}
	opacity := 1.0
	if look.Blended() {
		opacity = s.Opacity
	}
	t.Looks = append(t.Looks, look)
	t.entries = append(t.entries, entry{
		albedoRect:   t.Colors.Rect(s.albedo),
		normalRect:   t.Normals.Rect(s.normal),
		emissiveRect: t.Colors.Rect(s.emissive),
		color:        vec.Linear(s.Color, 1, opacity),
		glow:         vec.Linear(s.Glow, s.Strength, s.Cutoff),
		scale:        vec.Vec4{float32(1 / s.Size.X), float32(1 / s.Size.Y), float32(s.lastLevel)},
	})
}

// animate points the entries of animated materials at the pictures of the moment.
func (t *Table) animate(c *gpu.Context, time float64) {
	changed := false
	for i := range t.animations {
		id := t.animations[i].Material()
		shown := &t.still[t.animations[i].At(time)]
		next := t.entries[id]
		next.albedoRect = shown.albedoRect
		next.normalRect = shown.normalRect
		next.emissiveRect = shown.emissiveRect
		changed = changed || next != t.entries[id]
		t.entries[id] = next
		t.Looks[id].Texels = image.Pt(int(next.albedoRect[2]), int(next.albedoRect[3]))
		if m := &t.materials[id]; m.Blend == world.Masked && m.Cutoff > 0 && !m.NoShadow {
			mask := &t.Looks[id].Mask
			mask.Rect = next.albedoRect
			mask.LastLevel = bits.Len(uint(min(t.Looks[id].Texels.X, t.Looks[id].Texels.Y))) - 1
		}
	}
	if changed {
		c.Fill(&t.Buffer, gpu.Bytes(t.entries))
	}
}
