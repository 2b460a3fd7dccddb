// Command gen writes the art of the built-in scenes. Run it from the
// repository root:
//
//	go run ./scenes/internal/gen [-only textures|pig|riverside|valley|stress] [-scenes DIR]
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"re2dlab/internal/output"
	"re2dlab/internal/stress"
	"re2dlab/scenes/internal/pig"
	"re2dlab/scenes/internal/riverside"
	"re2dlab/scenes/internal/textures"
	"re2dlab/scenes/internal/valley"
)

// The station takes all the art. The lab takes the pig, and the pictures that its map names.
var (
	stationArt   = filepath.Join("final_acceptance", "art")
	labArt       = filepath.Join("render_lab", "art")
	riversideArt = filepath.Join("hd2d_riverside", "art")
	valleyArt    = filepath.Join("parallax", "art")
	labMap       = filepath.Join("render_lab", "exhibits.re2dmap")
)

func main() {
	scenes := flag.String("scenes", "scenes", "the `folder` that holds the scenes")
	only := flag.String("only", "", "make one `part`: textures, pig, riverside, valley or stress")
	flag.Parse()
	if err := run(*scenes, *only); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(2)
	}
}

func run(scenes, only string) error {
	if !slices.Contains([]string{"", "textures", "pig", "riverside", "valley", "stress"}, only) {
		return fmt.Errorf("no part %q: want textures, pig, riverside, valley or stress", only)
	}
	if only == "" || only == "stress" {
		if err := writeStress(scenes); err != nil {
			return err
		}
	}
	exhibits, err := os.ReadFile(filepath.Join(scenes, labMap))
	if err != nil {
		return fmt.Errorf("%w (run from the repository root, or give -scenes)", err)
	}
	if only == "" || only == "riverside" {
		if err := writeRiverside(filepath.Join(scenes, riversideArt)); err != nil || only != "" {
			return err
		}
	}
	if only == "" || only == "valley" {
		pictures, text := valley.Files()
		folders := func(string) []string { return []string{filepath.Join(scenes, valleyArt)} }
		if err := writePart(pictures, valley.MapFile, text, folders); err != nil || only != "" {
			return err
		}
	}
	station, lab := filepath.Join(scenes, stationArt), filepath.Join(scenes, labArt)
	if only != "pig" {
		pictures := textures.Pictures()
		text, err := textures.Materials(pictures)
		if err != nil {
			return err
		}
		err = writePart(pictures, "materials.json", text, func(name string) []string {
			if bytes.Contains(exhibits, []byte(`"art/`+name+`"`)) {
				return []string{station, lab}
			}
			return []string{station}
		})
		if err != nil {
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
	return writePart(pig.Sheets(), "pig.character.json", text, func(string) []string { return []string{station, lab} })
}

func writeStress(scenes string) error {
	for scene, spec := range stress.Scenes {
		for name, data := range spec.Files() {
			dir := filepath.Join(scenes, scene)
			if err := errors.Join(os.MkdirAll(dir, 0o777), output.Write(filepath.Join(dir, name), data)); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeRiverside(dir string) error {
	pictures, texts := riverside.Files()
	for name, text := range texts {
		if name != riverside.MapFile {
			if err := output.Write(filepath.Join(dir, name), text); err != nil {
				return err
			}
		}
	}
	folders := func(string) []string { return []string{dir} }
	return writePart(pictures, riverside.MapFile, texts[riverside.MapFile], folders)
}

// writePart puts each file into the folders that it belongs in. It writes the index last, so that
// it never names a picture that is not there yet.
func writePart[P image.Image](
	pictures map[string]P, index string, text []byte, folders func(name string) []string,
) error {
	write := func(name string, data []byte) error {
		for _, dir := range folders(name) {
			if err := output.Write(filepath.Join(dir, name), data); err != nil {
				return err
			}
		}
		return nil
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		var data bytes.Buffer
		if err := encoder.Encode(&data, pictures[name]); err != nil {
			return fmt.Errorf("encode %s: %w", name, err)
		}
		if err := write(name, data.Bytes()); err != nil {
			return err
		}
	}
	return write(index, text)
}
