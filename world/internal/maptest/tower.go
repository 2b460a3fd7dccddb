package maptest

import (
	"fmt"
	"strings"
)

// Towers names the kinds of map that Tower makes.
var Towers = []string{"plain", "flats", "atrium", "shelves", "ramps", "terraces"}

// StoreyHeight is the distance, in metres, from one floor of a tower to the next.
const StoreyHeight = 3

// Tower returns the text of a map in which some cell has the given number of spans, at most. Each
// storey has a light. The kinds are:
//
//	plain     one stack of rooms
//	flats     two stacks, with a door and a window on each storey, and a lift that passes them all
//	atrium    one stack around a well that is open from top to bottom, with a thin wall on each storey
//	shelves   one tall room with a stack of solids in it, each with its own light under it
//	ramps     a stack of sloping rooms beside a stack of level ones, whose floors cross
//	terraces  two stacks of rooms that are open to the sky, with water and a step in each
func Tower(kind string, storeys int) string {
	t := tower{lists: map[string][]string{}}
	for n := range storeys {
		h := float64(n * StoreyHeight)
		t.add("lights", `"x": 4, "y": 1, "h": %v, "radius": 5, "shadow": %v`, h+2, n%2 == 0)
		switch kind {
		case "plain":
			t.room("a", n, box(0, 0, 9, 9), h, "")
		case "flats":
			t.flat(n, h)
		case "atrium":
			t.gallery(n, h)
		case "shelves":
			t.shelf(storeys-1-n, storeys)
		case "ramps":
			t.ramp(n, h)
		case "terraces":
			t.terrace(n, h)
		}
	}
	switch kind {
	case "flats":
		t.lift(storeys)
	case "shelves":
		t.add("rooms", `"id": "hall", "polygon": %s, "floor": 0, "ceiling": %d`, box(0, 0, 9, 9), storeys*StoreyHeight)
	}
	var text strings.Builder
	text.WriteString(`{"lenient": true, "start": {"x": 1, "y": 1, "yaw": 60},` + "\n")
	text.WriteString(`"materials": {"glass": {"blend": "translucent", "opacity": 0.5}, "red": {"color": "#c00"}},`)
	for _, key := range []string{"rooms", "openings", "solids", "walls", "movers", "lights"} {
		fmt.Fprintf(&text, "\n%q: [\n%s],", key, strings.Join(t.lists[key], ",\n"))
	}
	return text.String() + "}"
}

type tower struct{ lists map[string][]string }

func (t *tower) add(list, format string, values ...any) {
	t.lists[list] = append(t.lists[list], "{"+fmt.Sprintf(format, values...)+"}")
}

func box(left, near, right, far float64) string {
	return fmt.Sprintf("[[%v,%v], [%[3]v,%[2]v], [%[3]v,%[4]v], [%[1]v,%[4]v]]", left, near, right, far)
}

func (t *tower) room(stack string, n int, polygon string, floor float64, more string) {
	t.add("rooms", `"id": "%s%d", "polygon": %s, "floor": %v, "ceiling": %v, "light": 0.3, %s`,
		stack, n, polygon, floor, floor+2.5, more)
}

func (t *tower) flat(n int, h float64) {
	lintel := ""
	if n%3 == 1 {
		lintel = `"edges": [{"edge": 1, "upper": "red"}]`
	}
	t.room("a", n, box(0, 0, 9, 9), h, lintel)
	t.room("b", n, box(10, 0, 14, 9), h+0.25, "")
	t.add("rooms", `"id": "d%d", "polygon": %s, "floor": %v, "ceiling": %v`, n, box(9, 3, 10, 5), h, h+2.125)
	t.add("movers", `"id": "door%d", "kind": "door", "room": "d%[1]d", "start": %d`, n, 1-n%2)
	t.add("walls", `"from": [5,3], "to": [5,5], "bottom": %v, "top": %v, "material": "glass"`, h+1, h+2)
}

func (t *tower) lift(storeys int) {
	passed := make([]string, storeys)
	for n := range passed {
		passed[n] = fmt.Sprintf(`"a%d"`, n)
	}
	t.add("rooms", `"id": "shaft", "in": [%s], "polygon": %s`, strings.Join(passed, ","), box(0, 7, 9, 9))
	t.add("movers", `"id": "lift", "kind": "lift", "room": "shaft", "to": %d`, (storeys-1)*StoreyHeight)
}

func (t *tower) gallery(n int, h float64) {
	t.room("a", n, box(0, 0, 9, 9), h, "")
	t.add("walls", `"from": [0,3], "to": [9,3], "bottom": %v, "top": %v, "material": "red"`, h, h+1)
	if n > 0 {
		t.add("openings", `"between": ["a%d", "a%d"], "polygon": %s`, n-1, n, box(0, 3, 9, 6))
	}
}

func (t *tower) shelf(n, storeys int) {
	if n == storeys-1 {
		return // the air over the last shelf is a span too
	}
	h := float64(n * StoreyHeight)
	t.add("solids", `"polygon": %s, "bottom": %v, "top": %v, "light": 0.5, "topMaterial": "red"`,
		box(0, 0, 9, 5), h+2.5, h+3)
}

func (t *tower) ramp(n int, h float64) {
	t.room("a", n, box(0, 0, 9, 9), h+0.5, "")
	t.add("rooms", `"id": "b%d", "polygon": %s, "floor": {"b": 0.125, "c": %v}, "ceiling": {"b": 0.125, "c": %v}`,
		n, box(9, 0, 14, 9), h, h+2.5)
}

func (t *tower) terrace(n int, h float64) {
	const sky = `"ceilingMaterial": "sky", `
	t.room("a", n, box(0, 0, 9, 9), h, sky+fmt.Sprintf(`"water": {"h": %v, "material": "glass"}`, h+0.125))
	t.room("b", n, box(9, 0, 14, 9), h+1, sky)
	t.add("rooms", `"id": "step%d", "in": "a%[1]d", "polygon": %s, "floor": %v`, n, box(0, 7, 9, 9), h+0.25)
}
