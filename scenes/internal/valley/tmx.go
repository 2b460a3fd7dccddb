package valley

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strconv"
	"strings"
)

// MapFile is the name of the map.
const MapFile = "valley.tmx"

const frames, frameMilliseconds, sheetColumns = 4, 160, 32

// A cutter makes tiles of strips, and has each only once.
type cutter struct {
	tiles      []string // their texels
	numbers    map[[frames]string]int
	animations strings.Builder
}

// number returns the tile that shows some frames.
func (c *cutter) number(shown [frames]string) int {
	if n, ok := c.numbers[shown]; ok {
		return n
	}
	animation := ""
	if shown != still(shown[0]) {
		for _, texels := range shown {
			animation += fmt.Sprintf(`<frame tileid="%d" duration="%d"/>`, c.number(still(texels))-1, frameMilliseconds)
		}
		fmt.Fprintf(&c.animations, "  <tile id=\"%d\"><animation>%s</animation></tile>\n", len(c.tiles), animation)
	}
	c.tiles = append(c.tiles, shown[0])
	c.numbers[shown] = len(c.tiles)
	return len(c.tiles)
}

func still(texels string) [frames]string {
	return [frames]string(slices.Repeat([]string{texels}, frames))
}

// cut returns a layer's cells as CSV. It has one strip, or one for each frame.
func (c *cutter) cut(strips []strip) string {
	lines, one := make([]string, rows), newStrip(tile, tile)
	for y := range rows {
		cells := make([]string, columns)
		for x := range cells {
			var shown [frames]string
			for i := range shown {
				draw.Draw(one.NRGBA, one.Rect, strips[i%len(strips)].NRGBA, image.Pt(x, y).Mul(tile), draw.Src)
				shown[i] = string(one.Pix)
			}
			cells[x] = "0"
			if shown != still(string(make([]byte, len(one.Pix)))) {
				cells[x] = strconv.Itoa(c.number(shown))
			}
		}
		lines[y] = strings.Join(cells, ",")
	}
	return strings.Join(lines, ",\n")
}

func (c *cutter) sheet() strip {
	s := newStrip(sheetColumns*tile, (len(c.tiles)+sheetColumns-1)/sheetColumns*tile)
	for i, texels := range c.tiles {
		one := &image.NRGBA{Pix: []byte(texels), Stride: 4 * tile, Rect: image.Rect(0, 0, tile, tile)}
		at := image.Pt(i%sheetColumns, i/sheetColumns).Mul(tile)
		draw.Draw(s.NRGBA, one.Rect.Add(at), one, image.Point{}, draw.Src)
	}
	return s
}

func animated(paint func(frame int) strip) (strips []strip) {
	for frame := range frames {
		strips = append(strips, paint(frame))
	}
	return strips
}

// Files returns the scene's pictures by name, and its map.
func Files() (pictures map[string]*image.NRGBA, tmx []byte) {
	c := &cutter{numbers: map[[frames]string]int{}}
	var body, text strings.Builder
	for i, name := range []string{"sky", "clouds"} {
		fmt.Fprintf(&body, ` <imagelayer id="%d" name="%s" parallaxx="%v" parallaxy="0.1" repeatx="1">`+
			`<image source="%[2]s.png" width="%[4]d" height="%d"/></imagelayer>`+"\n",
			i+1, name, []float64{0, 0.06}[i], width, height)
	}
	for i, l := range []struct {
		name   string
		x, y   float64
		strips []strip
	}{
		{"peaks", 0.125, 0.25, animated(peaks)},
		{"isles", 0.375, 0.375, []strip{isles()}},
		{"scenery", 1, 1, animated(scenery)},
		{"ground", 1, 1, []strip{ground()}},
		{"embers", 1, 1, animated(embers)},
		{"ferns", 1.5, 1, []strip{ferns()}},
	} {
		fmt.Fprintf(&body, ` <layer id="%d" name="%s" width="%d" height="%d" parallaxx="%v" parallaxy="%v">`+
			"\n  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n",
			i+3, l.name, columns, rows, l.x, l.y, c.cut(l.strips))
	}
	sheet := c.sheet()
	size := sheet.Rect.Size()
	fmt.Fprintf(&text, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%[3]d" parallaxoriginx="200" parallaxoriginy="214" backgroundcolor="#%06x" nextlayerid="10" nextobjectid="2">
 <properties><property name="wrapX" type="bool" value="true"/></properties>
 <tileset firstgid="1" name="tiles" tilewidth="%[3]d" tileheight="%[3]d" tilecount="%[5]d" columns="%d">
  <image source="tiles.png" width="%d" height="%d"/>
%s </tileset>
%s <objectgroup id="9" name="places"><object id="1" type="start" x="200" y="214"><point/></object></objectgroup>
</map>
`, columns, rows, tile, dusk[0], sheetColumns*size.Y/tile, sheetColumns, size.X, size.Y, &c.animations, &body)
	return map[string]*image.NRGBA{
		"tiles.png": sheet.NRGBA, "sky.png": sky().NRGBA, "clouds.png": clouds().NRGBA, "paving.png": paving().NRGBA,
		"fox.png": fox().NRGBA, "bird.png": bird().NRGBA,
		"firefly.png": firefly().NRGBA, "figures.png": figures().NRGBA,
	}, []byte(text.String())
}
