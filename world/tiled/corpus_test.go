package tiled_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"re2dlab/internal/shareddata"
	"re2dlab/world/tiled"
)

// TestRealMapsGiveTheListedFigures holds the reader against the table of an independent decoder.
func TestRealMapsGiveTheListedFigures(t *testing.T) {
	corpus := shareddata.Path(t, "tiled")
	table := shareddata.Read(t, "tiled/SOURCE.md")
	maps := map[string]*tiled.Map{}
	for line := range strings.Lines(string(table)) {
		row := strings.Split(strings.Trim(line, "| \r\n"), " | ")
		if len(row) != 8 || !strings.Contains(row[0], ".") {
			continue
		}
		m, err := tiled.Read(os.ReadFile, path.Join(corpus, row[0]))
		if _, rest, refused := strings.Cut(row[7], "**"); refused {
			orientation, _, _ := strings.Cut(rest, "**")
			wantError(t, err, "the map is "+orientation)
			continue
		}
		if err != nil {
			t.Error(err)
			continue
		}
		layers, objects := 0, 0
		for _, l := range m.Layers {
			if objects += len(l.Objects); l.Kind == tiled.TileLayer {
				layers++
			}
		}
		if row[0] == "excalibur/example-city.tmx" {
			objects += 41 // the table counts the collision shapes in its embedded tileset too
		}
		tiles, sum := m.Counts()
		if got, want := fmt.Sprintf("%dx%d %d %d %d %d", m.Grid.X, m.Grid.Y, layers, tiles, sum, objects), strings.Join(row[2:7], " "); got != want {
			t.Errorf("%s has grid, layers, tiles, sum and objects %s, want %s", row[0], got, want)
		}
		maps[path.Base(row[0])] = m
	}
	if len(maps) < 27 {
		t.Fatalf("only %d maps were read", len(maps))
	}
	for _, twin := range []string{"external-tsx", "base64", "zlib", "gzip", "zstd"} {
		same := func(a, b *tiled.Layer) bool { return slices.Equal(a.Cells, b.Cells) }
		if !slices.EqualFunc(maps["example-city.json"].Layers, maps["example-city-"+twin+".tmx"].Layers, same) {
			t.Errorf("the city differs as JSON and as %s", twin)
		}
	}
}
