package lab_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"re2dlab/debugviews"
	"re2dlab/lab"
)

// Users' captures are like this one. Never make it again: add a file for a new format.
const firstCapture = "testdata/v1.re2dcapture"

func TestTheFirstCaptureStillOpens(t *testing.T) {
	l := openPath(t, firstCapture)
	wantProblems(t, l)
	wantEval(t, l, `[$.window.title(), $.time().toFixed(2), $("#red").info().fraction, $("light").length, $.re2dWorld.span("vault").fog().density, $.re2dWorld.post().bloom]`,
		`["A house","0.50",0.6,2,0.1,0.1]`)
	l.Width, l.Height = 96, 96
	picture := screenshot(t, l)
	for _, c := range []struct {
		what    string
		x, y    int
		primary string // those of red, green and blue that are over half
	}{
		{"the HUD", 5, 5, "110"}, {"the layers, through the sky", 60, 15, "001"}, {"the character", 22, 72, "101"},
		{"the billboard", 72, 82, "010"}, {"the decal", 71, 47, "010"}, {"the lit vault", 50, 70, "100"},
	} {
		if p := picture.RGBAAt(c.x, c.y); fmt.Sprintf("%d%d%d", p.R/128, p.G/128, p.B/128) != c.primary {
			t.Errorf("%s is %v", c.what, p)
		}
	}
}

// FuzzCapture puts other text in place of one value of capture.json. What opens must be safe to draw and to ask about.
func FuzzCapture(f *testing.F) {
	f.Add(uint16(0), "2")
	f.Add(uint16(60), "-1")
	whole, _ := os.ReadFile(firstCapture)
	archive, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	if err != nil {
		f.Fatal(err)
	}
	entries := fstest.MapFS{}
	for _, entry := range archive.File {
		data, _ := fs.ReadFile(archive, entry.Name)
		entries[entry.Name] = &fstest.MapFile{Data: data}
	}
	head := entries["capture.json"].Data
	values := regexp.MustCompile(`(?m)^ *(?:"\w+": )?([^ {}\[\]]+?),?$`).FindAllSubmatchIndex(head, -1)
	f.Fuzz(func(t *testing.T, which uint16, value string) {
		at := values[int(which)%len(values)]
		entries["capture.json"].Data = fmt.Appendf(nil, "%s%s%s", head[:at[2]], value, head[at[3]:])
		var file bytes.Buffer
		changed, name := zip.NewWriter(&file), filepath.Join(t.TempDir(), "a"+lab.CaptureExtension)
		must(t, changed.AddFS(entries))
		must(t, changed.Close())
		must(t, os.WriteFile(name, file.Bytes(), 0o666))
		if deviceErr != nil {
			t.Skip(deviceErr)
		}
		l, err := lab.Open(name, lab.Options{Device: device, Width: 8, Height: 8})
		if err != nil {
			return
		}
		defer l.Close()
		must(t, l.Step(0.1))
		_, err = l.Viewer.Explain(6, 6)
		must(t, err)
		l.View = debugviews.ShadowMask
		must(t, l.Viewer.Draw())
	})
}

func TestACaptureNamesTheShadersThatDiffer(t *testing.T) {
	glsl := t.TempDir()
	must(t, os.CopyFS(glsl, os.DirFS("../shaders/glsl")))
	text, err := os.ReadFile(filepath.Join(glsl, "post.frag"))
	must(t, err)
	writeFiles(t, glsl, map[string]string{"post.frag": strings.Replace(string(text), "KNEE = 0.6", "KNEE = 0.1", 1)})
	scene := open(t, house("")).Dir()
	edited, err := lab.Open(scene, lab.Options{Device: device, Shaders: glsl})
	must(t, err)
	defer edited.Close()
	name := filepath.Join(t.TempDir(), "a"+lab.CaptureExtension)
	must(t, edited.SaveCapture(name))

	wantProblems(t, openPath(t, name), "other shaders, so the picture may differ (post.frag)")
	same, err := lab.Open(name, lab.Options{Device: device, Shaders: glsl})
	must(t, err)
	defer same.Close()
	wantProblems(t, same)
}

func TestACaptureTakesOnlyWhatIsUsedAndAllowed(t *testing.T) {
	root := t.TempDir()
	materials := fmt.Sprintf(`{"albedo": %q}, "spare": {"albedo": "../spare.png"}`, filepath.Join(root, "wall.png"))
	writeFiles(t, root, map[string]string{
		"scene/house.re2dmap": replace(t, houseMap, `{"color": "#808080"}`, materials), "scene/main.js": house("")["main.js"],
		"wall.png": solidPNG(9, 99, 199), "spare.png": solidPNG(1, 2, 3),
	})
	l, name := openPath(t, filepath.Join(root, "scene")), filepath.Join(t.TempDir(), "a"+lab.CaptureExtension)
	outside := lab.OutsideFiles(l.SaveCapture(name))
	if _, err := os.Stat(name); err == nil || len(outside) != 1 {
		t.Fatalf("it was written unasked, or asks about %q", outside)
	}
	l.Allow(outside...)
	must(t, l.SaveCapture(name))

	archive, err := zip.OpenReader(name)
	must(t, err)
	defer func() { _ = archive.Close() }() // it has only been read
	for _, entry := range archive.File {
		data, err := fs.ReadFile(archive, entry.Name)
		must(t, err)
		if bytes.Contains(data, []byte(root)) || string(data) == solidPNG(1, 2, 3) {
			t.Errorf("%s holds an absolute path, or the unused picture", entry.Name)
		}
	}
	wantSamePicture(t, "the capture", screenshot(t, openPath(t, name)), screenshot(t, l))
}
