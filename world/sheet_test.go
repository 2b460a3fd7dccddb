package world_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"re2dlab/internal/shareddata"
	"re2dlab/world"
)

// threeFrames is a sheet in the hash form, whose names are not in alphabetical order. Its frames last 0.1, 0.2 and 0.1 s.
func threeFrames(tags string) []byte {
	return []byte(`{"frames": {
		"c": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100, "trimmed": false},
		"b": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 200},
		"a": {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}, "duration": 100}},
		"animations": {"ends": ["a", "c"]},
		"meta": {"image": "art\\s.png", "size": {"w": 12, "h": 4}, "frameTags": [` + tags + `]}}`)
}

// shown lists the frames at each tenth of a second, with a dot once the clip has ended.
func shown(b world.Flipbook, sheet *world.Sheet) (text string) {
	for i := range 10 {
		frame, playing := b.At(sheet, float64(i)/10)
		if text += fmt.Sprint(frame); !playing {
			return text + "."
		}
	}
	return text
}

func TestTagsPlayInTheirDirectionWithTheirDurations(t *testing.T) {
	for tag, want := range map[string]string{
		`"direction": "forward"`:                         "0112011201",
		`"direction": "reverse"`:                         "2110211021",
		`"direction": "pingpong"`:                        "0112110112",
		`"direction": "pingpong_reverse"`:                "2110112110",
		`"repeat": "2"`:                                  "011201122.",
		`"direction": "pingpong", "repeat": "1"`:         "01122.",
		`"direction": "pingpong_reverse", "repeat": "2"`: "21101122.",
	} {
		sheet, problems := world.DecodeSheet("dir/s.json", threeFrames(`{"name": "t", "from": 0, "to": 2, `+tag+`}`))
		if len(problems) > 0 || sheet.Picture != "dir/art/s.png" || sheet.Frame("a") != 2 {
			t.Fatal(sheet, problems)
		}
		if got := shown(world.Flipbook{Playing: true, Clip: world.FrameRun{Tag: "t"}}, sheet); got != want {
			t.Errorf("%s plays %s, want %s", tag, got, want)
		}
	}
}

func TestClipsPlayOnAGridOrASheet(t *testing.T) {
	sheet, _ := world.DecodeSheet("s.json", threeFrames(""))
	for _, c := range []struct {
		clip  world.FrameRun
		sheet *world.Sheet
		want  string
	}{
		{world.FrameRun{From: 1, To: 4, FPS: 10}, nil, "1234123412"},
		{world.FrameRun{From: 4, To: 3, FPS: 5}, nil, "4433443344"},
		{world.FrameRun{To: 2, FPS: 10, Once: true}, nil, "0122."},
		{world.FrameRun{To: 2, FPS: 10}, sheet, "0120120120"},
		{world.FrameRun{Tag: "ends"}, sheet, "2020202020"},
		{world.FrameRun{Tag: "gone", From: 1, To: 7}, sheet, "1121121121"},
	} {
		if got := shown(world.Flipbook{Columns: 3, Rows: 2, Playing: true, Clip: c.clip}, c.sheet); got != c.want {
			t.Errorf("%+v plays %s, want %s", c.clip, got, c.want)
		}
	}
}

func TestBadSheetsNameTheCause(t *testing.T) {
	for data, want := range map[string]string{
		strings.Replace(string(threeFrames("")), `"x": 8`, `"x": 9`, 1):        `s.json:4:18: frame "a" reaches to (13, 4), outside the picture of 12x4`,
		`{"frames": [], "meta": {"image": "s.png", "size": {"w": 1, "h": 1}}}`: "has no frames",
		`{"textures": []}`: "frames is missing",
		`{"frames": []}`:   "meta.image is missing",

		strings.Replace(twoPages, `"x": 2`, `"x": 3`, 1): `frame #1 reaches to (5, 2), outside the picture of 4x2`,

		strings.ReplaceAll(twoPages, `"w": 4, "h": 2`, `"w": 8000, "h": 8000`): `2 textures together take 8000x16000`,
	} {
		if sheet, problems := world.DecodeSheet("s.json", []byte(data)); sheet != nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("got %v, want %q", problems, want)
		}
	}
}

