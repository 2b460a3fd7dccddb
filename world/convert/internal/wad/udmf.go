package wad

import (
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
		if block = append(block, s.value(key)); len(block) > maxKeys {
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
			[3]string{f.texture("texturetop"), f.texture("texturebottom"), f.texture("texturemiddle")}, f.Int("sector", None), f.rest(),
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

func (f Fields) texture(key string) string { return texture(strings.ToUpper(f.Text(key))) }

func (f Fields) args() [5]int {
	return [5]int{f.Int("arg0", 0), f.Int("arg1", 0), f.Int("arg2", 0), f.Int("arg3", 0), f.Int("arg4", 0)}
}

func udmfLine(f Fields) Line {
	l := Line{
		Vertices: [2]int{f.Int("v1", 0), f.Int("v2", 0)}, Sides: [2]int{f.Int("sidefront", None), f.Int("sideback", None)},
		Special: f.Int("special", 0), Args: f.args(), ID: max(f.Int("id", 0), 0),
	}
	// In Doom's namespaces an editor writes the tag as both arg0 and id, and a person as either.
	if l.Tag = l.Args[0]; l.Tag == 0 {
		l.Tag = l.ID
	}
	for bit, key := range [...]string{0: "blocking", 2: "twosided", 3: "dontpegtop", 4: "dontpegbottom"} {
		if f.Flag(key) {
			l.Flags |= 1 << bit
		}
	}
	l.More = f.rest()
	return l
}

func udmfSector(f Fields) Sector {
	s := Sector{
		Heights: [2]float64{f.Number("heightfloor", 0), f.Number("heightceiling", 0)},
		Flats:   [2]string{f.texture("texturefloor"), f.texture("textureceiling")},
		Light:   f.Int("lightlevel", 160), Special: f.Int("special", 0), Tags: []int{f.Int("id", 0)},
	}
	for word := range strings.FieldsSeq(f.Text("moreids")) {
		if tag, err := strconv.Atoi(word); err == nil {
			s.Tags = append(s.Tags, tag)
		}
	}
	s.More = f.rest()
	return s
}

func udmfThing(f Fields) Thing {
	// A thing that names no skill, or no kind of game, was written by a person who meant all of them.
	in := func(wanted string, others ...string) bool {
		return f.Flag(wanted) || !f.Has(wanted) && !slices.ContainsFunc(others, f.Has)
	}
	return Thing{
		f.Number("x", 0), f.Number("y", 0), f.Number("height", 0), f.Number("angle", 0), f.Int("type", 0), f.args(),
		in("skill3", "skill1", "skill2", "skill4", "skill5") && in("single", "coop", "dm"), f.Flag("dormant"), f.rest(),
	}
}
