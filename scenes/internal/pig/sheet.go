// Package pig bakes the pig soldier, a Re2DSprite character, from a distance
// field into sheets of albedo, normal and depth. The model exists only here;
// the renderer sees the sheets.
//
//	sheets := pig.Sheets() // "pig.png", "pig_n.png", "pig_d.png"
package pig

import (
	"encoding/json"
	"image"
	"image/color"
	"math"
	"runtime"
	"slices"
	"sync"

	"re2dlab/scenes/internal/paint"
)

const (
	frameSide    = 128  // pixels
	frameMetres  = 1.84 // the muzzle, seen from above, sets this
	centreHeight = 0.76
	depthRange   = 2.0
	directions   = 8
	columns      = 20

	albedoFile = "pig.png"
	normalFile = "pig_n.png"
	depthFile  = "pig_d.png"

	step = 2 // rounding ahead of the palettes, which keeps their searches few
)

var elevations = []float64{-30, 0, 25, 50, 80}

func frameCount() int { return len(poses) * len(elevations) * directions }

// corner returns where a frame starts in the sheets.
func corner(number int) image.Point { return image.Pt(number%columns, number/columns).Mul(frameSide) }

// An encoded pixel is what the sheets hold before their palettes are applied.
type encoded struct {
	albedo, normal color.NRGBA
	depth          uint8
}

func (p pixel) encode() encoded {
	n := p.normal
	if !p.valid {
		n = v(0, 0, 1)
	}
	return encoded{
		p.color.NRGBA(p.coverage, step),
		paint.RGB{R: n.x/2 + 0.5, G: n.y/2 + 0.5, B: n.z/2 + 0.5}.NRGBA(1, step),
		uint8(math.Round(255 * paint.Clamp(0.5+p.depth/depthRange))),
	}
}

// Sheets bakes every frame and returns the three sheets by file name. The
// result does not depend on how many processors share the work.
func Sheets() map[string]image.Image {
	bounds := image.Rect(0, 0, columns*frameSide, (frameCount()+columns-1)/columns*frameSide)
	pixels := slices.Repeat([]encoded{pixel{}.encode()}, bounds.Dx()*bounds.Dy())
	var workers sync.WaitGroup
	count := runtime.GOMAXPROCS(0)
	for first := range count {
		workers.Go(func() {
			for number := first; number < frameCount(); number += count {
				f, at := bakeFrame(number), corner(number)
				for y := range frameSide {
					for x := range frameSide {
						pixels[(at.Y+y)*bounds.Dx()+at.X+x] = f[y][x].encode()
					}
				}
			}
		})
	}
	workers.Wait()

	counts := map[color.NRGBA]int{}
	for _, p := range pixels {
		if p.albedo != (color.NRGBA{}) {
			counts[p.albedo]++
		}
	}
	albedo, normal := image.NewPaletted(bounds, albedoPalette(counts)), image.NewPaletted(bounds, normalPalette())
	depth := image.NewGray(bounds)
	colors, normals := newIndexer(albedo.Palette), newIndexer(normal.Palette)
	for i, p := range pixels {
		albedo.Pix[i], normal.Pix[i], depth.Pix[i] = colors.index(p.albedo), normals.index(p.normal), p.depth
	}
	return map[string]image.Image{albedoFile: albedo, normalFile: normal, depthFile: depth}
}

// Character returns the text of pig.character.json, which describes the sheets.
func Character() ([]byte, error) {
	text, err := json.MarshalIndent(struct {
		Version    int               `json:"version"`
		Albedo     string            `json:"albedo"`
		Normal     string            `json:"normal"`
		Depth      string            `json:"depth"`
		Frame      [2]int            `json:"frame"`
		Size       [2]float64        `json:"size"`
		Center     float64           `json:"center"`
		DepthRange float64           `json:"depthRange"`
		Directions int               `json:"directions"`
		Elevations []float64         `json:"elevations"`
		Motions    map[string]motion `json:"motions"`
	}{
		1, albedoFile, normalFile, depthFile, [2]int{frameSide, frameSide}, [2]float64{frameMetres, frameMetres},
		centreHeight, depthRange, directions, elevations, motions,
	}, "", "  ")
	return append(text, '\n'), err
}
