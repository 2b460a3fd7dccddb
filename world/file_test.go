package world_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/internal/maptest"
)

func samePath(path string) string { return path }

func hall(t testing.TB) *world.World {
	t.Helper()
	text, err := os.ReadFile("testdata/hall.re2dmap")
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, string(text))
}

func reload(t testing.TB, w *world.World) *world.World {
	t.Helper()
	loaded, err := world.Decode("m.re2dworld", w.Encode(samePath))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestWorldFileRoundTrip(t *testing.T) {
	for seed := range uint64(3) {
		text := string(maptest.Random(seed, 2, 2).Text())
		w := compile(t, text)
		if !reflect.DeepEqual(reload(t, w), w) {
			t.Errorf("seed %d: the world changes on its way through a file", seed)
		}
		if !bytes.Equal(w.Encode(samePath), compile(t, text).Encode(samePath)) {
			t.Errorf("seed %d: the same map gives other bytes", seed)
		}
	}
}

func TestWorldFileKeepsEveryKeyAndItsPathsAreRelative(t *testing.T) {
	files := maptest.Files{"old/art/a.png": "", "old/pig.json": "", "old/m.re2dmap": `{
		"start": {"x": 1, "y": 2, "h": 3, "yaw": 4, "pitch": 5, "fov": 60},
		"materials": {"m": {"albedo": "art/a.png", "normal": "art/a.png", "emissive": "art/a.png", "emissiveStrength": 2,
			"color": "#123", "size": [2, 3], "blend": "masked", "opacity": 0.5, "cutoff": 0.25, "filter": "nearest"}},
		"rooms": [{"id": "a", ` + hallAir + `, "light": {"level": 0.5, "color": "#f00"}, "fog": {"color": "#0f0", "density": 1, "start": 2}}],
		"solids": [{"polygon": [[5,5], [6,5], [6,6]], "bottom": 0, "top": 1}],
		"walls": [{"from": [0,1], "to": [0,3], "bottom": 0, "top": 2, "material": "m"}],
		"lights": [{"id": "l", "x": 1, "y": 2, "h": 3, "shadow": false, "flicker": {"seed": 7}}],
		"sprites": [{"id": "s", "x": 1, "y": 2, "character": "pig.json", "motion": "walk", "yaw": 3, "scale": 2},
			{"x": 1, "y": 2, "h": 1, "material": "m", "pivot": [0, 0], "align": "screen", "tint": "#456", "flipX": true}]}`}
	w, problems := compiler.Compile(files, "old/m.re2dmap")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	data := w.Encode(func(path string) string { return strings.TrimPrefix(path, "old/") })
	if loaded, err := world.Decode("old/m.re2dworld", data); err != nil || !reflect.DeepEqual(loaded, w) {
		t.Errorf("the world changes on its way through a file (%v)", err)
	}
	if moved, err := world.Decode("new/m.re2dworld", data); err != nil || moved.Materials[2].Albedo != "new/art/a.png" {
		t.Errorf("paths do not follow the file (%v)", err)
	}
}

// sealed returns a file with its checksum repaired.
func sealed(data []byte) []byte {
	body := slices.Clone(data[:max(0, len(data)-4)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func wantRefused(t *testing.T, data []byte, message string) {
	t.Helper()
	if w, err := world.Decode("m.re2dworld", data); w != nil || err == nil || err.Error() != "Re2D World: m.re2dworld: "+message {
		t.Errorf("got %v, want %s", err, message)
	}
}

func TestBadWorldFilesAreRefused(t *testing.T) {
	const damaged, notWorld = "the file is damaged or cut short (its checksum is wrong); compile it again", "the file's contents are not a world"
	good := hall(t).Encode(samePath)
	changed := func(at int) []byte { return slices.Concat(good[:at], []byte{good[at] ^ 1}, good[at+1:]) }
	broken := func(change func(*world.World)) []byte {
		w := hall(t)
		change(w)
		return w.Encode(samePath)
	}
	wantRefused(t, nil, "not a compiled world; make one with `re2dlab compile`")
	wantRefused(t, changed(9), "the world has format version 259, and this re2dlab reads versions 2 to 3")
	wantRefused(t, changed(len(good)/2), damaged)
	wantRefused(t, sealed(append(slices.Clone(good), 0)), notWorld)
	wantRefused(t, broken(func(w *world.World) { w.Spans[3].Zone = 99 }), notWorld+": span 3 references missing zone 99")
	wantRefused(t, broken(func(w *world.World) { w.Root = world.None }), notWorld+": the world has nodes or cells that are not in its tree")
	wantRefused(t, broken(func(w *world.World) { w.Edges[0].To = w.Edges[0].From }), notWorld+": cell 0 has edges that do not join up")
	wantRefused(t, broken(func(w *world.World) { w.Surfaces[2].Kind = 9 }),
		notWorld+": surface 2 is of an unknown kind")
	wantRefused(t, broken(func(w *world.World) { w.Materials[1].Blend = 9 }),
		notWorld+": material 1 has a bad blend or size")
	for n := 16; n < len(good); n += 1 + n/50 {
		wantRefused(t, good[:n], damaged)
		wantRefused(t, sealed(good[:n]), notWorld)
	}
}

// exercise puts every kind of question to whatever Decode accepts.
func exercise(data []byte) {
	w, err := world.Decode("m.re2dworld", data)
	if err != nil {
		return
	}
	s := world.NewState(w)
	var sight world.Sight
	for id := range world.MoverID(len(w.Movers)) {
		s.Move(id, 1, 1)
		w.Reshaped(id)
	}
	s.Advance(0.5)
	outlines(s)
	for i, p := range []world.Vec3{{X: w.Start.X, Y: w.Start.Y, H: w.Start.H}, {X: 8, Y: 2, H: 5}, {X: 10, Y: 4, H: 1}, {X: 8, Y: 6.5}} {
		lens := world.Camera{X: p.X, Y: p.Y, H: p.H, Yaw: 80 * float64(i)}.Lens(64, 64)
		sight.Look(s, &lens, true)
		sight.Touches(p, 1)
		if hit, ok := s.Raycast(p, p.Add(lens.Forward.Scale(50))); ok {
			s.PointAt(hit.Surface, hit.U, hit.V)
		}
		s.SurfaceAt(p)
		s.LightAt(p)
		s.AmbienceAt(p)
		s.Blocked(p.XY(), 2, p.H, p.H+1)
		(&world.Walker{Build: world.UsualBuild, Feet: p}).Walk(s, world.Vec2{X: 1}, 0.1)
		for _, shadow := range [2]bool{true, false} {
			l := world.Light{At: p, Radius: 20, Shadow: shadow}
			sight.Candidates(s, &l)
			shine(&sight, s, &l)
			sight.Movers(nil)
		}
	}
}

func TestNoCorruptionPanicsOrHangs(t *testing.T) {
	t.Parallel()
	good, random := hall(t).Encode(samePath), rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		data := slices.Clone(good)
		for range 1 + random.IntN(3) {
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
		}
		exercise(sealed(data))
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(hall(f).Encode(samePath))
	f.Add(compile(f, `{"rooms": [{"id": "a", `+hallAir+`}]}`).Encode(samePath))
	f.Fuzz(func(_ *testing.T, data []byte) {
		exercise(data)
		exercise(sealed(data))
	})
}

// Users' worlds are like testdata/v2.re2dworld. Never make it again: add a file for a new format.
func TestVersion2StillOpens(t *testing.T) {
	data, _ := os.ReadFile("testdata/v2.re2dworld")
	w, err := world.Decode("v2.re2dworld", data)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintln(len(w.Rooms), w.Movers[1].ID, w.Lights[0].Color, len(w.Sprites), w.Start.Yaw); got != "7 lift #ff4020 6 55\n" {
		t.Errorf("it holds %s", got)
	}
	s := world.NewState(w)
	for _, c := range []struct {
		from, to world.Vec3
		want     string
	}{
		{world.Vec3{X: 5, Y: 4, H: 1}, world.Vec3{X: 5, Y: 4, H: 9}, "1.20 ochre "},
		{world.Vec3{X: 1, Y: 1, H: 1}, world.Vec3{X: -9, Y: 1, H: 1}, "1.00 brick art/brick_n.png"},
		{world.Vec3{X: 15.5, Y: 4, H: 3}, world.Vec3{X: 15.5, Y: 4, H: -9}, "1.80 default "},
	} {
		hit, _ := s.Raycast(c.from, c.to)
		if m := w.Materials[w.Surfaces[hit.Surface].Material]; fmt.Sprintf("%.2f %s %s", hit.Distance, m.Name, m.Normal) != c.want {
			t.Errorf("from %v a ray meets %s after %v m, want %s", c.from, m.Name, hit.Distance, c.want)
		}
	}
}

func BenchmarkWorldFile(b *testing.B) {
	w := compile(b, string(maptest.Random(1, 12, 3).Text()))
	data := w.Encode(samePath)
	b.Run("Encode", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			w.Encode(samePath)
		}
	})
	b.Run("Decode", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			_, err := world.Decode("m.re2dworld", data)
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}
