//go:build linux

package main

import (
	"errors"
	"os"
	"path/filepath"

	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/convert/wadtest"
)

// writeMaps writes MAP12 without its art: as it is, and once and ten times as UDMF, since ten have
// more sidedefs than a binary map can number.
func writeMaps(dir string) error {
	data, err := os.ReadFile(freedoom)
	if err != nil {
		return err
	}
	file, err := wad.Read(data)
	if err != nil {
		return err
	}
	level, err := file.Level("MAP12")
	if err != nil {
		return err
	}
	write := func(name string, lumps []wadtest.Lump) error {
		return os.WriteFile(filepath.Join(dir, name), wadtest.File("IWAD", lumps), 0o666)
	}
	one := repeat(level, 1)
	return errors.Join(
		write("binary.wad", one.Doom("MAP12")),
		write("1.wad", one.UDMF("MAP12", "doom")),
		write("10.wad", repeat(level, 10).UDMF("MAP12", "doom")),
	)
}

// repeat lays copies of a level side by side, each with its own tags.
func repeat(l *wad.Level, copies int) *wadtest.Map {
	const apart, inRow, tags = 1 << 16, 4, 1 << 16
	m := &wadtest.Map{}
	for n := range copies {
		x, y, vertices, sectors := n%inRow*apart, n/inRow*apart, len(m.Vertices), len(m.Sectors)
		tag := func(tag int) int { return tag + min(tag, 1)*n*tags }
		side := func(i int) *wadtest.Side {
			if i == wad.None {
				return nil
			}
			s := l.Sides[i]
			return &wadtest.Side{
				X: int(s.X), Y: int(s.Y), Sector: sectors + s.Sector,
				Upper: s.Textures[wad.Upper], Lower: s.Textures[wad.Lower], Middle: s.Textures[wad.Middle],
			}
		}
		for _, v := range l.Vertices {
			m.Vertices = append(m.Vertices, wadtest.Vertex{X: x + int(v.X), Y: y + int(v.Y)})
		}
		for _, k := range l.Lines {
			m.Lines = append(m.Lines, &wadtest.Line{
				From: vertices + k.Vertices[0], To: vertices + k.Vertices[1],
				Flags: k.Flags, Special: k.Special, Args: [5]int{tag(k.Tag)},
				Front: side(k.Sides[0]), Back: side(k.Sides[1]),
			})
		}
		for _, s := range l.Sectors {
			m.Sectors = append(m.Sectors, &wadtest.Sector{
				Floor: int(s.Heights[0]), Ceiling: int(s.Heights[1]), FloorFlat: s.Flats[0], CeilingFlat: s.Flats[1],
				Light: s.Light, Special: s.Special, Tag: tag(s.Tags[0]),
			})
		}
		for _, t := range l.Things {
			m.Things = append(m.Things, wadtest.Thing{
				X: x + int(t.X), Y: y + int(t.Y), Angle: int(t.Angle), Type: t.Type, Absent: !t.Present,
			})
		}
	}
	return m
}
