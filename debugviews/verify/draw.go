package verify

import (
	"image"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A drawing is what the GPU has made of a frame.
type drawing struct {
	picture *image.RGBA      // by the programs that ship
	depths  []renderer.Value // by those that inspect
}

func (d *drawing) color(pixel int) world.Color {
	rgb := d.picture.Pix[4*pixel:]
	return world.Color{R: rgb[0], G: rgb[1], B: rgb[2]}
}

func (v *verifier) draw(frame renderer.Frame) (*drawing, error) {
	depths, err := v.probe(frame, renderer.Depth)
	if err != nil {
		return nil, err
	}
	if v.sabotage != nil {
		v.sabotage(&frame)
	}
	if _, err := v.renderer.Render(&frame); err != nil {
		return nil, err
	}
	picture, err := v.renderer.Picture()
	return &drawing{picture, depths}, err
}

func (v *verifier) probe(frame renderer.Frame, channel renderer.Channel) ([]renderer.Value, error) {
	frame.View.Channel = channel
	if v.sabotage != nil {
		v.sabotage(&frame)
	}
	return v.renderer.Probe(&frame, image.Rect(0, 0, frame.Width, frame.Height))
}
