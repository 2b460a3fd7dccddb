// Package textures keeps a state's materials, with their pictures, on the GPU.
package textures

import (
	"cmp"
	"image/color"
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
	color, glow, scale, scrolled         vec.Vec4
}

// A Table has an entry for each of a state's materials, followed by one for each figure.
type Table struct {
	Buffer gpu.Buffer
	Looks  []art.Look // by entry
	Sky    *atlas.Picture

	colors, normals, masks atlas.Atlas
	bindings               []binding
	sources                []source
	entries                []entry
	showing                []int // for each entry, the one whose pictures it shows now
	animations             []world.Animation
	scrolling              []int // entries

	// What stands in for a picture that a material lacks.
	white, flat, plainSky *atlas.Picture

	// What the table was made from.
	materials []world.Material
	library   *art.Library
	loaded    int
}

// A binding is the pages that one draw call can read.
type binding struct{ albedo, normal, emissive *atlas.Page }

// New returns an empty table.
func New() *Table {
	return &Table{
		colors:   atlas.Atlas{Name: "colours", Format: sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB},
		normals:  atlas.Atlas{Name: "normals", Format: sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM},
		masks:    atlas.Atlas{Name: "masks", Format: sdl.GPU_TEXTUREFORMAT_R8_UNORM, Layout: atlas.Masks},
		Buffer:   gpu.StorageBuffer("materials"),
		white:    atlas.Plain(color.NRGBA{255, 255, 255, 255}, atlas.Colors),
		flat:     atlas.Plain(color.NRGBA{128, 128, 255, 128}, atlas.Data),
		plainSky: plainSky(),
	}
}

// Show makes sure that the pictures of an entry are on the GPU.
func (t *Table) Show(c *gpu.Context, entry int) {
	s := &t.sources[t.showing[entry]]
	if !s.sent {
		s.sent = true
		t.colors.Show(c, s.albedo)
		t.colors.Show(c, s.emissive)
		t.normals.Show(c, s.normal)
	}
}

// ShowMask is Show for the mask of an entry that casts shadows.
func (t *Table) ShowMask(c *gpu.Context, entry int) { t.masks.Show(c, t.maskPicture(entry)) }

// Pages returns the textures of a look's binding, one of whose entries has been shown.
func (t *Table) Pages(binding int) (albedo, normal, emissive *gpu.Texture) {
	b := &t.bindings[binding]
	return &b.albedo.Texture, &b.normal.Texture, &b.emissive.Texture
}

// Masks returns the texture of the masks, or nil if none has been shown.
func (t *Table) Masks() *gpu.Texture {
	if len(t.masks.Pages) == 0 || t.masks.Pages[0].Texture.Handle == nil {
		return nil
	}
	return &t.masks.Pages[0].Texture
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
	sent                     bool
}

func (t *Table) rebuild(c *gpu.Context, materials []world.Material, library *art.Library) error {
	t.sources = t.sources[:0]
	for i := range materials {
		t.sources = append(t.sources, t.ofMaterial(&materials[i], i == int(world.Sky), library))
	}
	for _, f := range library.Figures() {
		t.sources = append(t.sources, t.ofFigure(f))
	}
	t.animations = world.Animations(materials)
	if err := t.arrange(c); err != nil {
		return err
	}
	t.bindings = t.bindings[:0]
	t.entries = make([]entry, len(t.sources))
	t.Looks = make([]art.Look, len(t.sources))
	t.showing = make([]int, len(t.sources))
	t.scrolling = t.scrolling[:0]
	for i := range t.sources {
		t.set(i, i)
		if t.sources[i].Scrolls() {
			t.scrolling = append(t.scrolling, i)
		}
	}
	c.Fill(&t.Buffer, gpu.Bytes(t.entries))
	t.Sky = t.sources[world.Sky].albedo
	return nil
}

func (t *Table) arrange(c *gpu.Context) error {
	var colors, normals []*atlas.Picture
	masks := []*atlas.Picture{t.white}
	followed := map[string]bool{}
	for i := range t.sources {
		followed[t.sources[i].Next] = true
	}
	for i := range t.sources {
		s := &t.sources[i]
		colors = append(colors, s.albedo, s.emissive)
		normals = append(normals, s.normal)
		if s.hasHoles() || followed[s.Name] {
			masks = append(masks, s.albedo)
		}
	}
	return cmp.Or(t.colors.Arrange(c, colors), t.normals.Arrange(c, normals), t.masks.Arrange(c, masks))
}

func (s *source) hasHoles() bool { return s.Blend == world.Masked && s.Cutoff > 0 }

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

func (t *Table) maskPicture(entry int) *atlas.Picture {
	if t.sources[entry].hasHoles() {
		return t.sources[t.showing[entry]].albedo
	}
	return t.white
}

func (t *Table) maskOf(entry int) art.Mask {
	s, picture := &t.sources[entry], t.maskPicture(entry)
	if s.NoShadow || s.Blend == world.Translucent || s.Blend == world.Additive {
		return art.Mask{}
	}
	mask := art.Mask{Casts: true, Entry: entry, Rect: t.masks.Rect(picture), Cutoff: 0.5}
	if s.hasHoles() {
		mask.Cutoff = s.Cutoff
		mask.Nearest = s.Nearest
		mask.LastLevel = t.masks.LastLevel(picture)
	}
	return mask
}

func (t *Table) bindingOf(s *source) int {
	b := binding{t.colors.PageOf(s.albedo), t.normals.PageOf(s.normal), t.colors.PageOf(s.emissive)}
	if !slices.Contains(t.bindings, b) {
		t.bindings = append(t.bindings, b)
	}
	return slices.Index(t.bindings, b)
}

// set fills an entry, with the pictures of another or its own.
func (t *Table) set(id, shown int) {
	s, pictures := &t.sources[id], &t.sources[shown]
	t.showing[id] = shown
	look := art.Look{
		Blend:    s.Blend,
		Nearest:  s.Nearest,
		Bumpy:    s.normal != t.flat,
		Emissive: s.Glow != (world.Color{}) && s.Strength > 0,
		Binding:  t.bindingOf(pictures),
		Mask:     t.maskOf(id),
	}
	opacity := 1.0
	if look.Blended() {
		opacity = s.Opacity
	}
	t.Looks[id] = look
	t.entries[id] = entry{
		albedoRect:   t.colors.Rect(pictures.albedo),
		normalRect:   t.normals.Rect(pictures.normal),
		emissiveRect: t.colors.Rect(pictures.emissive),
		color:        vec.Linear(s.Color, 1, opacity),
		glow:         vec.Linear(s.Glow, s.Strength, s.Cutoff),
		scale: vec.Vec4{
			float32(1 / s.Size.X), float32(1 / s.Size.Y), float32(s.lastLevel),
			float32(vec.Bool(pictures.emissive == pictures.albedo)),
		},
	}
}

// animate points the entries of animated materials at the pictures of the moment, and moves those that scroll.
func (t *Table) animate(c *gpu.Context, time float64) {
	changed := false
	for i := range t.animations {
		id, shown := int(t.animations[i].Material()), int(t.animations[i].At(time))
		if t.showing[id] != shown {
			t.set(id, shown)
			changed = true
		}
	}
	for _, id := range t.scrolling {
		by := t.sources[id].Scrolled(time)
		t.entries[id].scrolled = vec.Vec4{float32(by.X), float32(by.Y)}
		changed = true
	}
	if changed {
		c.Fill(&t.Buffer, gpu.Bytes(t.entries))
	}
}
