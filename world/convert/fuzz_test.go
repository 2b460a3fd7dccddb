package convert_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

// wantSound checks that a WAD is either refused, or gives a world from which no ray escapes.
func wantSound(t *testing.T, files folder) (converted bool) {
	t.Helper()
	scene, err := convert.Convert(files, "test.wad", convert.Options{})
	if err != nil {
		return false
	}
	w, problems := compiler.Compile(folder(scene.Files), convert.MapFile)
	if w == nil {
		t.Fatalf("%v\n%s", problems, scene.Files[convert.MapFile])
	}
	s, random := world.NewState(w), rand.New(rand.NewPCG(1, 2))
	for id := range s.Movers {
		s.Move(world.MoverID(id), random.Float64(), 0)
	}
	box := w.Bounds()
	size := box.Max.Sub(box.Min)
	for range 200 {
		from := box.Min.Add(world.Vec3{X: size.X * random.Float64(), Y: size.Y * random.Float64()})
		floor, _ := s.LowestFloor(from.XY())
		from.H = floor + 4*random.Float64()
		to := from.Add(world.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), H: random.NormFloat64()}.Unit().Scale(2 * size.Len()))
		if _, met := s.Trace(from, to, true); !met && s.SpanAt(from) != world.None {
			t.Fatalf("the ray from %v to %v escapes:\n%s", from, to, scene.Files[convert.MapFile])
		}
	}
	return true
}

// tangle returns a grid of sectors with random heights, pictures, specials and things, and then spoils it.
func tangle(seed uint64) *wadtest.Map {
	random, m := rand.New(rand.NewPCG(seed, 0)), &wadtest.Map{}
	pick := func(from ...int) int { return from[random.IntN(len(from))] }
	name := func(from ...string) string { return from[random.IntN(len(from))] }
	for n := range 9 {
		s := room(pick(-64, 0, 0, 16, 64), pick(0, 64, 128, 128, 200))
		s.Tag, s.Special, s.Light = pick(0, 1, 2), pick(0, 0, 1, 65), pick(0, 160, 256)
		s.FloorFlat, s.CeilingFlat = name("FLOOR", "FLOOR", "NUKAGE1", "F_SKY1"), name("CEIL", "F_SKY1")
		m.Box(n%3*64, n/3*64, n%3*64+64, n/3*64+64, s)
		m.Things = append(m.Things, thing{
			X: random.IntN(192), Y: random.IntN(192), Height: pick(0, 30, 900),
			Type: pick(1, 50, 3001, 9802, 9500, 9503, 9510), Args: [5]int{9, 9, 9, pick(0, 50), pick(0, 9)},
		})
	}
	for _, l := range m.Lines {
		l.Flags |= random.IntN(32)
		l.Special = pick(0, 0, 0, 0, 0, 1, 3, 9, 10, 11, 62, 118, 160, 181, 208, 209, 210, 223, 242, 337, 413, 0x3c07)
		l.Args = [5]int{random.IntN(3), random.IntN(4), pick(0, 1, 8, 16, 64), pick(0, 128, 255, 255)}
		l.Front.Middle, l.Front.Upper, l.Front.Y = name("", "WALL"), name("", "WALL"), pick(0, -50, 300)
	}
	for range random.IntN(6) {
		switch l := m.Lines[random.IntN(len(m.Lines))]; random.IntN(5) {
		case 0:
			m.Vertices[l.From].X, m.Vertices[l.From].Y = random.IntN(192), random.IntN(192)
		case 1:
			l.To = random.IntN(len(m.Vertices))
		case 2:
			l.Front.Sector = random.IntN(10)
		case 3:
			l.Back = nil
		default:
			l.From, l.To = l.To, l.From
		}
	}
	return m
}

func tangled(seed uint64) folder {
	m := tangle(seed)
	return iwad([]lumps{m.Doom("MAP01"), m.Hexen("MAP01"), m.UDMF("MAP01", "zdoom")}[seed%3])
}

func TestTangledMapsGiveClosedWorlds(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if !wantSound(t, tangled(seed)) {
				t.Error("the map was refused")
			}
		})
	}
}

func FuzzTangle(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(func(t *testing.T, seed uint64) { wantSound(t, tangled(seed)) })
}

func FuzzWAD(f *testing.F) {
	m, lines := twoRooms(room(0, 128), room(0, 0))
	lines[2].Special, m.Things = 1, append(m.Things, thing{X: 9, Y: 9, Type: 3001}, thing{X: 9, Y: 9, Type: 2035})
	art := slices.Clone(wadtest.Art())
	for i, l := range art {
		if len(l.Data) == 64*64 {
			art[i].Data = l.Data[:16] // so that few mutations are spent on texels
		}
	}
	f.Add(wadtest.File("IWAD", art, m.Doom("MAP01")))
	f.Add(wadtest.File("IWAD", tangle(1).Hexen("MAP01")))
	f.Fuzz(func(t *testing.T, data []byte) { wantSound(t, folder{"test.wad": data}) })
}

