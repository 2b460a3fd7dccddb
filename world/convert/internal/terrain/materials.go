package terrain

import (
	"crypto/sha256"
	"fmt"
	"image"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
)

// A materialKey is a material of an ink.
type materialKey struct {
	albedo, emissive *ink
	strength         float64
	blend            world.Blend
}

// material returns the name of an ink's material, which it adds on first use.
func (c *converter) material(use string, key materialKey) string {
	if name, ok := c.materials[key]; ok {
		return name
	}
	base, beats := draft.Material{Blend: key.blend}, key.albedo.beats()
	if key.emissive != nil && key.strength > 0 {
		base.Emissive, base.Strength = c.addPicture(c.id("emissive"), key.emissive.frames[0].picture), key.strength
	}
	if len(beats) > mostFrames {
		beats = beats[:mostFrames]
		c.Skip("", "frames past the 256th of an animation")
	}
	c.materials[key] = c.addMaterial(use, base, beats, func(i int) *image.NRGBA { return key.albedo.frames[i].picture })
	return c.materials[key]
}

// addMaterial adds a material for each frame, at the map's scale, and returns the name of the first.
func (c *converter) addMaterial(
	use string, base draft.Material, beats []int, paint func(frame int) *image.NRGBA,
) string {
	first := c.id(use)
	name := first
	for i, milliseconds := range beats {
		m, picture := base, paint(i)
		m.Albedo, m.Filter = c.addPicture(name, picture), "nearest"
		width, height := float64(picture.Rect.Dx())*c.metres, float64(picture.Rect.Dy())*c.metres
		m.Size = draft.Point{max(0.001, tidy(width)), max(0.001, tidy(height))}
		if len(beats) > 1 {
			m.Seconds, m.Next = min(float64(milliseconds)/1000, 1e5), fmt.Sprintf("%s.%d", first, i+1)
		}
		if i == len(beats)-1 {
			m.Next = ""
		}
		c.Map.Materials[name], name = m, m.Next
	}
	return first
}

// addPicture returns the file of a picture. Equal pictures share one.
func (c *converter) addPicture(name string, picture *image.NRGBA) string {
	key := fmt.Sprint(sha256.Sum256(picture.Pix), picture.Rect.Size())
	if c.pictures[key] == "" {
		c.pictures[key] = "art/" + name + ".png"
		atOrigin := image.Rectangle{Max: picture.Rect.Size()}
		c.AddPicture(c.pictures[key], &image.NRGBA{Pix: picture.Pix, Stride: picture.Stride, Rect: atOrigin})
	}
	return c.pictures[key]
}
