package golden

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"path"
	"strings"

	"re2dlab/lab"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/renderer"
	"re2dlab/world"
)

// The names of a plate's inputs; those that end in a space are followed by an id. They are in
// the goldens, so what goes into an input's checksum can change only with its name.
const (
	cameraInput   = "camera"
	viewInput     = "view"
	lightingInput = "lighting settings"
	postInput     = "post effects"
	decalsInput   = "decals"
	layersInput   = "scrolling layers"
	lightInput    = "light "
	materialInput = "material "
	ambienceInput = "light or fog of room "
)

// A capture gathers a plate from a frame.
type capture struct {
	*plate.Plate
	lab     *lab.Lab
	state   *world.State
	indices map[plate.Owner]int32
	facts   map[string]map[string]bool // of each input
	files   map[string]uint32          // checksums, kept from shot to shot
}

func (r *Review) capture(shot lab.Shot) (*plate.Plate, error) {
	l := r.lab
	picture, err := l.Take(shot)
	if err != nil {
		return nil, err
	}
	frame := l.Present()
	c := capture{plate.New(picture), l, frame.State, map[plate.Owner]int32{}, map[string]map[string]bool{}, r.checksums}
	c.Device = r.device
	c.noteFrame(&frame)

	frame.View = renderer.View{Channel: renderer.Depth}
	values, err := l.Renderer().Probe(&frame, picture.Rect)
	if err != nil {
		return nil, err
	}
	c.Owner, c.Depth = make([]int32, len(values)), make([]int32, len(values))
	seen := map[renderer.Owner]int32{}
	for i, v := range values {
		index, ok := seen[v.Owner()]
		if !ok {
			index = c.index(c.describe(v.Owner()))
			seen[v.Owner()] = index
		}
		c.Owner[i], c.Depth[i] = index, plate.Depth(v.RGB[0])
	}
	c.Inputs = map[string]uint32{}
	for name, facts := range c.facts {
		for fact := range facts {
			c.Inputs[name] += crc32.ChecksumIEEE([]byte(fact)) // a sum has no order
		}
	}
	return c.Plate, nil
}

// index numbers owners in the order in which the picture shows them, which no BSP changes.
func (c *capture) index(o plate.Owner) int32 {
	if _, ok := c.indices[o]; !ok {
		c.indices[o] = int32(len(c.Owners))
		c.Owners = append(c.Owners, o)
	}
	return c.indices[o]
}

// describe names an owner by the author's ids, and notes the inputs that it brings.
func (c *capture) describe(owner renderer.Owner) (o plate.Owner) {
	w := c.state.World
	var span world.SpanID
	var material world.MaterialID
	switch {
	case owner.Surface != world.None:
		f := &w.Surfaces[owner.Surface]
		part := w.Parts[f.Part]
		span, material, o.Thing = f.Span, f.Material, part.Kind+" "+part.ID
		if part.Kind == "room" {
			o.Room = part.ID
		}
		if m := w.MoverOf(owner.Surface); m != world.None {
			o.Thing = w.Movers[m].Kind + " " + w.Movers[m].ID
		}
		o.Holes = !f.Kind.Opaque()
	case owner.Sprite != world.None:
		s := &c.state.Sprites[owner.Sprite]
		span, material, o.Thing, o.Holes = c.state.SpanOfSprite(s), s.Material, "sprite "+s.ID, true
		if s.Character != "" {
			material, o.Material = world.None, strings.TrimSuffix(path.Base(s.Character), ".json")
		}
		if s.ID != "" {
			c.note(o.Thing, s.At.X, s.At.Y, s.At.H, s.Yaw, s.Tint, s.Motion, s.Scale, s.Size.X, s.Size.Y, s.FlipX, s.Opacity)
		}
	default:
		return o
	}
	o.Thing = strings.TrimSpace(o.Thing)
	if material != world.None {
		o.Material = c.noteMaterial(material)
	}
	if span != world.None {
		room, a := w.RoomOf(span).ID, c.state.Ambience(w.Spans[span].Zone)
		o.Room = cmp.Or(o.Room, room)
		c.note(ambienceInput+room, a.Level, a.Color, a.FogColor, a.FogDensity, a.FogStart)
	}
	return o
}

// noteFrame notes the inputs that own no pixel. It must follow the picture, whose lights it reads.
func (c *capture) noteFrame(f *renderer.Frame) {
	c.note(cameraInput, f.Camera.X, f.Camera.Y, f.Camera.H, f.Camera.Yaw, f.Camera.Pitch, f.Camera.FOV)
	c.note(viewInput, c.lab.View)
	usual := renderer.DefaultSettings()
	c.note(lightingInput, departures(f.Settings.Lighting, usual.Lighting))
	c.note(postInput, departures(f.Settings.Post, usual.Post))
	for _, used := range c.lab.Renderer().Lights() {
		l := &c.state.Lights[used.Index]
		c.note(lightInput+cmp.Or(l.ID, "without an id"), l.At.X, l.At.Y, l.At.H, l.Radius, l.Intensity, l.Color, l.Shadow)
	}
	if scene := f.Scroll.Scene(); scene != nil {
		data, _ := json.Marshal(scene) // it holds plain, finite values
		c.note(layersInput, crc32.ChecksumIEEE(data))
	}
	c.note(decalsInput)
	for _, d := range c.state.Decals {
		c.note(decalsInput, d.U, d.V, d.Size.X, d.Size.Y, d.Angle, d.Tint)
	}
	for id, m := range c.state.Materials {
		if m.Blend == world.Translucent || m.Blend == world.Additive {
			c.noteMaterial(world.MaterialID(id))
		}
	}
}

// departures returns the settings that are not the usual ones, so that adding a setting changes no golden.
func departures(settings, usual any) map[string]any {
	var fields [2]map[string]any
	for i, value := range []any{settings, usual} {
		data, _ := json.Marshal(value) // settings are plain, finite values
		_ = json.Unmarshal(data, &fields[i])
	}
	for name, value := range fields[1] {
		if fmt.Sprint(fields[0][name]) == fmt.Sprint(value) {
			delete(fields[0], name)
		}
	}
	return fields[0]
}

func (c *capture) noteMaterial(id world.MaterialID) (name string) {
	m := &c.state.Materials[id]
	c.note(materialInput+m.Name, c.checksum(m.Albedo), c.checksum(m.Normal), c.checksum(m.Emissive),
		m.Color, m.Glow, m.Strength, m.Size.X, m.Size.Y, m.Blend, m.Opacity, m.Cutoff, m.Nearest)
	return m.Name
}

func (c *capture) checksum(file string) uint32 {
	if _, ok := c.files[file]; !ok && file != "" {
		data, _ := c.lab.ReadFile(file) // a picture that is no file of its own has nothing to tell
		c.files[file] = crc32.ChecksumIEEE(data)
	}
	return c.files[file]
}

// note adds a fact to an input. Numbers lose the digits in which processors disagree.
func (c *capture) note(input string, values ...any) {
	for i, v := range values {
		if number, ok := v.(float64); ok {
			values[i] = strings.Replace(fmt.Sprintf("%.4f", number), "-0.0000", "0.0000", 1)
		}
	}
	if c.facts[input] == nil {
		c.facts[input] = map[string]bool{}
	}
	c.facts[input][fmt.Sprintln(values...)] = true
}
