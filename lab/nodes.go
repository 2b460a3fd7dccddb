package lab

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// The operations behind $(…): finding, making and removing lights, sprites, decals and movers.
func init() {
	operations["select"] = with(func(c call, args struct {
		Selector string `json:"selector" is:"required"`
	}) (any, error) {
		return c.selectNodes(args.Selector)
	})
	operations["create"], operations["remove"], operations["move"] = with(opCreate), with(opRemove), with(opMove)
	operations["info"] = with(func(c call, r ref) (any, error) { return c.describe(r) })
	operations["exists"] = with(func(c call, r ref) (any, error) {
		_, err := c.find(r)
		return err == nil, nil
	})
	operations["set"] = with(func(c call, args struct {
		ref
		Props any `json:"props" is:"required"`
	}) (any, error) {
		return nil, c.set(args.ref, []byte(args.Props.(string)))
	})
}

// A ref is what a script holds of a node. A mover is found by its id, anything else by its key.
type ref struct {
	Tag string    `json:"tag"`
	Key world.Key `json:"key"`
	ID  string    `json:"id"`
}

var (
	moverTags = []string{"door", "lift", "platform"}
	// "sprite" selects billboards and Re2DSprites alike, and "mover" all movers.
	tags = append([]string{"light", "billboard", "re2dsprite", "sprite", "decal", "mover"}, moverTags...)
)

func (r ref) String() string {
	if r.ID == "" {
		return "the " + r.Tag
	}
	return fmt.Sprintf("%s %q", r.Tag, r.ID)
}

func (r ref) isMover() bool { return r.Tag == "mover" || slices.Contains(moverTags, r.Tag) }

func (r ref) matches(tag, id string) bool {
	return (id == "" || id == r.ID) && (tag == "" || tag == "*" || tag == r.Tag ||
		tag == "mover" && r.isMover() || tag == "sprite" && (r.Tag == "billboard" || r.Tag == "re2dsprite"))
}

func spriteRef(s *world.Sprite) ref {
	if s.Character != "" {
		return ref{"re2dsprite", s.Key, s.ID}
	}
	return ref{"billboard", s.Key, s.ID}
}

// eachNode yields every node with its place in its own list.
func (l *Lab) eachNode(yield func(ref, int)) {
	s := l.state
	for i, m := range s.World.Movers {
		yield(ref{Tag: m.Kind, ID: m.ID}, i)
	}
	for i := range s.Lights {
		yield(ref{"light", s.Lights[i].Key, s.Lights[i].ID}, i)
	}
	for i := range s.Sprites {
		yield(spriteRef(&s.Sprites[i]), i)
	}
	for i := range s.Decals {
		yield(ref{"decal", s.Decals[i].Key, s.Decals[i].ID}, i)
	}
}

// A nodeIndex remembers where nodes were in their lists, which is mostly where they still are.
type nodeIndex map[ref]int

func (l *Lab) isAt(r ref, i int) bool {
	s := l.state
	switch {
	case r.Tag == "light":
		return i < len(s.Lights) && s.Lights[i].Key == r.Key
	case r.Tag == "decal":
		return i < len(s.Decals) && s.Decals[i].Key == r.Key
	case r.isMover():
		return i < len(s.Movers) && s.World.Movers[i].ID == r.ID
	}
	return i < len(s.Sprites) && s.Sprites[i].Key == r.Key
}

// find returns a node's place in its list.
func (l *Lab) find(r ref) (int, error) {
	if i, ok := l.nodes[r]; ok && l.isAt(r, i) {
		return i, nil
	}
	found := false
	if l.eachNode(func(other ref, _ int) { found = found || other == r }); found {
		l.nodes = nodeIndex{}
		l.eachNode(func(r ref, i int) { l.nodes[r] = i })
		return l.nodes[r], nil
	}
	return 0, fmt.Errorf("%v is gone: it was removed, its life ran out, or the map no longer has it", r)
}

func checkTag(tag string) error {
	if tag != "" && tag != "*" && !slices.Contains(tags, tag) {
		return fmt.Errorf("there is no kind of node called %q (there are %s)%s", tag, strings.Join(tags, ", "), jsonc.Hint(tag, tags))
	}
	return nil
}

