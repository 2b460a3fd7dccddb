package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"re2dlab/lab/internal/live"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

func opSelect(c call, args struct {
	Selector string `json:"selector" is:"required"`
}) (any, error) {
	nodes, err := c.selectNodes(args.Selector)
	handles := make([]handle, len(nodes))
	for i, n := range nodes {
		handles[i] = n.handle
	}
	return handles, err
}

// rawProps are a node's props as they were written, to be decoded once their kind is known.
type rawProps struct {
	Props any `json:"props" is:"required"`
}

func (p rawProps) text() []byte { return []byte(p.Props.(string)) }

var creation = regexp.MustCompile(`^\s*<\s*(\w+)(?:#([^>]+?))?\s*/?>\s*$`)

func opCreate(c call, args struct {
	Selector string `json:"selector"`
	ID       string `json:"id"`
	rawProps
}) (any, error) {
	m := creation.FindStringSubmatch(args.Selector)
	if m == nil {
		return nil, fmt.Errorf(`%q makes nothing: write "<light>" or "<light#id>"`, args.Selector)
	}
	t := term{strings.ToLower(m[1]), cmp.Or(args.ID, m[2])}
	if err := checkTag(t.tag); err != nil {
		return nil, err
	}
	var older []node
	if t.id != "" {
		older = c.matches(t)
	}
	if kindOf(t.tag) == world.KindMover {
		if older == nil {
			return nil, c.noSuchMover(t)
		}
		return older[0].handle, nil
	}
	created, err := c.create(t, args.text())
	if err != nil {
		return nil, err
	}
	// An id names one node of a kind, so the new one takes the place of the old.
	for _, n := range older {
		c.Scene.Remove(n.object())
	}
	return created, nil
}

func (c call) create(t term, props []byte) (handle, error) {
	c.op = t.tag
	edit, o, err := c.Scene.Create(kindOf(t.tag), t.id)
	if err != nil {
		return handle{}, err
	}
	if err := c.decode(props, edit); err != nil {
		return handle{}, err
	}
	if t.tag == "re2dsprite" {
		if name := edit.(*live.SpriteEdit).Character; name == nil || *name == "" {
			return handle{}, errors.New(`a Re2DSprite needs a character: write $.re2dSprite.from("pig.character.json")`)
		}
	}
	if err := edit.Apply(c.origin()); err != nil {
		return handle{}, err
	}
	place, _ := c.Scene.Find(o) // it has just been added
	return c.nodeOf(o, place).handle, nil
}

func (c call) noSuchMover(t term) error {
	var ids []string
	for _, n := range c.matches(term{tag: t.tag}) {
		ids = append(ids, n.ID)
	}
	return fmt.Errorf("the map has no %s %q, and movers come only from the map%s", t.tag, t.id, jsonc.Hint(t.id, ids))
}

func opRemove(c call, h handle) (any, error) {
	if kindOf(h.Tag) == world.KindMover {
		return nil, fmt.Errorf("%v is part of the map, and cannot be removed", h)
	}
	c.Scene.Remove(h.object())
	return nil, nil
}

func opExists(c call, h handle) (any, error) {
	_, ok := c.Scene.Find(h.object())
	return ok, nil
}

func opSet(c call, args struct {
	handle
	rawProps
}) (any, error) {
	if _, err := c.find(args.handle); err != nil {
		return nil, err
	}
	if kindOf(args.Tag) == world.KindMover {
		return nil, fmt.Errorf("%v has nothing to set: it can open, close and toggle", args.handle)
	}
	edit, err := c.Scene.Edit(args.object())
	if err != nil {
		return nil, err
	}
	c.op = args.Tag
	return nil, c.apply(edit, args.text())
}

func opMove(c call, args struct {
	handle
	Fraction float64  `json:"fraction" is:"required,min=0,max=1"`
	Seconds  *float64 `json:"seconds" is:"min=0,max=100000"`
}) (any, error) {
	if kindOf(args.Tag) != world.KindMover {
		return nil, fmt.Errorf("%v does not open: only doors, lifts and platforms do", args.handle)
	}
	n, err := c.find(args.handle)
	if err != nil {
		return nil, err
	}
	// Without a time it moves at its own speed, so a part of the travel takes that part of its time.
	s := c.Scene.State()
	seconds := s.World.Movers[n.place].Seconds * math.Abs(args.Fraction-s.Movers[n.place].Position)
	if args.Seconds != nil {
		seconds = *args.Seconds
	}
	c.Scene.Move(world.MoverID(n.place), args.Fraction, seconds)
	return nil, nil
}

func opInfo(c call, h handle) (any, error) {
	n, err := c.find(h)
	if err != nil {
		return nil, err
	}
	return c.info(n), nil
}

// info returns a node's .info().
func (r *Run) info(n node) any {
	s := r.Scene.State()
	switch kindOf(n.Tag) {
	case world.KindMover:
		m := s.Movers[n.place]
		return object{
			"tag": n.Tag, "id": n.ID, "kind": n.Tag, "fraction": world.Tidy(m.Position), "target": m.Target,
			"moving": m.Position != m.Target, "seconds": s.World.Movers[n.place].Seconds,
		}
	case world.KindLight:
		light := &s.Lights[n.place]
		return struct {
			handle
			world.LightProps
			live.Life
			Power float64 `json:"power"`
		}{n.handle, light.Props(), r.Scene.LifeOf(light.Dies), light.Power(s.Time)}
	case world.KindDecal:
		decal := &s.Decals[n.place]
		return struct {
			handle
			Surface world.SurfaceID `json:"surface"`
			world.DecalProps
			live.Look
			live.Life
		}{n.handle, decal.Surface, decal.Props(), r.Scene.LookOf(decal.Material), r.Scene.LifeOf(decal.Dies)}
	}
	return r.spriteInfo(n.handle, s.Sprites[n.place])
}

type spriteInfo struct {
	handle
	world.SpriteProps
	live.Cast
	live.Frames
	live.Look
	live.Life
	Room       string `json:"room"`
	FrameCount int    `json:"frameCount,omitempty"`
}

func (r *Run) spriteInfo(h handle, sprite world.Sprite) spriteInfo {
	info := spriteInfo{
		handle: h, SpriteProps: sprite.Props(),
		Look: r.Scene.LookOf(sprite.Material), Life: r.Scene.LifeOf(sprite.Dies),
	}
	info.H = new(world.Tidy(sprite.At.H))
	if sprite.Character != "" {
		info.Cast = live.Cast{Character: &sprite.Character, Motion: &sprite.Motion}
	} else {
		info.Frames, info.FrameCount = r.Scene.FramesOf(sprite.Flipbook, sprite.Since)
	}
	s := r.Scene.State()
	if span := s.SpanOfSprite(&sprite); span != world.None {
		info.Room = s.World.RoomOf(span).ID
	}
	return info
}
