package golden

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"re2dlab/lab/golden/internal/plate"
	"re2dlab/scenes"
)

var allChanges = flag.Bool("changes", false, "make every single change, and not a sample")

type object = map[string]any

// A gallery is a scene of rooms, from bright to nearly black, with one shot of each.
type gallery struct {
	materials              map[string]object
	rooms, solids, sprites []object
	lights                 []object
	lighting, post         object
}

var galleryLevels = []float64{0.8, 0.4, 0.12}

func square(x, y, side float64) [][2]float64 {
	return [][2]float64{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}
}

func newGallery() *gallery {
	random := rand.New(rand.NewPCG(13, 0))
	g := &gallery{materials: map[string]object{}, lighting: object{}, post: object{"tone": true, "bloom": 0.4}}
	for room, level := range galleryLevels {
		id := func(name string, n int) string { return fmt.Sprint(name, room, n) }
		west := 20 * float64(room)
		g.materials[id("brick", 0)] = object{"albedo": "brick.png", "normal": "brick_n.png", "size": []int{2, 2}}
		g.materials[id("floor", 0)] = object{"albedo": "planks.png"}
		g.materials[id("crate", 0)] = object{"albedo": "crate.png"}
		g.materials[id("plant", 0)] = object{"albedo": "plant.png", "blend": "masked"}
		g.rooms = append(g.rooms, object{
			"id": id("room", 0), "polygon": square(west, 0, 8), "floor": 0, "ceiling": 3, "material": id("floor", 0),
			"wallMaterial": id("brick", 0), "light": level, "fog": object{"color": "#303848", "density": 0.02},
		})
		for n := range 3 {
			x := west + 1.6 + 2.1*float64(n) + 0.3*random.Float64()
			g.solids = append(g.solids, object{
				"id": id("box", n), "polygon": square(x, 4+random.Float64(), 0.7), "bottom": 0, "top": 1.0, "material": id("crate", 0),
			})
			g.sprites = append(g.sprites, object{"id": id("fern", n), "x": x + 0.2, "y": 3 + 0.4*random.Float64(), "material": id("plant", 0)})
			g.lights = append(g.lights, object{
				"id": id("lamp", n), "x": x, "y": 6 + random.Float64(), "h": 1.7, "radius": 6.0, "intensity": 1.5 * level,
				"color": []string{"#ffd0a0", "#a0c0ff", "#ffffff"}[n],
			})
		}
	}
	return g
}

func (g *gallery) write(s testScene) {
	text := func(value any) string {
		data, err := json.Marshal(value)
		must(s.t, err)
		return string(data)
	}
	shots := object{}
	for room := range galleryLevels {
		camera := object{"x": 20*room + 4, "y": 0.4, "h": 1.9, "pitch": -12}
		shots[fmt.Sprint("room", room)] = object{"camera": camera, "width": 192, "height": 108}
	}
	s.write("project.json", text(object{"shots": shots}))
	s.write("main.js", fmt.Sprintf(`$.re2dWorld.load("map.re2dmap").lighting(%s).post(%s);`, text(g.lighting), text(g.post)))
	s.write("map.re2dmap", text(object{
		"materials": g.materials, "rooms": g.rooms, "solids": g.solids, "sprites": g.sprites, "lights": g.lights,
	}))
}

// A change is one edit of a gallery, with the shot that shows it and the cause that it must be given.
type change struct {
	name, cause string
	room        int
	apply       func(*gallery)
}

func setting(values object) func(object) { return func(o object) { maps.Copy(o, values) } }

func scaling(key string, by float64) func(object) {
	return func(o object) { o[key] = o[key].(float64) * by }
}

func shifting(key string, by float64) func(object) {
	return func(o object) { o[key] = o[key].(float64) + by }
}

func changesOfThings(kind string, list func(*gallery) *[]object, edits map[string]func(object)) (all []change) {
	for i, thing := range *list(newGallery()) {
		name := fmt.Sprint(kind, " ", thing["id"])
		remove := func(g *gallery) { *list(g) = slices.Delete(*list(g), i, i+1) }
		all = append(all, change{name + " removed", name + " removed", i / 3, remove})
		for what, edit := range edits {
			cause := name
			if kind == "solid" {
				cause = "geometry of " + name
			}
			all = append(all, change{name + " " + what, cause, i / 3, func(g *gallery) { edit((*list(g))[i]) }})
		}
	}
	return all
}

