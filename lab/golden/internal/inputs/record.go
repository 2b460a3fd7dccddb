// Package inputs records what went into a picture, object by object, and tells how two such
// records differ. A golden's causes come from it.
package inputs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"re2dlab/lab/golden/internal/plate"
	"re2dlab/renderer"
	"re2dlab/world"
)

// mostInputs bounds a golden's size. Of a scene with more objects, only the seen ones are recorded.
const mostInputs = 200_000

// A Shot is a frame that has been drawn, with what the renderer found in it.
type Shot struct {
	Frame   renderer.Frame
	View    string
	Sight   *world.Sight
	Lights  []renderer.LightInUse
	Cutouts []renderer.Owner // whose shadows may show
	// Shown lists the owners of the picture's pixels, each once.
	Shown []renderer.Owner
	// ReadFile reads the scene's files. It is asked for the same ones in every shot.
	ReadFile func(name string) ([]byte, error)
}

// A recorder holds the inputs of one shot, and the name that each object has among them.
type recorder struct {
	*Shot
	state  *world.State
	inputs map[string]plate.Input
	taken  map[string]int // how many objects have asked for each name

	lights, sprites, decals, movers, parts []string
}

// Record returns every object of a shot's scene, and a description of each of its Shown.
func Record(shot *Shot) (map[string]plate.Input, []plate.Owner) {
	r := &recorder{Shot: shot, state: shot.Frame.State, inputs: map[string]plate.Input{}, taken: map[string]int{}}
	r.addSettings()
	r.addMaterials()
	r.addParts()
	r.addRooms()
	r.addLights()
	r.addSprites()
	r.addDecals()
	r.addLayers()
	r.markSeen()
	if len(r.inputs) > mostInputs {
		maps.DeleteFunc(r.inputs, func(_ string, in plate.Input) bool { return !in.Seen })
	}
	owners := make([]plate.Owner, len(shot.Shown))
	for i, owner := range shot.Shown {
		owners[i] = r.describe(owner)
	}
	return r.inputs, owners
}

// add records an object, and returns its name, which has a number if another has the same.
func (r *recorder) add(kind, name string, properties any) string {
	r.taken[name]++
	if n := r.taken[name]; n > 1 {
		name = fmt.Sprintf("%s (%d)", name, n)
	}
	values := texts(properties)
	maps.DeleteFunc(values, func(property, value string) bool { return defaults[kind][property] == value })
	r.inputs[name] = plate.Input{Kind: kind, Values: values}
	return name
}

func (r *recorder) has(name string) bool { return r.taken[name] > 0 }

// nameAt names an object by its id or, lacking one, by its place: a number in a list would change
// with every object before it.
func nameAt(kind, id string, at world.Vec2) string {
	if id != "" {
		return kind + " " + id
	}
	return fmt.Sprintf("%s at (%s, %s)", kind, millimetres(at.X), millimetres(at.Y))
}

func (r *recorder) fileChecksum(name string) string {
	if name == "" {
		return ""
	}
	data, _ := r.ReadFile(name) // the shot has been drawn, so what it needs is there
	return checksum(data)
}

func (r *recorder) addSettings() {
	f := &r.Frame
	r.add(kindCamera, kindCamera, f.Camera)
	r.add(kindShot, kindShot, props{"view": r.View, "time": r.state.Time, "size": [2]int{f.Width, f.Height}})
	r.add(kindLighting, kindLighting, f.Settings.Lighting)
	r.add(kindPost, kindPost, f.Settings.Post)
	for _, p := range f.Shaders.Parameters() {
		r.see(r.add(kindParameter, kindParameter+" "+p.Name, props{"value": f.Settings.Parameters.Of(p)}))
	}
}

func (r *recorder) addMaterials() {
	for i := range r.state.Materials {
		m := &r.state.Materials[i]
		name := materialInput(m)
		switch {
		case !m.MadeForTexture():
			p := propsOf(m.Spec())
			p["albedo picture"] = r.fileChecksum(m.Albedo)
			p["normal picture"] = r.fileChecksum(m.Normal)
			p["emissive picture"] = r.fileChecksum(m.Emissive)
			r.add(kindMaterial, name, p)
		case !r.has(name):
			r.add(kindTexture, name, props{"picture": r.fileChecksum(m.Albedo)})
		}
	}
}

// materialInput returns the name of a material's input. One that was made for a texture is no
// object of the author's: its picture is, and the rest belongs to the sprites that wear it.
func materialInput(m *world.Material) string {
	if m.MadeForTexture() {
		return kindTexture + " " + materialName(m)
	}
	return kindMaterial + " " + m.Name
}

func materialName(m *world.Material) string {
	if m.MadeForTexture() {
		return cmp.Or(m.Albedo, "without a picture")
	}
	return m.Name
}

