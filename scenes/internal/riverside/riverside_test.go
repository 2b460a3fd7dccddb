package riverside

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"re2dlab/internal/picture"
)

func TestTheScenesFilesAreNotStale(t *testing.T) {
	const dir, remedy = "../../hd2d_riverside/art", "run go run ./scenes/internal/gen -only riverside"
	pictures, texts := Files()
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) != len(pictures)+len(texts) {
		t.Fatalf("there are %d files, want %d (error %v); %s", len(entries), len(pictures)+len(texts), err, remedy)
	}
	for _, e := range entries {
		got, _ := os.ReadFile(filepath.Join(dir, e.Name())) // one that cannot be read differs
		want := texts[e.Name()]
		if decoded, err := picture.Decode(got); err == nil && pictures[e.Name()] != nil {
			got, want = decoded.Pix, pictures[e.Name()].Pix
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s is stale; %s", e.Name(), remedy)
		}
	}
}
