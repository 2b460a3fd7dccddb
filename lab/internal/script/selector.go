package script

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"re2dlab/lab/internal/live"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A handle is a node as a script holds it. Its tag is the most exact word for its kind.
type handle struct {
	Tag string    `json:"tag"`
	Key world.Key `json:"key"`
	ID  string    `json:"id"`
}

var tags = []string{"light", "billboard", "re2dsprite", "sprite", "decal", "mover", "door", "lift", "platform"}

func kindOf(tag string) world.Kind {
	switch tag {
	case "light":
		return world.KindLight
	case "decal":
		return world.KindDecal
	case "sprite", "billboard", "re2dsprite":
		return world.KindSprite
	case "mover", "door", "lift", "platform":
		return world.KindMover
	}
	return world.NoKind
}

func checkTag(tag string) error {
	if tag == "" || tag == "*" || kindOf(tag) != world.NoKind {
		return nil
	}
	const message = "there is no kind of node called %q (there are %s)%s"
	return fmt.Errorf(message, tag, strings.Join(tags, ", "), jsonc.Hint(tag, tags))
}

func (h handle) object() world.Object { return world.Object{Kind: kindOf(h.Tag), ID: h.ID, Key: h.Key} }

func (h handle) String() string {
	if h.ID == "" {
		return "the " + h.Tag
	}
	return fmt.Sprintf("%s %q", h.Tag, h.ID)
}

// A node is a handle with its place in the state's list.
type node struct {
	handle
	place int
}

func (r *Run) nodeOf(o world.Object, place int) node {
	s := r.Scene.State()
	n := node{handle{o.Kind.String(), o.Key, o.ID}, place}
	switch {
	case o.Kind == world.KindMover:
		n.Tag = s.World.Movers[place].Kind
	case o.Kind == world.KindSprite && s.Sprites[place].Character != "":
		n.Tag = "re2dsprite"
	case o.Kind == world.KindSprite:
		n.Tag = "billboard"
	}
	return n
}

func (r *Run) find(h handle) (node, error) {
	place, ok := r.Scene.Find(h.object())
	if !ok {
		return node{}, fmt.Errorf("%v is gone: it was removed, its life ran out, or the map no longer has it", h)
	}
	return node{h, place}, nil
}

// A term is one part of a selector. An empty tag or id matches any.
type term struct{ tag, id string }

// matches returns the nodes that a term finds.
func (r *Run) matches(t term) (found []node) {
	anyTag := t.tag == "" || t.tag == "*"
	collect := func(nodes iter.Seq2[world.Object, int]) {
		for o, place := range nodes {
			n := r.nodeOf(o, place)
			if anyTag || t.tag == n.Tag || t.tag == o.Kind.String() {
				found = append(found, n)
			}
		}
	}
	if t.id != "" {
		collect(r.Scene.Named(t.id))
		return found
	}
	for _, kind := range live.NodeKinds {
		if anyTag || kind == kindOf(t.tag) {
			collect(r.Scene.Nodes(kind))
		}
	}
	return found
}

// selectNodes finds the nodes of a selector: "light", "#id", "door#red" or "*", or several with commas.
func (r *Run) selectNodes(selector string) ([]node, error) {
	var found []node
	listed := map[term]bool{}
	for text := range strings.SplitSeq(selector, ",") {
		tag, id, _ := strings.Cut(strings.TrimSpace(text), "#")
		t := term{strings.ToLower(tag), id}
		if t == (term{}) {
			return nil, fmt.Errorf(`%q is not a selector: write "light", "#id", "door#red" or "*"`, selector)
		}
		if err := checkTag(t.tag); err != nil {
			return nil, err
		}
		if !listed[t] {
			listed[t] = true
			found = append(found, r.matches(t)...)
		}
	}
	slices.SortFunc(found, func(a, b node) int {
		return cmp.Or(cmp.Compare(kindOf(a.Tag), kindOf(b.Tag)), a.place-b.place)
	})
	return slices.Compact(found), nil
}

// Query describes the nodes that a selector finds, as their .info() does. Each value marshals to a JSON object.
func (r *Run) Query(selector string) ([]any, error) {
	nodes, err := r.selectNodes(selector)
	infos := make([]any, len(nodes))
	for i, n := range nodes {
		infos[i] = r.info(n)
	}
	return infos, err
}
