package valley

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"re2dlab/internal/picture"
)

func TestTheValleyIsAsItIsPainted(t *testing.T) {
	const dir, remedy = "../../parallax/art", "run go run ./scenes/internal/gen -only valley"
	pictures, tmx := Files()
	committed, err := filepath.Glob(filepath.Join(dir, "*.png"))
	if err != nil || len(pictures) == 0 || len(committed) != len(pictures) {
		t.Errorf("there are %d pictures, want %d (error %v); %s", len(committed), len(pictures), err, remedy)
	}
	if got, _ := os.ReadFile(filepath.Join(dir, MapFile)); !bytes.Equal(got, tmx) {
		t.Errorf("%s is stale; %s", MapFile, remedy)
	}
	for name, want := range pictures {
		data, _ := os.ReadFile(filepath.Join(dir, name)) // one that cannot be read cannot be decoded
		if got, err := picture.Decode(data); err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s is stale; %s", name, remedy)
		}
	}
}
