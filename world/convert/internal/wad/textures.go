package wad

import (
	"fmt"
	"image"
)

// A Texture is an entry of a TEXTURE1 or TEXTURE2 lump.
type Texture struct {
	Name           string
	Width, Height  int
	XScale, YScale float64 // texels a map unit
	WorldPanning   bool    // a side's offsets count in map units, and not in texels
	patches        []byte
}

// A Placement is one patch of a Texture: its number in PNAMES, and where its top left corner lies.
type Placement struct {
	Number int
	At     image.Point
}

const placementSize = 10

// Placements returns the patches, in the order in which they are painted.
func (t *Texture) Placements() (all []Placement) {
	for data := t.patches; len(data) > 0; data = data[placementSize:] {
		all = append(all, Placement{u16(data[4:]), image.Pt(i16(data), i16(data[2:]))})
	}
	return all
}

// ReadTextures reads a TEXTURE1 or TEXTURE2 lump.
func ReadTextures(l Lump) ([]Texture, error) {
	const header, worldPanning = 22, 0x8000
	const damaged = "the %s lump is truncated or damaged: %s does not fit its %d bytes"
	data := l.Data
	if len(data) == 0 {
		return nil, nil
	}
	if len(data) < 4 || i32(data) < 0 || 4+4*i32(data) > len(data) {
		return nil, fmt.Errorf(damaged, l.Name, "its list of textures", len(data))
	}
	if i32(data) > maxRecords {
		return nil, fmt.Errorf("the %s lump has more than the limit of %d records", l.Name, maxRecords)
	}
	textures := make([]Texture, i32(data))
	for i := range textures {
		start := i32(data[4+4*i:])
		end := start + header
		if start < 0 || end > len(data) || end+placementSize*u16(data[end-2:]) > len(data) {
			return nil, fmt.Errorf(damaged, l.Name, fmt.Sprint("texture ", i), len(data))
		}
		entry := data[start:]
		textures[i] = Texture{
			Name: name(entry), Width: i16(entry[12:]), Height: i16(entry[14:]),
			XScale: eighths(entry[10]), YScale: eighths(entry[11]), WorldPanning: u16(entry[8:])&worldPanning != 0,
			patches: data[end:][:placementSize*u16(data[end-2:])],
		}
	}
	return textures, nil
}

func eighths(scale byte) float64 {
	if scale == 0 {
		return 1
	}
	return float64(scale) / 8
}

// PatchNames is a PNAMES lump.
type PatchNames []byte

// Len returns how many names the lump has room for.
func (p PatchNames) Len() int { return max(len(p)-4, 0) / 8 }

// At returns a name, whose number must be under Len.
func (p PatchNames) At(number int) string { return name(p[4+8*number:]) }
