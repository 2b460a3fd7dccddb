package world

import "fmt"

// A Kind is a kind of object. Kinds are listed in this order wherever several appear.
type Kind uint8

// The kinds. Lighting and post stand for those settings, of which a scene has one each.
const (
	NoKind Kind = iota
	KindLighting
	KindPost
	KindParameter // of the user's shaders
	KindMover
	KindLight
	KindSprite
	KindDecal
	KindRoom
	KindSolid
	KindWall
	KindOpening
	KindMaterial
)

var kindNames = [...]string{
	"", "lighting", "post", "parameter", "mover", "light", "sprite", "decal", "room", "solid", "wall", "opening",
	"material",
}

func (k Kind) String() string { return kindNames[k] }

// An Object names one thing of a scene. The zero Object is nothing.
//
// With a Key it names that very light, sprite or decal. Without one it names whichever has the ID,
// and so outlasts a reload or a new start of the script.
type Object struct {
	Kind Kind
	ID   string
	Key  Key
}

func (o Object) String() string {
	switch {
	case o.ID != "":
		return fmt.Sprintf("%v %q", o.Kind, o.ID)
	case o.Key != 0:
		return fmt.Sprintf("%v %d", o.Kind, o.Key)
	}
	return o.Kind.String()
}

// Lasting returns the name that outlasts a reload: the ID alone, if there is one.
func (o Object) Lasting() Object {
	if o.ID != "" {
		o.Key = 0
	}
	return o
}

// Object returns the light's lasting name.
func (l *Light) Object() Object { return Object{KindLight, l.ID, l.Key}.Lasting() }

// Object returns the sprite's lasting name.
func (s *Sprite) Object() Object { return Object{KindSprite, s.ID, s.Key}.Lasting() }

// Object returns the decal's lasting name.
func (d *Decal) Object() Object { return Object{KindDecal, d.ID, d.Key}.Lasting() }

// Object returns the name of the room, solid, wall or opening.
func (p *Part) Object() Object {
	for kind := KindRoom; kind <= KindOpening; kind++ {
		if kind.String() == p.Kind {
			return Object{Kind: kind, ID: p.ID}
		}
	}
	return Object{}
}

// ObjectOf returns the mover that a surface belongs to, or else its part of the map.
func (w *World) ObjectOf(id SurfaceID) Object {
	if mover := w.MoverOf(id); mover != None {
		return Object{Kind: KindMover, ID: w.Movers[mover].ID}
	}
	return w.Parts[w.Surfaces[id].Part].Object()
}
