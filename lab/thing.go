package lab

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/debugviews/explain"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A Thing names a part of the scene in a way that outlasts a reload. The zero Thing is nothing.
type Thing struct {
	// Kind is "room", "solid", "wall", "opening", "mover", "light", "sprite", "decal" or "material",
	// or "lighting" or "post" for those settings.
	Kind string
	ID   string
	Key  world.Key // of a light, sprite or decal that has no ID
}

func (t Thing) String() string {
	switch {
	case t.ID != "":
		return fmt.Sprintf("%s %q", t.Kind, t.ID)
	case t.Key != 0:
		return fmt.Sprintf("%s %d", t.Kind, t.Key)
	}
	return t.Kind
}

// NodeThing returns the Thing for a "light", "sprite" or "decal".
func NodeThing(kind, id string, key world.Key) Thing {
	if id != "" {
		key = 0
	}
	return Thing{kind, id, key}
}

// A Selection is what the panels point at together.
type Selection struct {
	Thing Thing
	// Point, if set, is the place that was picked. It gives the cell and span, whose numbers a reload changes.
	Point *world.Vec3
}

// Pick selects what a pixel shows, and explains it.
func (l *Lab) Pick(x, y int) (*explain.Explanation, error) {
	e, err := l.Explain(x, y)
	if err == nil {
		s := l.Present().State
		if l.Selection = (Selection{ThingOf(s, e.Owner), e.Point}); e.Point != nil && e.Surface != nil {
			const intoAir = 1e-4 // metres: a point on a thin wall is in the spans of both sides
			l.Selection.Point = new(e.Point.Add(s.World.Surfaces[*e.Surface].Normal.Scale(intoAir)))
		}
	}
	return e, err
}

// ThingOf returns the sprite, or the mover or part of the map, that a pixel's owner belongs to.
func ThingOf(s *world.State, owner renderer.Owner) Thing {
	w := s.World
	switch {
	case owner.Sprite != world.None:
		return NodeThing("sprite", s.Sprites[owner.Sprite].ID, s.Sprites[owner.Sprite].Key)
	case owner.Surface == world.None:
		return Thing{}
	case w.MoverOf(owner.Surface) != world.None:
		return Thing{Kind: "mover", ID: w.Movers[w.MoverOf(owner.Surface)].ID}
	}
	part := &w.Parts[w.Surfaces[owner.Surface].Part]
	return Thing{Kind: part.Kind, ID: part.ID}
}

// alsoCalled are the other words by which a search finds a kind of thing.
var alsoCalled = map[string]string{
	"lighting": "shadows quality budgets fog", "post": "effects bloom exposure gamma", "room": "spans fog",
}

// Outline lists, kind by kind, the things whose kind and id hold every word of a search, in any letter case.
func (l *Lab) Outline(search string) (things []Thing) {
	words := strings.Fields(strings.ToLower(search))
	add := func(t Thing) {
		lacks := func(word string) bool {
			return !strings.Contains(t.Kind, word) && !strings.Contains(strings.ToLower(t.ID), word) && !strings.Contains(" "+alsoCalled[t.Kind], " "+word)
		}
		if !slices.ContainsFunc(words, lacks) {
			things = append(things, t)
		}
	}
	add(Thing{Kind: "lighting"})
	add(Thing{Kind: "post"})
	l.eachNode(func(r ref, _ int) { add(r.thing()) })
	for _, kind := range [...]string{"room", "solid", "wall", "opening"} {
		seen := map[string]bool{}
		for _, part := range l.state.World.Parts {
			if part.Kind == kind && !seen[part.ID] {
				seen[part.ID] = true
				add(Thing{Kind: kind, ID: part.ID})
			}
		}
	}
	for _, m := range l.state.Materials {
		add(Thing{Kind: "material", ID: m.Name})
	}
	return things
}

func (r ref) thing() Thing {
	switch {
	case r.isMover():
		return Thing{Kind: "mover", ID: r.ID}
	case r.matches("sprite", ""):
		return NodeThing("sprite", r.ID, r.Key)
	}
	return NodeThing(r.Tag, r.ID, r.Key)
}

// node returns the mover, light, sprite or decal that a thing names, with its place in its list.
func (l *Lab) node(t Thing) (found ref, place int, err error) {
	l.eachNode(func(r ref, i int) {
		if r.thing() == t {
			found, place = r, i
		}
	})
	if found.Tag == "" {
		err = fmt.Errorf("%v is gone", t)
	}
	return found, place, err
}

// SurfacesOf lists the surfaces that a part of the map, a mover or a material has in the frame that is shown.
func (l *Lab) SurfacesOf(t Thing) (surfaces []world.SurfaceID) {
	s := l.Present().State
	for i := range s.World.Surfaces {
		id := world.SurfaceID(i)
		if t.Kind == "material" && s.Materials[s.World.Surfaces[id].Material].Name == t.ID || ThingOf(s, renderer.Owner{Surface: id, Sprite: world.None}) == t {
			surfaces = append(surfaces, id)
		}
	}
	return surfaces
}
