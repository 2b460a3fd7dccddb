// Package stress writes the scenes that the renderer's speed is measured on: a grid of bays
// joined by doorways. The camera stays on the stage, a block of bays in one corner that holds the
// sprites and the lights in view; the rest of the map lies behind a door.
package stress

import (
	"bytes"
	"fmt"
	"math"
	"strings"
)

// A Spec is the size of one scene.
type Spec struct {
	Title         string
	Columns, Rows int // of bays
	Stage         int // bays along each side of the stage
	Storeys       int
	Panels        int // that a wall is made of
	Lights, Near  int // in all, and on the stage
	Radius        float64
	Shadows       bool // of the lights on the stage
	Sprites       int
	Pillar        bool // one in the stage's far bay, which divides it into more cells
}

// Scenes are the built-in scenes by name.
var Scenes = map[string]Spec{
	"stress_a": {
		Title: "Stress A", Columns: 6, Rows: 6, Stage: 3, Storeys: 1, Panels: 4,
		Lights: 8, Near: 8, Radius: 3.3, Sprites: 10,
	},
	"stress_b": {
		Title: "Stress B", Columns: 12, Rows: 12, Stage: 3, Storeys: 1, Panels: 10,
		Lights: 64, Near: 12, Radius: 3.45, Pillar: true, Sprites: 30,
	},
	"stress_c": {
		Title: "Stress C", Columns: 10, Rows: 10, Stage: 3, Storeys: 2, Panels: 2,
		Lights: 128, Near: 16, Radius: 6.05, Shadows: true, Sprites: 50,
	},
}

// Metres.
const (
	pitch, wall   = 6.0, 0.5
	bay           = pitch - wall
	jamb          = 0.5
	storey, clear = 4.0, 3.6
	lintel        = 3.0
)

var colors = [...]string{"#ffd8a8", "#a8c8ff", "#ff9070", "#d8ffd0", "#fff4e0"} // of the lights

const art = "../final_acceptance/art/"

// Files returns the scene's folder. It takes its pictures from final_acceptance, beside it.
func (s Spec) Files() map[string][]byte {
	return map[string][]byte{"works.re2dmap": s.plan(), "main.js": s.script(), "project.json": s.project()}
}

// A section is one list of a map.
type section []string

