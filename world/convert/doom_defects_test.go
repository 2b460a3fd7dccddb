package convert_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

// inside adds a line that has sector 0 on both sides.
func inside(m *wadtest.Map, x0, y0, x1, y1 int) *wadtest.Line {
	l := &wadtest.Line{From: m.Vertex(x0, y0), To: m.Vertex(x1, y1), Flags: wadtest.TwoSided, Front: &wadtest.Side{}, Back: &wadtest.Side{}}
	m.Lines = append(m.Lines, l)
	return l
}

// None of these defects may change either room, or let a ray out of them.
func TestDefectsAreRepairedAndLocated(t *testing.T) {
	for warning, spoil := range map[string]func(m *wadtest.Map){
		"linedef 3: warning: unclosed sector":                    func(m *wadtest.Map) { m.Lines = slices.Delete(m.Lines, 1, 2) },
		"linedef 7: warning: zero-length line":                   func(m *wadtest.Map) { inside(m, 5, 5, 5, 5) },
		"linedef 1: warning: side with a missing sector":         func(m *wadtest.Map) { m.Lines[1].Front.Sector = 65535 },
		"linedef 1: warning: line with a missing vertex":         func(m *wadtest.Map) { m.Lines[1].To = 999 },
		"linedef 1: warning: line without a front side":          func(m *wadtest.Map) { m.Lines[1].Front = nil },
		"linedef 1: warning: two-sided line without a back side": func(m *wadtest.Map) { m.Lines[1].Flags = wadtest.TwoSided },
		"linedef 0: warning: side that names the wrong sector":   func(m *wadtest.Map) { m.Lines[0].Front.Sector = 1 },
		"linedef 7: warning: line that lies on another":          func(m *wadtest.Map) { m.Lines = append(m.Lines, m.Lines[2]) },
		"linedef 8: warning: line that crosses another":          func(m *wadtest.Map) { inside(m, 5, 5, 30, 31); inside(m, 5, 30, 33, 5) },
		"sector 2: warning: unused sector":                       func(m *wadtest.Map) { m.Sectors = append(m.Sectors, room(0, 9)) },
		`linedef 0: warning: texture "NOSUCH" cannot be shown`:   func(m *wadtest.Map) { m.Lines[0].Front.Middle = "NOSUCH" },
		"sector 2: warning: ceiling below floor":                 func(m *wadtest.Map) { m.Box(256, 0, 300, 100, room(50, 20)) },
		"warning: self-referencing sector": func(m *wadtest.Map) {
			for _, l := range m.Box(40, 40, 90, 60, room(30, 60)) {
				l.Back, l.Front.Middle, l.Flags = l.Front, "", wadtest.TwoSided
			}
		},
		"": func(m *wadtest.Map) { // a second vertex in one place, and one in mid-line
			inside(m, 64, 100, 64, 80)
			m.Lines[0].To, m.Vertices = len(m.Vertices), append(m.Vertices, m.Vertices[m.Lines[0].To])
		},
	} {
		m, _ := twoRooms(room(0, 128), room(16, 100))
		spoil(m)
		t.Run(warning, func(t *testing.T) {
			inEachFormat(t, m, func(l level) {
				l.warns(slices.DeleteFunc([]string{warning}, func(s string) bool { return s == "" })...)
				l.span(64, 50, 50, 0, 128, 160)
				l.span(200, 50, 50, 16, 100, 160)
				l.solid(64, 101, 50)
				for toward, want := range map[world.Vec3]float64{north: 50, west: 60, east: 196} {
					if got := l.look(at(60, 50, 50), toward).Distance * 32; !near(got, want) {
						l.Errorf("toward %v the wall is %v away, want %v", toward, got, want)
					}
				}
			})
		})
	}
}

func TestMissingStepTextureTakesTheFlat(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(32, 100))
	lines[2].Front.Lower, lines[2].Front.Upper, m.Sectors[1].FloorFlat = "", "", "TWIN"
	l := loadWAD(t, m.Doom("MAP01"))
	l.shows(at(64, 50, 10), east, 211)
	l.shows(at(64, 50, 110), east, 210)
	l.warns("linedef 2: warning: missing upper or lower texture")
}

func TestLineInsideASectorKeepsItsPicture(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	inside(m, 100, 80, 100, 20).Front.Middle = "WALL"
	loadWAD(t, m.Doom("MAP01")).shows(at(64, 50.5, 120.5), east, wallTexel(29.5, 7.5))
}

func TestFortyThousandSidedefs(t *testing.T) {
	const side = 100
	m := &wadtest.Map{}
	floor := func(x, y int) int { return (x*7 + y*13) % 50 }
	for n := range side * side {
		x, y := n%side, n/side
		m.Box(64*x, 64*y, 64*x+64, 64*y+64, room(floor(x, y), 100+n%28))
	}
	l := loadWAD(t, m.Doom("MAP01"))
	l.count("sidedefs", 40_000)
	w, err := world.Decode("grid.re2dworld", l.World.Encode(func(path string) string { return path }))
	if err != nil {
		t.Fatal(err)
	}
	l.State = world.NewState(w)
	for n := 0; n < side*side && !t.Failed(); n += 11 {
		x, y := n%side, n/side
		l.span(float64(64*x+20), float64(64*y+20), 60, float64(floor(x, y)), float64(100+n%28), 160)
	}
}