func TestAFlawInATagOrANameDoesNotRefuseTheSheet(t *testing.T) {
	withTag := func(keys string) string { return string(threeFrames(`{"name": "t", ` + keys + `}`)) }
	plain := withTag(`"from": 0, "to": 2`)
	for _, c := range []struct{ data, tag, plays, warning string }{
		{withTag(`"from": 1, "to": 3`), "t", "1121121121", `s.json:6:107: warning: tag "t" runs from frame 1 to 3`},
		{withTag(`"from": 3, "to": 4`), "t", "", `frames 0 to 2; it is left out`},
		{withTag(`"from": 0, "to": -1`), "t", "", `it is left out`},
		{withTag(`"from": 0, "to": 2, "repeat": "lots"`), "t", "0112011201", `repeat must be a whole number`},
		{withTag(`"from": 0, "to": 2, "repeat": 1`), "t", "01122.", ""},
		{withTag(`"from": 0, "to": 2, "direction": "up"`), "t", "0112011201", `unknown direction "up"`},
		{strings.Replace(plain, `["a"`, `["z", "a"`, 1), "ends", "2020202020", `the sheet lacks, "z" first`},
		{strings.Replace(plain, `["a", "c"]`, `["z"]`, 1), "ends", "", `animation "ends" lists no frame`},
		{strings.ReplaceAll(plain, `"duration"`, `"pivot": [1], "duration"`), "t", "0112011201", `a pivot is ignored`},
		{strings.Replace(plain, `"image"`, `"slices": {"pivot": 1}, "image"`, 1), "t", "0112011201", `the slices`},
		{strings.Replace(plain, `"b"`, `"c"`, 1), "t", "0112011201", `frame "c" is given twice`},
		{strings.Replace(plain, `"art`, `"C:\\me\\art`, 1), "t", "0112011201", `s.png beside the sheet is taken`},
	} {
		sheet, problems := world.DecodeSheet("s.json", []byte(c.data))
		if sheet == nil || len(problems) != min(len(c.warning), 1) || !strings.Contains(problems.Error(), c.warning) {
			t.Errorf("got %v, want the warning %q", problems, c.warning)
			continue
		}
		plays := ""
		if slices.Contains(sheet.Tags(), c.tag) {
			plays = shown(world.Flipbook{Playing: true, Clip: world.FrameRun{Tag: c.tag}}, sheet)
		}
		if plays != c.plays {
			t.Errorf("with %q the tag plays %q, want %q", c.warning, plays, c.plays)
		}
	}
}

// cutout returns where a frame lies on a sprite of 1 m by 1 m, and where it is in the picture.
func cutout(t *testing.T, data string, frame int, change func(*world.Sprite)) string {
	t.Helper()
	sheet, problems := world.DecodeSheet("s.json", []byte(data))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	p := world.NewSprite()
	p.Flipbook = world.Flipbook{Frame: frame, Pivots: world.SheetPivots}
	if change != nil {
		change(&p)
	}
	c := p.Cutout(sheet, 0)
	return fmt.Sprint(c.Min, c.Max, c.UV0, c.UV1)
}

// sheetOf has frames in a picture of 32x32, and more keys of meta.
func sheetOf(frames, meta string) string {
	return `{"frames": [` + frames + `], "meta": {` + meta + `"image": "s.png", "size": {"w": 32, "h": 32}}}`
}

func TestInnerPaddingIsNoPartOfAFrame(t *testing.T) {
	const source = `, "sourceSize": {"w": 16, "h": 16}}`
	for padded, plain := range map[string]string{
		`{"frame": {"w": 24, "h": 24}, "spriteSourceSize": {"w": 16, "h": 16}`: `{"frame":
			{"x": 4, "y": 4, "w": 16, "h": 16}`,
		`{"frame": {"w": 10, "h": 6}, "spriteSourceSize": {"x": 2, "y": 3, "w": 8, "h": 4}`: `{"frame":
			{"x": 1, "y": 1, "w": 8, "h": 4}, "spriteSourceSize": {"x": 2, "y": 3, "w": 8, "h": 4}`,
	} {
		got, want := cutout(t, sheetOf(padded+source, ""), 0, nil), cutout(t, sheetOf(plain+source, ""), 0, nil)
		if got != want {
			t.Errorf("%s gives %s, want %s", padded, got, want)
		}
	}
}

const (
	squareFrame = `{"frame": {"w": 16, "h": 16}`
	pivotSlice  = `{"name": "Pivot", "keys": [
		{"frame": 1, "bounds": {"x": 2, "y": 4, "w": 9, "h": 9}, "pivot": {"x": 2, "y": 8}},
		{"frame": 3, "bounds": {"x": 0, "y": 0, "w": 9, "h": 9}, "pivot": {"x": 0, "y": 0}}]}`
)

