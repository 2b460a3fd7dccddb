package doom

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

var skyFace = draft.Face{Material: "sky"}

// A sky is what a sector's sky planes show. The zero value is the map's own.
type sky struct {
	picture    string
	unmirrored bool
	offset     world.Vec2 // of the side that gave it
	moves      bool
	viewpoint  *wad.Thing // a camera, whose view stands in for the picture
}

const (
	viewpointThing, pickerThing = 9080, 9081
	secondSkyType               = 200
	// transfersSky is the second argument of the special that does so in Hexen's numbers.
	transfersSky = 255
)

// usualSky returns the texture that the games give a map for its sky.
func usualSky(name string) (texture string, known bool) {
	var episode, number int
	if _, err := fmt.Sscanf(name, "E%1dM%d", &episode, &number); err == nil && 1 <= episode && episode <= 4 {
		return fmt.Sprint("SKY", episode), true
	}
	switch _, err := fmt.Sscanf(name, "MAP%d", &number); {
	case err != nil || number <= 11:
		return "SKY1", err == nil
	case number <= 20:
		return "SKY2", true
	}
	return "SKY3", true
}

func (c *converter) usualSky() string {
	texture, known := usualSky(c.name)
	if !known {
		texture, _ = usualSky(c.marker)
	}
	return texture
}

// transferSky gives the tagged sectors the upper texture of a line's front for their sky.
func (c *converter) transferSky(l *line, tag int, mirrored bool) {
	front := l.sides[0]
	if front == nil || front.Textures[wad.Upper] == "" {
		c.repair(l.place(), "sky transfer without an upper texture", "it is ignored")
		return
	}
	for _, s := range c.tagged(l, tag) {
		s.skyLine, s.skyMirrored = l, mirrored
	}
}

// pictureSky returns what a plane shows if no camera's view replaces it.
func (c *converter) pictureSky(s *sector, plane int) sky {
	if l := s.skyLine; l != nil {
		return sky{
			picture: l.sides[0].Textures[wad.Upper], unmirrored: !s.skyMirrored,
			offset: partOffset(l.sides[0], wad.Upper), moves: l.drift(0, wad.Upper) != world.Vec2{},
		}
	}
	if own := s.More.Texture("sky" + planeNames[plane]); own != "" {
		return sky{picture: own}
	}
	named := c.info.Sky
	if c.level.Hexen && s.Special&hexenTypeMask == secondSkyType && c.info.SecondSky.Name != "" {
		named = c.info.SecondSky
	}
	return sky{picture: cmp.Or(named.Name, c.usualSky()), moves: named.Speed != 0}
}

// viewpoints returns the camera that each sector's planes show, where they show one.
func (c *converter) viewpoints() func(s *sector, plane int) *wad.Thing {
	const ceilingOnly, floorOnly = 1, 2
	cameras, pickers := map[int]*wad.Thing{}, map[*sector][2]*wad.Thing{}
	for n := range c.level.Things {
		t := &c.level.Things[n]
		if t.Type != viewpointThing && t.Type != pickerThing {
			continue
		}
		in := c.roomAt(t)
		if in != nil && t.Type == viewpointThing {
			cameras[t.ID] = t
		} else if in != nil {
			both := pickers[in]
			if t.Args[1] != ceilingOnly {
				both[floor] = t
			}
			if t.Args[1] != floorOnly {
				both[ceiling] = t
			}
			pickers[in] = both
		}
	}
	return func(s *sector, plane int) *wad.Thing {
		picker := pickers[s][plane]
		switch {
		case picker == nil:
			return cameras[0]
		case picker.Args[0] == 0:
			return nil
		}
		return cameras[picker.Args[0]]
	}
}

// skyboxSectors returns the sectors that are joined to a camera, unless the player starts among them.
func (c *converter) skyboxSectors() map[*sector]bool {
	box := joinedTo(c.sectorsWith(func(t *wad.Thing) bool { return t.Type == viewpointThing }))
	starts := c.sectorsWith(func(t *wad.Thing) bool { return t.Type == playerStart })
	if slices.ContainsFunc(starts, func(s *sector) bool { return box[s] }) {
		return nil
	}
	return box
}

// A skyZone is a sky, and the sectors that show it.
type skyZone struct {
	sky
	sectors []*sector
	area    float64
}

// mostSkies bounds the panoramas of one map, each of which may take a second to make.
const mostSkies = 4

