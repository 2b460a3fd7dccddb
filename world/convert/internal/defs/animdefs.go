package defs

import "strconv"

// Animations are the definitions of an ANIMDEFS lump.
type Animations struct {
	Sequences []Sequence
	Warps     []Warp
	Cameras   []Camera
}

// A Sequence animates one picture through Frames or, with Range, all those from it to its only frame.
type Sequence struct {
	Name             string
	Flat, Optional   bool
	Range, Oscillate bool
	Frames           []Frame
	Place            string
}

// A Frame names a picture, or else gives its Number, where 1 is the sequence's own.
type Frame struct {
	Name   string
	Number int
	Tics   float64
}

// A Warp makes a picture ripple.
type Warp struct {
	Name  string
	Flat  bool
	Speed float64
}

// A Camera is a picture that shows what a camera sees in play.
type Camera struct {
	Name          string
	Width, Height int
}

// Animations reads an ANIMDEFS lump.
func (r Reader) Animations(f File) (a Animations) {
	s := r.scan(f)
	for s.more() {
		switch word := s.next().keyword(); word {
		case "#include", "include":
			s.include()
		case "flat", "texture":
			a.Sequences = append(a.Sequences, s.sequence(word == "flat"))
		case "warp", "warp2":
			a.Warps = append(a.Warps, s.warp())
		case "cameratexture", "canvastexture":
			a.Cameras = append(a.Cameras, s.camera())
		case "switch", "animateddoor", "skyoffset", "firetexture":
			s.skipDefinition()
		default:
			s.skipUnknown()
		}
	}
	return a
}

// skipDefinition skips to the word that starts the next definition.
func (s *scanner) skipDefinition() {
	s.next() // the name, which may be any word
	for s.more() {
		switch s.ahead.keyword() {
		case "flat", "texture", "warp", "warp2", "cameratexture", "canvastexture", "#include", "include":
			return
		case "pic", "sound":
			s.next()
		}
		s.next()
	}
}

func (s *scanner) sequence(flat bool) Sequence {
	q := Sequence{Flat: flat, Place: s.last.place()}
	q.Optional = s.take("optional")
	q.Name = s.name()
	for {
		switch {
		case s.take("pic"):
			q.Frames = append(q.Frames, s.frame())
		case s.take("range"):
			q.Range, q.Frames = true, []Frame{s.frame()}
		case s.take("oscillate"):
			q.Oscillate = true
		case s.take("random"), s.take("allowdecals"), s.take("notrim"):
		default:
			return q
		}
	}
}

// frame gives a random time its mean.
func (s *scanner) frame() Frame {
	const usualTics = 8
	f := Frame{Name: s.name(), Tics: usualTics}
	if number, err := strconv.ParseInt(f.Name, 10, 16); err == nil && !s.last.quoted {
		f.Name, f.Number = "", int(number)
	}
	switch {
	case s.take("tics"):
		f.Tics = s.number(usualTics)
	case s.take("rand"):
		f.Tics = (s.number(usualTics) + s.number(usualTics)) / 2
	default:
		s.expected(`"tics" or "rand"`)
	}
	return f
}

func (s *scanner) warp() Warp {
	w := Warp{Flat: s.take("flat"), Speed: 1}
	if !w.Flat {
		s.take("texture")
	}
	w.Name = s.name()
	if speed, given := s.optionalNumber(); given {
		w.Speed = speed
	}
	s.take("allowdecals")
	return w
}

func (s *scanner) camera() Camera {
	c := Camera{Name: s.name()}
	size := s.point()
	if s.take("fit") {
		size = s.point()
	}
	s.take("worldpanning")
	c.Width, c.Height = size.X, size.Y
	return c
}