func (s *section) add(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

func (s Spec) plan() []byte {
	var rooms, openings, solids, movers, lights, sprites section
	for level := range s.Storeys {
		movers.add(`{"id": "exit%d", "kind": "door", "room": "n0_%d_%[1]d"}`, level, s.Stage-1)
		for row := range s.Rows {
			for column := range s.Columns {
				s.addBay(&rooms, column, row, level)
				if level > 0 && (column+row)%2 == 0 {
					x, y := float64(column)*pitch, float64(row)*pitch
					openings.add(`{"polygon": %s, "between": ["b%d_%d_%d", "b%[2]d_%[3]d_%[5]d"]}`,
						box(x+0.75, y+0.75, bay-1.5, bay-1.5), column, row, level-1, level)
					top := float64(level) * storey
					solids.add(`{"polygon": %s, "bottom": %.4g, "top": %g, "material": "tread-plate"}`,
						box(x+2.25, y+0.75, 1, bay-1.5), top-0.15, top)
				}
			}
		}
	}
	if middle := float64(s.Stage-1)*pitch + 2.5; s.Pillar {
		solids.add(`{"polygon": %s, "bottom": 0, "top": %g, "material": "concrete"}`,
			box(middle, middle, wall, wall), clear)
	}
	for i := range s.Lights {
		x, y, h := s.lightAt(i)
		lights.add(`{"id": "l%d", "x": %.2f, "y": %.2f, "h": %.2f, `+
			`"radius": %g, "intensity": 0.55, "color": %q, "shadow": %t}`,
			i, x, y, h, s.Radius, colors[i%len(colors)], s.Shadows && i < s.Near)
	}
	for i := range s.Sprites {
		x, y := s.onStage(i, s.Sprites, 7, float64(s.Stage)*pitch)
		motion := [...]string{"walk", "idle", "walk"}[i%3]
		sprites.add(`{"x": %.2f, "y": %.2f, "yaw": %d, "character": %q, "motion": %q}`,
			x, y, i*67%360, art+"pig.character.json", motion)
	}
	var out bytes.Buffer
	const head = `// Written by "make art".
{
  "version": 2,
  "start": %s,
  "materials": {
`
	fmt.Fprintf(&out, head, camera(0))
	var materials section
	for _, name := range [...]string{
		"brick", "concrete", "steel-panel", "plaster", "ceiling", "floor-tiles", "flagstones", "tread-plate",
	} {
		materials.add(`%q: {"albedo": "%s%[1]s.png", "size": [2, 2], "filter": "nearest"}`, name, art)
	}
	fmt.Fprintf(&out, "    %s\n  },\n", strings.Join(materials, ",\n    "))
	keys := [...]string{"rooms", "openings", "solids", "movers", "lights", "sprites"}
	for i, list := range [...]section{rooms, openings, solids, movers, lights, sprites} {
		if list != nil {
			fmt.Fprintf(&out, "  %q: [\n    %s\n  ],\n", keys[i], strings.Join(list, ",\n    "))
		}
	}
	return append(out.Bytes(), "}\n"...)
}

func box(x, y, width, depth float64) string {
	return fmt.Sprintf("[[%g,%g], [%g,%[2]g], [%[3]g,%g], [%[1]g,%[4]g]]", x, y, x+width, y+depth)
}

// addBay adds a bay with the doorways to its east and north.
func (s Spec) addBay(rooms *section, column, row, level int) {
	x, y, floor := float64(column)*pitch, float64(row)*pitch, float64(level)*storey
	var points, odd []string
	for side, corner := range [4][2]float64{{x, y}, {x + bay, y}, {x + bay, y + bay}, {x, y + bay}} {
		dx, dy := [4]float64{1, 0, -1, 0}[side], [4]float64{0, 1, 0, -1}[side]
		for panel := range s.Panels {
			along := bay * float64(panel) / float64(s.Panels)
			points = append(points, fmt.Sprintf("[%.6g,%.6g]", corner[0]+dx*along, corner[1]+dy*along))
			if panel%2 == 1 {
				odd = append(odd, fmt.Sprint(len(points)-1))
			}
		}
	}
	material := [...]string{"brick", "plaster", "concrete"}[(column+2*row)%3]
	paving := [...]string{"floor-tiles", "flagstones"}[(column+row)%2]
	rooms.add(`{"id": "b%d_%d_%d", "polygon": [%s], "floor": %g, "ceiling": %g, `+
		`"material": %q, "floorMaterial": %q, "ceilingMaterial": "ceiling", `+
		`"edges": [{"edge": [%s], "material": "steel-panel"}], `+
		`"light": 0.3, "fog": {"color": "#141a22", "density": 0.02}}`,
		column, row, level, strings.Join(points, ","), floor, floor+clear, material, paving, strings.Join(odd, ","))
	doorway := func(side, polygon string) {
		rooms.add(`{"id": "%s%d_%d_%d", "polygon": %s, "floor": %g, "ceiling": %g, `+
			`"material": "concrete", "light": 0.3, "fog": {"color": "#141a22", "density": 0.02}}`,
			side, column, row, level, polygon, floor, floor+lintel)
	}
	if column+1 < s.Columns && (column+1 != s.Stage || row >= s.Stage) {
		doorway("e", box(x+bay, y+jamb, wall, bay-2*jamb))
	}
	// The one way off the stage is the door in its far left corner.
	if row+1 < s.Rows && (row+1 != s.Stage || column >= s.Stage || column == 0) {
		doorway("n", box(x+jamb, y+bay, bay-2*jamb, wall))
	}
}

// onStage spreads count points over the fan in front of the camera, between two distances, clear of the walls.
func (s Spec) onStage(i, count int, near, far float64) (x, y float64) {
	_, turn := math.Modf(float64(i) * math.Phi)
	distance, angle := near+(far-near)*(float64(i)+0.5)/float64(count), math.Pi/4+(turn-0.5)*1.1
	inBay := func(v float64) float64 {
		v = min(v, float64(s.Stage)*pitch-1.5)
		return math.Floor(v/pitch)*pitch + min(max(math.Mod(v, pitch), 0.9), bay-0.9)
	}
	return inBay(1 + distance*math.Sin(angle)), inBay(1 + distance*math.Cos(angle))
}

func (s Spec) lightAt(i int) (x, y, h float64) {
	h = 2.4
	if i < s.Near {
		x, y = s.onStage(i, s.Near, 1.5, float64(s.Stage)*pitch*0.85)
		if column, row := int(x/pitch), int(y/pitch); s.Storeys > 1 && (column+row)%2 == 0 && i%3 == 1 {
			h += storey
		}
		return x, y, h
	}
	// The others stand two bays or more from the stage.
	width := s.Columns - s.Stage - 1
	n := (i - s.Near) * width * s.Rows * s.Storeys / (s.Lights - s.Near)
	column, row, level := s.Stage+1+n%width, n/width%s.Rows, n/width/s.Rows
	return float64(column)*pitch + 1.5, float64(row)*pitch + 2.75, h + float64(level)*storey
}

// camera returns where the camera is at one of the waypoints of its loop.
func camera(step int) string {
	t := float64(step) * math.Pi / 4
	sway := 0.3 * math.Sin(t)
	return fmt.Sprintf(`{"x": %.2f, "y": %.2f, "h": 1.65, "yaw": %.1f, "pitch": 4}`,
		1.2+sway, 1.2-sway, 47+6*math.Cos(t))
}

func (s Spec) project() []byte {
	var path section
	for step := range 9 {
		path.add(`{"time": %g, "camera": %s}`, float64(step)/2, camera(step))
	}
	const format = "// Written by \"make art\".\n{\n  \"title\": %q,\n  \"path\": [\n    %s\n  ]\n}\n"
	return fmt.Appendf(nil, format, s.Title, strings.Join(path, ",\n    "))
}

func (Spec) script() []byte {
	return []byte(`// Written by "make art". Every fourth light circles.
$.ready(() => {
  $.re2dWorld.load("works.re2dmap");
  const moving = [...$("light")].filter((_, i) => i % 4 === 1).map((light) => ({ light, home: /** @type {Re2D.LightInfo} */ (light.info()) }));
  $.update(() => {
    const time = $.time();
    moving.forEach(({ light, home }, i) => light.at(home.x + 0.5 * Math.sin(2 * time + i), home.y + 0.5 * Math.cos(2 * time + i)));
  });
});
`)
}
