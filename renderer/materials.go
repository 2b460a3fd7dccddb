package renderer

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/atlas"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

type vec4 = [4]float32

// A gpuMaterial is Material in world.vert.
type gpuMaterial struct {
	albedoRect, normalRect, emissiveRect vec4
	color, glow, scale                   vec4
}

// A look is what the queues need to know of a material.
type look struct {
	flags    uint32 // for a slot on which its blend counts
	features batch
}

// materials is the table of a state's materials, followed by one entry for each figure.
type materials struct {
	colors, normals atlas.Atlas
	buffer          gpu.Buffer
	table           []gpuMaterial
	looks           []look
	sky             *atlas.Picture
	reel            reel

	white, flat, dusk *atlas.Picture
	source            []world.Material
	assets            *Assets
	pictures, figures int
}

func newMaterials() materials {
	texel := func(c color.NRGBA, kind atlas.Kind) *atlas.Picture {
		p := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		p.SetNRGBA(0, 0, c)
		return atlas.New(p, kind, 0)
	}
	texture := func(format sdl.GPUTextureFormat) atlas.Atlas {
		return atlas.Atlas{Texture: gpu.Texture{Format: format, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER}}
	}
	return materials{
		colors: texture(sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB), normals: texture(sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM),
		buffer: storage(), white: texel(color.NRGBA{255, 255, 255, 255}, atlas.Colors),
		flat: texel(color.NRGBA{128, 128, 255, 128}, atlas.Data), dusk: plainSky(),
	}
}

func storage() gpu.Buffer { return gpu.Buffer{Usage: sdl.GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ} }

// plainSky is the sky of a map that gives none: blue overhead, haze at the horizon, grey below.
func plainSky() *atlas.Picture {
	const rows = 128
	p := image.NewNRGBA(image.Rect(0, 0, 1, rows))
	for y := range rows {
		up := 1 - (float64(y)+0.5)/(rows/2)
		haze, far, t := [3]float64{196, 212, 228}, [3]float64{62, 112, 190}, math.Sqrt(math.Abs(up))
		if up < 0 {
			far, t = [3]float64{44, 48, 56}, min(1, 2.5*t)
		}
		for c := range haze {
			p.Pix[4*y+c] = uint8(haze[c] + (far[c]-haze[c])*t)
		}
		p.Pix[4*y+3] = 255
	}
	return atlas.New(p, atlas.Colors, 0)
}

// update brings the table and the atlases up to date with a state's materials.
func (m *materials) update(c *gpu.Context, source []world.Material, a *Assets) error {
	if m.assets == a && m.pictures == len(a.pictures) && m.figures == len(a.order) && len(m.source) == len(source) && &m.source[0] == &source[0] {
		return nil
	}
	m.assets = nil
	// For each entry: albedo and emissive in colors, and its normal map in normals.
	var colors, normals []*atlas.Picture
	for i := range source {
		s, albedo := &source[i], m.white
		if i == int(world.Sky) && s.Color == world.White {
			albedo = m.dusk
		}
		colors = append(colors, cmp.Or(a.pictures[pictureKey{s.Albedo, atlas.Colors}], albedo), cmp.Or(a.pictures[pictureKey{s.Emissive, atlas.Colors}], m.white))
		normals = append(normals, cmp.Or(a.pictures[pictureKey{s.Normal, atlas.Data}], m.flat))
	}
	for _, f := range a.order {
		colors, normals = append(colors, f.albedo, m.white), append(normals, f.relief)
	}
	if err := cmp.Or(m.colors.Hold(c, colors), m.normals.Hold(c, normals)); err != nil {
		return err
	}
	m.table, m.looks, m.sky = m.table[:0], m.looks[:0], colors[2*world.Sky]
	for i, normal := range normals {
		albedo := colors[2*i]
		g := gpuMaterial{albedoRect: m.colors.Rect(albedo), emissiveRect: m.colors.Rect(colors[2*i+1]), normalRect: m.normals.Rect(normal)}
		if i < len(source) {
			s := source[i]
			if s.Emissive != "" && colors[2*i+1] == m.white {
				s.Strength = 0 // without its picture, all of it would shine
			}
			m.add(g, &s, normal != m.flat, allLevels, albedo.Bars)
			continue
		}
		f, sheet := a.order[i-len(source)], world.NewMaterial("")
		sheet.Blend, sheet.Nearest = world.Masked, f.Filter == "nearest"
		m.add(g, &sheet, true, f.lastLevel, f.lastLevel)
	}
	c.Fill(&m.buffer, gpu.Bytes(m.table))
	m.reel = newReel(source, m.table)
	m.source, m.assets, m.pictures, m.figures = source, a, len(a.pictures), len(a.order)
	return nil
}

func (m *materials) add(g gpuMaterial, s *world.Material, bumpy bool, lastLevel, lastMasked int) {
	l := look{flags: [...]uint32{0, flagMasked, flagBlended, flagBlended | flagAdditive}[s.Blend]}
	if s.Blend == world.Masked {
		lastLevel = min(lastLevel, lastMasked)
	}
	opacity := 1.0
	if l.flags&flagBlended != 0 {
		opacity = s.Opacity
	}
	g.color, g.glow = scaled(s.Color, 1, opacity), scaled(s.Glow, s.Strength, s.Cutoff)
	g.scale = vec4{float32(1 / s.Size.X), float32(1 / s.Size.Y), float32(lastLevel)}
	if s.Nearest {
		l.flags, l.features = l.flags|flagNearest, l.features|batchNearest
	}
	if bumpy {
		l.flags, l.features = l.flags|flagBumpy, l.features|batchBumpy
	}
	if s.Glow != (world.Color{}) && s.Strength > 0 {
		l.features |= batchEmissive
	}
	m.table, m.looks = append(m.table, g), append(m.looks, l)
}

// lookOf returns the look of a material or figure in this frame.
func (r *Renderer) lookOf(id world.MaterialID) look {
	l := r.materials.looks[id]
	if r.settings.Post.PixelSampling {
		l.flags, l.features = l.flags|flagNearest, l.features|batchNearest
	}
	return l
}

// scaled returns a colour in linear light times k, with w as its fourth value.
func scaled(c world.Color, k, w float64) vec4 {
	l := c.Linear()
	return vec4{l[0] * float32(k), l[1] * float32(k), l[2] * float32(k), float32(w)}
}

func point(p world.Vec3, w float64) vec4 {
	return vec4{float32(p.X), float32(p.Y), float32(p.H), float32(w)}
}
