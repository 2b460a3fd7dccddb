// Command gen writes the art of the final_acceptance scene. Run it from the
// repository root:
//
//	go run ./scenes/internal/gen [-only textures|pig] [-out DIR]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"re2dlab/scenes/internal/pig"
	"re2dlab/scenes/internal/textures"
)

func main() {
	out := flag.String("out", filepath.Join("scenes", "final_acceptance", "art"), "existing `folder` to write into")
	only := flag.String("only", "", "make one `part`: textures or pig")
	flag.Parse()
	if err := run(*out, *only); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(2)
	}
}

func run(dir, only string) error {
	if only != "" && only != "textures" && only != "pig" {
		return fmt.Errorf("no part %q: want textures or pig", only)
	}
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("%w (run from the repository root, or give -out)", err)
	}
	if only != "pig" {
		pictures := textures.Pictures()
		text, err := textures.Materials(pictures)
		if err != nil {
			return err
		}
		if err := writePart(dir, pictures, "materials.json", text); err != nil {
			return err
		}
	}
	if only == "textures" {
		return nil
	}
	text, err := pig.Character()
	if err != nil {
		return err
	}
	return writePart(dir, pig.Sheets(), "pig.character.json", text)
}

// writePart writes the index last, so that it never names a picture that is not there yet.
func writePart[P image.Image](dir string, pictures map[string]P, index string, text []byte) error {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		var data bytes.Buffer
		if err := encoder.Encode(&data, pictures[name]); err != nil {
			return fmt.Errorf("encode %s: %w", name, err)
		}
		if err := replace(filepath.Join(dir, name), data.Bytes()); err != nil {
			return err
		}
	}
	return replace(filepath.Join(dir, index), text)
}

// replace goes through a rename because an open lab reloads these files as they change.
func replace(path string, data []byte) error {
	if err := os.WriteFile(path+".tmp", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
