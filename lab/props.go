package lab

import (
	"errors"
	"fmt"
	"strings"

	"re2dlab/world"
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
	c.placeTexture(&p.lookProps)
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
		if len(s.Sprites)-len(c.edits.removed) >= world.MaxSprites {
			return r, fmt.Errorf("the scene has the limit of %d sprites already", world.MaxSprites)
		} else if err := c.setSprite(&p, props, true); err != nil {
			return r, err
		}
		if r.Tag == "re2dsprite" && p.Character == "" {
			return r, errors.New(`a Re2DSprite needs a character: write $.re2dSprite.from("pig.character.json")`)
		}
		r, place, s.Sprites = spriteRef(&p), len(s.Sprites), append(s.Sprites, p)
	}
	c.index().add(r, place)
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
	p, room, frames := propsOfSprite(sprite), "", 0
	p.H, p.lookProps, p.lifeProp = new(tidy(sprite.At.H)), l.lookOf(sprite.Material), l.lifeOf(sprite.Dies)
	if sprite.Character != "" {
		p.Character, p.Motion = &sprite.Character, &sprite.Motion
	} else {
		p.flipbookProps, frames = l.flipbookOf(sprite)
	}
	if span := s.SpanOfSprite(sprite); span != world.None {
		room = s.World.RoomOf(span).ID
	}
	return struct {
		ref
		spriteProps
		Room       string `json:"room"`
		FrameCount int    `json:"frameCount,omitempty"`
	}{r, p, room, frames}, nil
}