// addLook enters what a sprite or decal wears among its properties.
func (r *recorder) addLook(p props, id world.MaterialID) {
	if id == world.None {
		return
	}
	m := &r.state.Materials[id]
	if !m.MadeForTexture() {
		p["material"] = m.Name
		return
	}
	look := propsOf(m.Spec())
	p["texture"] = m.Albedo
	p["material color"] = m.Color
	for _, name := range []string{"blend", "cutoff", "filter", "normal"} {
		p[name] = look[name]
	}
	if m.Glow != (world.Color{}) {
		p["glow"] = m.Strength
	}
}

func (r *recorder) addRooms() {
	for id, room := range r.state.World.Rooms {
		set := r.state.Rooms[world.RoomID(id)]
		r.add(kindRoomLight, kindRoomLight+" "+room.ID, props{
			"light": props{
				"level":   cmp.Or(set.Light.Level, room.Light.Level),
				"color":   cmp.Or(set.Light.Color, room.Light.Color),
				"flicker": cmp.Or(set.Light.Flicker, room.Light.Flicker),
			},
			"fog": props{
				"color":   cmp.Or(set.Fog.Color, room.Fog.Color),
				"density": cmp.Or(set.Fog.Density, room.Fog.Density),
				"start":   cmp.Or(set.Fog.Start, room.Fog.Start),
			},
		})
	}
}

func (r *recorder) addLights() {
	for i := range r.state.Lights {
		l := &r.state.Lights[i]
		r.lights = append(r.lights, r.add(kindLight, nameAt(kindLight, l.ID, l.At.XY()), l.Props()))
	}
}

func (r *recorder) addSprites() {
	for i := range r.state.Sprites {
		s := &r.state.Sprites[i]
		p := spriteProps(s)
		if s.Character == "" {
			r.addLook(p, s.Material)
			p["frame"] = r.addFlipbook(&s.Flipbook, s.Since)
		} else {
			r.addCharacter(s.Character)
			if s.Since != 0 {
				p["motion's start"] = s.Since
			}
		}
		r.sprites = append(r.sprites, r.add(kindSprite, nameAt(kindSprite, s.ID, s.At.XY()), p))
	}
}

// addFlipbook records a flipbook's sheet, and returns the frame that it shows.
func (r *recorder) addFlipbook(b *world.Flipbook, since float64) int {
	name := kindSheet + " " + b.Sheet
	if b.Sheet != "" && !r.has(name) {
		text, _ := r.ReadFile(b.Sheet) // it has been loaded
		// A checkout may change its line ends.
		r.add(kindSheet, name, props{"file": checksum(bytes.ReplaceAll(text, []byte("\r"), nil))})
	}
	frame, _ := b.At(r.Frame.Assets.Sheet(b.Sheet), r.state.Time-since)
	return frame
}

func (r *recorder) addCharacter(file string) {
	name := kindCharacter + " " + file
	c := r.Frame.Assets.Character(file)
	if c == nil || r.has(name) {
		return
	}
	p := characterProps(c)
	p["albedo picture"] = r.fileChecksum(c.Albedo)
	p["normal picture"] = r.fileChecksum(c.Normal)
	p["depth picture"] = r.fileChecksum(c.Depth)
	r.add(kindCharacter, name, p)
}

func (r *recorder) addDecals() {
	for i := range r.state.Decals {
		d := &r.state.Decals[i]
		var at world.Vec3
		if d.Surface != world.None {
			at = r.state.PointAt(d.Surface, d.U, d.V)
		}
		p := decalProps(d, at)
		r.addLook(p, d.Material)
		r.decals = append(r.decals, r.add(kindDecal, nameAt(kindDecal, d.ID, at.XY()), p))
	}
}

// addLayers records the scrolling layers, all of which count as seen.
func (r *recorder) addLayers() {
	layers := r.Frame.Scroll
	p := props{"anchor": layers.Anchor.Pair(), "view": [2]int{layers.View.X, layers.View.Y}}
	p["fade"] = props{"amount": layers.Fade.At(r.state.Time), "color": layers.Fade.Color}
	if scene := layers.Scene(); scene != nil {
		data, _ := json.Marshal(scene) // it holds plain, finite values
		p["tiles or pictures"] = checksum(data)
	}
	r.see(r.add(kindLayers, kindLayers, p))

	for s := range slices.Values(layers.Sprites) {
		p := layerSpriteProps(&s)
		p["picture"] = r.fileChecksum(s.Picture)
		p["frame"] = r.addFlipbook(&s.Flipbook, s.Since)
		r.see(r.add(kindLayerSprite, kindLayerSprite+" "+s.Picture, p))
		r.see(kindSheet + " " + s.Flipbook.Sheet)
	}
}
