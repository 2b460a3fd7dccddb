package scenetest

import (
	"image"
	"testing"
)

// Blank reports whether a picture has no more than one colour.
func Blank(picture image.Image) bool {
	area := picture.Bounds()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if picture.At(x, y) != picture.At(area.Min.X, area.Min.Y) {
				return false
			}
		}
	}
	return true
}

// WantDetail fails a test whose picture is blank. A test that compares two pictures needs it, since
// a renderer that draws nothing gives equal ones.
func WantDetail(t testing.TB, what string, picture image.Image) {
	t.Helper()
	if Blank(picture) {
		corner := picture.Bounds().Min
		t.Errorf("%s: the picture is %v all over", what, picture.At(corner.X, corner.Y))
	}
}