var (
	packerPivots = sheetOf(squareFrame+`, "pivot": {"x": 0.25, "y": 0.75}}, `+
		squareFrame+`, "anchor": {"x": 0, "y": 0}}, `+squareFrame+`}`, "")
	slicePivots = sheetOf(strings.Repeat(squareFrame+`},`, 4),
		`"slices": [{"name": "gun", "keys": [{"pivot": {"x": 1, "y": 1}}]}, `+pivotSlice+`],`)
)

func TestEachFrameStandsOnItsPivot(t *testing.T) {
	const usual, quarter, corner = "{-0.5 -1} {0.5 0}", "{-0.25 -0.75} {0.75 0.25}", "{0 0} {1 1}"
	for i, c := range []struct {
		data   string
		frame  int
		change func(*world.Sprite)
		want   string
	}{
		{packerPivots, 0, nil, quarter}, {packerPivots, 1, nil, corner}, {packerPivots, 2, nil, usual},
		{packerPivots, 0, func(p *world.Sprite) { p.FlipX = true }, "{0.25 -0.75} {-0.75 0.25}"},
		{packerPivots, 0, func(p *world.Sprite) { p.Flipbook.Pivots = world.PlainPivot }, usual},
		{slicePivots, 0, nil, usual}, {slicePivots, 1, nil, quarter}, {slicePivots, 2, nil, quarter},
		{slicePivots, 3, nil, corner},
	} {
		if got := cutout(t, c.data, c.frame, c.change); !strings.HasPrefix(got, c.want) {
			t.Errorf("case %d lies at %s, want %s", i, got, c.want)
		}
	}
}

const twoPages = `{"textures": [
	{"image": "a.png", "size": {"w": 4, "h": 2},
		"frames": [{"filename": "a", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}}]},
	{"image": "b.png", "size": {"w": 4, "h": 2},
		"frames": [{"filename": "b", "frame": {"x": 1, "y": 0, "w": 2, "h": 2}}]}]}`

func TestTexturesLieSideBySideInOnePicture(t *testing.T) {
	s, problems := world.DecodeSheet("art/s.json", []byte(twoPages))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	got := fmt.Sprintln(s.Picture, s.Size, s.Files(), s.Frames[0].At, s.Frames[s.Frame("b")].At)
	if want := "art/s.json (8,2) [art/a.png art/b.png] (2,0) (5,0)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSheetsThatOthersExported(t *testing.T) {
	for name, want := range map[string]struct {
		frames, tags, rotated, warnings int
		first                           image.Rectangle
	}{
		"beetle/beetle.json":          {3, 2, 0, 0, image.Rect(0, 0, 64, 64)},
		"player/player.json":          {24, 17, 0, 1, image.Rect(0, 0, 80, 110)},
		"kayahr/kayahr.aseprite.json": {1, 2, 0, 0, image.Rect(6, 1, 26, 31)},
		"pixi/fighter.json":           {30, 0, 0, 0, image.Rect(3, 4, 172, 230)},
		"pixi/dudes.json":             {4, 0, 2, 0, image.Rect(0, 0, 142, 157)},
	} {
		s, problems := world.DecodeSheet(name, shareddata.Read(t, "sheets/"+name))
		if s == nil {
			t.Fatal(problems)
		}
		rotated := slices.DeleteFunc(slices.Clone(s.Frames), func(f world.SheetFrame) bool { return !f.Rotated })
		if len(s.Frames) != want.frames || len(s.Tags()) != want.tags || len(rotated) != want.rotated || len(problems) != want.warnings || s.Frames[0].Filled != want.first {
			t.Errorf("%s: %d frames, %d rotated, tags %q, first %v, %v", name, len(s.Frames), len(rotated), s.Tags(), s.Frames[0], problems)
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(threeFrames(`{"name": "t", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}`), 7.5)
	repeated := strings.Replace(string(threeFrames("")), `"b"`, `"c"`, 1)
	for _, seed := range []string{twoPages, packerPivots, slicePivots, repeated} {
		f.Add([]byte(seed), 0.5)
	}
	f.Fuzz(func(t *testing.T, data []byte, seconds float64) {
		s, _ := world.DecodeSheet("s.json", data)
		if s == nil || seconds != seconds || seconds > 1e12 {
			return
		}
		for _, tag := range s.Tags() {
			b := world.Flipbook{Playing: true, Clip: world.FrameRun{Tag: tag}}
			if frame, _ := b.At(s, seconds); frame < 0 || frame >= len(s.Frames) {
				t.Errorf("tag %q shows frame %d of %d", tag, frame, len(s.Frames))
			}
		}
	})
}
