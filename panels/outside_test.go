//go:build cgo && linux

package panels

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/internal/output"
	"re2dlab/lab"
)

func TestACaptureAsksBeforeItTakesFilesFromOutside(t *testing.T) {
	const dialog = "Files from outside the scene"
	t.Chdir(t.TempDir())
	picture := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{G: 200, A: 255}), image.Point{}, draw.Src)
	path := filepath.Join(t.TempDir(), "moss.png")
	if err := output.WritePNG(path, picture); err != nil {
		t.Fatal(err)
	}
	// A test's temporary folders lie side by side.
	fromScene := "../" + filepath.Base(filepath.Dir(path)) + "/moss.png"
	level := strings.Replace(twoRooms, `"color": "#909090"`, fmt.Sprintf(`"albedo": %q`, fromScene), 1)
	u := start(t, writeScene(t, map[string]string{"map.re2dmap": level}))
	wantNothingWritten := func(when string) {
		t.Helper()
		if written, err := os.ReadDir("."); err != nil || len(written) > 0 {
			t.Fatalf("%s the working folder holds %v (%v)", when, written, err)
		}
	}

	u.key("ctrl+shift+s")
	u.find(dialog + "/Include them")
	if paths := u.outside.paths; len(paths) != 1 || filepath.Base(paths[0]) != "moss.png" {
		t.Errorf("the dialog lists %q, want only moss.png", paths)
	}
	u.shot("outside")
	wantNothingWritten("while the dialog asks,")

	u.click(dialog + "/Cancel")
	if u.sees(dialog + "/Cancel") {
		t.Error("Cancel leaves the dialog up")
	}
	wantNothingWritten("after Cancel")

	u.key("ctrl+shift+s")
	u.click(dialog + "/Include them")
	capture, _ := u.saved("re2dlab-frame-*" + lab.CaptureExtension)
	if u.sees(dialog + "/Cancel") {
		t.Error("the dialog is still up after the capture has been written")
	}

	// The capture holds the picture, and needs the file no more.
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	u.drop(capture)
	if u.lab.Scene() != capture || len(u.lab.Problems()) > 0 {
		t.Errorf("the scene is %s, want %s; its problems are %v", u.lab.Scene(), capture, u.lab.Problems())
	}
}
