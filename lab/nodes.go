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

// A nodeList is one of a state's lists of nodes. A selection has them in this order.
type nodeList int

const (
	moverList nodeList = iota
	lightList
	spriteList
	decalList
)

func (r ref) list() nodeList {
	switch {
	case r.Tag == "light":
		return lightList
	case r.Tag == "decal":
		return decalList
	case r.isMover():
		return moverList
	}
	return spriteList
}

// eachNode yields every node with its place in its own list.
func (l *Lab) eachNode(yield func(ref, int)) {
	for list := moverList; list <= decalList; list++ {
		l.eachNodeIn(list, yield)
	}
}

func (l *Lab) eachNodeIn(list nodeList, yield func(ref, int)) {
	s := l.state
	switch list {
	case moverList:
		for i, m := range s.World.Movers {
			yield(ref{Tag: m.Kind, ID: m.ID}, i)
		}
	case lightList:
		for i := range s.Lights {
			yield(ref{"light", s.Lights[i].Key, s.Lights[i].ID}, i)
		}
	case spriteList:
		for i := range s.Sprites {
			if !l.edits.removed[s.Sprites[i].Key] {
				yield(spriteRef(&s.Sprites[i]), i)
			}
		}
	case decalList:
		for i := range s.Decals {
			yield(ref{"decal", s.Decals[i].Key, s.Decals[i].ID}, i)
		}
	}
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
		term := ref{Tag: strings.ToLower(tag), ID: id}
		if id != "" || !slices.Contains(terms, term) { // a repeated tag would list all of its nodes again
			terms = append(terms, term)
		}
	}
	type match struct {
		ref
		place int
	}
	var matches []match
	for _, term := range terms {
		l.eachMatch(term, func(r ref, place int) { matches = append(matches, match{r, place}) })
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(int(a.list()-b.list()), a.place-b.place) })
	found := []ref{}
	for _, m := range slices.Compact(matches) {
		found = append(found, m.ref)
	}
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
		c.eachMatch(r, func(other ref, _ int) { older = append(older, other) })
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
	for _, found := range c.index().named[r.ID] {
		if found.matches(r.Tag, "") {
			return found, nil
		}
	}
	var ids []string
	c.eachMatch(ref{Tag: r.Tag}, func(other ref, _ int) { ids = append(ids, other.ID) })
	return r, fmt.Errorf("the map has no %s %q, and movers come only from the map%s", r.Tag, r.ID, jsonc.Hint(r.ID, ids))
}

func opRemove(c call, r ref) (any, error) {
	if r.isMover() {
		return nil, fmt.Errorf("%v is part of the map, and cannot be removed", r)
	}
	i, err := c.find(r)
	if err != nil {
		return nil, nil // it is gone already
	}
	c.nodes.forget(r)
	s := c.state
	switch r.list() {
	case lightList:
		s.Lights = slices.Delete(s.Lights, i, i+1)
	case decalList:
		s.Decals = slices.Delete(s.Decals, i, i+1)
	default:
		c.removeLater(&c.edits.removed, r.Key, len(s.Sprites))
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
