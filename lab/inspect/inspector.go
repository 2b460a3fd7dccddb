// Package inspect is what the panels read and change of an open scene: its objects, the selection,
// properties, and experiments that can be taken back.
package inspect

import (
	"slices"
	"strings"

	"re2dlab/debugviews/costmap"
	"re2dlab/debugviews/explain"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/viewer"
	"re2dlab/renderer"
	"re2dlab/world"
)

// An Inspector looks into one open scene. Its objects have lasting names: see [world.Object.Lasting].
type Inspector struct {
	Selection Selection

	scene  *live.Scene
	viewer *viewer.Viewer

	experiments []Experiment
	triedOn     *world.State // the experiments end when the scene has another

	costMap *costmap.Map
	costOf  *world.World
}

// A Selection is what the panels point at together.
type Selection struct {
	Object world.Object
	// Point, if set, is the place that was picked. It gives the cell and span, whose numbers a reload changes.
	Point *world.Vec3
}

// New returns an inspector with nothing selected.
func New(scene *live.Scene, v *viewer.Viewer) *Inspector { return &Inspector{scene: scene, viewer: v} }

// Pick selects what a pixel shows, and explains it.
func (in *Inspector) Pick(x, y int) (*explain.Explanation, error) {
	e, err := in.viewer.Explain(x, y)
	if err != nil {
		return nil, err
	}
	s := in.viewer.Present().State
	in.Selection = Selection{objectOf(s, e.Owner), e.Point}
	if e.Point != nil && e.Surface != nil {
		const intoAir = 1e-4 // metres: a point on a thin wall is in the spans of both sides
		in.Selection.Point = new(e.Point.Add(s.World.Surfaces[*e.Surface].Normal.Scale(intoAir)))
	}
	return e, nil
}

// objectOf returns the sprite, or the mover or part of the map, that a pixel's owner belongs to.
func objectOf(s *world.State, owner renderer.Owner) world.Object {
	switch {
	case owner.Sprite != world.None:
		return s.Sprites[owner.Sprite].Object()
	case owner.Surface != world.None:
		return s.World.ObjectOf(owner.Surface)
	}
	return world.Object{}
}

// alsoCalled are the other words by which a search finds a kind of object.
var alsoCalled = map[world.Kind]string{
	world.KindLighting: " shadows cutout quality budgets fog",
	world.KindPost:     " effects antialias bloom exposure gamma",
	world.KindRoom:     " spans fog",
}

// light returns the light of the live scene that an object names, or nil.
func (in *Inspector) light(o world.Object) *world.Light {
	if o.Kind != world.KindLight {
		return nil
	}
	place, ok := in.scene.Find(o)
	if !ok {
		return nil
	}
	return &in.scene.State().Lights[place]
}

// Subkind returns "sun" or "spot" for such a light, and "" for any other object.
func (in *Inspector) Subkind(o world.Object) string {
	switch l := in.light(o); {
	case l == nil:
	case l.Sun:
		return "sun"
	case l.IsSpot():
		return "spot"
	}
	return ""
}

// Outline lists, kind by kind, the objects whose kind, subkind and id hold every word of a search,
// in any letter case.
func (in *Inspector) Outline(search string) []world.Object {
	words := strings.Fields(strings.ToLower(search))
	return slices.DeleteFunc(in.objects(), func(o world.Object) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !in.answersTo(o, word) })
	})
}

func (in *Inspector) answersTo(o world.Object, word string) bool {
	return strings.Contains(o.Kind.String(), word) ||
		strings.HasPrefix(in.Subkind(o), word) ||
		strings.Contains(strings.ToLower(o.ID), word) ||
		strings.Contains(alsoCalled[o.Kind], " "+word)
}

func (in *Inspector) objects() []world.Object {
	all := []world.Object{{Kind: world.KindLighting}, {Kind: world.KindPost}}
	for _, p := range in.scene.Source.Shaders.Parameters() {
		all = append(all, world.Object{Kind: world.KindParameter, ID: p.Name})
	}
	for _, kind := range live.NodeKinds {
		for o := range in.scene.Nodes(kind) {
			all = append(all, o.Lasting())
		}
	}
	s := in.scene.State()
	listed := map[world.Object]bool{}
	for i := range s.World.Parts {
		if o := s.World.Parts[i].Object(); !listed[o] {
			listed[o] = true
			all = append(all, o)
		}
	}
	for _, m := range s.Materials {
		all = append(all, world.Object{Kind: world.KindMaterial, ID: m.Name})
	}
	slices.SortStableFunc(all, func(a, b world.Object) int { return int(a.Kind) - int(b.Kind) })
	return all
}

// SurfacesOf lists the surfaces that a part of the map, a mover or a material has in the frame that is shown.
func (in *Inspector) SurfacesOf(o world.Object) (surfaces []world.SurfaceID) {
	s := in.viewer.Present().State
	for i := range s.World.Surfaces {
		id := world.SurfaceID(i)
		wears := o.Kind == world.KindMaterial && s.Materials[s.World.Surfaces[id].Material].Name == o.ID
		if wears || s.World.ObjectOf(id) == o {
			surfaces = append(surfaces, id)
		}
	}
	return surfaces
}

// StartCostMap begins to sample the whole level, as it is now, in the background. It takes the
// place of the last one.
func (in *Inspector) StartCostMap() *costmap.Map {
	in.StopCostMap()
	f := *in.scene.Frame()
	f.State = f.State.Clone()
	f.Assets = f.Assets.Clone()
	f.Settings = new(*f.Settings)
	f.Scroll = nil
	in.costMap = costmap.Start(f)
	in.costOf = f.State.World
	return in.costMap
}

// CostMap returns the last cost map, or nil. A new world ends it.
func (in *Inspector) CostMap() *costmap.Map {
	if in.costOf != in.scene.State().World {
		in.StopCostMap()
	}
	return in.costMap
}

// StopCostMap ends the cost map, if there is one.
func (in *Inspector) StopCostMap() {
	if in.costMap != nil {
		in.costMap.Stop()
	}
	in.costMap, in.costOf = nil, nil
}