func TestPWADOverridesItsIWAD(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	other, _ := twoRooms(room(5, 128), room(5, 128))
	files := iwad(m.Doom("MAP01"))
	files["my.wad"] = wadtest.File("PWAD", m.Doom("E1M2"), m.Doom("MAP07"), other.UDMF("map07", "doom"),
		wadtest.Between("FF", wadtest.Lump{Name: "CEIL", Data: bytes.Repeat([]byte{77}, 4096)}), lumps{{Name: "GRID", Data: wadtest.Plain(16, 12, 78)}})
	o := convert.Options{IWAD: "test.wad", Map: "map07"}
	scene, s := load(t, files, "my.wad", o)
	l := level{t, scene, s}
	l.span(64, 50, 50, 5, 128, 160)
	l.shows(at(64, 50, 50), up, 77)
	l.shows(at(64, 50, 50), north, 78)
	if again, _ := load(t, files, "my.wad", o); !maps.EqualFunc(scene.Files, again.Files, bytes.Equal) {
		t.Error("the same WAD gave other bytes")
	}
	if first, _ := load(t, files, "my.wad", convert.Options{IWAD: "test.wad"}); first.Map != "E1M2" || !slices.Equal(first.Maps, []string{"E1M2", "MAP07"}) {
		t.Errorf("took %s of %v", first.Map, first.Maps)
	}
}

func TestBadWADsAreRefusedByCause(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	good := iwad(m.Doom("MAP01"))["test.wad"]
	patched := func(offset int, value int32) []byte {
		data := slices.Clone(good)
		copy(data[offset:], wadtest.Pack(value))
		return data
	}
	with := func(name string, data []byte) []byte {
		written := m.Doom("MAP01")
		if i := slices.IndexFunc(written, func(l wadtest.Lump) bool { return l.Name == name }); i >= 0 {
			written[i].Data = data
			return iwad(written)["test.wad"]
		}
		return iwad(written, lumps{{Name: name, Data: data}})["test.wad"]
	}
	text := func(body string) []byte {
		return iwad(lumps{{Name: "MAP01"}, {Name: "TEXTMAP", Data: []byte(body)}, {Name: "ENDMAP"}})["test.wad"]
	}
	for want, data := range map[string][]byte{
		"bad.wad: the file is empty":                  {},
		`not a WAD: it starts with "<htm"`:            []byte("<html>"),
		"the archive is truncated":                    []byte("PK\x03\x04\x14\x00"),
		"truncated: it has 7 bytes":                   good[:7],
		"truncated or damaged: its directory":         good[:len(good)/2],
		"its directory of 2147483647 lumps":           patched(4, 1<<31-1),
		"its directory of -1 lumps":                   patched(4, -1),
		`"SECTORS", has 2147483647 bytes`:             patched(len(good)-12, 1<<31-1),
		"at byte -5":                                  patched(len(good)-16, -5),
		"the WAD holds no map":                        iwad()["test.wad"],
		"this PWAD needs its IWAD":                    wadtest.File("PWAD", m.Doom("MAP01")),
		"MAP01: the map has no SECTORS lump":          iwad(m.Doom("MAP01")[:5])["test.wad"],
		"MAP01: the LINEDEFS lump is truncated":       with("LINEDEFS", make([]byte, 15)),
		"the map has no sector that is enclosed":      with("LINEDEFS", nil),
		"the TEXTURE1 lump is truncated or damaged":   with("TEXTURE1", wadtest.Pack(int32(1<<30))),
		"MAP01: TEXTMAP line 2: the text is truncate": text("namespace = \"doom\";\nvertex { x = 1"),
		"vertex 0 lies at (1e+09, 0)":                 text("vertex { x = 1e9; y = 0; } linedef { v1 = 0; v2 = 0; }"),
	} {
		wantRefusal(t, folder{"bad.wad": data}, "bad.wad", convert.Options{}, want)
	}
	files := folder{"good.wad": good, "cut.wad": good[:99], "my.wad": wadtest.File("PWAD", m.Doom("MAP01"))}
	files["some.wad"] = wadtest.File("PWAD", wadtest.Art()[:1], wadtest.Between("F", wadtest.Lump{Name: "CEIL", Data: make([]byte, 4096)}), m.Doom("MAP01"))
	scene, _ := load(t, files, "some.wad", convert.Options{})
	wantWarnings(t, scene, "warning: this PWAD needs its IWAD")
	wantRefusal(t, files, "good.wad", convert.Options{Map: "MAP09"}, `no map "MAP09"; it has MAP01`)
	wantRefusal(t, files, "my.wad", convert.Options{IWAD: "none.wad"}, "none.wad: the IWAD cannot be read")
	wantRefusal(t, files, "my.wad", convert.Options{IWAD: "cut.wad"}, "cut.wad: the IWAD cannot be read: the WAD is truncated")
	wantRefusal(t, files, "my.wad", convert.Options{IWAD: "my.wad"}, "my.wad, which --iwad names, is no IWAD")
}

func TestAFewBytesCannotClaimEndlessTexels(t *testing.T) {
	const side = 4096
	m, _ := twoRooms(room(0, 128), room(0, 128))
	huge := slices.Concat(wadtest.Pack(side, side, 0, 0), bytes.Repeat(wadtest.Pack(int32(8+4*side)), side), []byte{255})
	art := wadtest.Textures([]string{"HUGE"}, wadtest.Texture{Name: "NONE"}, wadtest.Texture{Name: "WALL", Width: 1, Height: 1, Patches: make([][3]int, 65535)})
	wantRefusal(t, iwad(m.Doom("MAP01"), art, lumps{{Name: "HUGE", Data: huge}}), "test.wad", convert.Options{}, "more than the limit of 512 million texels")
}