// everyKey is a TEXTMAP that uses every key that bears on the result.
func everyKey() []byte {
	m, lines := twoRooms(room(0, 128), room(16, 100))
	door, wedge := room(0, 0), room(0, 128)
	m.Box(256, 0, 300, 100, door)[0].Special = 11
	m.Polygon(wedge, [2]int{0, 100}, [2]int{64, 200}, [2]int{128, 100})
	m.Vertices[len(m.Vertices)-1].More = "zfloor = 20; zceiling = 100;"
	m.Sectors[0].Special, m.Sectors[0].CeilingFlat = 65, "F_SKY1"
	m.Sectors[0].More = "fogdensity = 3; fadecolor = 9; lightfloor = 9; xscalefloor = 2; yscalefloor = 2; xpanningfloor = 1; ypanningfloor = 1; rotationfloor = 9;"
	m.Sectors[1].Tag, lines[0].Special, lines[0].Args, lines[2].Special, lines[2].Args = 1, 62, [5]int{1, 8}, 181, [5]int{0, 2}
	addSlab(m, 40, 50, 1, 0, 255).More = "floorplane_a = 1; floorplane_b = 1; floorplane_c = 99; floorplane_d = 1;"
	addSlab(m, 60, 70, 2, 0, 128)
	lines[2].Front.Middle, lines[2].Back.Middle, lines[2].More = "WALL", "WALL", "alpha = 0.5;"
	lines[2].Front.More, lines[2].Back.More = "scalex_mid = 2; scaley_mid = 2; offsety_mid = 1; scaley_bottom = 1; light = 9;", "wrapmidtex = true;"
	m.Things = append(m.Things, thing{X: 9, Y: 9, Type: 50}, thing{X: 9, Y: 9, Type: 3001}, thing{X: 9, Y: 9, Angle: 9, Type: 9801, Args: [5]int{9, 9, 9, 50, 9}})
	lines[1].Front.More, lines[3].Special = "xscroll = 1; scalex_mid = -1; light_mid = 9;", 9
	m.Things = append(m.Things, thing{X: 9, Y: 9, Type: 2035, More: "scalex = 2; scaley = 1;"},
		thing{X: 280, Y: 9, Type: 9502, Args: [5]int{80}})
	return m.UDMF("MAP01", "zdoom")[1].Data
}

func textMap(text []byte) folder {
	return iwad(lumps{{Name: "MAP01"}, {Name: "TEXTMAP", Data: text}, {Name: "ENDMAP"}})
}

func FuzzTextMap(f *testing.F) {
	f.Add(everyKey())
	f.Fuzz(func(t *testing.T, text []byte) { wantSound(t, textMap(text)) })
}

// FuzzNumbers puts awkward values in place of a map's numbers, which changing bytes seldom does.
func FuzzNumbers(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Add(uint64(1133)) // a 3D floor slopes out of bounds
	text, number := everyKey(), regexp.MustCompile(`\b(x|y|height\w*|offset\w+|\w*scale\w+|\w+plane_.|z\w+|arg.|angle|alpha|light\w*|f\w+|.panning\w+|rotation\w+) = [-0-9.]+`)
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		wantSound(t, textMap(number.ReplaceAllFunc(text, func(pair []byte) []byte {
			key, value, _ := strings.Cut(string(pair), " = ")
			was, _ := strconv.ParseFloat(value, 64)
			awkward := []float64{0, -1, 1e-9, 0.01, was + 0.001, was + 0.04, was - 0.07, 32767, -32768, 524288, -524288, 1e12, -1e12}
			if random.IntN(30) == 0 {
				was = awkward[random.IntN(len(awkward))]
			}
			return fmt.Append(nil, key, " = ", was)
		})))
	})
}

func FuzzVersion1(f *testing.F) {
	f.Add(oldMap)
	f.Add(oldWorld)
	f.Fuzz(func(t *testing.T, text string) {
		scene, err := convert.Convert(folder{"a.re2dmap": []byte(text)}, "a.re2dmap", convert.Options{})
		if err != nil {
			return
		}
		// Only the compiler can tell that cells overlap.
		if w, problems := compiler.Compile(folder(scene.Files), convert.MapFile); w == nil && problems.Err() == nil {
			t.Error("there is neither a world nor an error")
		}
	})
}

// jagged returns a sector with inner and outer corners, most of whose lines are horizons, among small sectors.
func jagged(seed uint64) folder {
	random, m := rand.New(rand.NewPCG(seed, 0)), &wadtest.Map{}
	points := make([][2]int, 4+random.IntN(20))
	for i := range points {
		east, north := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		radius := 1200 - random.Float64()*float64(seed%1000)
		points[i] = [2]int{int(radius * east), int(radius * north)}
	}
	for _, l := range m.Polygon(room(0, 128), points...) {
		l.Special = min(random.IntN(8), 1) * 337
	}
	for i := range 4 {
		x, y := 1300+300*i, random.IntN(2000)-1000
		m.Box(x, y, x+64, y+64, room(0, 128))[0].Special = 337
	}
	return iwad(m.Doom("MAP01"))
}

func FuzzHorizons(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed * 37)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		if !wantSound(t, jagged(seed)) {
			t.Error("the map was refused")
		}
	})
}