// selectNodes finds the nodes of a selector: "light", "#id", "door#red" or "*", or several with commas.
func (l *Lab) selectNodes(selector string) ([]ref, error) {
	var terms []ref
	for term := range strings.SplitSeq(selector, ",") {
		tag, id, _ := strings.Cut(strings.TrimSpace(term), "#")
		if tag == "" && id == "" {
			return nil, fmt.Errorf(`%q is not a selector: write "light", "#id", "door#red" or "*"`, selector)
		}
		if err := checkTag(strings.ToLower(tag)); err != nil {
			return nil, err
		}
		terms = append(terms, ref{Tag: strings.ToLower(tag), ID: id})
	}
	found := []ref{}
	l.eachNode(func(r ref, _ int) {
		if slices.ContainsFunc(terms, func(t ref) bool { return r.matches(t.Tag, t.ID) }) {
			found = append(found, r)
		}
	})
	return found, nil
}

// Query describes the nodes that a selector finds, as their .info() does. Each value marshals to a JSON object.
func (l *Lab) Query(selector string) ([]any, error) {
	refs, err := l.selectNodes(selector)
	nodes := make([]any, len(refs))
	for i, r := range refs {
		nodes[i], _ = l.describe(r) // it has just been found
	}
	return nodes, err
}

var creation = regexp.MustCompile(`^\s*<\s*(\w+)(?:#([^>]+?))?\s*/?>\s*$`)

func opCreate(c call, args struct {
	Selector string `json:"selector"`
	ID       string `json:"id"`
	Props    any    `json:"props" is:"required"`
}) (any, error) {
	m := creation.FindStringSubmatch(args.Selector)
	if m == nil {
		return nil, fmt.Errorf(`%q makes nothing: write "<light>" or "<light#id>"`, args.Selector)
	}
	r, props := ref{Tag: strings.ToLower(m[1]), ID: cmp.Or(args.ID, m[2])}, []byte(args.Props.(string))
	if err := checkTag(r.Tag); err != nil {
		return nil, err
	}
	if r.isMover() {
		return c.mapMover(r)
	} else if len(r.ID) > longestName {
		return nil, fmt.Errorf("an id may have %d bytes, and this one has %d", longestName, len(r.ID))
	}
	var older []ref
	if r.ID != "" {
		c.eachNode(func(other ref, _ int) {
			if other.matches(r.Tag, r.ID) {
				older = append(older, other)
			}
		})
	}
	r, err := c.create(r, props)
	if err == nil {
		// An id names one node of a kind, so the new one takes the place of the old.
		for _, other := range older {
			_, _ = opRemove(c, other)
		}
	}
	return r, err
}

func (c call) mapMover(r ref) (ref, error) {
	var ids []string
	for _, m := range c.state.World.Movers {
		if found := (ref{Tag: m.Kind, ID: m.ID}); found.matches(r.Tag, "") {
			if ids = append(ids, m.ID); m.ID == r.ID {
				return found, nil
			}
		}
	}
	return r, fmt.Errorf("the map has no %s %q, and movers come only from the map%s", r.Tag, r.ID, jsonc.Hint(r.ID, ids))
}

func opRemove(c call, r ref) (any, error) {
	s := c.state
	switch {
	case r.isMover():
		return nil, fmt.Errorf("%v is part of the map, and cannot be removed", r)
	case r.Tag == "light":
		s.Lights = slices.DeleteFunc(s.Lights, func(l world.Light) bool { return l.Key == r.Key })
	case r.Tag == "decal":
		s.Decals = slices.DeleteFunc(s.Decals, func(d world.Decal) bool { return d.Key == r.Key })
	default:
		s.Sprites = slices.DeleteFunc(s.Sprites, func(p world.Sprite) bool { return p.Key == r.Key })
	}
	return nil, nil
}

func opMove(c call, args struct {
	ref
	Fraction float64  `json:"fraction" is:"required,min=0,max=1"`
	Seconds  *float64 `json:"seconds" is:"min=0,max=100000"`
}) (any, error) {
	if !args.isMover() {
		return nil, fmt.Errorf("%v does not open: only doors, lifts and platforms do", args.ref)
	}
	i, err := c.find(args.ref)
	if err != nil {
		return nil, err
	}
	// Without a time it moves at its own speed, so a part of the travel takes that part of its time.
	seconds := c.state.World.Movers[i].Seconds * math.Abs(args.Fraction-c.state.Movers[i].Position)
	if args.Seconds != nil {
		seconds = *args.Seconds
	}
	c.state.Move(world.MoverID(i), args.Fraction, seconds)
	return nil, nil
}
