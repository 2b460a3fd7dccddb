package wad

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world/jsonc"
)

// No block of any namespace has a quarter as many keys.
const maxKeys = 1024

// ReadUDMF reads a TEXTMAP lump.
func ReadUDMF(text []byte) (*Level, error) {
	text, _ = jsonc.Text(text) // what does not decode is reported where it stands
	l, s := &Level{UDMF: true}, &scanner{text: string(text)}
	var block Fields
	for s.more() {
		switch kind := s.word("a block or a key"); {
		case s.take('='):
			if f := s.value(kind); kind == "namespace" {
				l.Namespace = strings.ToLower(f.text)
			}
		case s.take('{'):
			block = s.block(block[:0])
			l.add(s, kind, block)
		default:
			s.expected(`"=" or "{"`)
		}
	}
	l.Hexen = !slices.Contains([]string{"doom", "zdoomtranslated", "heretic", "strife"}, l.Namespace)
	return l, s.err
}

func (s *scanner) block(block Fields) Fields {
	for s.err == nil && !s.take('}') {
		key := s.word(`a key or "}"`)
		if !s.take('=') {
			s.expected(`"="`)
		}
		block = append(block, s.value(key))
		if len(block) > maxKeys {
			s.fail("the block has more than the limit of %d keys", maxKeys)
		}
	}
	return block
}

func (l *Level) add(s *scanner, kind string, f Fields) {
	// Each record keeps the fields that are left once its own have been read.
	need := func(count int, keys ...string) {
		for _, key := range keys {
			if !f.Has(key) {
				s.fail("%s %d has no %s", kind, count, key)
			}
		}
		if count == maxRecords {
			s.fail("the map has more than the limit of %d of the kind %s", maxRecords, kind)
		}
	}
	switch kind {
	case "vertex":
		need(len(l.Vertices), "x", "y")
		l.Vertices = append(l.Vertices, Vertex{f.Number("x", 0), f.Number("y", 0), f.rest()})
	case "linedef":
		need(len(l.Lines), "v1", "v2")
		l.Lines = append(l.Lines, udmfLine(f))
	case "sidedef":
		need(len(l.Sides), "sector")
		l.Sides = append(l.Sides, Side{
			f.Number("offsetx", 0), f.Number("offsety", 0),
			[3]string{f.Texture("texturetop"), f.Texture("texturebottom"), f.Texture("texturemiddle")},
			f.Int("sector", None), f.rest(),
		})
	case "sector":
		need(len(l.Sectors))
		l.Sectors = append(l.Sectors, udmfSector(f))
	case "thing":
		need(len(l.Things), "x", "y", "type")
		l.Things = append(l.Things, udmfThing(f))
	}
}

// rest copies the fields that have not been asked for.
func (f Fields) rest() (rest Fields) {
	for _, one := range f {
		if !one.asked {
			rest = append(rest, one)
		}
	}
	return rest
}

// Texture returns the name of a picture in upper case, or "" for none.
func (f Fields) Texture(key string) string { return texture(strings.ToUpper(f.Text(key))) }

func (f Fields) args() [5]int {
	return [5]int{f.Int("arg0", 0), f.Int("arg1", 0), f.Int("arg2", 0), f.Int("arg3", 0), f.Int("arg4", 0)}
}

// moreIDs returns the ids or tags that a record has besides its first.
func (f Fields) moreIDs() (ids []int) {
	for word := range strings.FieldsSeq(f.Text("moreids")) {
		if id, err := strconv.Atoi(word); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

var udmfLineFlags = map[string]int{
	"blocking": Blocking, "blockplayers": Blocking, "blockeverything": Blocking, "twosided": TwoSided,
	"dontpegtop": UpperUnpegged, "dontpegbottom": LowerUnpegged, "wrapmidtex": WrapMiddle, "clipmidtex": ClipMiddle,
	"midtex3d": SolidMiddle, "midtex3dimpassible": SolidMiddle, "jumpover": Railing,
}

func udmfLine(f Fields) Line {
	l := Line{
		Vertices: [2]int{f.Int("v1", 0), f.Int("v2", 0)},
		Sides:    [2]int{f.Int("sidefront", None), f.Int("sideback", None)},
		Special:  f.Int("special", 0), Args: f.args(),
	}
	// In Doom's namespaces an editor writes the tag as both arg0 and id, and a person as either.
	id := max(f.Int("id", 0), 0)
	l.Tag = cmp.Or(l.Args[0], id)
	l.addID(id)
	l.IDs = append(l.IDs, f.moreIDs()...)
	for _, one := range f {
		if flag, known := udmfLineFlags[one.key]; known && f.Flag(one.key) {
			l.Flags |= flag
		}
	}
	l.More = f.rest()
	return l
}

func udmfSector(f Fields) Sector {
	s := Sector{
		Heights: [2]float64{f.Number("heightfloor", 0), f.Number("heightceiling", 0)},
		Flats:   [2]string{f.Texture("texturefloor"), f.Texture("textureceiling")},
		Light:   f.Int("lightlevel", 160), Special: f.Int("special", 0), Tags: []int{f.Int("id", 0)},
	}
	s.Tags = append(s.Tags, f.moreIDs()...)
	s.More = f.rest()
	return s
}

func udmfThing(f Fields) Thing {
	// A thing that names no skill, or no kind of game, was written by a person who meant all of them.
	in := func(wanted string, others ...string) bool {
		return f.Flag(wanted) || !f.Has(wanted) && !slices.ContainsFunc(others, f.Has)
	}
	t := Thing{
		X: f.Number("x", 0), Y: f.Number("y", 0), Height: f.Number("height", 0), Angle: f.Number("angle", 0),
		Type: f.Int("type", 0), ID: f.Int("id", 0), Args: f.args(), Dormant: f.Flag("dormant"),
		Present: in("skill3", "skill1", "skill2", "skill4", "skill5") && in("single", "coop", "dm"),
		Opacity: opacity(f.Flag("translucent"), f.Flag("invisible")),
	}
	t.More = f.rest()
	return t
}
