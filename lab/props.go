package lab

import (
	"errors"
	"fmt"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// The structs in this file are nodes as scripts read and write them. A change is decoded over
// the present values; a pointer is set only by the script, where giving a value has an effect of its own.

type lifeProp struct {
	Life *float64 `json:"life,omitempty" is:"min=0,max=1e9"` // seconds left
}

func (l *Lab) lifeOf(dies float64) lifeProp {
	if dies == 0 {
		return lifeProp{}
	}
	return lifeProp{new(tidy(max(0, dies-l.state.Time)))}
}

// end applies a life that the script has given.
func (p lifeProp) end(now float64, dies *float64) {
	if p.Life != nil {
		*dies = max(now+*p.Life, 1e-12)
	}
}

type lightProps struct {
	X         float64       `json:"x" is:"min=-100000,max=100000"`
	Y         float64       `json:"y" is:"min=-100000,max=100000"`
	H         float64       `json:"h" is:"min=-100000,max=100000"`
	Radius    float64       `json:"radius" is:"min=0,max=1000"`
	Intensity float64       `json:"intensity" is:"min=0,max=1000"`
	Color     world.Color   `json:"color"`
	Shadow    bool          `json:"shadow"`
	Flicker   world.Flicker `json:"flicker"`
	lifeProp
}

func propsOfLight(l *world.Light) lightProps {
	return lightProps{X: l.At.X, Y: l.At.Y, H: l.At.H, Radius: l.Radius, Intensity: l.Intensity, Color: l.Color, Shadow: l.Shadow, Flicker: l.Flicker}
}

func (c call) setLight(l *world.Light, props []byte) error {
	p := propsOfLight(l)
	flickers := l.Flicker.Rate != 0 || strings.Contains(string(props), `"flicker":`)
	if l.Flicker.Rate == 0 && flickers {
		p.Flicker = world.DefaultFlicker
	}
	if err := c.decode(props, &p); err != nil {
		return err
	}
	l.At, l.Radius, l.Intensity = world.Vec3{X: p.X, Y: p.Y, H: p.H}, p.Radius, p.Intensity
	l.Color, l.Shadow, l.Flicker = p.Color, p.Shadow, p.Flicker
	p.end(c.state.Time, &l.Dies)
	return nil
}

// lookProps choose the picture of a billboard or decal: a material, or a file with a blend.
type lookProps struct {
	Material *string  `json:"material,omitempty"`
	Texture  *string  `json:"texture,omitempty"`
	Blend    *string  `json:"blend,omitempty" enum:"opaque,masked,translucent,additive"`
	Glow     *float64 `json:"glow,omitempty" is:"min=0,max=1000"` // above 0, it shines by itself this strongly, and takes no light
}

// Materials made for a texture have names that no map can have by accident.
const textureMark = "texture:"

func (l *Lab) lookOf(id world.MaterialID) (p lookProps) {
	if id == world.None {
		return p
	}
	m := &l.state.Materials[id]
	if p.Texture, p.Blend = &m.Albedo, new(m.Blend.String()); !strings.HasPrefix(m.Name, textureMark) {
		p.Material = &m.Name
	} else if m.Emissive != "" {
		p.Glow = &m.Strength
	}
	return p
}

// setLook returns the material that the props ask for, given the present one and the usual blend.
func (c call) setLook(p lookProps, id world.MaterialID, usual world.Blend) (world.MaterialID, error) {
	if p.Material != nil {
		if id = c.state.Material(*p.Material); id == world.None {
			var names []string
			for _, m := range c.state.Materials {
				names = append(names, m.Name)
			}
			return id, fmt.Errorf("there is no material %q%s", *p.Material, jsonc.Hint(*p.Material, names))
		}
	}
	if p.Texture == nil && p.Blend == nil && p.Glow == nil {
		return id, nil
	}
	m := world.NewMaterial("")
	if m.Blend = usual; id != world.None {
		m = c.state.Materials[id]
	}
	before, glow := m, 0.0
	if m.Color == (world.Color{}) && m.Glow == world.White {
		glow = m.Strength
	}
	if p.Texture != nil {
		m.Albedo = world.Beside(c.scene.beside(c.file), *p.Texture)
	}
	if p.Blend != nil {
		if err := m.Blend.UnmarshalText([]byte(*p.Blend)); err != nil {
			return id, err
		}
		if m.Blend == world.Additive && glow == 0 {
			glow = 1
		}
	}
	if p.Glow != nil {
		glow = *p.Glow
	}
	if glow > 0 {
		m.Emissive, before.Emissive, m.Glow, m.Strength, m.Color = m.Albedo, m.Albedo, world.White, glow, world.Color{}
	} else if m.Color == (world.Color{}) {
		m.Emissive, m.Glow, m.Color = "", world.Color{}, world.White
	}
	m.Name, m.Source = "", jsonc.Source{}
	m.Name = fmt.Sprintf("%s%s %s %g %s %s", textureMark, m.Albedo, m.Blend, glow, m.Color, m.Normal)
	return c.useMaterial(m, before)
}

type spriteProps struct {
	X         float64     `json:"x" is:"min=-100000,max=100000"`
	Y         float64     `json:"y" is:"min=-100000,max=100000"`
	H         *float64    `json:"h" is:"min=-100000,max=100000"`
	Yaw       float64     `json:"yaw" is:"min=-1e9,max=1e9"`
	Scale     float64     `json:"scale" is:"positive,max=100"`
	Color     world.Color `json:"color"`
	Opacity   float64     `json:"opacity" is:"min=0,max=1"`
	Visible   bool        `json:"visible"`
	Character *string     `json:"character,omitempty"`
	Motion    *string     `json:"motion,omitempty"`
	Size      [2]float64  `json:"size" is:"positive,max=200"`
	Pivot     [2]float64  `json:"pivot" is:"min=-10,max=10"`
	Align     string      `json:"align" enum:"yaw,screen"`
	FlipX     bool        `json:"flipX"`
	lookProps
	lifeProp
}

func pair(v world.Vec2) [2]float64 { return [2]float64{v.X, v.Y} }
func vec(p [2]float64) world.Vec2  { return world.Vec2{X: p[0], Y: p[1]} }

func propsOfSprite(s *world.Sprite) spriteProps {
	p := spriteProps{
		X: s.At.X, Y: s.At.Y, Yaw: s.Yaw, Scale: s.Scale, Color: s.Tint, Opacity: s.Opacity, Visible: !s.Hidden,
		Size: pair(s.Size), Pivot: pair(s.Pivot), Align: "yaw", FlipX: s.FlipX,
	}
	if s.Screen {
		p.Align = "screen"
	}
	return p
}

func (c call) setSprite(s *world.Sprite, props []byte, isNew bool) error {
	p, next := propsOfSprite(s), *s
	err := c.decode(props, &p)
	if err == nil && p.Character != nil {
		if !isNew {
			return errors.New("a sprite's character cannot be changed; make a new one")
		}
		next.Character, err = c.scene.resolve(c.file, *p.Character)
	}
	if err == nil && p.Motion != nil && *p.Motion != s.Motion {
		if next.Character == "" {
			return errors.New("a billboard has no motions; make a character with $.re2dSprite.from")
		}
		next.Motion, next.Since = *p.Motion, c.state.Time
	}
	if err == nil && (next.Character != s.Character || next.Motion != s.Motion) {
		err = c.load(func() jsonc.Problems { return checkCharacter(c.assets, next.Character, next.Motion, jsonc.Source{}) })
	}
	if err == nil {
		next.Material, err = c.setLook(p.lookProps, s.Material, world.Masked)
	}
	if err != nil {
		return err
	}
	next.Yaw, next.Scale, next.Tint, next.Opacity, next.Hidden = p.Yaw, p.Scale, p.Color, p.Opacity, !p.Visible
	next.Size, next.Pivot, next.Screen, next.FlipX = vec(p.Size), vec(p.Pivot), p.Align == "screen", p.FlipX
	if p.H != nil {
		next.At.H, next.Raised = *p.H, true
	}
	// Left where it is, it keeps the height that a lift or platform has given it.
	if at := (world.Vec2{X: p.X, Y: p.Y}); isNew || at != s.At.XY() {
		c.state.Place(&next, at)
	}
	p.end(c.state.Time, &next.Dies)
	*s = next
	return nil
}

type decalProps struct {
	Surface world.SurfaceID `json:"surface" is:"min=0"`
	U       float64         `json:"u" is:"min=-1e6,max=1e6"`
	V       float64         `json:"v" is:"min=-1e6,max=1e6"`
	Size    [2]float64      `json:"size" is:"min=0.001,max=100"`
	Angle   float64         `json:"angle" is:"min=-1e9,max=1e9"`
	Color   world.Color     `json:"color"`
	lookProps
	lifeProp
}

func propsOfDecal(d *world.Decal) decalProps {
	return decalProps{Surface: d.Surface, U: d.U, V: d.V, Size: pair(d.Size), Angle: d.Angle, Color: d.Tint}
}

func (c call) setDecal(d *world.Decal, props []byte) error {
	p := propsOfDecal(d)
	if err := c.decode(props, &p); err != nil {
		return err
	}
	if int(p.Surface) >= len(c.state.World.Surfaces) {
		return fmt.Errorf("the world has no surface %d; take one from $.world.raycast", p.Surface)
	}
	material, err := c.setLook(p.lookProps, d.Material, world.Translucent)
	if err != nil {
		return err
	}
	d.Surface, d.U, d.V, d.Size, d.Angle, d.Tint, d.Material = p.Surface, p.U, p.V, vec(p.Size), p.Angle, p.Color, material
	p.end(c.state.Time, &d.Dies)
	return nil
}

// create adds a node, or nothing if its props are wrong.
func (c call) create(r ref, props []byte) (ref, error) {
	s := c.state
	c.op = r.Tag
	r.Key = s.NewKey()
	place := 0
	switch r.Tag {
	case "light":
		l := world.NewLight()
		if len(s.Lights) >= world.MaxLights {
			return r, fmt.Errorf("the scene has the limit of %d lights already", world.MaxLights)
		} else if err := c.setLight(&l, props); err != nil {
			return r, err
		}
		l.Key, l.ID = r.Key, r.ID
		place, s.Lights = len(s.Lights), append(s.Lights, l)
	case "decal":
		d := world.Decal{Key: r.Key, ID: r.ID, Surface: world.None, Material: world.None, Size: world.Vec2{X: 0.25, Y: 0.25}, Tint: world.White}
		if err := c.setDecal(&d, props); err != nil {
			return r, err
		}
		s.AddDecal(d)
		place = len(s.Decals) - 1
	default:
		p := world.NewSprite()
		p.Key, p.ID, p.Since = r.Key, r.ID, s.Time
		if len(s.Sprites) >= world.MaxSprites {
			return r, fmt.Errorf("the scene has the limit of %d sprites already", world.MaxSprites)
		} else if err := c.setSprite(&p, props, true); err != nil {
			return r, err
		}
		if r.Tag == "re2dsprite" && p.Character == "" {
			return r, errors.New(`a Re2DSprite needs a character: write $.re2dSprite.from("pig.character.json")`)
		}
		r, place, s.Sprites = spriteRef(&p), len(s.Sprites), append(s.Sprites, p)
	}
	if c.nodes == nil || len(c.nodes) > 2*(len(s.Movers)+len(s.Lights)+len(s.Sprites)+len(s.Decals))+64 {
		c.nodes = nodeIndex{}
	}
	c.nodes[r] = place
	return r, nil
}

func (c call) set(r ref, props []byte) error {
	i, err := c.find(r)
	c.op = r.Tag
	switch {
	case err != nil:
		return err
	case r.isMover():
		return fmt.Errorf("%v has nothing to set: it can open, close and toggle", r)
	case r.Tag == "light":
		return c.setLight(&c.state.Lights[i], props)
	case r.Tag == "decal":
		return c.setDecal(&c.state.Decals[i], props)
	}
	return c.setSprite(&c.state.Sprites[i], props, false)
}

// describe returns a node's .info().
func (l *Lab) describe(r ref) (any, error) {
	i, err := l.find(r)
	s := l.state
	switch {
	case err != nil:
		return nil, err
	case r.isMover():
		m := s.Movers[i]
		return object{
			"tag": r.Tag, "id": r.ID, "kind": r.Tag, "fraction": tidy(m.Position), "target": m.Target,
			"moving": m.Position != m.Target, "seconds": s.World.Movers[i].Seconds,
		}, nil
	case r.Tag == "light":
		p := propsOfLight(&s.Lights[i])
		p.lifeProp = l.lifeOf(s.Lights[i].Dies)
		return struct {
			ref
			lightProps
			Power float64 `json:"power"`
		}{r, p, s.Lights[i].Power(s.Time)}, nil
	case r.Tag == "decal":
		p := propsOfDecal(&s.Decals[i])
		p.lookProps, p.lifeProp = l.lookOf(s.Decals[i].Material), l.lifeOf(s.Decals[i].Dies)
		return struct {
			ref
			decalProps
		}{r, p}, nil
	}
	sprite := &s.Sprites[i]
	p, room := propsOfSprite(sprite), ""
	p.H, p.lookProps, p.lifeProp = new(tidy(sprite.At.H)), l.lookOf(sprite.Material), l.lifeOf(sprite.Dies)
	if sprite.Character != "" {
		p.Character, p.Motion = &sprite.Character, &sprite.Motion
	}
	if span := s.SpanOfSprite(sprite); span != world.None {
		room = s.World.RoomOf(span).ID
	}
	return struct {
		ref
		spriteProps
		Room string `json:"room"`
	}{r, p, room}, nil
}
