package inputs

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"

	"re2dlab/lab/golden/internal/plate"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A golden of format 1 has only a checksum for each input in view. To find its causes, this file
// works the same checksums out for a candidate, so neither the names nor what goes into them may change.
const (
	viewInput1   = "view"
	decalsInput1 = "decals"
	unnamedLight = "light without an id"
)

// checksummer gathers the facts of each input.
type checksummer struct {
	*Shot
	state *world.State
	facts map[string]map[string]bool
}

// Checksums returns a shot's inputs as a golden of format 1 has them.
func Checksums(shot *Shot) map[string]uint32 {
	c := checksummer{Shot: shot, state: shot.Frame.State, facts: map[string]map[string]bool{}}
	c.noteFrame()
	for _, owner := range shot.Shown {
		c.noteOwner(owner)
	}
	sums := map[string]uint32{}
	for name, facts := range c.facts {
		for fact := range facts {
			sums[name] += crc32.ChecksumIEEE([]byte(fact)) // a sum has no order
		}
	}
	return sums
}

func (c *checksummer) noteFrame() {
	f, usual := &c.Frame, renderer.DefaultSettings()
	c.note(kindCamera, f.Camera.X, f.Camera.Y, f.Camera.H, f.Camera.Yaw, f.Camera.Pitch, f.Camera.FOV)
	c.note(viewInput1, c.View)
	c.note(kindLighting, departures(f.Settings.Lighting, usual.Lighting))
	c.note(kindPost, departures(f.Settings.Post, usual.Post))
	for _, used := range c.Lights {
		l := &c.state.Lights[used.Index]
		name := unnamedLight
		if l.ID != "" {
			name = kindLight + " " + l.ID
		}
		c.note(name, l.At.X, l.At.Y, l.At.H, l.Radius, l.Intensity, l.Color, l.Shadow)
	}
	if scene := f.Scroll.Scene(); scene != nil {
		data, _ := json.Marshal(scene) // it holds plain, finite values
		c.note(kindLayers, crc32.ChecksumIEEE(data))
	}
	c.note(decalsInput1)
	for _, d := range c.state.Decals {
		c.note(decalsInput1, d.U, d.V, d.Size.X, d.Size.Y, d.Angle, d.Tint)
	}
	for id, m := range c.state.Materials {
		if m.Blend == world.Translucent || m.Blend == world.Additive {
			c.noteMaterial(world.MaterialID(id))
		}
	}
}

func (c *checksummer) noteOwner(owner renderer.Owner) {
	w := c.state.World
	span := world.SpanID(world.None)
	switch {
	case owner.Surface != world.None:
		span = w.Surfaces[owner.Surface].Span
		c.noteMaterial(w.Surfaces[owner.Surface].Material)
	case owner.Sprite != world.None:
		s := &c.state.Sprites[owner.Sprite]
		span = c.state.SpanOfSprite(s)
		if s.Character == "" {
			c.noteMaterial(s.Material)
		}
		if s.ID != "" {
			c.note(kindSprite+" "+s.ID,
				s.At.X, s.At.Y, s.At.H, s.Yaw, s.Tint, s.Motion, s.Scale, s.Size.X, s.Size.Y, s.FlipX, s.Opacity)
		}
	}
	if span != world.None {
		a := c.state.Ambience(w.Spans[span].Zone)
		c.note(kindRoomLight+" "+w.RoomOf(span).ID, a.Level, a.Color, a.FogColor, a.FogDensity, a.FogStart)
	}
}

func (c *checksummer) noteMaterial(id world.MaterialID) {
	picture := func(file string) uint32 {
		if file == "" {
			return 0
		}
		data, _ := c.ReadFile(file) // the shot has been drawn, so what it needs is there
		return crc32.ChecksumIEEE(data)
	}
	m := &c.state.Materials[id]
	if c.facts[kindMaterial+" "+m.Name] == nil {
		c.note(kindMaterial+" "+m.Name, picture(m.Albedo), picture(m.Normal), picture(m.Emissive),
			m.Color, m.Glow, m.Strength, m.Size.X, m.Size.Y, m.Blend, m.Opacity, m.Cutoff, m.Nearest)
	}
}

// note adds a fact to an input. Numbers lose the digits in which processors disagree.
func (c *checksummer) note(input string, values ...any) {
	for i, value := range values {
		if x, ok := value.(float64); ok {
			values[i] = strings.Replace(fmt.Sprintf("%.4f", x), "-0.0000", "0.0000", 1)
		}
	}
	if c.facts[input] == nil {
		c.facts[input] = map[string]bool{}
	}
	c.facts[input][fmt.Sprintln(values...)] = true
}

// departures returns the settings that are not the usual ones.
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

// textureMaterial matches the name of a material that was made for a texture.
var textureMaterial = regexp.MustCompile(`^(material )?texture:(.*?) (opaque|masked|translucent|additive) .*`)

// MaterialName returns what to call an owner's material, which format 1 has under its internal name.
func MaterialName(stored string) string { return textureMaterial.ReplaceAllString(stored, "$2") }

// compareFormat1 can name an object that differs, and not how. Where the candidate knows its whole
// scene, it can also tell an object that is gone from one that is only out of view.
func compareFormat1(golden, candidate *plate.Plate) []Edit {
	var edits []Edit
	for _, name := range keysOfBoth(golden.Checksums, candidate.Checksums) {
		was, before := golden.Checksums[name]
		is, after := candidate.Checksums[name]
		_, exists := candidate.Inputs[name]
		object := textureMaterial.ReplaceAllString(name, kindTexture+" $2")
		isLight := strings.HasPrefix(name, kindLight+" ") && !strings.HasPrefix(name, kindRoomLight+" ")
		isSprite := strings.HasPrefix(name, kindSprite+" ")
		switch {
		case was == is:
		case before && after:
			// Only the camera gets its kind, and so explains changed depths all over. Format 1 does not
			// know the sprites without ids, so a material's edit must not explain the loss of one.
			kind := ""
			if name == kindCamera {
				kind = kindCamera
			}
			edits = append(edits, wholeEdit(kind, object, changed))
		case before && (isLight || isSprite) && !exists && candidate.Inputs != nil && name != unnamedLight:
			edits = append(edits, wholeEdit("", object, removed))
		case isLight && before:
			edits = append(edits, wholeEdit(kindLight, object, "no longer lights the view"))
		case isLight:
			edits = append(edits, wholeEdit(kindLight, object, "now lights the view"))
		}
	}
	return edits
}
