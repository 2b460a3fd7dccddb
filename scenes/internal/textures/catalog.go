// Package textures paints the materials, sky, billboards and decals of the
// pump station. Every picture is a pure function of this source.
//
//	files := textures.Pictures() // "brick.png", "brick_n.png", …
package textures

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"sync"

	"re2dlab/scenes/internal/paint"
)

const pixelsPerMetre = 128

// tiling says along which axes a picture repeats without a seam.
type tiling uint8

const (
	across tiling = 1 << iota
	upward
	both = across | upward
)

type role uint8

const (
	surface  role = iota // listed in materials.json with a size
	panorama             // listed without one
	sprite               // not listed
)

type texture struct {
	name    string
	w, h    int // pixels
	brush   func(*paint.Texel)
	tiles   tiling
	role    role
	glow    float64 // emissive strength
	blend   string
	opacity float64
	shrink  float64 // how many times smaller than at pixelsPerMetre it is laid; 0 is 1
}

var catalog = []texture{
	{name: "brick", w: 256, h: 256, brush: brick, tiles: both},
	{name: "stone", w: 256, h: 256, brush: stone, tiles: both},
	{name: "concrete", w: 256, h: 256, brush: concrete, tiles: both},
	{name: "plaster", w: 256, h: 256, brush: plaster, tiles: both},
	{name: "steel-panel", w: 256, h: 256, brush: steelPanel, tiles: both},
	{name: "tech-wall", w: 256, h: 384, brush: techWall, tiles: both, glow: 1.5},
	{name: "ceiling", w: 256, h: 256, brush: ceiling, tiles: both},
	{name: "floor-tiles", w: 256, h: 256, brush: floorTiles, tiles: both},
	{name: "flagstones", w: 256, h: 256, brush: flagstones, tiles: both},
	{name: "tread-plate", w: 256, h: 256, brush: treadPlate, tiles: both},
	{name: "planks", w: 256, h: 256, brush: planks, tiles: both},
	{name: "pool-tiles", w: 128, h: 128, brush: poolTiles, tiles: both},
	{name: "stair", w: 128, h: 128, brush: stair, tiles: both},
	{name: "pillar", w: 128, h: 256, brush: pillar, tiles: both, shrink: 2},
	{name: "beam", w: 256, h: 64, brush: beam, tiles: both},
	{name: "skirting", w: 256, h: 32, brush: skirting, tiles: across},
	{name: "hazard", w: 128, h: 128, brush: hazard, tiles: both},
	{name: "door", w: 256, h: 320, brush: door, glow: 1.5},
	{name: "door-track", w: 32, h: 128, brush: doorTrack, tiles: both},
	{name: "crate", w: 128, h: 128, brush: crate},
	{name: "console", w: 128, h: 128, brush: console, glow: 1.6},
	{name: "lamp-white", w: 128, h: 128, brush: ceilingLamp, glow: 1.4},
	{name: "lamp-blue", w: 128, h: 32, brush: stripLight, tiles: both, glow: 2},
	{name: "lamp-red", w: 64, h: 64, brush: cagedLamp(0x700808, 0xf02014, 0xff9a70), glow: 2},
	{name: "lamp-amber", w: 64, h: 64, brush: cagedLamp(0x8a4208, 0xf08c20, 0xfff0b8), glow: 1.4},
	{name: "grate", w: 128, h: 128, brush: grate, tiles: both, blend: "masked"},
	{name: "railing", w: 256, h: 128, brush: railing, tiles: across, blend: "masked"},
	{name: "glass", w: 128, h: 128, brush: glass, tiles: both, blend: "translucent", opacity: 0.4},
	{name: "water", w: 256, h: 256, brush: water, tiles: both, blend: "translucent", opacity: 0.62},
	{name: "sky", w: skyWidth, h: skyHeight, brush: sky, tiles: across, role: panorama},
	{name: "smoke", w: 128, h: 128, brush: smoke, role: sprite},
	{name: "flash", w: 128, h: 128, brush: flash, role: sprite},
	{name: "bullet-hole", w: 32, h: 32, brush: bulletHole, role: sprite},
	{name: "scorch", w: 128, h: 128, brush: scorch, role: sprite},
	{name: "barrel", w: 80, h: 120, brush: barrel, blend: "masked"},
	{name: "plant", w: 128, h: 160, brush: plant, blend: "masked"},
}

// Pictures paints everything and returns it by file name.
func Pictures() map[string]*image.NRGBA {
	baked := make([]paint.Maps, len(catalog))
	var painters sync.WaitGroup
	for i, tex := range catalog {
		painters.Go(func() { baked[i] = paint.Bake(tex.w, tex.h, tex.brush) })
	}
	painters.Wait()

	files := map[string]*image.NRGBA{}
	for i, tex := range catalog {
		maps := baked[i]
		files[tex.name+".png"] = maps.Albedo
		if maps.Normal != nil {
			files[tex.name+"_n.png"] = maps.Normal
		}
		if maps.Emissive != nil {
			files[tex.name+"_e.png"] = maps.Emissive
		}
	}
	return files
}

type material struct {
	Albedo           string    `json:"albedo"`
	Normal           string    `json:"normal,omitempty"`
	Emissive         string    `json:"emissive,omitempty"`
	EmissiveStrength float64   `json:"emissiveStrength,omitempty"`
	Size             []float64 `json:"size,omitempty"`
	Blend            string    `json:"blend,omitempty"`
	Opacity          float64   `json:"opacity,omitempty"`
}

// Materials returns the text of materials.json for the result of Pictures, one material a line.
func Materials(files map[string]*image.NRGBA) ([]byte, error) {
	present := func(name string) string {
		if files[name] == nil {
			return ""
		}
		return name
	}
	var lines []string
	for _, tex := range catalog {
		if tex.role == sprite {
			continue
		}
		m := material{
			Albedo: tex.name + ".png", Normal: present(tex.name + "_n.png"), Emissive: present(tex.name + "_e.png"),
			EmissiveStrength: tex.glow, Blend: tex.blend, Opacity: tex.opacity,
		}
		if tex.role == surface {
			density := pixelsPerMetre * max(tex.shrink, 1)
			m.Size = []float64{float64(tex.w) / density, float64(tex.h) / density}
		}
		text, err := json.Marshal(m)
		if err != nil {
			return nil, fmt.Errorf("material %s: %w", tex.name, err)
		}
		spaced := strings.NewReplacer(",", ", ", ":", ": ").Replace(string(text))
		lines = append(lines, fmt.Sprintf("  %q: %s", tex.name, spaced))
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n"), nil
}
