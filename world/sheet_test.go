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
		string(threeFrames(`{"name": "t", "from": 1, "to": 3}`)):                   `tag "t" runs from frame 1 to 3, but the sheet has frames 0 to 2`,
		string(threeFrames(`{"name": "t", "from": 0, "to": 0, "repeat": "lots"}`)): `repeat must be a whole number`,
		strings.Replace(string(threeFrames("")), `"x": 8`, `"x": 9`, 1):            `s.json:4:18: frame "a" reaches to (13, 4), outside the picture of 12x4`,
		strings.Replace(string(threeFrames("")), `["a"`, `["z"`, 1):                `animation "ends" must list frames`,
		`{"frames": [], "meta": {"image": "s.png", "size": {"w": 1, "h": 1}}}`:     "has no frames",
		`{"textures": []}`: "frames is missing",
	} {
		if sheet, problems := world.DecodeSheet("s.json", []byte(data)); sheet != nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("got %v, want %q", problems, want)
		}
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
