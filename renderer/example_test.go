package renderer_test

import (
	"fmt"
	"image"
	"log"

	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/compiler"
)

// mapText is a folder that holds one map and no pictures.
type mapText string

func (m mapText) ReadFile(string) ([]byte, error) { return []byte(m), nil }
func (mapText) Check(name string) error           { return fmt.Errorf("there is no %s", name) }

// This draws a hall with a lamp, and asks what the middle of the picture shows.
func Example() {
	w, problems := compiler.Compile(mapText(`{
		"rooms": [{"id": "hall", "polygon": [[0,0], [4,0], [4,6], [0,6]], "floor": 0, "ceiling": 3}],
		"lights": [{"id": "lamp", "x": 2, "y": 4, "h": 2, "radius": 5}]}`), "hall.re2dmap")
	if err := problems.Err(); err != nil {
		log.Panic(err)
	}
	device, err := renderer.OpenDevice(renderer.DeviceOptions{})
	if err != nil {
		log.Panic(err)
	}
	defer func() {
		if err := device.Close(); err != nil {
			log.Panic(err)
		}
	}()
	r := renderer.New(device)
	defer r.Close()

	frame := &renderer.Frame{State: world.NewState(w), Camera: world.Camera{X: 2, Y: 1, H: 1.5}, Width: 320, Height: 180}
	counters, err := r.Render(frame)
	if err != nil {
		log.Panic(err)
	}
	picture, err := r.Picture()
	if err != nil {
		log.Panic(err)
	}
	fmt.Println("size:", picture.Rect.Size(), "lights:", counters.LightsVisible)

	frame.View.Channel = renderer.Depth
	values, err := r.Probe(frame, image.Rect(160, 90, 161, 91))
	if err != nil {
		log.Panic(err)
	}
	surface := w.Surfaces[values[0].Owner().Surface]
	fmt.Printf("%s of %s, %.1f m away\n", surface.Kind, w.Parts[surface.Part].ID, values[0].RGB[0])
	// Output:
	// size: (320,180) lights: 1
	// wall of hall, 5.0 m away
}