// skyZones returns the skies that cover most of the map, that over the start first, and counts the others.
// A sector whose two planes are sky goes by its ceiling.
func (c *converter) skyZones(skybox map[*sector]bool) (zones []*skyZone) {
	viewpoint, bySky := c.viewpoints(), map[sky]*skyZone{}
	for n := range c.sectors {
		s, plane := &c.sectors[n], ceiling
		if !s.sky(ceiling) {
			plane = floor
		}
		if !s.open || !s.sky(plane) || skybox[s] {
			continue
		}
		shown := sky{viewpoint: viewpoint(s, plane)}
		if shown.viewpoint == nil {
			shown = c.pictureSky(s, plane)
		}
		if bySky[shown] == nil {
			bySky[shown] = &skyZone{sky: shown}
			zones = append(zones, bySky[shown])
		}
		bySky[shown].sectors = append(bySky[shown].sectors, s)
		bySky[shown].area += s.area
	}
	slices.SortStableFunc(zones, func(a, b *skyZone) int { return cmp.Compare(b.area, a.area) })
	if i := slices.IndexFunc(zones, func(z *skyZone) bool { return slices.Contains(z.sectors, c.start) }); i > 0 {
		zones = slices.Concat(zones[i:i+1], zones[:i], zones[i+1:])
	}
	for i, z := range zones {
		at := z.sectors[0].place()
		if i >= mostSkies {
			c.skip(leftOut, at, fmt.Sprint("sky past the limit of ", mostSkies))
		} else if i > 0 {
			const what = "second sky in one view"
			c.skipAs(leftOut, at, what, what+" (it shows once the camera is under it)")
		}
	}
	return zones[:min(len(zones), mostSkies)]
}

//go:embed skies.js
var skiesScript string

// addSkies gives the scene its sky and returns it, or nil if nothing shows one. Of several, the script
// shows the one that the camera is under.
func (c *converter) addSkies(horizons []*horizon) (first *panorama, script string) {
	if !slices.ContainsFunc(c.sectors, func(s sector) bool { return s.sky(floor) || s.sky(ceiling) }) {
		return nil, ""
	}
	skybox := c.skyboxSectors()
	zones := c.skyZones(skybox)
	if zones == nil { // only walls show it, over sectors that are shut
		zones = []*skyZone{{sky: c.pictureSky(&sector{Sector: &wad.Sector{}}, ceiling)}}
	}
	var rows strings.Builder
	for i, z := range zones {
		p, file := c.panoramaOfZone(z, skybox, horizons), "art/sky.png"
		if i == 0 {
			first = p
			c.Map.Materials["sky"] = draft.Material{Albedo: file, Size: p.degrees, Filter: p.filter}
		} else {
			file = fmt.Sprintf("art/sky-%d.png", i+1)
		}
		c.AddPicture(file, p.NRGBA)
		var rooms []string
		for _, s := range z.sectors {
			rooms = append(rooms, strconv.Quote(s.id()))
		}
		const row = "  { material: { albedo: %q, size: [%v, %v], filter: %q }, rooms: [%s] },\n"
		fmt.Fprintf(&rows, row, file, p.degrees[0], p.degrees[1], cmp.Or(p.filter, "linear"), strings.Join(rooms, ", "))
	}
	c.Counts["skies"] = len(zones)
	if len(zones) == 1 {
		return first, ""
	}
	return first, "\n" + skiesScript + "\nchangeSkies([\n" + rows.String() + "]);\n"
}

func (c *converter) panoramaOfZone(z *skyZone, skybox map[*sector]bool, horizons []*horizon) (p *panorama) {
	groundIn := func(box bool) *sector {
		isElsewhere := func(h *horizon) bool { return skybox[h.own] != box }
		return groundOf(slices.DeleteFunc(slices.Clone(horizons), isElsewhere))
	}
	at := place{area: z.area}
	if z.viewpoint == nil {
		p = c.panoramaOf(z.sky, at)
	} else {
		behind := c.panoramaOf(c.pictureSky(c.roomAt(z.viewpoint), ceiling), at)
		c.paintGround(behind, groundIn(true))
		p = c.viewFrom(z.viewpoint, skybox, behind)
	}
	c.paintGround(p, groundIn(false))
	return p
}

// panoramaOf falls back on the game's usual sky, and then on a plain one.
func (c *converter) panoramaOf(s sky, at place) *panorama {
	slight := at
	slight.area /= 20
	if s.moves {
		c.skip(leftOut, slight, "movement of the sky")
	}
	if c.info.DoubleSky {
		c.skip(leftOut, at, "second layer of the sky")
	}
	if c.info.Lightning {
		c.skip(playOnly, at, "lightning")
	}
	picture, err := c.art.Picture(c.art.Find(s.picture, art.Wall))
	if err == nil {
		return newPanorama(picture, s)
	}
	for _, name := range [2]string{c.usualSky(), "SKY1"} {
		if picture, missing := c.art.Picture(c.art.Find(name, art.Wall)); missing == nil {
			c.art.lack("sky", s.picture, err, at, name+" stands in")
			return newPanorama(picture, sky{})
		}
	}
	c.art.lack("sky", s.picture, err, at, "a plain one stands in")
	return plainPanorama()
}

// paintGround colours the sky's lower half as a sector's floor looks from far away.
func (c *converter) paintGround(p *panorama, ground *sector) {
	if ground == nil {
		return
	}
	t := c.art.texture(ground.Flats[floor], art.Flat, ground.place())
	if t == nil {
		return
	}
	air := world.Ambience{Level: level(ground.lights[floor]), Color: world.White}
	air.FogColor, air.FogDensity = ground.ambience.Fog.Color, ground.ambience.Fog.Density
	if own := ground.ambience.Light.Color; own != nil {
		air.Color = *own
	}
	p.fillBelowHorizon(world.Encode(fogged(lit(t.mean, air, deepestHorizon/metre), air, deepestHorizon/metre)))
}