func changesOfRoom(room int) (all []change) {
	for _, name := range []string{"brick", "floor", "crate", "plant"} {
		name := fmt.Sprint(name, room, 0)
		for what, values := range map[string]object{"darker": {"color": "#d8d8d8"}, "resized": {"size": []float64{1.3, 1.3}}} {
			if what != "resized" || !strings.HasPrefix(name, "plant") {
				edit := func(g *gallery) { maps.Copy(g.materials[name], values) }
				all = append(all, change{name + " " + what, "material " + name, room, edit})
			}
		}
	}
	air := fmt.Sprint("light or fog of room room", room, 0)
	all = append(all,
		change{air + " dimmer", air, room, func(g *gallery) { scaling("light", 0.7)(g.rooms[room]) }},
		change{air + " foggier", air, room, func(g *gallery) { g.rooms[room]["fog"].(object)["density"] = 0.04 }})
	for key, value := range (object{"shadows": "none", "dynamic": false, "fog": false, "mode": "unlit", "maxLights": 2}) {
		all = append(all, change{fmt.Sprint(key, room), "lighting settings", room, func(g *gallery) { g.lighting[key] = value }})
	}
	for key, value := range (object{"exposure": 1.2, "saturation": 0.7, "gamma": 1.05, "pixelSampling": true}) {
		all = append(all, change{fmt.Sprint(key, room), "post effects", room, func(g *gallery) { g.post[key] = value }})
	}
	return all
}

func galleryChanges() []change {
	all := slices.Concat(
		changesOfThings("light", func(g *gallery) *[]object { return &g.lights }, map[string]func(object){
			"dimmer": scaling("intensity", 0.8), "smaller": scaling("radius", 0.9), "moved": shifting("x", 0.2),
			"lower": shifting("h", -0.2), "greener": setting(object{"color": "#b0ffb0"}), "without shadows": setting(object{"shadow": false}),
		}),
		changesOfThings("sprite", func(g *gallery) *[]object { return &g.sprites }, map[string]func(object){
			"moved": shifting("x", 0.05), "farther": shifting("y", 0.1), "larger": setting(object{"scale": 1.1}),
			"smaller": setting(object{"scale": 0.9}), "raised": setting(object{"h": 0.05}),
		}),
		changesOfThings("solid", func(g *gallery) *[]object { return &g.solids }, map[string]func(object){
			"taller": shifting("top", 0.1), "lower": shifting("top", -0.1), "moved": func(o object) {
				corner := o["polygon"].([][2]float64)[0]
				o["polygon"] = square(corner[0], corner[1]+0.1, 0.7)
			},
		}))
	for room := range galleryLevels {
		all = append(all, changesOfRoom(room)...)
	}
	all = append(all, change{"contrast", "lighting settings", 0, func(g *gallery) { g.lighting["orientationContrast"] = false }},
		change{"tone", "post effects", 0, func(g *gallery) { g.post["tone"] = false }})
	slices.SortFunc(all, func(a, b change) int { return cmp.Compare(a.name, b.name) })
	return all
}

// approveIn, in the environment, makes the test binary approve that scene and end.
const approveIn = "RE2DLAB_TEST_APPROVE"

// approveOnAnotherLavapipe approves a scene in a process whose lavapipe has another name and other code.
func approveOnAnotherLavapipe(s testScene) {
	cmd := exec.CommandContext(s.t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), approveIn+"="+s.dir, "GALLIUM_OVERRIDE_CPU_CAPS=sse4.1")
	if text, err := cmd.CombinedOutput(); err != nil {
		s.t.Fatalf("%v: %s", err, text)
	}
}

func approveAll(dir string) error {
	r, err := Open(dir, Options{Device: device})
	if err != nil {
		return err
	}
	defer r.Close()
	for r.Step() {
	}
	return r.Approve(r.Entries()...)
}

func TestEverySingleChangeFailsWithItsCause(t *testing.T) {
	needDevice(t)
	s := testScene{t, t.TempDir()}
	for _, name := range []string{"brick.png", "brick_n.png", "planks.png", "crate.png", "plant.png"} {
		data, err := scenes.FS.ReadFile("final_acceptance/art/" + name)
		must(t, err)
		s.write(name, string(data))
	}
	newGallery().write(s)
	approveOnAnotherLavapipe(s)
	elsewhere := s.goldens()
	r := s.review(Options{})
	if e := r.Entries()[0]; !r.Report().Pass || e.GoldenDevice == device.Name() && strings.Contains(device.Name(), "256 bits") {
		t.Fatalf("unchanged, against %s: %s", e.GoldenDevice, e.Cause)
	}
	must(t, r.Approve(r.Entries()...))

	changes := galleryChanges()
	if len(changes) < 200 {
		t.Fatalf("there are only %d changes", len(changes))
	}
	if !*allChanges {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
		changes = changes[:30]
	}
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			g, s := newGallery(), testScene{t, s.dir}
			c.apply(g)
			g.write(s)
			e := s.review(Options{Shots: []string{fmt.Sprint("room", c.room)}}).Entries()[0]
			other, err := plate.Decode([]byte(elsewhere[e.file]))
			must(t, err)
			there := judge(other, e.candidate, nil)
			if e.Pass || there.Pass || e.CauseKey != c.cause || there.CauseKey != c.cause {
				t.Errorf("want %q, and got\n%q: %s\n%q: %s", c.cause, e.CauseKey, e.Cause, there.CauseKey, there.Cause)
			}
		})
	}
}
