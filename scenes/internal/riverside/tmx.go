package riverside

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

// properties writes an element from "name=value", and gives each the type that its value has.
func properties(list ...string) string {
	if len(list) == 0 {
		return ""
	}
	text := "<properties>"
	for _, p := range list {
		name, value, _ := strings.Cut(p, "=")
		kind := "string"
		switch _, err := strconv.ParseFloat(value, 64); {
		case err == nil:
			kind = "float"
		case value == "true" || value == "false":
			kind = "bool"
		case strings.HasPrefix(value, "#"):
			kind = "color"
		case strings.HasSuffix(value, ".png"):
			kind = "file"
		}
		text += fmt.Sprintf(`<property name="%s" type="%s" value="%s"/>`, name, kind, value)
	}
	return text + "</properties>"
}

// set writes a number as a property.
func set(name string, value float64) string { return fmt.Sprintf("%s=%v", name, rounded(value)) }

func rounded(v float64) float64 { return math.Round(v*1000)/1000 + 0 }

// A tileset is a sheet of tiles or, without columns, a collection of pictures that share one file.
type tileset struct {
	name           string
	first, columns int
	pictures       []canvas
	described      []string // the rest of each tile's element
	classes        map[string]int
}

// add adds a tile unless one has its class, and returns its GID.
func (s *tileset) add(class string, picture canvas, list ...string) int {
	return s.animate(class, 1, 0, func(int) canvas { return picture }, list...)
}

func (s *tileset) animate(class string, frames, milliseconds int, frame func(int) canvas, list ...string) int {
	if gid, ok := s.classes[class]; ok {
		return gid
	}
	id, animation := len(s.pictures), ""
	for i := range frames {
		s.pictures, s.described = append(s.pictures, frame(i)), append(s.described, ">")
		animation += fmt.Sprintf(`<frame tileid="%d" duration="%d"/>`, id+i, milliseconds)
	}
	s.described[id] = fmt.Sprintf(` type="%s">%s`, class, properties(list...))
	if frames > 1 {
		s.described[id] += "<animation>" + animation + "</animation>"
	}
	s.classes[class] = s.first + id
	return s.first + id
}

// write returns the tileset's file and its picture.
func (s *tileset) write() (string, canvas) {
	const width = 256
	places, at, size := make([]image.Point, len(s.pictures)), image.Point{}, image.Point{}
	for i, p := range s.pictures {
		if at.X+p.Rect.Dx() > width {
			at = image.Pt(0, size.Y)
		}
		places[i] = at
		at.X += p.Rect.Dx()
		size = image.Pt(width, max(size.Y, at.Y+p.Rect.Dy()))
	}
	sheet := newCanvas(size.X, size.Y)
	picture := fmt.Sprintf(`<image source="%s.png" width="%d" height="%d"/>`, s.name, size.X, size.Y)
	var text strings.Builder
	text.WriteString(xmlHeader)
	fmt.Fprintf(&text, `<tileset version="1.10" name="%s" tilewidth="%d" tileheight="%[2]d" columns="%d"`,
		s.name, tile, s.columns)
	if s.columns > 0 {
		fmt.Fprintf(&text, " tilecount=\"%d\">\n %s\n", s.columns*size.Y/tile, picture)
	} else {
		fmt.Fprintf(&text, " tilecount=\"%d\" objectalignment=\"bottom\">\n", len(s.pictures))
	}
	for id, p := range s.pictures {
		sheet.paste(places[id].X, places[id].Y, p)
		if s.columns == 0 {
			const format = ` <tile id="%d" x="%d" y="%d" width="%d" height="%d"%s%s</tile>` + "\n"
			x, y := places[id].X, places[id].Y
			fmt.Fprintf(&text, format, id, x, y, p.Rect.Dx(), p.Rect.Dy(), s.described[id], picture)
		} else if s.described[id] != ">" {
			fmt.Fprintf(&text, " <tile id=\"%d\"%s</tile>\n", id, s.described[id])
		}
	}
	return text.String() + "</tileset>\n", sheet
}

const (
	xmlHeader = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
	flipX     = 1 << 31
)

// A document is the body of a map as it is being written. Its methods take tiles, not pixels.
type document struct {
	strings.Builder
	ground, props   *tileset
	layers, objects int
}

func (d *document) tiles(name string, gid func(x, y int) int, list ...string) {
	d.layers++
	lines := make([]string, len(plan))
	for y := range plan {
		cells := make([]string, len(plan[0]))
		for x := range cells {
			cells[x] = strconv.Itoa(gid(x, y))
		}
		lines[y] = strings.Join(cells, ",")
	}
	const format = ` <layer id="%d" name="%s" width="%d" height="%d">%s
  <data encoding="csv">
%s
</data>
 </layer>
`
	fmt.Fprintf(d, format, d.layers, name, len(plan[0]), len(plan), properties(list...), strings.Join(lines, ",\n"))
}

// group writes an object layer.
func (d *document) group(name string, fill func(), list ...string) {
	d.layers++
	fmt.Fprintf(d, " <objectgroup id=\"%d\" name=\"%s\">%s\n", d.layers, name, properties(list...))
	fill()
	d.WriteString(" </objectgroup>\n")
}

func (d *document) object(attributes string, x, y float64, shape string, list ...string) {
	d.objects++
	const format = `  <object id="%d" %s x="%v" y="%v">%s%s</object>` + "\n"
	fmt.Fprintf(d, format, d.objects, attributes, rounded(x*tile), rounded(y*tile), properties(list...), shape)
}

func sized(attributes string, w, h float64) string {
	return fmt.Sprintf(`%s width="%v" height="%v"`, attributes, rounded(w*tile), rounded(h*tile))
}

// stand puts a prop's foot at a place.
func (d *document) stand(name string, gid int, x, y float64, list ...string) {
	size := d.props.pictures[gid-d.props.first].Rect.Size()
	d.object(fmt.Sprintf(`name="%s" gid="%d" width="%d" height="%d"`, name, gid, size.X, size.Y), x, y, "", list...)
}

// solid puts a block around a place.
func (d *document) solid(x, y, w, h float64, list ...string) {
	d.object(sized(`type="solid"`, w, h), x-w/2, y-h/2, "", list...)
}

// wall puts a wall that runs east from a place.
func (d *document) wall(x, y, length float64, list ...string) {
	d.object(`type="wall"`, x, y, fmt.Sprintf(`<polyline points="0,0 %v,0"/>`, rounded(length*tile)), list...)
}
