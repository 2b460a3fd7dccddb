// Package names says what a surface, sprite or light is in the level's own words.
package names

import (
	"fmt"

	"re2dlab/renderer"
	"re2dlab/world"
)

// Maker returns the kind and the author's id of what a surface belongs to: a mover, or else a part of the map.
func Maker(w *world.World, id world.SurfaceID) (kind, name string) {
	f := &w.Surfaces[id]
	if m := w.MoverOf(id); m != world.None {
		return w.Movers[m].Kind, w.Movers[m].ID
	}
	return w.Parts[f.Part].Kind, w.Parts[f.Part].ID
}

// Owner says what a pixel shows in the level's own words, such as `a wall of room "hall"`.
func Owner(s *world.State, owner renderer.Owner) string {
	switch {
	case owner.Surface != world.None:
		kind, name := Maker(s.World, owner.Surface)
		return fmt.Sprintf("%s of %s %q", faceName(kind, &s.World.Surfaces[owner.Surface]), kind, name)
	case owner.Sprite == world.None:
		return "nothing"
	case s.Sprites[owner.Sprite].ID == "":
		return "a sprite"
	}
	return fmt.Sprintf("sprite %q", s.Sprites[owner.Sprite].ID)
}

// Thing is Owner without the face, such as `room "hall"`.
func Thing(s *world.State, owner renderer.Owner) string {
	if owner.Surface == world.None {
		return Owner(s, owner)
	}
	kind, name := Maker(s.World, owner.Surface)
	return fmt.Sprintf("%s %q", kind, name)
}

// Surface is Owner for a surface.
func Surface(s *world.State, id world.SurfaceID) string {
	return Owner(s, renderer.Owner{Surface: id, Sprite: world.None})
}

func faceName(of string, f *world.Surface) string {
	switch {
	case f.Material == world.Sky:
		return "the sky"
	case of == "room" && f.Kind == world.Wall:
		return "a wall"
	case of == "room":
		return "the " + f.Kind.String()
	case f.Kind == world.Floor:
		return "the top"
	case f.Kind == world.Ceiling:
		return "the underside"
	}
	return "a face"
}

// Light gives a light's id or, without one, its place or a sun's direction.
func Light(l *world.Light) string {
	switch {
	case l.ID != "":
		return fmt.Sprintf("light %q", l.ID)
	case l.Sun:
		return fmt.Sprintf("the sun with yaw %.4g and pitch %.4g", l.Yaw, l.Pitch)
	}
	return fmt.Sprintf("the light at (%.3g, %.3g, %.3g)", l.At.X, l.At.Y, l.At.H)
}
